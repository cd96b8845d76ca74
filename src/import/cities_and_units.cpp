#include "import/cities_and_units.hpp"

#include <algorithm>

#include "game/city/buildings.hpp"
#include "game/city/founding.hpp"
#include "game/city/production.hpp"
#include "game/city/trade.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/vision.hpp"
#include "game/outcome/outcomes.hpp"
#include "game/player/government.hpp"
#include "game/records.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::import {
namespace {

using CityRecords = std::span<const OwnedRecord<CityRecord>>;
using UnitRecords = std::span<const OwnedRecord<UnitRecord>>;

TileId tile_of(const game::Game& game, const auto& record) {
  return record.x && record.y ? game.grid().tile_at({*record.x, *record.y}) : TileId();
}

template <class IdType>
std::optional<Failure> check_record(const game::Game& game, std::string_view kind,
                                    const auto& record) {
  const int number = record.number.value_or(0);
  if (number <= 0 || number > max_imported_number) {
    return Failure("a {} has the id {}, outside the limit of 1 to {}", kind, number,
                   max_imported_number);
  }
  if (game.world.has(IdType(number))) {
    return Failure("the id {} is given to more than one {}", number, kind);
  }
  return tile_of(game, record)
             ? std::nullopt
             : std::optional(Failure("the {} {} is not on the map", kind, number));
}

/// The game lists units newest first, so the unit of the lowest rank must be created last.
std::vector<const OwnedRecord<UnitRecord>*> by_descending_rank(
    UnitRecords units, std::optional<int> UnitRecord::*rank) {
  std::vector<const OwnedRecord<UnitRecord>*> order;
  for (const OwnedRecord<UnitRecord>& each : units) {
    order.push_back(&each);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](const auto* each) { return each->record.*rank; });
  return order;
}

std::optional<Failure> make_cities(game::Game& game, CityRecords cities) {
  for (std::size_t at = cities.size(); at-- > 0;) {
    const auto& [owner, record] = cities[at];
    if (std::optional<Failure> failure = check_record<CityId>(game, "city", record)) {
      return failure;
    }
    if (game.tile(tile_of(game, record)).city) {
      return Failure("the city {} stands on another", *record.number);
    }
    register_city(game, owner, tile_of(game, record), record.name.value_or(""),
                  CityId(*record.number));
  }
  for (const auto& [owner, record] : cities) {
    apply_record(game, CityId(*record.number), record);
  }
  return {};
}

std::optional<Failure> make_units(game::Game& game, UnitRecords units) {
  if (units.size() > game::max_units) {
    return Failure("it has {} units, and {}", units.size(), game::unit_limit_phrase().text);
  }
  // A unit goes to the front of each list that it joins.
  for (std::size_t left = units.size(); left > 0; --left) {
    const auto& [owner, record] = units[left - 1];
    if (std::optional<Failure> failure = check_record<UnitId>(game, "unit", record)) {
      return failure;
    }
    if (!record.type) {
      return Failure("the unit {} has no type", *record.number);
    }
    register_unit(game, owner, record.type, tile_of(game, record), UnitId(*record.number));
  }
  for (const OwnedRecord<UnitRecord>* each : by_descending_rank(units, &UnitRecord::rank_on_tile)) {
    game.world.move_unit(UnitId(*each->record.number), tile_of(game, each->record));
  }
  for (const OwnedRecord<UnitRecord>* each : by_descending_rank(units, &UnitRecord::rank_in_home)) {
    apply_record(game, UnitId(*each->record.number), each->record);
  }
  return {};
}

/// Drops the workers and the claims that have no city or base to belong to.
void repair_tiles(game::Game& game) {
  for (const TileId id : game.grid().tiles()) {
    const Tile& tile = game.tile(id);
    CityId worker = tile.city ? tile.city : tile.worked_by;
    if (!game.world.has(worker) ||
        game.grid().squared_distance(game.city(worker).tile, id) > game.city(worker).radius_sq) {
      worker = {};
    }
    game.world.details(id).worked_by = worker;
    if (TileId& source = game.state.claims[id];
        !tile.owner || !source || border_radius_sq(game, source) < 0) {
      source = {};
      game.world.details(id).owner = {};
    }
  }
}

/// Freeciv leaves workers where a save has them, even on tiles that their city could not take now.
void settle_workers(game::Game& game, CityId city) {
  const bool adds_up =
      std::ssize(worked_tiles(game, city)) + specialist_count(game, city) == game.city(city).size;
  if (adds_up && radius_by_rules(game, city) == game.city(city).radius_sq) {
    refresh_sight(game, city);
  } else {
    refresh_city(game, city);
  }
}

void compute_vision(game::Game& game) {
  for (const PlayerId player : game.world.players()) {
    game.data(player).sees_territory = should_see_territory(game, player);
  }
  recount_watchers(game);
  for (const PlayerId player : game.world.players()) {
    for (const CityId city : game.world.cities()) {
      if (game.city(city).owner == player || knows(game, player, game.city(city).tile)) {
        reveal(game, player, game.city(city).tile);
      }
    }
    for (const UnitId unit : game.player(player).units) {
      refresh_sight(game, unit);
    }
  }
  for (const TileId tile : game.grid().tiles()) {
    if (game.tile(tile).extras_owner) {
      refresh_bases(game, tile);
    }
  }
}

}  // namespace

std::optional<Failure> add_cities_and_units(game::Game& game, CityRecords cities,
                                            UnitRecords units) {
  if (std::optional<Failure> failure = make_cities(game, cities)) {
    return failure;
  }
  return make_units(game, units);
}

void derive_the_rest(game::Game& game) {
  repair_tiles(game);
  compute_vision(game);
  for (const PlayerId player : game.world.players()) {
    limit_rates(game, player);
    rank_capitals(game, player);
    if (game.rules().dialect == Dialect::v3_1) {
      // Freeciv 3.1 finds its capitals only as play resumes, which a save's script can tell.
      for (const CityId city : game.player(player).cities) {
        clear_capital_rank(game, city);
      }
    }
  }
  for (const TileId tile : game.grid().tiles()) {
    clear_stranded(game, tile);
  }
  for (const CityId city : game.world.cities()) {
    mark_active_routes(game, city);
  }
  for (const CityId city : game.world.cities()) {
    settle_workers(game, city);
    if (!game.data(city).production) {
      choose_production(game, city);
    }
  }
  apply_pending_outcomes(game);
}

}  // namespace civrules::import
