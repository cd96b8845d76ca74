#include "rules/events/formula.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "base/limits.hpp"

namespace civrules {
namespace {

using Op = Formula::Op;
using enum ContextSlot;

// clang-format off
constexpr auto words = std::to_array<FormulaWord>({
    {Op::size, "size", "", {city}, {1, limits::city_size}, "city.size", "citizens",
     "The city's size."},
    {Op::food, "food", "", {city}, any_sign, "city.food", "food", "The food in the city's store."},
    {Op::shields, "shields", "", {city}, any_sign, "city.shields", "shields",
     "The shields in the city's store."},
    {Op::cities, "cities", "", {player}, from_zero, "", "cities", "The player's number of cities."},
    {Op::units, "units", "", {player}, from_zero, "", "units", "The player's number of units."},
    {Op::techs, "techs", "", {player}, from_zero, "player.tech", "techs",
     "How many techs the player knows."},
    {Op::gold, "gold", "", {player}, any_sign, "player.gold", "gold", "The player's gold."},
    {Op::bulbs, "bulbs", "", {player}, any_sign, "player.bulbs", "bulbs",
     "The bulbs that the player has toward its next tech."},
    {Op::hit_points, "hp", "", {unit}, from_zero, "unit.hit_points", "hit points",
     "The unit's hit points."},
    {Op::distance, "distance", "", {tile, other_tile}, from_zero, "city.tile unit.tile", "",
     "The steps from the event's tile to a target's candidate, or to the thing picked."},
    {Op::turn, "turn", "", {}, from_zero, "world.turn", "", "The turn."},
    {Op::variable, "var", "NAME", {}, {}, "", "",
     "A variable: the city's if it is set there, else the player's, else the world's."},
    {Op::count, "count", "TARGET", {}, from_zero, "", "",
     "How many candidates the target has, whatever its `pick` says."},
});
// clang-format on

AmountRange hull_of(std::initializer_list<AmountResult> values) {
  AmountRange hull{AmountRange().max, AmountRange().min};
  for (const AmountResult& value : values) {
    if (!value) {
      return {};
    }
    hull = {std::min(hull.min, *value), std::max(hull.max, *value)};
  }
  return hull;
}

}  // namespace

std::span<const FormulaWord> formula_words() {
  return words;
}

const FormulaWord& info_of(const Formula& word) {
  return *std::ranges::find(words, word.op, &FormulaWord::op);
}

ContextSlots slots_read(const Formula& formula) {
  ContextSlots slots;
  for_each_term(formula, [&](const Formula& term) {
    slots |= term.is_word() ? info_of(term).needs : ContextSlots();
  });
  return slots;
}

ContextSlots slots_read(const ComparedFormula& sides) {
  return slots_read(sides.left) | (sides.right ? slots_read(*sides.right) : ContextSlots());
}

AmountResult check_range(const AmountResult& amount, AmountRange range) {
  if (!amount || (range.min <= *amount && *amount <= range.max)) {
    return amount;
  }
  return *amount < range.min ? AmountFault::too_small : AmountFault::too_large;
}

AmountResult apply_operator(Formula::Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  bool overflows = false;
  switch (op) {
    case Op::add: overflows = __builtin_add_overflow(a, b, &result); break;
    case Op::subtract: overflows = __builtin_sub_overflow(a, b, &result); break;
    case Op::multiply: overflows = __builtin_mul_overflow(a, b, &result); break;
    case Op::divide:
      if (b == 0) {
        return AmountFault::division_by_zero;
      }
      overflows = a == std::numeric_limits<std::int64_t>::min() && b == -1;
      result = overflows ? 0 : a / b;
      break;
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    default: break;
  }
  return overflows ? AmountResult(AmountFault::overflow) : AmountResult(result);
}

std::optional<AmountResult> constant_value(const Formula& formula) {
  if (formula.operands.empty()) {
    return formula.op == Op::number ? std::optional<AmountResult>(formula.number) : std::nullopt;
  }
  const std::optional<AmountResult> a = constant_value(formula.operands.front());
  if (a && !*a) {
    return a;
  }
  if (formula.op == Op::random) {
    return a && **a < 0 ? std::optional<AmountResult>(AmountFault::negative_rand) : std::nullopt;
  }
  const std::optional<AmountResult> b = constant_value(formula.operands.back());
  if (b && !*b) {
    return b;
  }
  if (b && **b == 0 && formula.op == Op::divide) {
    return AmountFault::division_by_zero;
  }
  return a && b ? std::optional(apply_operator(formula.op, **a, **b)) : std::nullopt;
}

AmountRange bounds_of(const Formula& formula,
                      const std::function<AmountRange(const Formula&)>& bounds_of_word) {
  if (formula.operands.empty()) {
    return formula.is_word() ? bounds_of_word(formula)
                             : AmountRange{formula.number, formula.number};
  }
  const AmountRange a = bounds_of(formula.operands.front(), bounds_of_word);
  if (formula.op == Op::random) {
    return {0, std::max<std::int64_t>(a.max, 1) - 1};
  }
  const AmountRange b = bounds_of(formula.operands.back(), bounds_of_word);
  if (formula.op == Op::divide && b.min <= 0 && b.max >= 0) {
    return {};
  }
  // Each operator is monotonic in each operand, so its extremes are at the corners.
  const auto at = [&](std::int64_t x, std::int64_t y) { return apply_operator(formula.op, x, y); };
  return hull_of({at(a.min, b.min), at(a.min, b.max), at(a.max, b.min), at(a.max, b.max)});
}

AmountRange possible_values(const Formula& formula) {
  return bounds_of(formula, [](const Formula& word) { return info_of(word).values; });
}

std::string fault_text(std::string_view noun, AmountRange range, AmountFault fault) {
  switch (fault) {
    case AmountFault::overflow: return fmt::format("its {} overflows 64 bits", noun);
    case AmountFault::division_by_zero: return fmt::format("its {} divides by 0", noun);
    case AmountFault::negative_rand:
      return fmt::format("its {} takes rand() of a number below 0", noun);
    case AmountFault::too_many_tests:
      return fmt::format("its {} would test over {} things; give the inner targets a \"within\"",
                         noun, limits::nested_target_tests);
    case AmountFault::too_small:
      return fmt::format("its {} is below the limit of {}", noun, range.min);
    case AmountFault::too_large: break;
  }
  return fmt::format("its {} is above the limit of {}", noun, range.max);
}

}  // namespace civrules
