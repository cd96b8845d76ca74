// Events, discoveries, and the state that they leave.

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "capi/host.hpp"

using namespace civrules::testing;

namespace {

std::string gold(const std::string& amount) {
  return "type = \"Gold\"\nvalue = \"" + amount + "\"\n";
}

std::string naming(const std::string& type, const std::string& name) {
  return "type = \"" + type + "\"\nvalue = \"" + name + "\"\n";
}

const std::string boats = R"({"discoveries": [{"id": "boats", "name": "Boats",
    "gainConditions": ["[ANY_N_CELL]cell_biome_type_presence: water"],
    "gainEffects": ["add_group_skill: seafaring", "apply: Gold, 7"],
    "eventTimeToTrigger": 1000}]})";

const std::string once_a_game =
    section("effect_reward", gold("100"),
            {R"("Event", "Hut", "Local")", R"("Variable", "paid = 0", "Player")"}) +
    on("Hut", "note", naming("Variable", "paid"));

const std::string lottery = on("City_Turn", "prize", gold("rand(1000000)"));

std::string cells_of(const civrules_outcome& outcome) {
  std::string all;
  for (const civrules_cell* cell = outcome.cells; cell != nullptr; cell = cell->next) {
    all += std::to_string(cell->row) + ":" + cell->column + "=" +
           (cell->name != nullptr ? cell->name : std::to_string(cell->value)) + " ";
  }
  return all;
}

std::size_t restore(const Host& host, const std::string& state) {
  std::size_t dropped = 0;
  host.ok(civrules_restore(host.world(), state.data(), state.size(), &dropped));
  return dropped;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(events, Host)

BOOST_AUTO_TEST_CASE(an_outcome_comes_in_the_hosts_terms) {
  start(on("City_Taken", "plunder",
           gold("10 * size") + R"(message = "{player} sacks {city} for {value}.")"));
  set("city.size", ur, nullptr, 4);
  set("city.name", ur, "Ur");
  set("player.name", red, "Red");
  link("city.owner", ur, red);
  civrules_context taken = at_city(ur);
  taken.parts |= CIVRULES_OTHER_PLAYER;
  taken.other_player = blue;
  fire("City_Taken", taken);

  const civrules_outcome* outcome = next();
  BOOST_TEST_REQUIRE(outcome != nullptr);
  BOOST_TEST(outcome->state == CIVRULES_TO_APPLY);
  BOOST_TEST(outcome->amount == 40);
  BOOST_TEST(outcome->message == "Red sacks Ur for 40.");
  BOOST_TEST(outcome->event == "City_Taken");
  BOOST_TEST(outcome->rule == "effect_plunder");
  BOOST_TEST(outcome->context->parts == CIVRULES_PLAYER + CIVRULES_OTHER_PLAYER + CIVRULES_CITY);
  BOOST_TEST(outcome->context->other_player == blue);
  BOOST_TEST(outcome->context->city == ur);
  BOOST_TEST(test("MinSize", "4", nullptr, *outcome->context) == CIVRULES_YES);
  const char* message = nullptr;
  ok(civrules_message(world(), "a song", &message));
  BOOST_TEST(message == "Red sacks Ur for a song.");
  BOOST_TEST(next() == nullptr);
  refused(civrules_impossible(world()), CIVRULES_CONFLICT, "no outcome");
}

BOOST_AUTO_TEST_CASE(an_impossible_outcome_brings_its_otherwise) {
  start(on("Hut", "gift", naming("Give_Imm_Tech", "Fire") + R"(otherwise = "outcome_coins")") +
        on("Hut", "quake", naming("Change_Terrain", "Hills") + R"(otherwise = "outcome_coins")") +
        "[outcome_coins]\n" + gold("25"));
  BOOST_TEST(outcomes_of("Hut", at_unit(scout)) ==
             "Give_Imm_Tech Fire; skipped Change_Terrain Hills; Gold 25");
  fire("Hut", at_unit(scout));
  next();
  ok(civrules_impossible(world()));
  BOOST_TEST(outcomes() == "Gold 25; skipped Change_Terrain Hills; Gold 25");
}

BOOST_AUTO_TEST_CASE(a_skipped_outcome_has_no_message) {
  start(on("Hut", "quake", naming("Change_Terrain", "Hills") + R"(message = "The earth heaves.")"));
  fire("Hut", at_unit(scout));
  const civrules_outcome* outcome = next();
  BOOST_TEST_REQUIRE(outcome != nullptr);
  BOOST_TEST(outcome->state == CIVRULES_SKIPPED);
  BOOST_TEST((outcome->message == nullptr));
}

BOOST_AUTO_TEST_CASE(a_table_comes_as_cells) {
  start(on("Hut", "friends", naming("Units", "units_friends")) + R"([unit_rider]
name = "Rider"
roles = "Hut"
[units_friends]
units = { "type_by_name", "hp"
  "Scout", 1
}
)" + on("Hut", "strangers", naming("Units", "units_strangers")) +
        R"([units_strangers]
units = { "type_from_role"
  "Hut"
  "Hut"
})");
  fire("Hut", at_unit(scout));
  BOOST_TEST(cells_of(*next()) == "0:id=new 0:type_by_name=Scout 0:hp=1 ");
  BOOST_TEST(cells_of(*next()) ==
             "0:id=new 0:pick=random 0:candidate=Rider 1:id=new 1:pick=random 1:candidate=Rider ");
}

