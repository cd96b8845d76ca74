// A fact or a part that a host has forgotten gives an error, and never a wrong answer.

#include <array>

#include "capi/host.hpp"

using namespace civrules::testing;

namespace {

const std::string crowding =
    section("effect_crowding", "type = \"Growth_Food\"\nvalue = 20", {R"("MinSize", "8", "City")"});

std::string warnings_in(civrules_report* report) {
  std::string all;
  for (const auto* each = civrules_report_first(report); each != nullptr; each = each->next) {
    all += std::to_string(each->line) + " " + each->code + ": " + each->message + "\n";
  }
  civrules_report_free(report);
  return all;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(missing_facts, Host)

BOOST_AUTO_TEST_CASE(each_kind_of_question_names_the_fact_and_the_thing) {
  start_with_no_facts(crowding);
  const civrules_context at = at_city(rome);
  const Prepared prepared = prepare(at);
  const std::string words = "city.size, which has not been stated for city 70";
  const civrules_finding* finding = nullptr;
  std::int64_t size = 0;
  int type = 0;
  int total = 0;
  ok(civrules_effect_number(world(), "Growth_Food", &type));
  refused(civrules_effect(world(), "Growth_Food", &at, &total), CIVRULES_MISSING_FACT, words);
  refused(civrules_prepared_effect(prepared.get(), type, &total), CIVRULES_MISSING_FACT, words);
  refused(civrules_test(world(), "MinSize", "2", "City", &at, &total), CIVRULES_MISSING_FACT,
          words);
  refused(civrules_test(world(), "Formula", "size > 1", nullptr, &at, &total),
          CIVRULES_MISSING_FACT, words);
  refused(civrules_why(world(), "effect", "Growth_Food", &at, nullptr, &finding),
          CIVRULES_MISSING_FACT, words);
  refused(civrules_get(world(), "city.size", rome, nullptr, &size), CIVRULES_MISSING_FACT, words);
  BOOST_TEST(effect("Make_Content", prepared) == 0);

  set("city.size", rome, nullptr, 8);
  BOOST_TEST(effect("Growth_Food", prepared) == 20);
  const civrules_context other = at_city(ur);
  refused(civrules_effect(world(), "Growth_Food", &other, &total), CIVRULES_MISSING_FACT,
          "city.size");
}

BOOST_AUTO_TEST_CASE(a_city_that_takes_a_gone_ones_id_has_no_size) {
  start(crowding);
  ok(civrules_remove_city(world(), rome));
  ok(civrules_add_city(world(), rome, red));
  ok(civrules_reload(world(), nullptr));
  const civrules_context at = at_city(rome);
  int total = 0;
  refused(civrules_effect(world(), "Growth_Food", &at, &total), CIVRULES_MISSING_FACT, "city.size");
  BOOST_TEST(effect("Growth_Food", at_city(ur)) == 0);
}

BOOST_AUTO_TEST_CASE(an_event_needs_the_facts_of_all_that_its_target_may_pick) {
  start_with_no_facts(
      on("Turn_Start", "tithe", "type = \"Gold\"\nvalue = \"size\"\ntarget = \"target_any\"") +
      "[target_any]\nkind = \"City\"\n");
  const civrules_context at = at_player(red);
  refused(civrules_fire(world(), "Turn_Start", &at), CIVRULES_MISSING_FACT,
          "Turn_Start needs city.size");
  BOOST_TEST(outcomes() == "");
  set("city.size", rome, nullptr, 3);
  ok(civrules_remove_city(world(), ur));
  BOOST_TEST(outcomes_of("Turn_Start", at) == "Gold 3");
}

BOOST_AUTO_TEST_CASE(what_is_added_before_the_turn_is_stated_dates_from_that_turn) {
  start_with_no_facts("");
  std::int64_t turn = 0;
  refused(civrules_get(world(), "unit.turn_born", scout, nullptr, &turn), CIVRULES_MISSING_FACT,
          "world.turn");
  set("city.turn_founded", ur, nullptr, 1);
  set("world.turn", 0, nullptr, 100);
  set("world.turn", 0, nullptr, 101);
  BOOST_TEST(get("unit.turn_born", scout, nullptr) == 100);
  BOOST_TEST(test("Age", "50", "City", at_city(rome)) == CIVRULES_NO);
  BOOST_TEST(test("Age", "50", "City", at_city(ur)) == CIVRULES_YES);
}

BOOST_AUTO_TEST_CASE(the_year_in_a_message_needs_its_fragment_or_a_name) {
  start("[calendar]\nfragments = 4\n" +
        on("Turn_Start", "date", "type = \"Message\"\nvalue = \"In {year}.\""));
  const civrules_context at = at_player(red);
  refused(civrules_fire(world(), "Turn_Start", &at), CIVRULES_MISSING_FACT, "world.year");
  set("world.year", 0, nullptr, 250);
  refused(civrules_fire(world(), "Turn_Start", &at), CIVRULES_MISSING_FACT, "world.fragment");
  set("world.year_name", 0, "spring");
  fire("Turn_Start", at);
  BOOST_TEST(next()->message == "In spring.");
}

BOOST_AUTO_TEST_CASE(the_consequences_of_an_option_have_words_for_a_nameless_city) {
  start(on("City_Turn", "ask", "type = \"Choice\"\nvalue = \"choice_feast\"") +
        section("effect_fed", "type = \"Make_Content\"\nvalue = 2",
                {R"("Variable", "fed", "City")"}) +
        R"(
[choice_feast]
text = "A feast?"
options = "option_yes", "option_no"
[option_yes]
text = "Yes."
type = "Variable"
value = "fed"
range = "City"
[option_no]
text = "No."
)");
  outcomes_of("City_Turn", at_city(rome));
  const civrules_choice* choice = nullptr;
  ok(civrules_choices(world(), red, &choice));
  BOOST_TEST(choice->options->consequences == "+2 contentment in a city");
}

BOOST_AUTO_TEST_CASE(a_tile_is_needed_only_where_there_is_a_map) {
  start(section("effect_cover", "type = \"Defend_Bonus\"\nvalue = 50",
                {R"("Terrain", "Hills", "Tile")"}));
  const civrules_context at = at_unit(scout);
  BOOST_TEST(effect("Defend_Bonus", at) == 0);
  ok(civrules_make_map(world(), 4, 4, 0, "Hills"));
  int total = 0;
  refused(civrules_effect(world(), "Defend_Bonus", &at, &total), CIVRULES_MISSING_FACT,
          "unit.tile");
  link("unit.tile", scout, 5);
  BOOST_TEST(effect("Defend_Bonus", at) == 50);
}

BOOST_AUTO_TEST_CASE(an_event_needs_its_player_and_the_parts_that_its_rules_read) {
  start(on("Tech_Researched", "news", "type = \"Message\"\nvalue = \"You learn {thing}.\"") +
        on("City_Lost", "loss", "type = \"Message\"\nvalue = \"{other_player} takes {city}.\""));
  civrules_context at = at_player(red);
  refused(civrules_fire(world(), "Turn_Start", nullptr), CIVRULES_BAD_ARGUMENT, "`player`");
  refused(civrules_fire(world(), "Tech_Researched", &at), CIVRULES_BAD_ARGUMENT, "`thing`");
  at.parts |= CIVRULES_OTHER_PLAYER;
  at.other_player = blue;
  refused(civrules_fire(world(), "City_Lost", &at), CIVRULES_BAD_ARGUMENT, "`city`");
  BOOST_TEST(outcomes() == "");
  at.parts |= CIVRULES_CITY;
  at.city = ur;
  fire("City_Lost", at);
  BOOST_TEST(next()->message == "Somebody takes a city.");
}

BOOST_AUTO_TEST_CASE(a_message_has_words_where_the_host_has_yet_to_pick) {
  start(on("Hut", "elders",
           "type = \"Give_Imm_Tech\"\nvalue = 1\nmessage = \"They teach you {value}.\""));
  fire("Hut", at_unit(scout));
  BOOST_TEST(next()->message == "They teach you a new tech.");
  const char* message = nullptr;
  ok(civrules_message(world(), "Fire", &message));
  BOOST_TEST(message == "They teach you Fire.");
}

BOOST_AUTO_TEST_CASE(each_load_tells_which_rules_read_a_fact_that_is_not_kept) {
  write("more.ruleset", crowding);
  std::array<const char*, 3> kept{"player.tech"};
  const civrules_load_options options{.struct_size = sizeof options, .kept_facts = kept.data()};
  civrules_rules* loaded = nullptr;
  civrules_report* report = nullptr;
  BOOST_TEST_REQUIRE(civrules_rules_load(folder.c_str(), &options, &loaded, &report) ==
                     CIVRULES_OK);
  const Rules rules(loaded, civrules_rules_free);
  BOOST_TEST(warnings_in(report) ==
             "5 unkept-fact: this rule reads city.size, which the host does not keep\n");

  const World world = new_world(rules.get(), 1);
  write("more.ruleset",
        section("effect_a", "type = \"Growth_Food\"\nvalue = 1",
                {R"("Tech", "Fire", "Player")", R"("Building", "Granary", "City")"}));
  BOOST_TEST(civrules_reload(world.get(), &report) == CIVRULES_OK);
  BOOST_TEST(warnings_in(report) ==
             "6 unkept-fact: this rule reads city.building, which the host does not keep\n");

  kept[1] = "city.bilding";
  BOOST_TEST(civrules_rules_load(folder.c_str(), &options, &loaded, &report) == CIVRULES_BAD_RULES);
  BOOST_TEST(warnings_in(report).find("did you mean \"city.building\"") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(formulas_need_more_than_names) {
  start();
  int bulbs = 0;
  refused(civrules_tech_cost(world(), red, "Fire", &bulbs), CIVRULES_CONFLICT, "a whole ruleset");
}

BOOST_AUTO_TEST_SUITE_END()
