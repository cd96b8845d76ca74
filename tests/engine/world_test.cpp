// Holds what the World derives from its facts, and a round's view of them, to their definitions.

#include <set>

#include <boost/test/unit_test.hpp>

#include "engine/conditions/evaluate.hpp"
#include "engine/events/round_snapshot.hpp"
#include "engine/random_rules.hpp"
#include "engine/random_world.hpp"

using namespace civrules;
using namespace civrules::testing;

namespace {

std::set<PlayerId> owners_of(const World& world, std::span<const UnitId> units) {
  std::set<PlayerId> owners;
  for (const UnitId unit : units) {
    owners.insert(world.unit(unit).owner);
  }
  return owners;
}

void check_units(const World& world) {
  std::size_t count = 0;
  for (const PlayerId player : world.players()) {
    count += world.player(player).units.size();
  }
  BOOST_REQUIRE_EQUAL(world.unit_count(), count);
  for (const TileId tile : world.grid().tiles()) {
    const std::set<PlayerId> owners = owners_of(world, world.tile(tile).units);
    BOOST_REQUIRE(owners_of(world, world.units_by_owner(tile)) == owners);
    BOOST_REQUIRE(owners.size() > 1 || world.units_by_owner(tile).size() == owners.size());
  }
}

void check_census(const World& world, PlayerId owner) {
  for (const DiscoveryId id : world.rules().discoveries.ids()) {
    const bool is_held = std::ranges::any_of(world.cities(), [&](CityId city) {
      return (!owner || world.city(city).owner == owner) &&
             world.city(city).group.discoveries[id].held;
    });
    const Requirement test = requirement_of(RequirementKind::discovery, id, Range::world);
    BOOST_REQUIRE_EQUAL(world.some_group_passes(test, owner), is_held);
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(counts_of_units_and_discoveries_follow_random_changes) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    RandomStream random(seed, "rules");
    RandomWorld game(random_rules(random), seed);
    for (int step = 0; step < 500; ++step) {
      game.change();
      check_units(game.world);
      check_census(game.world, {});
      check_census(game.world, game.world.players().front());
    }
    check_units(World(game.world.shared_rules(), game.world.facts()));
    game.world.remove_player(game.world.players().back());
    check_units(game.world);
    check_census(game.world, {});
  }
}

BOOST_AUTO_TEST_CASE(within_a_round_no_change_shows_in_a_condition_on_neighbours) {
  int changed = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    RandomStream random(seed, "rules");
    RandomWorld game(random_rules(random), seed);
    const World start = game.world;
    const EventRoundSnapshot round(game.world);
    for (int step = 0; step < 100; ++step) {
      game.change();
    }
    for (const CityId city : start.cities()) {
      if (!game.world.has(city)) {
        continue;
      }
      const Context context = start.context(city);
      for (const Effect& effect : start.rules().effects) {
        for (const auto op : {Condition::Op::neighbour_cells, Condition::Op::neighbour_groups}) {
          const Condition around = Condition::at_least(1, op, effect.condition);
          const Truth before = evaluate(start, around, context);
          BOOST_REQUIRE(evaluate(game.world, around, round.with_start(game.world, context)) ==
                        before);
          changed += evaluate(game.world, around, context) != before ? 1 : 0;
        }
      }
    }
  }
  BOOST_TEST(changed > 0);
}
