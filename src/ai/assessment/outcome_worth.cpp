#include "ai/assessment/outcome_worth.hpp"

#include <algorithm>

#include "ai/assessment/valuation.hpp"

namespace civrules::ai {
namespace {

/// For how many turns something that has no end is counted. A delay so long halves a gain.
constexpr double horizon_turns = 30;
/// How much of a rival's gain counts as a loss.
constexpr double rivalry = 0.3;

// Rough prices, for what has no cost in the rules.
constexpr double price_of_citizen = 45;
constexpr double price_of_city = 200;
constexpr double price_of_unit = 35;
constexpr double price_of_rank = 12;
constexpr double price_of_extra = 20;
constexpr double price_of_discovery = 40;
constexpr double price_of_peace = 80;
constexpr double price_of_victory = 1e9;

double middle_of(AmountRange range) {
  return (static_cast<double>(range.min) + static_cast<double>(range.max)) / 2;
}

/// Prices one forecast, as if it happened once, at once, and to the player.
class OutcomeAppraiser {
 public:
  OutcomeAppraiser(const ActingPlayer& player, const EmpireSurvey& empire,
                   const OutcomeForecast& forecast)
      : player_(player),
        view_(player.view),
        empire_(empire),
        forecast_(forecast),
        outcome_(player.rules.outcomes[forecast.outcome]),
        amount_(forecast.amount ? middle_of(*forecast.amount) : 0) {}

  double price() const {
    switch (outcome_.kind) {
      case OutcomeKind::gold:
        return std::max<double>(amount_, forecast_.is_for_other ? amount_ : -view_.player().gold);
      case OutcomeKind::bulbs: return amount_ * output_worth[OutputType::science];
      case OutcomeKind::add_food: return amount_ * output_worth[OutputType::food];
      case OutcomeKind::add_shields: return amount_ * output_worth[OutputType::shield];
      case OutcomeKind::add_citizens:
        return price_of_citizen *
               (owns_city() ? std::max(amount_, 1.0 - view_.city(forecast_.context.city).size)
                            : amount_);
      case OutcomeKind::give_tech: return techs();
      case OutcomeKind::units: return units();
      case OutcomeKind::cities:
        return price_of_city *
               static_cast<double>(std::ranges::count(outcome_.cities, OutcomeRowTarget::new_one,
                                                      &CityRecord::target));
      case OutcomeKind::set_variable: return variable();
      case OutcomeKind::clear_variable: return -variable();
      case OutcomeKind::give_building: return building(true);
      case OutcomeKind::remove_building: return -building(false);
      case OutcomeKind::add_extra:
      case OutcomeKind::reveal_map: return price_of_extra;
      case OutcomeKind::remove_extra: return -price_of_extra;
      case OutcomeKind::give_discovery: return price_of_discovery;
      case OutcomeKind::remove_discovery: return -price_of_discovery;
      case OutcomeKind::partisans: return amount_ * price_of_unit;
      case OutcomeKind::barbarians: return -2 * price_of_unit;
      case OutcomeKind::kill_unit: return -unit(forecast_.context.unit_type);
      case OutcomeKind::add_hit_points: return amount_;
      case OutcomeKind::add_veteran: return amount_ * price_of_rank;
      case OutcomeKind::victory: return price_of_victory;
      case OutcomeKind::set_relation:
        return static_cast<DiplomaticState>(outcome_.named) == DiplomaticState::war
                   ? -price_of_peace
                   : price_of_peace;
      // These depend on rules or plans that a forecast does not show.
      case OutcomeKind::add_variable:
      case OutcomeKind::change_terrain:
      case OutcomeKind::fire_event:
      case OutcomeKind::add_moves:
      case OutcomeKind::add_fuel:
      case OutcomeKind::move_unit:
      case OutcomeKind::choice:
      case OutcomeKind::label_tile:
      case OutcomeKind::message:
      case OutcomeKind::nothing: break;
    }
    return 0;
  }

 private:
  bool owns_city() const { return !forecast_.is_for_other && view_.owns(forecast_.context.city); }

  double techs() const {
    const auto named = outcome_.as<TechId>();
    const TechId tech = named ? named : view_.player().researching;
    const double bulbs = tech ? view_.tech_cost(tech) : price_of_discovery;
    return (named ? 1 : amount_) * bulbs * output_worth[OutputType::science];
  }

  double unit(UnitTypeId type) const {
    return type ? player_.rules.unit_types[type].build_cost * output_worth[OutputType::shield]
                : price_of_unit;
  }

  double units() const {
    double sum = 0;
    for (const UnitRecord& row : outcome_.units) {
      sum += row.target == OutcomeRowTarget::new_one ? unit(row.type) : 0;
    }
    return sum;
  }

  double building(bool is_given) const {
    const auto id = outcome_.as<BuildingId>();
    if (owns_city() && view_.city(forecast_.context.city).buildings.contains(id) == is_given) {
      return 0;
    }
    return player_.rules.buildings[id].build_cost * output_worth[OutputType::shield];
  }

  /// The standing effects that the variable turns on, for as long as it is set.
  double variable() const {
    if (empire_.cities.empty()) {
      return 0;
    }
    const auto named = std::ranges::find(empire_.cities, forecast_.context.city, &SurveyedCity::id);
    const bool is_local = outcome_.range == Range::city && named != empire_.cities.end();
    const double turns = forecast_.turns.max > 0 ? middle_of(forecast_.turns) : horizon_turns;
    return std::min(turns, horizon_turns) *
           worth_of(player_, empire_, is_local ? *named : *sample_cities(empire_).front(),
                    player_.analysis.variables[outcome_.as<RuleVariableId>()]);
  }

  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  const OutcomeForecast& forecast_;
  const Outcome& outcome_;
  double amount_;
};

}  // namespace

double lasting_worth_of(const ActingPlayer& player, const EmpireSurvey& empire,
                        const OutcomeForecast& forecast) {
  const bool is_mutual = player.rules.outcomes[forecast.outcome].kind == OutcomeKind::set_relation;
  const bool is_for_ally = !forecast.open_target && player.view.is_ally(forecast.context.player);
  const double share = !forecast.is_for_other || is_mutual ? 1 : (is_for_ally ? rivalry : -rivalry);
  return OutcomeAppraiser(player, empire, forecast).price() * share * forecast.chance *
         static_cast<double>(forecast.times) / (1 + middle_of(forecast.delay) / horizon_turns);
}

}  // namespace civrules::ai
