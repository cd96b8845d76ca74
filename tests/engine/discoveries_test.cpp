#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "engine/discoveries/discovery_turn.hpp"
#include "engine/events/event_queue.hpp"
#include "engine/tiny_world.hpp"

using namespace civrules;
using namespace civrules::testing;

namespace {

/// `keys` is the rest of one discovery's object. Cities do not meet unless a test says so.
World world_with(std::string_view keys, int contact_pct = 0) {
  return tiny_world(
      {{"d.json", fmt::format(R"({{"discoveries": [{{"id": "d", "name": "d", {}}}]}})", keys)},
       {"s.ruleset", fmt::format("[discovery_settings]\ncontact_pct = {}\n", contact_pct)}});
}

void paint(World& world, std::string_view terrain, std::initializer_list<MapPosition> places) {
  for (const MapPosition at : places) {
    world.set_terrain(world.grid().tile_at(at), world.rules().terrains.find(terrain));
  }
}

CityId found(World& world, MapPosition at, int size = 1) {
  const CityId city = world.add_city(first_player, world.grid().tile_at(at));
  world.set_size(city, size);
  return city;
}

bool holds_it(const World& world, CityId city, DiscoveryId discovery = DiscoveryId(0)) {
  return world.city(city).group.discoveries[discovery].held;
}

struct Timeline {
  explicit Timeline(World& of, std::uint64_t seed = 1)
      : world(of), events(of.rules(), seed), clock{seed} {}
  void pass(std::int64_t days) { advance_discoveries(world, events, clock, days); }
  void end_turn() { pass(world.rules().discovery.days_per_turn); }

  World& world;
  EventQueue events;
  DiscoveryClock clock;
};

/// Whether a city at 5,5 gains a discovery with this condition. Its neighbours are three tiles of
/// sea, and two cities, of sizes 1 and 3.
bool is_met(std::string_view condition) {
  World world =
      world_with(fmt::format(R"("eventTimeToTrigger": 1, "gainConditions": ["{}"])", condition));
  paint(world, "Ocean", {{4, 4}, {4, 5}, {4, 6}});
  const CityId city = found(world, {5, 5}, 2);
  found(world, {8, 5}, 1);
  found(world, {5, 10}, 3);
  found(world, {11, 5}, 9);
  Timeline(world).pass(1);
  return holds_it(world, city);
}

const char* worlds_base_file() {
  return std::getenv("CIVRULES_WORLDS_BASE");
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_wait_is_uniform_from_one_day_to_the_scaled_maximum) {
  // Three tiles of nine are sea: [SQ][INV] makes that 4/9, and so 45 days 20.
  World start = world_with(R"("eventTimeToTrigger": 45,
      "eventTimeToTriggerFactors": ["[SQ][INV]neighborhood_biome_trait_presence:sea"])");
  paint(start, "Ocean", {{4, 4}, {4, 5}, {4, 6}});
  const CityId city = found(start, {5, 5});
  BOOST_TEST(longest_wait(start, city, DiscoveryId(0)) == 20);

  constexpr int games = 4000;
  std::map<int, int> waits;
  for (int seed = 0; seed < games; ++seed) {
    set_discovery(start, city, DiscoveryId(0), false);
    Timeline timeline(start, seed);
    while (!holds_it(start, city)) {
      timeline.pass(1);
    }
    ++waits[static_cast<int>(timeline.clock.today)];
  }
  BOOST_TEST_REQUIRE(waits.size() == 20U);
  BOOST_TEST(waits.begin()->first == 1);
  double chi_squared = 0;
  for (const auto& [days, count] : waits) {
    constexpr double expected = games / 20.0;
    chi_squared += (count - expected) * (count - expected) / expected;
  }
  // Uniform draws pass this 999 times in 1000, with 19 degrees of freedom.
  BOOST_TEST(chi_squared < 43.8);
}

BOOST_AUTO_TEST_CASE(operators_over_cells_and_groups) {
  const std::map<std::string_view, bool> cases{
      {"cell_is_sea", false},
      {"cell_is_sea: neighbor", true},
      {"[AT_LEAST_N_CELLS:3]cell_is_sea", true},
      {"[AT_LEAST_N_CELLS:4]cell_is_sea", false},
      {"[AT_LEAST_N_CELLS:0]cell_hilliness: 0.3", false},
      {"[ALL_N_CELLS]cell_is_sea", false},
      {"[ALL_N_CELLS]([NOT]cell_hilliness: 0.3)", true},
      {"[THIS_AND_ALL_N_CELLS]cell_arability: 0.6", false},
      {"[THIS_OR_ANY_N_CELL]cell_arability: 0.6", true},
      {"[ANY_N_CELL]([ANY_N_CELL]cell_biome_most_present: grassland)", true},
      {"[ANY_N_GROUP]group_population: 60000", true},
      {"[ANY_N_GROUP]group_population: 60001", false},
      {"[ALL_N_GROUPS]group_population: 10000", true},
      {"[ALL_N_GROUPS]group_population: 10001", false},
      {"[AT_LEAST_N_GROUPS:2]group_population: 1", true},
      {"[AT_LEAST_N_GROUPS:3]group_population: 1", false},
      {"[THIS_OR_ANY_N_GROUP](cell_is_sea: neighbor)", true},
      {"[THIS_AND_ALL_N_GROUPS](cell_is_sea: neighbor)", false},
      {"cell_is_sea[OR]group_population: 30000", true},
      {"cell_is_sea[AND]group_population: 30000", false},
      {"group_population: 30000[AND][NOT]cell_is_sea", true},
      {"[NOT](has: MinVeteran, 1)", false},
      {"(has: MinVeteran, 1)[OR](has: MinSize, 2)", true},
  };
  for (const auto& [condition, expected] : cases) {
    BOOST_CHECK_MESSAGE(is_met(condition) == expected, condition);
  }
}

BOOST_AUTO_TEST_CASE(knowledge_settles_where_its_surroundings_support_it) {
  World world = world_with(
      R"("eventTimeToTrigger": 1, "gainEffects": ["add_group_knowledge: shipbuilding, 10"])");
  paint(world, "Ocean", {{4, 4}, {4, 5}, {4, 6}});
  const CityId coast = found(world, {5, 5});
  const CityId inland = found(world, {25, 5});
  const CityKnowledgeId ships = world.rules().knowledges.find("shipbuilding");
  Timeline timeline(world);
  double sum = 0;
  for (int turn = 0; turn < 2000; ++turn) {
    timeline.end_turn();
    sum += world.city(coast).group.value_of(ships);
  }
  // A drive of 0.5 holds 77% of the limit.
  BOOST_TEST(std::abs(sum / 2000 - 770) < 25);
  BOOST_TEST(world.city(inland).group.value_of(ships) <= 3);
}

BOOST_AUTO_TEST_CASE(a_discovery_spreads_by_contact_and_with_settlers_and_tells_of_net_changes) {
  World world = world_with(R"("eventTimeToTrigger": 1, "gainConditions": ["cell_is_sea: neighbor"],
      "holdConditions": ["[NOT]cell_hilliness: 0.3"], "gainEffects": ["add_group_property: wise"])",
                           100);
  paint(world, "Ocean", {{4, 5}});
  paint(world, "Hills", {{1, 5}});
  const CityId coast = found(world, {5, 5});
  const CityId near = found(world, {9, 5});
  const CityId unfit = found(world, {1, 5});
  const CityId far = found(world, {30, 5});
  Timeline timeline(world);
  timeline.end_turn();
  BOOST_TEST((holds_it(world, coast) && !holds_it(world, near)));
  timeline.end_turn();
  BOOST_TEST((holds_it(world, near) && !holds_it(world, unfit) && !holds_it(world, far)));
  BOOST_TEST(timeline.events.times_fired(id_of(Event::discovery_gained)) == 2);
  BOOST_TEST(timeline.events.times_fired(id_of(Event::discovery_lost)) == 0);

