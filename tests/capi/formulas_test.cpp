// Descriptions, formulas and orders under Freeciv's classic rules, through the C++ wrapper.

#include <boost/test/unit_test.hpp>

#include "capi/civrules.hpp"
#include "freeciv/stock_data.hpp"

using namespace civrules::api;
using civrules::test::needs_freeciv_data;

namespace {

constexpr Id red = 1;
constexpr Id blue = 2;
constexpr Id rome = 10;
constexpr Id legion = 20;
constexpr Id phalanx = 21;
/// Rome and the Legion are on `centre`, and the Phalanx is next to them on `hill`.
constexpr Id centre = 44;
constexpr Id hill = 45;
constexpr Id field = 43;

Rules classic(const std::string& version) {
  return Rules("classic", {.data_path = Names{civrules::test::freeciv_data_of(version)}});
}

struct Skirmish {
  explicit Skirmish(const std::string& version = "3.0") : world(classic(version), 1) {
    world.make_map(10, 10, 0, "Grassland");
    world.set("tile.terrain", hill, "Hills");
    for (const Id player : {red, blue}) {
      world.add_player(player);
      world.set("player.government", player, "Despotism");
      world.set("player.gold", player, 50);
    }
    world.set("player.rate", red, "science", 60);
    world.set("player.rate", red, "gold", 40);
    world.add_city(rome, red);
    world.link("city.tile", rome, centre);
    world.set("city.size", rome, 1);
    world.set("city.building", rome, "Palace");
    world.link("tile.worked_by", centre, rome);
    world.link("tile.worked_by", field, rome);
    add_unit(legion, red, "Legion", centre);
    add_unit(phalanx, blue, "Phalanx", hill);
  }

  void add_unit(Id unit, Id owner, const std::string& type, Id tile) {
    world.add_unit(unit, owner, type);
    world.link("unit.tile", unit, tile);
    world.set("unit.moves", unit, world.move_rate(unit));
  }

  std::string reason(const std::string& kind, const std::string& name, const Context& at,
                     const Context& target = {}) const {
    return world.legal(kind, name, at, target).reason;
  }

