#include "ai/assessment/outcome_worth.hpp"

#include <algorithm>
#include <cmath>

namespace civrules::ai {
namespace {

/// How much of a rival's gain counts as a loss.
constexpr double rivalry = 0.3;

// Rough prices, for what has no cost in the rules.
constexpr double price_of_citizen = 45;
constexpr double price_of_city = 200;
constexpr double price_of_unit = 35;
constexpr double price_of_rank = 12;
constexpr double price_of_hit_point = 0.5;
constexpr double price_of_move = 2;
constexpr double price_of_fuel = 2;
constexpr double price_of_journey = 5;
constexpr double price_of_map = 20;
constexpr double price_of_plain_extra = 10;
constexpr double price_of_discovery = 40;
constexpr double price_of_peace = 80;
constexpr double price_of_victory = 1e9;
/// No unit can use more than so many hit points, levels, moves or turns of fuel at once.
constexpr double most_hit_points = 20;
constexpr double most_of_unit = 3;
/// What a tile yields, and for how many of the turns that are counted a city would work it.
constexpr double usual_tile_worth = 5;
constexpr double worked_turns = horizon_turns / 2;

/// What one of an extra's effects adds to its tile.
double worth_on_tile(const GrantedEffect& effect) {
  switch (effect.type) {
    case EffectType::output_add_tile:
    case EffectType::output_inc_tile: return effect.value * output_worth[OutputType::shield];
    case EffectType::irrigation_pct:
    case EffectType::mining_pct: return effect.value * output_worth[OutputType::food] / 100;
    case EffectType::output_per_tile:
    case EffectType::defend_bonus: return effect.value * usual_tile_worth / 300;
    case EffectType::output_tile_punish_pct: return -effect.value * usual_tile_worth / 100;
    default: return 0;
  }
}

/// How much of the way to passing the comparison a variable comes by each point that is added.
double progress_per_point(const VariableGrants& step) {
  const double distance = std::max(1.0, std::abs(static_cast<double>(step.threshold)));
  switch (step.comparison) {
    case Comparison::greater:
    case Comparison::at_least:
    case Comparison::not_equal: return 1 / distance;
    case Comparison::equal: return step.threshold > 0 ? 1 / distance : -1 / distance;
    case Comparison::less:
    case Comparison::at_most: break;
  }
  return -1 / distance;
}

/// Prices one forecast, as if it happened at once, and to the player.
class OutcomePricer {
 public:
  OutcomePricer(Appraiser& appraiser, const ActingPlayer& player, const EmpireSurvey& empire,
                const OutcomeForecast& forecast, double times)
      : appraiser_(appraiser),
        player_(player),
        view_(player.view),
        empire_(empire),
        forecast_(forecast),
        outcome_(player.rules.outcomes[forecast.outcome]),
        amount_(middle_of(forecast.amount.value_or(guessed_amount(outcome_.amount)))),
        times_(times),
        once_(is_had_already() ? 0 : std::min(1.0, times)) {}