BOOST_AUTO_TEST_CASE(a_waiting_event_does_not_take_a_new_unit_for_a_removed_one) {
  start(on("Hut", "trap", R"(type = "Kill_Unit")") + on("Unit_Lost", "pension", gold("3")) +
        on("Hut", "second_trap", R"(type = "Kill_Unit")"));
  fire("Hut", at_unit(scout));
  BOOST_TEST(next()->context->unit == scout);
  fire("Unit_Lost", at_unit(scout));
  ok(civrules_remove_unit(world(), scout));
  ok(civrules_add_unit(world(), scout, red, "Scout"));
  BOOST_TEST(outcomes() == "skipped Kill_Unit 0; Gold 3");
}

BOOST_AUTO_TEST_CASE(an_event_may_be_about_a_thing) {
  start(section("effect_kiln", gold("9"),
                {R"("Event", "Tech_Researched", "Local")", R"("Tech", "Pottery", "Local")"}));
  civrules_context about = at_player(red);
  about.thing = "Fire";
  BOOST_TEST(outcomes_of("Tech_Researched", about) == "");
  about.thing = "Pottery";
  BOOST_TEST(outcomes_of("Tech_Researched", about) == "Gold 9");
  refused(civrules_fire(world(), "City_Turn", &about), CIVRULES_BAD_ARGUMENT, "not about a thing");
  refused(civrules_fire(world(), "Hat", &about), CIVRULES_UNKNOWN_NAME, "\"Hut\"");
}

BOOST_AUTO_TEST_CASE(the_context_of_an_outcome_about_a_thing_serves_for_questions) {
  start(on("Tech_Researched", "prize", gold("9")) + section("effect_hearths",
                                                            "type = \"Growth_Food\"\nvalue = 5",
                                                            {R"("Tech", "Fire", "Player")"}));
  set("player.tech", red, "Fire");
  civrules_context about = at_player(red);
  about.thing = "Fire";
  fire("Tech_Researched", about);
  const civrules_outcome* outcome = next();
  BOOST_TEST_REQUIRE(outcome != nullptr);
  BOOST_TEST(outcome->context->thing == "Fire");
  BOOST_TEST(effect("Growth_Food", *outcome->context) == 5);
}

BOOST_AUTO_TEST_CASE(the_engine_keeps_variables_and_lets_them_expire) {
  start(on("Hut", "feast", naming("Add_Variable", "joy") + "amount = 3\nturns = 2"));
  fire("Hut", at_unit(scout));
  BOOST_TEST(next()->state == CIVRULES_APPLIED);
  refused(civrules_impossible(world()), CIVRULES_CONFLICT, "applied");
  BOOST_TEST(next() == nullptr);
  ok(civrules_expire_variables(world()));
  BOOST_TEST(get("player.variable", red, "joy") == 3);
  BOOST_TEST(get("player.variable", blue, "joy") == 0);
  ok(civrules_expire_variables(world()));
  BOOST_TEST(get("player.variable", red, "joy") == 0);
}

BOOST_AUTO_TEST_CASE(a_loop_is_dropped_and_the_game_goes_on) {
  start("[event_echo]\nname = \"Echo\"\n" + on("Echo", "again", naming("Fire_Event", "Echo")) +
        on("Hut", "purse", gold("1")));
  fire("Echo", at_player(red));
  const civrules_outcome* outcome = nullptr;
  civrules_status status = CIVRULES_OK;
  do {
    status = civrules_next_outcome(world(), &outcome);
  } while (outcome != nullptr);
  refused(status, CIVRULES_RUNAWAY, "effect_again");
  BOOST_TEST(outcomes_of("Hut", at_unit(scout)) == "Gold 1");
}

