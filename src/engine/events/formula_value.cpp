#include "engine/events/formula_value.hpp"

#include <algorithm>

#include "engine/events/targets.hpp"

namespace civrules {
namespace {

AmountResult value_of_word(const World& world, const Formula& word, const Context& context) {
  const auto of_city = [&](auto member) {
    return context.city ? std::int64_t{world.city(context.city).*member} : 0;
  };
  const Player* player = context.player ? &world.player(context.player) : nullptr;
  switch (word.op) {
    case Formula::Op::size: return of_city(&City::size);
    case Formula::Op::food: return of_city(&City::food_stock);
    case Formula::Op::shields: return of_city(&City::shield_stock);
    case Formula::Op::cities: return player != nullptr ? std::ssize(player->cities) : 0;
    case Formula::Op::units: return player != nullptr ? std::ssize(player->units) : 0;
    case Formula::Op::techs: return player != nullptr ? player->tech_count() : 0;
    case Formula::Op::gold: return player != nullptr ? player->gold : 0;
    case Formula::Op::bulbs: return player != nullptr ? world.bulbs(context.player) : 0;
    case Formula::Op::hit_points: return context.unit ? world.unit(context.unit).hit_points : 0;
    case Formula::Op::distance:
      return context.tile && context.other_tile
                 ? world.grid().step_distance(context.other_tile, context.tile)
                 : 0;
    case Formula::Op::turn: return world.date().turn;
    case Formula::Op::variable: return nearest_value(world, RuleVariableId(word.number), context);
    case Formula::Op::count:
      return count_candidates(world, world.rules().targets[EventTargetId(word.number)], context);
    default: return word.number;
  }
}

AmountResult draw_below(std::int64_t sides, RandomStream& random) {
  if (sides < 0) {
    return AmountFault::negative_rand;
  }
  return sides <= 1 ? 0
                    : static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(sides));
}

void substitute_words(const World& world, Formula& formula, const Context& context) {
  if (const AmountResult value = value_of_word(world, formula, context);
      formula.is_word() && value) {
    formula = {.number = *value};
  }
  for (Formula& operand : formula.operands) {
    substitute_words(world, operand, context);
  }
}

}  // namespace

AmountResult value_of(const World& world, const Formula& formula, const Context& context,
                      RandomStream* random) {
  if (formula.operands.empty()) {
    return formula.is_number() ? formula.number : value_of_word(world, formula, context);
  }
  // The operands are evaluated left to right, since each may draw a random number.
  const AmountResult a = value_of(world, formula.operands.front(), context, random);
  if (!a) {
    return a;
  }
  if (formula.op == Formula::Op::random) {
    return random != nullptr ? draw_below(*a, *random) : 0;
  }
  const AmountResult b = value_of(world, formula.operands.back(), context, random);
  return b ? apply_operator(formula.op, *a, *b) : b;
}

AmountRange bounds_of(const World& world, const Formula& formula, const Context& context) {
  return bounds_of(formula, [&](const Formula& word) {
    const AmountResult value = value_of_word(world, word, context);
    return value ? AmountRange{*value, *value} : AmountRange();
  });
}

std::int64_t nearest_value(const World& world, RuleVariableId variable, const Context& context) {
  for (const VariableHolder holder :
       {VariableHolder{context.player, context.city}, VariableHolder{context.player}}) {
    if (const std::int64_t value = world.variables(holder)[variable].value; value != 0) {
      return value;
    }
  }
  return world.variables({})[variable].value;
}

Truth compare(const World& world, const ComparedFormula& sides, Comparison comparison,
              std::int64_t threshold, const Context& context) {
  if (!context.slots().includes(slots_read(sides))) {
    return Truth::maybe;
  }
  const AmountResult left = value_of(world, sides.left, context);
  const AmountResult right = sides.right ? value_of(world, *sides.right, context) : threshold;
  if (!left || !right) {
    return Truth::maybe;
  }
  return truth_of(compare(*left, comparison, *right));
}

std::int64_t RuleNumbers::work_out(const Formula& formula, std::string_view noun,
                                   AmountRange range) {
  const AmountResult value = check_range(value_of(world_, formula, context_, random_), range);
  if (!value && fault.empty()) {
    fault = fault_text(noun, range, value.error());
  }
  return value ? *value : std::clamp<std::int64_t>(0, range.min, range.max);
}

std::string certain_fault(const World& world, const Outcome& outcome, const Context& context) {
  Formula amount = outcome.amount;
  substitute_words(world, amount, context);
  const AmountRange range = info_of(outcome.kind).amounts;
  const AmountResult fitted = check_range(constant_value(amount).value_or(range.min), range);
  return fitted ? "" : fault_text("amount", range, fitted.error());
}

RollRange roll_range(const RandomRange& chance, RuleNumbers& numbers) {
  if (!chance.formulas) {
    return chance;
  }
  const auto number = [&](std::size_t at, AmountRange range) {
    return static_cast<int>(numbers((*chance.formulas)[at], "req_random_range", range));
  };
  return {number(0, any_sign), number(1, any_sign), number(2, from_one)};
}

}  // namespace civrules