  double total() const {
    using enum OutcomeKind;
    switch (outcome_.kind) {
      case gold: return times_ * limited_loss(view_.player().gold, empire_worth(empire_) / 2);
      case bulbs: return times_ * amount_ * output_worth[OutputType::science];
      case add_food: return times_ * amount_ * output_worth[OutputType::food];
      case add_shields: return times_ * amount_ * output_worth[OutputType::shield];
      case add_citizens: return times_ * price_of_citizen * limited_loss(spare_citizens(), 1);
      case give_tech: return techs();
      case units: return times_ * unit_rows();
      case cities: return city_rows();
      case set_variable: return variable_set();
      case clear_variable: return -variable_set();
      case add_variable: return variable_raised();
      case give_building: return once_ * building(true);
      case remove_building: return once_ * -building(false);
      case add_extra: return on_each_tile() * extra();
      case remove_extra: return on_each_tile() * -extra();
      case change_terrain: return on_each_tile() * terrain();
      case reveal_map: return amount_ >= 0 ? on_each_tile() * price_of_map : 0;
      case give_discovery: return once_ * discovery(&Discovery::gain_effects, 1);
      case remove_discovery: return once_ * discovery(&Discovery::loss_effects, -1);
      case partisans: return times_ * amount_ * price_of_unit;
      case barbarians: return times_ * -2 * price_of_unit;
      case kill_unit: return times_ * -unit(forecast_.context.unit_type);
      case add_hit_points: return for_unit(amount_, most_hit_points, price_of_hit_point);
      case add_veteran: return for_unit(amount_, most_of_unit, price_of_rank);
      case add_moves:
        return for_unit(amount_ / player_.rules.movement.fragments, most_of_unit, price_of_move);
      case add_fuel: return for_unit(amount_, most_of_unit, price_of_fuel);
      case move_unit: return times_ * (leads_home() ? price_of_journey : -price_of_journey);
      case victory: return once_ * price_of_victory;
      case set_relation: return once_ * relation();
      case fire_event: return appraiser_.total_of(outcome_.as<EventId>(), own_context(), times_);
      case choice: return best_option();
      // These change nothing that a rule or a player can use.
      case label_tile:
      case message:
      case nothing: break;
    }
    return 0;
  }

 private:
  /// For an amount that the player cannot tell: only its sign, where the formula shows that.
  static AmountRange guessed_amount(const Formula& formula) {
    constexpr std::int64_t usual = 10;
    return bounds_of(formula, [&](const Formula& /*word*/) { return AmountRange{usual, usual}; });
  }

  /// Whether it concerns the whole player, to whom another source brings it.
  bool is_had_already() const {
    const bool is_local =
        info_of(outcome_.kind).value == OutcomeValue::variable
            ? outcome_.range == Range::city
            : slots_needed(outcome_).intersects({ContextSlot::city, ContextSlot::tile});
    return appraiser_.has_another() && !is_local && !forecast_.open_target;
  }

  bool owns_city() const { return !forecast_.is_for_other && view_.owns(forecast_.context.city); }

  /// The forecast's context, without what belongs to others.
  Context own_context() const {
    Context context = forecast_.context;
    context.city = view_.owns(context.city) ? context.city : CityId();
    context.unit = view_.owns(context.unit) ? context.unit : UnitId();
    context.round_start = nullptr;
    return context;
  }

  /// The forecast's city, or else one that stands in for it. Null if the player has none.
  const SurveyedCity* city() const {
    const auto named = std::ranges::find(empire_.cities, forecast_.context.city, &SurveyedCity::id);
    if (named != empire_.cities.end()) {
      return &*named;
    }
    return empire_.cities.empty() ? nullptr : sample_cities(empire_).front();
  }

  double lasting(const Grants& grants, double cities = 1) const {
    return city() != nullptr ? horizon_turns * appraiser_.worth_of(grants, *city(), cities) : 0;
  }

  double spare_citizens() const {
    return owns_city() ? view_.city(forecast_.context.city).size - 1 : std::abs(amount_);
  }

  /// The amount, but no greater a loss than what is held and, if it recurs, what comes in.
  double limited_loss(double held, double income) const {
    return forecast_.is_for_other ? amount_ : std::max(amount_, -held - (times_ > 1 ? income : 0));
  }

  double for_unit(double amount, double most, double price) const {
    return times_ * std::clamp(amount, -most, most) * price;
  }

  /// An outcome that is aimed anew each time finds a new tile to change.
  double on_each_tile() const { return forecast_.open_target ? times_ : once_; }

  bool leads_home() const {
    const EventTargetId target = forecast_.open_target;
    return target ? player_.rules.targets[target].kind == TargetKind::city ||
                        player_.rules.targets[target].kind == TargetKind::unit
                  : forecast_.context.tile && player_.own_city_at(forecast_.context.tile);
  }