  const CityId colony = found(world, {16, 5});
  inherit_from_nearest_city(world, colony);
  BOOST_TEST(holds_it(world, colony));
  BOOST_TEST(world.city(colony).group.traits.size() == 1U);
}

BOOST_AUTO_TEST_SUITE(with_shared_files)

// CIVRULES_WORLDS_BASE names Discoveries/discoveries.json of the base mod of Worlds 0.3.3.
BOOST_AUTO_TEST_CASE(all_of_worlds_own_discoveries_occur_in_the_order_of_their_dependencies,
                     *boost::unit_test::precondition([](auto /*test*/) {
                       return worlds_base_file() != nullptr;
                     })) {
  std::ostringstream text;
  text << std::ifstream(worlds_base_file()).rdbuf();
  World world = tiny_world({{"base.json", text.str()}});
  for (int x = 0; x < 40; ++x) {
    paint(world, "Ocean", {{x, 0}, {x, 1}});
    paint(world, "Forest", {{x, 2}});
    paint(world, "Hills", {{x, 8}});
  }
  for (int x = 2; x < 40; x += 4) {
    for (const int y : {2, 5, 8}) {
      found(world, {x, y}, 5);
    }
  }
  std::map<std::string, int> first_turn;
  Timeline timeline(world);
  for (int turn = 1; turn <= 400; ++turn) {
    timeline.end_turn();
    for (const DiscoveryId id : world.rules().discoveries.ids()) {
      if (std::ranges::any_of(world.cities(),
                              [&](CityId city) { return holds_it(world, city, id); })) {
        first_turn.emplace(world.rules().discoveries[id].name, turn);
      }
    }
  }
  BOOST_TEST_REQUIRE(first_turn.size() == 8U);
  BOOST_TEST(first_turn["boat_making"] < first_turn["rudders"]);
  BOOST_TEST(first_turn["rudders"] < first_turn["sailing"]);
  BOOST_TEST(first_turn["sailing"] < first_turn["keels"]);
  BOOST_TEST(first_turn["plant_cultivation"] < first_turn["terraced_irrigation"]);
  BOOST_TEST(first_turn["plant_cultivation"] < first_turn["slash_and_burn"]);
}

BOOST_AUTO_TEST_SUITE_END()
