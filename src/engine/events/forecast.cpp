#include "engine/events/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "engine/events/formula_value.hpp"
#include "engine/events/targets.hpp"

namespace civrules {
namespace {

constexpr int most_forecasts = 40;

/// Whether the player can tell which things are the target's candidates.
bool is_known(const Ruleset& rules, const EventTarget& target) {
  if (target.kind == TargetKind::player && target.owners == TargetOwners::other) {
    return target.condition.is_trivial() && !target.within && !target.by;
  }
  const auto is_known_too = [&](EventTargetId id) { return is_known(rules, rules.targets[id]); };
  return target.owners == TargetOwners::own && std::ranges::all_of(target.counted, is_known_too) &&
         std::ranges::all_of(target.counted_by_score, [&](EventTargetId id) {
           const EventTarget& inner = rules.targets[id];
           return inner.owners == TargetOwners::own &&
                  std::ranges::all_of(inner.counted, is_known_too);
         });
}

/// Whether the outcome may change what the word comes to.
bool changes(const Outcome& outcome, const Formula& word) {
  using enum OutcomeKind;
  const auto is = [&](auto... kinds) { return ((outcome.kind == kinds) || ...); };
  switch (word.op) {
    case Formula::Op::size: return is(add_citizens, cities);
    case Formula::Op::food: return is(add_food, cities);
    case Formula::Op::shields: return is(add_shields, cities);
    case Formula::Op::cities: return is(cities);
    case Formula::Op::units: return is(units, partisans, kill_unit);
    case Formula::Op::techs:
    case Formula::Op::bulbs: return is(bulbs, give_tech);
    case Formula::Op::gold: return is(gold);
    case Formula::Op::hit_points: return is(add_hit_points, units);
    case Formula::Op::variable:
      return is(set_variable, clear_variable, add_variable) && outcome.named == word.number;
    default: return false;
  }
}

/// Follows an outcome through its target, its `then` and its `otherwise`.
class Forecaster {
 public:
  Forecaster(const World& world, PlayerId player) : world_(world), player_(player) {}

  void add(OutcomeId id, OutcomeForecast step, bool is_aimed = false) {
    // An outcome that comes again after a delay is told once.
    if (!id || ++visits_ > most_forecasts || std::ranges::count(path_, id) > 0) {
      return;
    }
    const Outcome& outcome = world_.rules().outcomes[id];
    path_.push_back(id);
    step.outcome = id;
    const AmountRange delay = bounds(outcome.delay, step);
    step.delay = {step.delay.min + delay.min, step.delay.max + delay.max};
    OutcomeForecast missed = step;
    const double miss_chance = outcome.target && !is_aimed ? aim(outcome.target, step) : 0;
    if (miss_chance < 1) {
      add_aimed(outcome, step);
    }
    if (miss_chance > 0) {
      missed.chance *= miss_chance;
      add(outcome.otherwise, missed);
    }
    path_.pop_back();
  }

  std::vector<OutcomeForecast> forecasts;

 private:
  void add_aimed(const Outcome& outcome, OutcomeForecast& step) {
    if (is_impossible(outcome, step)) {
      add(outcome.otherwise, step);
      return;
    }
    step.amount = known_bounds(outcome.amount, step);
    step.is_estimate =
        (step.open_target || step.delay.max > 0) && !slots_read(outcome.amount).empty();
    step.turns = bounds(outcome.turns, step);
    forecasts.push_back(step);
    std::ranges::for_each(outcome.then, [&](OutcomeId next) { add(next, step); });
  }

  /// Applies what the player may know of the target's pick. Returns the chance that it picks
  /// nothing, as far as that is known.
  double aim(EventTargetId id, OutcomeForecast& step) const {
    const EventTarget& target = world_.rules().targets[id];
    const bool is_seen = !step.is_for_other && is_known(world_.rules(), target);
    const TargetCandidates candidates =
        is_seen ? find_candidates(world_, target, step.context) : TargetCandidates();
    if (is_seen && candidates.count == 0 && step.delay.max == 0 && !step.open_target) {
      return 1;
    }
    const double kept = chance_to_keep(target, step);
    step.chance *= kept;
    if (candidates.count == 0) {
      step.open_target = id;
      step.is_for_other |= target.owners != TargetOwners::own && !target.keeps_player &&
                           target.kind != TargetKind::tile;
      return 1 - kept;
    }
    step.context = picked_context(world_, target, step.context, candidates.all.front().thing);
    step.is_for_other = step.context.player != player_;
    step.times = std::min(step.times * static_cast<std::int64_t>(candidates.count), from_zero.max);
    if (candidates.count > 1 || (target.pick == TargetPick::random && candidates.all.size() > 1)) {
      step.open_target = id;
    }
    return std::pow(1 - kept, static_cast<double>(candidates.count));
  }

