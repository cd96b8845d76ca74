#include "game/consistency/invariants.hpp"

#include <fmt/core.h>

#include "engine/map/native_tiles.hpp"
#include "game/consistency/cross_references.hpp"
#include "game/map/vision.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::game {
namespace {

class InvariantChecker {
 public:
  explicit InvariantChecker(const Game& game) : game_(game) {}

  std::vector<std::string> run() {
    expect("Turn", game_.turn(), game_.events.empty() && game_.cities_to_rearrange.empty(),
           "has events or citizens left waiting");
    expect("Turn", game_.turn(), !has_waiting_edits(game_), "has a script's edits left waiting");
    for (const PlayerId id : game_.world.players()) {
      check(id);
    }
    for (const CityId id : game_.world.cities()) {
      check(id);
    }
    for (const UnitId id : game_.world.facts().units.ids()) {
      if (game_.world.has(id)) {
        check(id);
      }
    }
    return std::move(faults_);
  }

 private:
  void expect(std::string_view kind, int number, bool fine, std::string_view otherwise) {
    if (!fine) {
      faults_.push_back(fmt::format("{} {} {}.", kind, number, otherwise));
    }
  }

  void check(PlayerId id) {
    const auto expect_that = [&](bool fine, std::string_view otherwise) {
      expect("Player", id.value(), fine, otherwise);
    };
    const Player& player = game_.player(id);
    expect_that(player.alive || (player.cities.empty() && player.units.empty()),
                "is dead, but has cities or units");
    expect_that(player.gold >= 0, "has less than no gold");
    expect_that(player.techs == game_.player(game_.world.research_holder(id)).techs,
                "has other techs than its team");
    for (const PlayerId other : game_.world.players()) {
      expect_that(game_.world.stance(id, other).state == game_.world.stance(other, id).state,
                  "has a one-sided relation");
    }
  }

  void check(CityId id) {
    const auto expect_that = [&](bool fine, std::string_view otherwise) {
      expect("City", id.value(), fine, otherwise);
    };
    const City& city = game_.city(id);
    expect_that(std::ssize(worked_tiles(game_, id)) + specialist_count(game_, id) == city.size,
                "has workers and specialists that do not add up");
    expect_that(sees(game_, city.owner, city.tile), "is out of its owner's sight");
  }

  void check(UnitId id) {
    const auto expect_that = [&](bool fine, std::string_view otherwise) {
      expect("Unit", id.value(), fine, otherwise);
    };
    const Unit& unit = game_.unit(id);
    const UnitType& type = game_.world.type_of(id);
    expect_that(!unit.home || game_.city(unit.home).owner == unit.owner,
                "has another player's city as its home");
    expect_that(unit.transport || can_exist_at(game_.world, unit.type, unit.tile),
                "is where it cannot be");
    expect_that(std::ssize(unit.cargo) <= type.transport_capacity, "is overloaded");
    const CityId city = game_.tile(unit.tile).city;
    expect_that(!city || game_.world.allied(unit.owner, game_.city(city).owner),
                "is in a stranger's city");
  }

  const Game& game_;
  std::vector<std::string> faults_;
};

}  // namespace

std::vector<std::string> check_invariants(const Game& game) {
  if (const auto broken = find_broken_link(game.rules(), game.world.facts(), game.state)) {
    return {fmt::format("In the state, {}.", *broken)};
  }
  return InvariantChecker(game).run();
}

}  // namespace civrules::game
