#include "host/formula_checks.hpp"

#include "host/facts/fact_table.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::host {
namespace {

// Facts may be larger than these, but formulas would overflow or take long.
constexpr int most_hit_points = 10'000;
constexpr int most_future_techs = 1'000'000;

}  // namespace

FormulaChecks::FormulaChecks(const HostState& state, std::string_view question)
    : state_(state), question_(question) {
  if (!state.host_rules->tables()) {
    const std::vector<std::string> missing = missing_for_formulas(state.rules());
    throw HostError(HostErrorKind::conflict, "{} needs a whole ruleset, and these rules {}",
                    question,
                    missing.empty() ? "are only a part of one" : "lack " + missing.front());
  }
}

void FormulaChecks::has_map() const {
  if (!state_.has_map()) {
    throw HostError(HostErrorKind::missing_fact, "{} needs a map, and the world has none",
                    question_);
  }
}

void FormulaChecks::map() const {
  has_map();
  stated(Needs{.of_all = {RequiredFact::city_on_map}}, {});
}

void FormulaChecks::on_map(CityId id) const {
  has_map();
  stated({RequiredFact::city_on_map}, id);
}

void FormulaChecks::placed(UnitId id) const {
  if (!state_.unit(id).tile) {
    throw HostError(HostErrorKind::missing_fact, "{} needs unit.tile, and {} is on no tile",
                    question_, state_.units.describe(id));
  }
}

void FormulaChecks::placed_with_cargo(UnitId id) const {
  placed(id);
  for (const UnitId carried : state_.unit(id).cargo) {
    placed_with_cargo(carried);
  }
}

void FormulaChecks::unit(UnitId id) const {
  map();
  placed_with_cargo(id);
  const Unit& facts = state_.unit(id);
  for (UnitId outer = facts.transport; outer; outer = state_.unit(outer).transport) {
    placed(outer);
  }
  const auto check = [&](std::string_view fact, int value, std::int64_t min, std::int64_t max) {
    if (value < min || value > max) {
      check_range(fmt::format("for {}, {} of {}", question_, fact, state_.units.describe(id)),
                  value, min, max);
    }
  };
  check("unit.veteran", facts.veteran, 0, std::ssize(state_.world.type_of(id).veteran_levels) - 1);
  check("unit.hit_points", facts.hit_points, 1, most_hit_points);
}

void FormulaChecks::units_on(TileId tile) const {
  for (const UnitId id : state_.tile(tile).units) {
    unit(id);
  }
}

void FormulaChecks::citizens(CityId id) const {
  stated({RequiredFact::size}, id);
  const City& place = state_.city(id);
  if (state_.tile(place.tile).worked_by != id) {
    throw HostError(HostErrorKind::missing_fact,
                    "{} needs tile.worked_by, which has not been stated for the centre of {}",
                    question_, state_.cities.describe(id));
  }
  const auto placed_count = std::ssize(worked_tiles(state_, id)) + specialist_count(state_, id);
  if (placed_count != place.size) {
    throw HostError(HostErrorKind::missing_fact,
                    "{} needs tile.worked_by or city.specialists for each citizen, but {} has size "
                    "{}, and {} at work beyond its centre or as specialists",
                    question_, state_.cities.describe(id), place.size, placed_count);
  }
}

void FormulaChecks::city(CityId id) const {
  map();
  citizens(id);
  stated({RequiredFact::government}, id);
  if (const PlayerId owner = state_.city(id).owner; !state_.player(owner).government) {
    throw HostError(HostErrorKind::missing_fact, "{} needs player.government, and {} has none",
                    question_, state_.players.describe(owner));
  }
  for (const UnitId supported : state_.city(id).supported) {
    placed(supported);
  }
  const bool trades_by_output = state_.settings().choice<TradeRevenueStyle>(
                                    Setting::trade_revenue_style) == TradeRevenueStyle::simple;
  for (const TradeRoute& route : state_.city(id).routes) {
    stated({RequiredFact::size}, route.partner);
    if (trades_by_output) {
      citizens(route.partner);
    }
    if (state_.turn_plague(route.partner) >= 0) {
      stated({RequiredFact::turn}, id);
    }
  }
}

void FormulaChecks::research(PlayerId id) const {
  check_range("player.future_techs", state_.player(id).future_techs, 0, most_future_techs);
}

}  // namespace civrules::host
