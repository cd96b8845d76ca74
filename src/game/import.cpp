#include "game/import.hpp"

#include <algorithm>

#include "game/city/founding.hpp"
#include "game/city/production.hpp"
#include "game/city/trade.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/vision.hpp"
#include "game/outcomes.hpp"
#include "game/player/government.hpp"
#include "game/records.hpp"
#include "game/unit/roster.hpp"
#include "game/unit/travel.hpp"

namespace civrules::game {
namespace {

using Cities = std::span<const Holding<CityRecord>>;
using Units = std::span<const Holding<UnitRecord>>;

TileId tile_of(const Game& game, const auto& record) {
  return record.x && record.y ? game.grid().tile_at({*record.x, *record.y}) : TileId();
}

template <class IdType>
Verdict check_record(const Game& game, std::string_view kind, const auto& record) {
  const int number = record.number.value_or(0);
  if (number <= 0 || number > max_imported_number) {
    return refuse("a {} has the id {}, outside the limit of 1 to {}", kind, number,
                  max_imported_number);
  }
  if (game.world.has(IdType(number))) {
    return refuse("the id {} is given to more than one {}", number, kind);
  }
  return tile_of(game, record) ? Verdict() : refuse("the {} {} is not on the map", kind, number);
}

/// Lists are kept newest first, so the lowest rank must come last.
std::vector<const Holding<UnitRecord>*> by_falling(Units units,
                                                   std::optional<int> UnitRecord::*rank) {
  std::vector<const Holding<UnitRecord>*> order;
  for (const Holding<UnitRecord>& each : units) {
    order.push_back(&each);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](const auto* each) { return each->record.*rank; });
  return order;
}

Verdict make_cities(Game& game, Cities cities) {
  for (std::size_t at = cities.size(); at-- > 0;) {
    const auto& [owner, record] = cities[at];
    if (Verdict verdict = check_record<CityId>(game, "city", record)) {
      return verdict;
    }
    if (game.tile(tile_of(game, record)).city) {
      return refuse("the city {} stands on another", *record.number);
    }
    register_city(game, owner, tile_of(game, record), record.name.value_or(""),
                  CityId(*record.number));
  }
  for (const auto& [owner, record] : cities) {
    apply_record(game, CityId(*record.number), record);
  }
  return {};
}

Verdict make_units(Game& game, Units units) {
  if (units.size() > max_units) {
    return refuse("it has {} units, and {}", units.size(), unit_limit_text());
  }
  for (const Holding<UnitRecord>* each : by_falling(units, &UnitRecord::rank_on_tile)) {
    const UnitRecord& record = each->record;
    if (Verdict verdict = check_record<UnitId>(game, "unit", record)) {
      return verdict;
    }
    if (!record.type) {
      return refuse("the unit {} has no type", *record.number);
    }
    register_unit(game, each->owner, record.type, tile_of(game, record), UnitId(*record.number));
  }
  for (const Holding<UnitRecord>* each : by_falling(units, &UnitRecord::rank_in_home)) {
    apply_record(game, UnitId(*each->record.number), each->record);
  }
  return {};
}

/// Drops the workers and the claims that have no city or base to belong to.
void mend_tiles(Game& game) {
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

void open_eyes(Game& game) {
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
      refresh_outpost(game, tile);
    }
  }
}

}  // namespace

Verdict finish_import(Game& game, Cities cities, Units units) {
  if (Verdict verdict = make_cities(game, cities)) {
    return verdict;
  }
  if (Verdict verdict = make_units(game, units)) {
    return verdict;
  }
  mend_tiles(game);
  open_eyes(game);
  for (const PlayerId player : game.world.players()) {
    limit_rates(game, player);
  }
  for (const TileId tile : game.grid().tiles()) {
    clear_stranded(game, tile);
  }
  for (const CityId city : game.world.cities()) {
    mark_active_routes(game, city);
  }
  for (const CityId city : game.world.cities()) {
    refresh_city(game, city);
    if (!game.data(city).production) {
      choose_production(game, city);
    }
  }
  settle(game);
  return {};
}

}  // namespace civrules::game