  double chance_to_keep(const EventTarget& target, const OutcomeForecast& step) const {
    const auto faces = known_bounds(target.chance, step);
    const auto sides = known_bounds(target.chance_sides, step);
    return faces && sides && sides->min > 0
               ? std::clamp(static_cast<double>(faces->min) / static_cast<double>(sides->min), 0.0,
                            1.0)
               : 1;
  }

  /// Whether the player can tell that the outcome lacks a part, or would change nothing.
  bool is_impossible(const Outcome& outcome, const OutcomeForecast& step) const {
    const Context& context = step.context;
    if (step.open_target) {
      return false;
    }
    if (!context.slots().includes(slots_needed(outcome))) {
      return true;
    }
    if (step.is_for_other || (context.city && world_.city(context.city).owner != player_) ||
        follows([&](const Outcome& earlier) {
          return earlier.named == outcome.named &&
                 info_of(earlier.kind).value == info_of(outcome.kind).value;
        })) {
      return false;
    }
    const bool is_given = info_of(outcome.kind).postcondition.present;
    switch (info_of(outcome.kind).value) {
      case OutcomeValue::tech_or_count:
        return outcome.as<TechId>() && world_.player(player_).techs.contains(outcome.as<TechId>());
      case OutcomeValue::building:
        return world_.city(context.city).buildings.contains(outcome.as<BuildingId>()) == is_given;
      case OutcomeValue::discovery:
        return world_.city(context.city).group.discoveries[outcome.as<DiscoveryId>()].held ==
               is_given;
      default: return false;
    }
  }

  /// Whether the forecast has such an outcome already.
  bool follows(const auto& matches) const {
    return std::ranges::any_of(forecasts, [&](const OutcomeForecast& earlier) {
      return matches(world_.rules().outcomes[earlier.outcome]);
    });
  }

  std::optional<AmountRange> known_bounds(const Formula& formula,
                                          const OutcomeForecast& step) const {
    const bool is_hidden =
        step.is_for_other ||
        (step.open_target && !is_known(world_.rules(), world_.rules().targets[step.open_target]));
    bool can_tell = is_known_to_player(world_, formula, step.context);
    for_each_term(formula, [&](const Formula& term) {
      if (term.is_word() && term.op != Formula::Op::turn) {
        can_tell = can_tell && !is_hidden &&
                   !follows([&](const Outcome& earlier) { return changes(earlier, term); });
      }
    });
    if (!can_tell) {
      return std::nullopt;
    }
    const AmountRange range = bounds_of(formula, [&](const Formula& word) {
      const AmountRange now = bounds_of(world_, word, step.context);
      // A delay of one turn is over before the date moves on.
      const auto later = [&](std::int64_t delay) {
        return now.min + std::max<std::int64_t>(delay - 1, 0);
      };
      return word.op == Formula::Op::turn
                 ? AmountRange{later(step.delay.min), later(step.delay.max)}
                 : now;
    });
    return range.min >= any_sign.min && range.max <= any_sign.max ? std::optional(range)
                                                                  : std::nullopt;
  }

  AmountRange bounds(const std::optional<Formula>& turns, const OutcomeForecast& step) const {
    return (turns ? known_bounds(*turns, step) : std::nullopt).value_or(AmountRange{0, 0});
  }

  const World& world_;
  PlayerId player_;
  std::vector<OutcomeId> path_;
  int visits_ = 0;
};

}  // namespace

bool is_known_to_player(const World& world, const Formula& formula, const Context& context) {
  ContextSlots hidden;
  hidden.set(ContextSlot::city, context.city && world.city(context.city).owner != context.player);
  hidden.set(ContextSlot::unit, context.unit && world.unit(context.unit).owner != context.player);
  bool can_tell = (slots_read(formula) & hidden).empty();
  for_each_term(formula, [&](const Formula& term) {
    if (term.op == Formula::Op::count) {
      can_tell =
          can_tell && is_known(world.rules(), world.rules().targets[EventTargetId(term.number)]);
    } else if (term.op == Formula::Op::variable) {
      can_tell = can_tell && !hidden.contains(ContextSlot::city);
    }
  });
  return can_tell;
}

std::vector<OutcomeForecast> forecast(const World& world, OutcomeId outcome, const Context& context,
                                      bool is_aimed) {
  Forecaster forecaster(world, context.player);
  forecaster.add(outcome, {.context = context}, is_aimed);
  return std::move(forecaster.forecasts);
}

std::vector<const Effect*> effects_of_variable(const Ruleset& rules, RuleVariableId variable) {
  std::vector<const Effect*> found;
  for (const Effect& effect : rules.effects) {
    if (std::ranges::any_of(literals(effect.condition), [&](const ConditionLiteral& row) {
          const Requirement& test = row.requirement();
          return row.present && test.kind == RequirementKind::variable &&
                 test.as<RuleVariableId>() == variable &&
                 compare(1, test.comparison, test.threshold);
        })) {
      found.push_back(&effect);
    }
  }
  return found;
}

}  // namespace civrules