  double relation() const {
    const bool is_war = static_cast<DiplomaticState>(outcome_.named) == DiplomaticState::war;
    return is_war ? -price_of_peace : price_of_peace;
  }

  double techs() const {
    const auto named = outcome_.as<TechId>();
    const TechId tech = named ? named : view_.player().researching;
    const double bulbs = tech ? view_.tech_cost(tech) : price_of_discovery;
    return (named ? once_ : times_ * amount_) * bulbs * output_worth[OutputType::science];
  }

  double unit(UnitTypeId type) const {
    return type ? player_.rules.unit_types[type].build_cost * output_worth[OutputType::shield]
                : price_of_unit;
  }

  double unit_rows() const {
    double sum = 0;
    for (const UnitRecord& row : outcome_.units) {
      sum += row.veteran.value_or(0) * price_of_rank;
      if (row.target == OutcomeRowTarget::new_one) {
        sum += unit(row.type);
      } else if (const UnitTypeId present = forecast_.context.unit_type) {
        // The unit that stands in says nothing of the real one's wounds.
        const double usual_hit_points = player_.rules.unit_types[present].hit_points / 2.0;
        sum += row.type ? unit(row.type) - unit(present) : 0;
        sum += row.hit_points ? (*row.hit_points - usual_hit_points) * price_of_hit_point : 0;
      }
    }
    return sum;
  }

  double city_rows() const {
    double sum = 0;
    for (const CityRecord& row : outcome_.cities) {
      if (row.target == OutcomeRowTarget::new_one) {
        sum += on_each_tile() * price_of_city;
      } else if (owns_city()) {
        const City& present = view_.city(forecast_.context.city);
        const auto change = [](std::optional<int> to, int from) { return to ? *to - from : 0; };
        sum += once_ * (change(row.size, present.size) * price_of_citizen +
                        change(row.food_stock, present.food_stock) +
                        change(row.shield_stock, present.shield_stock));
      }
    }
    return sum;
  }

  double building(bool is_given) const {
    const auto id = outcome_.as<BuildingId>();
    const double use = lasting(player_.analysis.buildings[id]);
    const double cost = player_.rules.buildings[id].build_cost * output_worth[OutputType::shield];
    // What the city could have built is worth no more than its cost.
    const bool is_on_offer = owns_city() && view_.can_build(forecast_.context.city, id);
    return use < 0 ? use : (is_given && is_on_offer ? cost : std::max(use, cost));
  }

  double extra() const {
    const auto id = outcome_.as<ExtraId>();
    const Extra& its = player_.rules.extras[id];
    double worth = its.defense_bonus * usual_tile_worth / 300;
    worth += its.resource ? ai::worth_of(its.resource->output) : 0;
    worth += its.road ? 1 + ai::worth_of(its.road->output_constant) : 0;
    for (const GrantedEffect& effect : player_.analysis.extras[id].effects) {
      worth += worth_on_tile(effect);
    }
    if (its.causes.intersects({ExtraCause::pollution, ExtraCause::fallout})) {
      return std::min(worth * worked_turns, -price_of_plain_extra);
    }
    return worth != 0 ? worth * worked_turns : price_of_plain_extra;
  }

  /// Against the tile's terrain if that is known, and else against the average land.
  double terrain() const {
    const auto yield = [](const Terrain& each) { return ai::worth_of(each.output); };
    const TileId tile = forecast_.open_target ? TileId() : forecast_.context.tile;
    const TerrainWithExtras* ground = tile ? view_.ground(tile) : nullptr;
    double sum = 0;
    for (const Terrain& each : player_.rules.terrains) {
      sum += yield(each);
    }
    const double before = ground != nullptr
                              ? yield(player_.rules.terrains[ground->terrain])
                              : sum / static_cast<double>(player_.rules.terrains.size());
    return (yield(player_.rules.terrains[outcome_.as<TerrainId>()]) - before) * worked_turns;
  }