BOOST_AUTO_TEST_CASE(a_city_on_no_map_makes_a_discovery_and_hands_it_on) {
  write("Discoveries/boats.json", boats);
  start();
  ok(civrules_link(world(), "city.adjacent_cell", rome, 2, "biome_type:water", 500'000));
  ok(civrules_advance_discoveries(world(), 1000));
  BOOST_TEST(outcomes() == "Gold 7");
  BOOST_TEST(get("city.trait", rome, "skill:seafaring") == 1);
  BOOST_TEST(get("city.discovery", ur, "boats") == 0);

  ok(civrules_add_city(world(), 5, red));
  ok(civrules_inherit_discoveries(world(), 5));
  BOOST_TEST(get("city.discovery", 5, "boats") == 1);

  link("city.neighbour", rome, ur);
  for (int turn = 0; turn < 200; ++turn) {
    ok(civrules_advance_discoveries(world(), 0));
    outcomes();
  }
  BOOST_TEST(get("city.discovery", ur, "boats") == 1);
}

BOOST_AUTO_TEST_CASE(a_restored_state_rolls_on_as_the_first_would_have) {
  start(lottery, 5);
  const std::string first = outcomes_of("City_Turn", at_city(rome));
  const std::string state = saved_state(world());
  const std::string second = outcomes_of("City_Turn", at_city(rome));
  BOOST_TEST(first != second);

  start(lottery, 6);
  BOOST_TEST(outcomes_of("City_Turn", at_city(rome)) != first);
  BOOST_TEST(restore(*this, state) == 0U);
  BOOST_TEST(outcomes_of("City_Turn", at_city(rome)) == second);
}

BOOST_AUTO_TEST_CASE(a_state_survives_an_edit_of_the_rules) {
  write("Discoveries/boats.json", boats);
  start(on("City_Turn", "fad", naming("Variable", "fad")) + once_a_game);
  BOOST_TEST(outcomes_of("Hut", at_unit(scout)) == "Gold 100; Variable paid");
  set("city.discovery", ur, "boats");
  set("world.variable", 0, "fad");
  const std::string state = saved_state(world());

  write("Discoveries/a.json",
        R"({"discoveries": [{"id": "a", "name": "A", "eventTimeToTrigger": 1}]})");
  start(once_a_game);
  BOOST_TEST(restore(*this, state) == 1U);
  BOOST_TEST(outcomes_of("Hut", at_unit(scout)) == "Variable paid");
  BOOST_TEST(get("city.discovery", ur, "boats") == 1);
  BOOST_TEST(get("city.discovery", ur, "a") == 0);
}

BOOST_AUTO_TEST_CASE(a_state_of_version_1_is_read) {
  write("Discoveries/boats.json", boats);
  start(once_a_game + lottery);
  std::ostringstream state;
  state << std::ifstream(std::getenv("CIVRULES_SOURCE") + std::string("/tests/capi/state-1.txt"))
               .rdbuf();
  BOOST_TEST(restore(*this, state.str()) == 0U);
  BOOST_TEST(get("player.variable", red, "paid") == 1);
  BOOST_TEST(get("player.variable_turns", red, "paid") == 4);
  BOOST_TEST(get("city.discovery", ur, "boats") == 1);
  BOOST_TEST(get("city.trait", ur, "skill:seafaring") == 1);
  BOOST_TEST(get("city.knowledge", ur, "agriculture") == 250);
}

BOOST_AUTO_TEST_CASE(a_state_that_does_not_fit_changes_nothing) {
  start(once_a_game);
  const std::string state = saved_state(world());
  outcomes_of("Hut", at_unit(scout));
  const auto try_restore = [&](const std::string& bytes) {
    return civrules_restore(world(), bytes.data(), bytes.size(), nullptr);
  };
  std::set<civrules_status> statuses;
  for (std::size_t at = 0; at < state.size(); ++at) {
    std::string damaged = state;
    damaged[at] ^= 1;
    statuses.insert({try_restore(damaged), try_restore(state.substr(0, at))});
  }
  BOOST_TEST(statuses == std::set<civrules_status>{CIVRULES_BAD_STATE});
  refused(try_restore("civrules-state\t2\n"), CIVRULES_BAD_STATE, "version 2");
  ok(civrules_remove_city(world(), ur));
  refused(try_restore(state), CIVRULES_UNKNOWN_ID, "no city");
  BOOST_TEST(get("player.variable", red, "paid") == 1);

  fire("Hut", at_unit(scout));
  refused(try_restore(state), CIVRULES_BUSY, "waiting");
}

BOOST_AUTO_TEST_CASE(a_reload_keeps_facts_state_and_prepared_contexts) {
  const auto growth = [](const std::string& value) {
    return section("effect_hearths", "type = \"Growth_Food\"\nvalue = " + value,
                   {R"("Tech", "Fire", "Player")", R"("Variable", "paid", "Player")"});
  };
  start(once_a_game + growth("5"));
  set("player.tech", red, "Fire");
  outcomes_of("Hut", at_unit(scout));
  const Prepared prepared = prepare(at_city(rome));
  BOOST_TEST(effect("Growth_Food", prepared) == 5);

  write("more.ruleset", "[advance_art]\nname = \"Art\"\n" + once_a_game + growth("9"));
  ok(civrules_reload(world(), nullptr));
  BOOST_TEST(effect("Growth_Food", prepared) == 9);
  BOOST_TEST(test("Tech", "Art", nullptr, at_player(red)) == CIVRULES_NO);

  write("more.ruleset", growth("?"));
  civrules_report* report = nullptr;
  refused(civrules_reload(world(), &report), CIVRULES_BAD_RULES, "more.ruleset:3:");
  BOOST_TEST(civrules_report_first(report) != nullptr);
  civrules_report_free(report);
  BOOST_TEST(effect("Growth_Food", prepared) == 9);

  write("more.ruleset", "");
  write("names.ruleset", "[unit_rider]\nname = \"Rider\"");
  refused(civrules_reload(world(), nullptr), CIVRULES_CONFLICT, "\"Scout\", which is in use");
  BOOST_TEST(effect("Growth_Food", prepared) == 9);
}

BOOST_AUTO_TEST_SUITE_END()
