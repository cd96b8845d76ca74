// The formulas as a host uses them: on a World and the facts that the host states, with no game.

#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <boost/test/unit_test.hpp>

#include "load/load.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/unit/actions.hpp"
#include "mechanics/unit/combat.hpp"
#include "mechanics/unit/movement.hpp"

using namespace civrules;

namespace {

World meadows_of_hearth() {
  const char* source = std::getenv("CIVRULES_SOURCE");
  BOOST_TEST_REQUIRE(source != nullptr, "CIVRULES_SOURCE must name the source tree");
  Report report;
  const auto rules = load::load_ruleset(
      {.ruleset = "hearth", .own_folders = {std::string(source) + "/rulesets"}}, report);
  BOOST_TEST_REQUIRE(bool(rules));
  World world(rules);
  world.make_map(MapGrid(20, 20, {}), rules->terrains.find("Meadow"));
  return world;
}

/// A host with two players. A formula that reads a fact which the test has not stated throws.
class SmallHost : public GameFacts {
 public:
  SmallHost() : GameFacts(meadows_of_hearth()) {}

  bool allows_new_cities() const override { return true; }
  ExtraId extra_being_placed(TileId /*id*/) const override { return {}; }
  TaxRates rates(PlayerId /*id*/) const override { return stated_rates.value(); }
  Spaceship spaceship(PlayerId /*id*/) const override { return {}; }
  const MapMemory* map_memory(PlayerId /*id*/) const override { return fog ? &*fog : nullptr; }
  std::span<const KnownCity> known_cities(PlayerId /*id*/) const override { return {}; }
  const SpecialistCounts& specialists(CityId /*id*/) const override { return no_specialists; }
  bool was_happy(CityId /*id*/) const override { return false; }
  BuildItem production(CityId /*id*/) const override { return stated_production.value(); }
  int airlifts(CityId /*id*/) const override { return 0; }
  int turn_plague(CityId /*id*/) const override { return -1; }
  ExtraId activity_target(UnitId /*id*/) const override { return {}; }
  bool has_paradropped(UnitId /*id*/) const override { return false; }

  UnitId add_rested_unit(PlayerId owner, std::string_view type, TileId where) {
    const UnitId id = world.add_unit(owner, rules().unit_types.find(type), where);
    world.details(id).moves = move_rate(*this, id);
    return id;
  }

  std::optional<TaxRates> stated_rates;
  std::optional<BuildItem> stated_production;
  std::optional<MapMemory> fog;
  SpecialistCounts no_specialists;

  PlayerId us = world.add_player({});
  PlayerId them = world.add_player({});
  TileId here{210};
  TileId beside{211};
  TerrainId woods = rules().terrains.find("Woods");
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_tile_yields_what_its_terrain_does, SmallHost) {
  world.set_terrain(beside, woods);
  const OutputAmounts yield = TileOutputCalculator(*this, us)(beside);
  BOOST_TEST(yield[OutputType::food] == 1);
  BOOST_TEST(yield[OutputType::shield] == 2);
}

BOOST_FIXTURE_TEST_CASE(a_city_yields_what_its_worked_tiles_do, SmallHost) {
  const CityId town = world.add_city(us, here);
  world.set_terrain(beside, woods);
  world.details(here).worked_by = town;
  world.details(beside).worked_by = town;
  stated_rates = TaxRates{.science = 50, .tax = 50};

  // The meadow gives 2 food and 1 shield, and the woods 1 and 2. An effect adds 1 of each to the
  // centre, and the one citizen eats 2 food.
  const CityFigures figures = city_figures(*this, town);
  BOOST_TEST(figures.base[OutputType::food] == 4);
  BOOST_TEST(figures.base[OutputType::shield] == 4);
  BOOST_TEST(figures.surplus[OutputType::food] == 2);
  BOOST_TEST(figures.mood.content == 1);
}

BOOST_FIXTURE_TEST_CASE(equal_units_have_even_odds_until_the_terrain_helps_one, SmallHost) {
  const UnitId attacker = add_rested_unit(us, "Firewatch", here);
  const UnitId defender = add_rested_unit(them, "Firewatch", beside);
  BOOST_TEST(combat_odds(*this, attacker, defender).win_chance == 0.5,
             boost::test_tools::tolerance(1e-9));

  world.set_terrain(beside, rules().terrains.find("Crags"));
  const CombatOdds uphill = combat_odds(*this, attacker, defender);
  BOOST_TEST(uphill.attack_power == 10);
  BOOST_TEST(uphill.defense_power == 20);
  BOOST_TEST(uphill.win_chance < 0.1);
}

BOOST_FIXTURE_TEST_CASE(a_step_costs_what_the_terrain_entered_does, SmallHost) {
  const UnitId walker = add_rested_unit(us, "Firewatch", here);
  world.set_terrain(beside, woods);
  BOOST_TEST(step_cost(*this, walker, here, beside) == 2 * rules().movement.fragments);
  BOOST_TEST(step_cost(*this, walker, beside, here) == rules().movement.fragments);
}

BOOST_FIXTURE_TEST_CASE(a_price_follows_the_shields_that_the_host_states, SmallHost) {
  const CityId town = world.add_city(us, here);
  stated_production = rules().unit_types.find("Firewatch");
  BOOST_TEST(can_build(*this, town, *stated_production));
  BOOST_TEST(build_cost(*this, town, *stated_production) == 8);

  // For 6 shields: 2 gold each, and a twentieth of their square.
  world.details(town).shield_stock = 2;
  BOOST_TEST(buy_price(*this, town) == 13);
}

BOOST_FIXTURE_TEST_CASE(a_player_is_answered_from_the_map_that_the_host_states, SmallHost) {
  world.set_diplomatic_state(us, them, DiplomaticState::war);
  const UnitId attacker = add_rested_unit(us, "Firewatch", here);
  add_rested_unit(them, "Firewatch", beside);
  const auto may_attack = [&] {
    return bool(check_action(FogObserver(*this, us), attacker, Action::attack, {beside}));
  };
  BOOST_TEST(may_attack());

  fog.emplace().edit(here) = {.ground = tile(here).ground, .watchers = 1};
  BOOST_TEST(!may_attack());
  fog->edit(beside) = {.ground = tile(beside).ground, .watchers = 1};
  BOOST_TEST(may_attack());
}