  double discovery(std::vector<DiscoveryEffect> Discovery::*effects, double sign) const {
    const auto id = outcome_.as<DiscoveryId>();
    const double use = lasting(player_.analysis.discoveries[id]);
    double total = sign * (use != 0 ? use : price_of_discovery);
    for (const DiscoveryEffect& effect : player_.rules.discoveries[id].*effects) {
      total += effect.outcome ? appraiser_.total_of(effect.outcome, own_context(), 1) : 0;
    }
    return total;
  }

  /// What the variable grants, each by its `share`, for as long as it keeps its value.
  double variable(const auto& share) const {
    const double cities = outcome_.range == Range::city ? 1 : empire_.city_count();
    double total = 0;
    for (const VariableGrants& step : player_.analysis.variables[outcome_.as<RuleVariableId>()]) {
      if (const double part = share(step); part != 0) {
        total += part * lasting(step.grants, cities);
      }
    }
    const double turns = forecast_.turns.max > 0 ? middle_of(forecast_.turns) : horizon_turns;
    return total * std::min(1.0, times_ * turns / horizon_turns);
  }

  double variable_set() const {
    return is_had_already() ? 0 : variable([](const VariableGrants& step) {
      return static_cast<double>(compare(1, step.comparison, step.threshold)) -
             static_cast<double>(compare(0, step.comparison, step.threshold));
    });
  }

  double variable_raised() const {
    const Formula word{Formula::Op::variable, outcome_.named};
    const std::int64_t now =
        forecast_.is_for_other ? 0
                               : view_.bounds(word, own_context()).value_or(AmountRange{0, 0}).min;
    return variable([&](const VariableGrants& step) {
      const double progress = std::max(1.0, times_) * amount_ * progress_per_point(step);
      const bool is_there = now != 0 && compare(now, step.comparison, step.threshold);
      return is_there && progress > 0 ? 0 : std::clamp(progress, -1.0, 1.0);
    });
  }

  double best_option() const {
    BestChoice<ChoiceOptionId> best;
    for (const ChoiceOptionId id : player_.rules.choices[outcome_.as<EventChoiceId>()].options) {
      const ChoiceOption& option = player_.rules.options[id];
      if (player_.may_hold(option.condition, own_context())) {
        best.offer(id, appraiser_.total_of(option.outcome, own_context(), times_));
      }
    }
    return best.choice ? best.score : 0;
  }

  Appraiser& appraiser_;
  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  const OutcomeForecast& forecast_;
  const Outcome& outcome_;
  double amount_;
  double times_;
  /// In place of `times_`, for an outcome that changes nothing the second time.
  double once_;
};

/// 1 for what happens to the player, and otherwise how much it cares.
double stake_in(const ActingPlayer& player, const OutcomeForecast& forecast) {
  if (player.rules.outcomes[forecast.outcome].kind == OutcomeKind::set_relation) {
    return 1;
  }
  if (!forecast.open_target) {
    const bool is_for_ally = player.view.is_ally(forecast.context.player);
    return !forecast.is_for_other ? 1 : (is_for_ally ? rivalry : -rivalry);
  }
  const EventTarget& target = player.rules.targets[forecast.open_target];
  const ContextSlots changed = slots_needed(player.rules.outcomes[forecast.outcome]);
  // A target of tiles, or one that keeps the player, leaves the player's own stocks in the context.
  const bool is_abroad =
      (target.owners == TargetOwners::foreign || target.owners == TargetOwners::other) &&
      !changed.empty() && !changed.contains(ContextSlot::player);
  return forecast.is_for_other || is_abroad ? -rivalry : 1;
}

}  // namespace

double worth_of_outcome(Appraiser& appraiser, const ActingPlayer& player,
                        const EmpireSurvey& empire, const OutcomeForecast& forecast, double times) {
  const OutcomePricer pricer(appraiser, player, empire, forecast, times * forecast.chance);
  return pricer.total() * stake_in(player, forecast) * static_cast<double>(forecast.times) /
         (1 + middle_of(forecast.delay) / horizon_turns);
}

}  // namespace civrules::ai
