#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/source.hpp"
#include "rules/definitions/flags.hpp"
#include "rules/events/formula.hpp"
#include "rules/ids.hpp"
#include "rules/terms.hpp"

// The rows of a table of units or cities, from a Freeciv save or from an event's outcome. A field
// that is not given leaves the game's value unchanged. Cities, units and players are referred to by
// number.

namespace civrules {

/// What a city can build.
using ProductionTarget = std::variant<UnitTypeId, BuildingId>;

/// Whether a row of an outcome's table creates a new unit or city, or changes the one in the
/// event's context.
enum class OutcomeRowTarget : std::uint8_t { new_one, self };
template <>
inline constexpr auto names_of<OutcomeRowTarget> = name_list("new", "self");

/// How to choose among the unit types with a role or a flag. `newest` is the last that the player
/// can build now.
enum class UnitTypePick : std::uint8_t { random, first, newest };
template <>
inline constexpr auto names_of<UnitTypePick> = name_list("random", "first", "newest");

/// A cell of an outcome's table that holds a formula. Its field is set when the outcome is applied.
template <class Record>
struct ComputedCell {
  std::string column;
  Formula formula;
  /// A result outside this range takes the nearest value within it.
  AmountRange range;
  std::function<void(Record&, int)> set;
};

/// One row of a table of units: a unit to create, or changes to one.
struct UnitRecord {
  Span span;
  OutcomeRowTarget target = OutcomeRowTarget::new_one;
  std::optional<int> number;
  std::optional<int> x;
  std::optional<int> y;

  UnitTypeId type;
  std::optional<UnitRole> type_from_role;
  std::optional<UnitFlag> type_from_flag;
  UnitTypePick pick = UnitTypePick::random;

  std::optional<int> nationality;
  std::optional<int> veteran;
  std::optional<int> hit_points;
  std::optional<int> moves;
  std::optional<int> fuel;
  /// The home city's number, or 0 for none.
  std::optional<int> home_city;
  std::optional<int> born;
  std::optional<Activity> activity;
  std::optional<int> activity_points;
  ExtraId activity_target;
  /// The transport's number, or -1 for none.
  std::optional<int> transported_by;
  GoodsId carrying;
  std::optional<int> rank_on_tile;
  std::optional<int> rank_in_home;
  std::optional<bool> moved;
  std::optional<bool> paradropped;

  std::vector<ComputedCell<UnitRecord>> computed;
};

/// Whether a city sends a route's goods, receives them, or both.
enum class TradeRouteDirection : std::uint8_t { from, to, bidirectional };
template <>
inline constexpr auto names_of<TradeRouteDirection> = name_list("From", "To", "Bidirectional");

/// One of a city's trade routes. `partner` is the other city's number.
struct TradeRouteRecord {
  int partner = 0;
  TradeRouteDirection direction = TradeRouteDirection::bidirectional;
  GoodsId goods;
};

/// One row of a table of cities: a city to create, or changes to one.
struct CityRecord {
  Span span;
  OutcomeRowTarget target = OutcomeRowTarget::new_one;
  std::optional<int> number;
  std::optional<int> x;
  std::optional<int> y;
  std::optional<std::string> name;
  std::optional<int> founder;

  std::optional<int> size;
  std::vector<std::pair<SpecialistId, int>> specialists;
  /// A player's number, and how many citizens are of that nationality.
  std::vector<std::pair<int, int>> citizens;
  std::vector<TradeRouteRecord> routes;
  std::optional<BuildingSet> buildings;
  std::optional<int> radius_sq;

  std::optional<int> food_stock;
  std::optional<int> shield_stock;
  std::optional<int> history;
  std::optional<bool> was_happy;
  std::optional<int> rapture_turns;
  std::optional<int> disorder_turns;
  std::optional<int> turn_founded;
  std::optional<int> turn_plague;
  std::optional<int> turn_last_built;
  std::optional<int> airlifts;
  std::optional<int> tech_thefts;
  std::optional<bool> did_buy;
  std::optional<bool> did_sell;

  std::optional<ProductionTarget> production;
  std::optional<ProductionTarget> changed_from;
  std::optional<int> before_change_shields;
  std::optional<int> caravan_shields;
  std::optional<int> disbanded_shields;
  std::optional<int> last_shield_surplus;
  std::vector<ProductionTarget> worklist;

  std::vector<ComputedCell<CityRecord>> computed;
};

}  // namespace civrules
