#include "game/invariants.hpp"

#include <algorithm>

#include "engine/habitat.hpp"
#include "game/city/figures.hpp"
#include "game/city/workers.hpp"
#include "game/map/vision.hpp"

namespace civrules::game {
namespace {

bool lists(const auto& ids, auto id) {
  return std::ranges::count(ids, id) == 1;
}

class Inspector {
 public:
  explicit Inspector(const Game& game) : game_(game) {}

  std::vector<std::string> run() {
    expect("Turn", game_.turn(), game_.events.empty() && game_.unsettled_cities.empty(),
           "has events or citizens left waiting");
    for (const PlayerId id : game_.world.players()) {
      inspect(id);
    }
    for (const CityId id : game_.world.cities()) {
      inspect(id);
    }
    for (const UnitId id : game_.world.facts().units.ids()) {
      if (game_.world.has(id)) {
        inspect(id);
      }
    }
    for (const TileId id : game_.grid().tiles()) {
      inspect(id);
    }
    return std::move(faults_);
  }

 private:
  void expect(std::string_view kind, int number, bool fine, std::string_view otherwise) {
    if (!fine) {
      faults_.push_back(fmt::format("{} {} {}.", kind, number, otherwise));
    }
  }

  void inspect(PlayerId id) {
    const auto expect_that = [&](bool fine, std::string_view otherwise) {
      expect("Player", id.value(), fine, otherwise);
    };
    const Player& player = game_.player(id);
    const PlayerData& data = game_.data(id);
    expect_that(player.alive || (player.cities.empty() && player.units.empty()),
                "is dead, but has cities or units");
    expect_that(data.gold >= 0, "has less than no gold");
    expect_that(data.rates.science + data.rates.tax + data.rates.luxury == 100,
                "has rates that do not add up");
    expect_that(player.techs == game_.player(data.research_holder).techs,
                "has other techs than its team");
    for (const PlayerId other : game_.world.players()) {
      expect_that(game_.world.stance(id, other).state == game_.world.stance(other, id).state,
                  "has a one-sided relation");
    }
  }

  void inspect(CityId id) {
    const auto expect_that = [&](bool fine, std::string_view otherwise) {
      expect("City", id.value(), fine, otherwise);
    };
    const City& city = game_.city(id);
    const CityData& data = game_.data(id);
    expect_that(lists(game_.player(city.owner).cities, id), "is not among its owner's");
    expect_that(game_.tile(city.tile).city == id && game_.tile(city.tile).worked_by == id,
                "does not hold its tile");
    expect_that(city.size >= 1 && city.citizens_of(city.owner) >= 0, "has too few citizens");
    expect_that(std::ssize(worked_tiles(game_, id)) + specialist_count(game_, id) == city.size,
                "has workers and specialists that do not add up");
    expect_that(data.food_stock >= 0 && data.shield_stock >= 0, "has a negative stock");
    expect_that(sees(game_, city.owner, city.tile), "is out of its owner's sight");
    for (const TradeRoute& route : city.routes) {
      expect_that(
          game_.world.has(route.partner) &&
              std::ranges::count(game_.city(route.partner).routes, id, &TradeRoute::partner) == 1,
          "has a one-sided trade route");
    }
  }

  void inspect(UnitId id) {
    const auto expect_that = [&](bool fine, std::string_view otherwise) {
      expect("Unit", id.value(), fine, otherwise);
    };
    const Unit& unit = game_.unit(id);
    const UnitType& type = game_.world.type_of(id);
    expect_that(lists(game_.player(unit.owner).units, id) && lists(game_.tile(unit.tile).units, id),
                "is not among its owner's or its tile's");
    expect_that(unit.hit_points >= 1 && unit.hit_points <= type.hit_points && unit.moves >= 0,
                "has impossible health or moves");
    expect_that(!unit.home || (game_.city(unit.home).owner == unit.owner &&
                               lists(game_.city(unit.home).supported, id)),
                "has a home that does not support it");
    expect_that(unit.transport ? game_.unit(unit.transport).tile == unit.tile
                               : can_exist_at(game_.world, unit.type, unit.tile),
                "is where it cannot be");
    expect_that(std::ssize(unit.cargo) <= type.transport_capacity, "is overloaded");
    const CityId city = game_.tile(unit.tile).city;
    expect_that(!city || game_.world.allied(unit.owner, game_.city(city).owner),
                "is in a stranger's city");
    expect_that(game_.data(id).sight.tile == unit.tile && game_.data(id).sight.owner == unit.owner,
                "sees from where it is not");
  }

  void inspect(TileId id) {
    const Tile& tile = game_.tile(id);
    expect("Tile", id.value(),
           !tile.worked_by || (game_.world.has(tile.worked_by) &&
                               game_.grid().squared_distance(game_.city(tile.worked_by).tile, id) <=
                                   game_.city(tile.worked_by).radius_sq),
           "is worked by no city near it");
    expect("Tile", id.value(),
           static_cast<bool>(tile.owner) == static_cast<bool>(game_.state.claims[id]),
           "has an owner and a claim that do not agree");
  }

  const Game& game_;
  std::vector<std::string> faults_;
};

}  // namespace

std::vector<std::string> check_invariants(const Game& game) {
  return Inspector(game).run();
}

}  // namespace civrules::game