  World world;
};

void expect_error(civrules_status status, const std::string& words, auto call) {
  BOOST_CHECK_EXCEPTION(call(), Error, [&](const Error& error) {
    BOOST_TEST_INFO(error.what());
    return error.status() == status && std::string(error.what()).find(words) != std::string::npos;
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(formulas, *needs_freeciv_data())

BOOST_AUTO_TEST_CASE(a_description_has_numbers_flags_texts_and_requirements) {
  const Rules rules = classic("3.0");
  const Description unit = rules.describe("unit_type", "legion");
  BOOST_TEST(unit.at("name").text == "Legion");
  BOOST_TEST(unit.at("attack").type == CIVRULES_NUMBER);
  BOOST_TEST(unit.at("attack").number == 4);
  BOOST_TEST(unit.at("build_cost").number == 40);
  BOOST_TEST(unit.at("roles").has("Hut"));
  BOOST_TEST(unit.at("veteran_power_fact").items == (Names{"100", "150", "175", "200"}));
  BOOST_TEST(!unit.at("helptext").text.empty());
  BOOST_TEST(rules.describe("building", "Granary").at("reqs").has(R"(Tech "Pottery" (Player))"));
  BOOST_TEST(rules.describe("tech", "Pottery").at("base_cost").number == 28);
  BOOST_TEST(rules.describe("section", "civstyle").at("food_cost").number == 2);
  BOOST_TEST(rules.describe("section", "settings").at("killstack").type == CIVRULES_BOOLEAN);
  BOOST_TEST(rules.describe("setting", "foodbox").at("value").number == 100);
  expect_error(CIVRULES_UNKNOWN_NAME, "Legoin", [&] { rules.describe("unit_type", "Legoin"); });
  expect_error(CIVRULES_BAD_RULES, "nowhere", [] { Rules("./nowhere"); });
}

BOOST_FIXTURE_TEST_CASE(a_city_yields_what_its_tiles_do, Skirmish) {
  world.set("tile.extra", field, "Irrigation");
  BOOST_TEST(world.tile_output(at_tile(field)).food == 3);
  Context worked = at_city(rome);
  worked.tile = field;
  // Despotism takes one.
  BOOST_TEST(world.tile_output(worked).food == 2);
  const Figures figures = world.city_figures(rome);
  BOOST_TEST(figures.production.food == 4);
  BOOST_TEST(figures.surplus.food == 2);
  BOOST_TEST(figures.content == 1);
  BOOST_TEST(figures.granary_size == 20);
  BOOST_TEST(figures.may_grow == 1);
  BOOST_TEST(world.tiles_within(centre, figures.radius_sq).size() == 21U);
  BOOST_TEST(world.tiles_within(0, 2).size() == 4U);
}

BOOST_FIXTURE_TEST_CASE(a_city_whose_facts_do_not_add_up_has_no_figures, Skirmish) {
  const auto figures = [&] { world.city_figures(rome); };
  world.set("city.size", rome, 2);
  expect_error(CIVRULES_MISSING_FACT, "city.specialists", figures);
  world.set("city.specialists", rome, "scientist", 1);
  world.use_rules(classic("3.0"));
  BOOST_TEST(world.city_figures(rome).production.science == 3);
  world.set("player.rate", red, "gold", 0);
  expect_error(CIVRULES_MISSING_FACT, "player.rate", figures);
  world.add_city(11, blue);
  expect_error(CIVRULES_MISSING_FACT, "city.tile, which has not been stated for city 11", figures);
}

BOOST_FIXTURE_TEST_CASE(a_government_that_new_rules_lack_must_be_stated_again, Skirmish) {
  world.use_rules(Rules("civ2civ3", {.data_path = Names{civrules::test::freeciv_data_folder}}));
  world.set("player.government", red, "Federation");
  world.use_rules(classic("3.0"));
  expect_error(CIVRULES_MISSING_FACT, "player.government",
               [&] { world.effect("Max_Rates", at_player(red)); });
  BOOST_TEST(world.effect("Max_Rates", at_player(blue)) == 60);
}

BOOST_FIXTURE_TEST_CASE(a_fight_counts_terrain_rank_and_fortification, Skirmish) {
  BOOST_TEST(world.best_defender(legion, hill).value() == phalanx);
  BOOST_TEST(!world.best_defender(legion, field));
  const Odds even = world.combat_odds(legion, phalanx);
  BOOST_TEST(even.attack_power == 40);
  BOOST_TEST(even.defense_power == 40);
  BOOST_TEST(even.win_chance == 0.5, boost::test_tools::tolerance(1e-9));
  world.set("unit.veteran", phalanx, 1);
  world.set("unit.activity", phalanx, "Fortified");
  BOOST_TEST(world.combat_odds(legion, phalanx).defense_power == 90);
  world.set("unit.veteran", phalanx, 9);
  expect_error(CIVRULES_OUT_OF_RANGE, "unit.veteran of unit 21",
               [&] { world.combat_odds(legion, phalanx); });
}

BOOST_FIXTURE_TEST_CASE(things_have_their_costs, Skirmish) {
  BOOST_TEST(world.step_cost(legion, centre, hill) == 6);
  expect_error(CIVRULES_CONFLICT, "not adjacent", [&] { world.step_cost(legion, field, hill); });
  BOOST_TEST(world.build_cost(rome, "building", "Granary") == 40);
  world.set("city.producing_building", rome, "Granary");
  expect_error(CIVRULES_MISSING_FACT, "city.shields", [&] { world.buy_price(rome); });
  world.set("city.shields", rome, 10);
  BOOST_TEST(world.buy_price(rome) == 60);
  BOOST_TEST(world.tech_cost(red, "Pottery") == 28);

  Context granary = at_city(rome);
  granary.building = "Granary";
  BOOST_TEST(world.upkeep(granary).gold == 1);
  world.link("unit.home", legion, rome);
  BOOST_TEST(world.upkeep(at_unit(legion)).shield == 0);
  world.set("player.government", red, "Republic");
  BOOST_TEST(world.upkeep(at_unit(legion)).shield == 1);
}

BOOST_FIXTURE_TEST_CASE(a_refused_order_has_a_typed_reason, Skirmish) {
  BOOST_TEST(reason("unit_type", "Warriors", at_city(rome)) == "");
  BOOST_TEST(reason("unit_type", "Phalanx", at_city(rome)) == "needs_tech");
  BOOST_TEST(reason("building", "Palace", at_city(rome)) == "city_has_it");
  BOOST_TEST(reason("tech", "Pottery", at_player(red)) == "");
  BOOST_TEST(reason("tech", "Writing", at_player(red)) == "prerequisites_missing");
  BOOST_TEST(reason("government", "Monarchy", at_player(red)) == "needs_tech");
  BOOST_TEST(reason("building", "Temple", at_city(rome)) == "needs_tech");
  BOOST_TEST(reason("government", "Despotism", at_player(red)) == "in_force_already");
  BOOST_TEST(reason("worker", "", at_city(rome), at_tile(0)) == "tile_out_of_reach");
  expect_error(CIVRULES_BAD_ARGUMENT, "`tile` in its target",
               [&] { reason("step", "", at_unit(legion)); });
  expect_error(CIVRULES_UNKNOWN_NAME, "did you mean \"step\"", [&] { reason("stap", "", {}); });
}

BOOST_FIXTURE_TEST_CASE(allows_says_no_where_the_game_would_refuse, Skirmish) {
  for (const char* tech : {"Map Making", "Feudalism"}) {
    world.set("player.tech", red, tech);
  }
  BOOST_TEST(world.allows("unit_type", "Trireme", at_city(rome)) == CIVRULES_NO);
  BOOST_TEST(world.allows("unit_type", "Warriors", at_player(red)) == CIVRULES_NO);
  BOOST_TEST(world.why("unit_type", "Warriors", at_city(rome)).at(0).obstacles == "it is obsolete");
  add_unit(22, red, "Settlers", field);
  BOOST_TEST(world.allows("action", "Found City", at_unit(22), at_tile(field)) == CIVRULES_NO);
  BOOST_TEST(reason("action", "Found City", at_unit(22)) == "city_too_near");
  world.link("unit.tile", 22, 0);
  BOOST_TEST(world.allows("action", "Found City", at_unit(22)) == CIVRULES_YES);
  BOOST_TEST(world.why("action", "Found City", at_unit(22)).at(0).obstacles == "");
  world.add_city(11, blue);
  BOOST_TEST(world.allows("unit_type", "Trireme", at_city(rome)) == CIVRULES_NO);
  expect_error(CIVRULES_MISSING_FACT, "city 11",
               [&] { world.allows("action", "Found City", at_unit(22)); });
}

BOOST_AUTO_TEST_CASE(steps_and_actions_are_checked_in_each_version, *needs_freeciv_data("3.2")) {
  for (const std::string version : {"3.0", "3.2"}) {
    Skirmish game(version);
    World& world = game.world;
    const Verdict step = world.legal("step", "", at_unit(legion), at_tile(field));
    BOOST_TEST(step.reason == "");
    BOOST_TEST(step.action == (version == "3.0" ? "" : "Unit Move"));
    BOOST_TEST(game.reason("step", "", at_unit(legion), at_tile(hill)) == "foreign_unit");
    BOOST_TEST(game.reason("step", "", at_unit(legion), at_tile(0)) == "tile_not_adjacent");
    BOOST_TEST(game.reason("action", "Attack", at_unit(legion), at_tile(hill)) == "not_at_war");
    world.link("player.diplomacy", red, blue, "War");
    BOOST_TEST(world.legal("action", "Attack", at_unit(legion), at_unit(phalanx)).action ==
               "Attack");

    world.set("unit.moves", legion, 0);
    BOOST_TEST(game.reason("action", "Attack", at_unit(legion), at_tile(hill)) == "no_moves_left");

    game.add_unit(23, red, "Workers", field);
    BOOST_TEST(game.reason("activity", "Road", at_unit(23), {.extra = "Road"}) == "");
    BOOST_TEST(game.reason("activity", "Road", at_unit(23), {.extra = "Railroad"}) != "");
    if (version == "3.2") {
      BOOST_TEST(game.reason("action", "Build Road", at_unit(23)) == "");
      BOOST_TEST(game.reason("action", "Build Road", at_unit(23), {.extra = "Railroad"}) != "");
    }

    game.add_unit(22, red, "Diplomat", centre);
    const Verdict bribe = world.legal("action", "Bribe Unit", at_unit(22), at_unit(phalanx));
    world.set("player.gold", red, bribe.price - 1);
    BOOST_TEST(game.reason("action", "Bribe Unit", at_unit(22), at_unit(phalanx)) ==
               "price_too_high");
    world.set("player.gold", red, bribe.price);
    BOOST_TEST(game.reason("action", "Bribe Unit", at_unit(22), at_unit(phalanx)) == "");
  }
}

BOOST_FIXTURE_TEST_CASE(facts_and_effects_come_back_through_the_wrapper, Skirmish) {
  world.set("city.name", rome, "Rome");
  BOOST_TEST(world.get_all("city.name", rome).at(0).name == "Rome");
  BOOST_TEST(world.get_all("unit.tile", phalanx).at(0).other.value() == hill);
  BOOST_TEST(world.get_all("player.tech", red).empty());
  BOOST_TEST(world.get("player.government", red, "Anarchy") == 0);
  BOOST_TEST(world.get_link("city.owner", rome, red) == 1);
  const Prepared prepared = world.prepare(at_city(rome));
  BOOST_TEST(prepared.effect(world.effect_number("Gov_Center")) == 1);
  BOOST_TEST(world.test("Building", "Palace", "City", at_city(rome)) == CIVRULES_YES);
  world.remove_city(rome);
  expect_error(CIVRULES_UNKNOWN_ID, "no city 10", [&] { prepared.effect(0); });
}

BOOST_AUTO_TEST_SUITE_END()
