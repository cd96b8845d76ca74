#include <boost/test/unit_test.hpp>

#include "console/console_run.hpp"

using namespace civrules;
using namespace civrules::console;

namespace {

/// A first city, with its questions answered.
Lines settled(const Lines& more) {
  Lines lines{"found Home", "build Firewatch", "goal Everflame"};
  lines.insert(lines.end(), more.begin(), more.end());
  return lines;
}

std::string product_of(const ConsoleRun& run) {
  const game::View view = run.view();
  const BuildItem item = view.data(view.player().cities.back()).production;
  return item.unit ? view.rules().unit_types[item.unit].name
                   : view.rules().buildings[item.building].name;
}

}  // namespace

BOOST_AUTO_TEST_CASE(enter_alone_leads_from_a_first_city_to_the_next_turn) {
  BOOST_TEST(ConsoleRun(meadow(), {"found Home"}).prompt() == "Home builds> ");
  BOOST_TEST(ConsoleRun(meadow(), {"found Home", ""}).prompt() == "Research> ");
  const ConsoleRun run(meadow(), {"found Home", "", "", ""});
  BOOST_TEST(run.match.game().turn() == 2);
  BOOST_TEST(ConsoleRun(meadow(), {"", ""}).match.game().turn() == 1, "a unit was waiting");
}

BOOST_AUTO_TEST_CASE(a_choice_is_made_by_its_number_or_the_start_of_its_name) {
  BOOST_TEST(ConsoleRun(meadow(), {"found Home"}).shows("Firebearers"));
  BOOST_TEST(product_of(ConsoleRun(meadow(), {"found Home", "1"})) == "Firebearers");
  BOOST_TEST(product_of(ConsoleRun(meadow(), {"found Home", "croft"})) == "Crofters");
  BOOST_TEST(ConsoleRun(meadow(), {"found Home", "fire"}).shows("Firebearers or Firewatch"));
  const ConsoleRun wrong(meadow(), {"found Home", "99"});
  BOOST_TEST(wrong.shows("not \"99\""));
  BOOST_TEST(wrong.prompt() == "Home builds> ");
}

BOOST_AUTO_TEST_CASE(a_question_waits_while_the_player_looks_around) {
  BOOST_TEST(ConsoleRun(meadow(), {"found Home", "map"}).shows("back to the question"));
  BOOST_TEST(ConsoleRun(meadow(), {"found Home", "map", ""}).prompt() == "Home builds> ");
  BOOST_TEST(ConsoleRun(meadow(), {"found Home", "help Crofters", ""}).prompt() == "Home builds> ");
}

BOOST_AUTO_TEST_CASE(onward_stops_when_a_city_has_finished_its_work) {
  const ConsoleRun run(meadow(), settled({"onward"}));
  BOOST_TEST(run.prompt() == "Home builds> ");
  BOOST_TEST(run.view().player().units.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_city_with_a_queue_or_a_manager_does_not_ask) {
  const ConsoleRun queued(meadow(), settled({"queue Crofters", "onward"}));
  BOOST_TEST(queued.prompt().starts_with("Firewatch"));
  BOOST_TEST(product_of(queued) == "Crofters");
  BOOST_TEST(ConsoleRun(meadow(), settled({"queue Crofters", "queue", "city"}))
                 .shows("Afterwards   Crofters"));
  BOOST_TEST(
      !ConsoleRun(meadow(), settled({"queue Crofters", "queue none", "city"})).shows("Afterwards"));

  const ConsoleRun managed(meadow(), settled({"manage all", "onward"}));
  BOOST_TEST(managed.prompt().starts_with("Firewatch"));
  BOOST_TEST(product_of(managed) != "Firewatch");
}

BOOST_AUTO_TEST_CASE(a_new_tech_asks_for_the_next_unless_there_is_a_goal) {
  const Lines learn{"manage all", "set Alderfolk bulbs 14", "end"};
  Lines aimless{"found Home", "build Firebearers", "research Claywork"};
  aimless.insert(aimless.end(), learn.begin(), learn.end());
  BOOST_TEST(ConsoleRun(meadow(), aimless).prompt() == "Research> ");
  const ConsoleRun aiming(meadow(), settled(learn));
  BOOST_TEST(aiming.view().player().tech_count() == 1);
  BOOST_TEST(aiming.prompt() != "Research> ");
}

BOOST_AUTO_TEST_CASE(a_proposal_is_put_to_the_player) {
  const Lines setup = meadow({"unit envoy Fennics Wayfinder 7,5", "move envoy 6,5",
                              "propose Fennics Alderfolk cease-fire"});
  const ConsoleRun asked(setup, {""});
  BOOST_TEST(asked.shows("The Fennics propose cease-fire"));
  BOOST_TEST(asked.view().is_enemy(PlayerId(1)), "Enter must sign nothing");
  BOOST_TEST(!ConsoleRun(setup, {"1"}).view().is_enemy(PlayerId(1)));
}

BOOST_AUTO_TEST_CASE(settle_founds_a_city_on_arrival) {
  const ConsoleRun sent(meadow(), {"settle 8,5", "end 4"});
  BOOST_TEST(sent.view().owns(sent.view().city_id_at(sent.view().grid().tile_at({8, 5}))));
  const ConsoleRun free(meadow({"city Home Alderfolk 5,5"}), {"settle", "end 12"});
  BOOST_TEST(free.view().player().cities.size() == 2U);
  const ConsoleRun recalled(meadow(), {"settle 8,5", "first", "goto 8,5", "end 4"});
  BOOST_TEST(recalled.view().player().cities.empty());
}

BOOST_AUTO_TEST_CASE(an_enemy_near_a_city_is_pointed_out) {
  const ConsoleRun run(meadow({"city Home Alderfolk 10,10", "unit foe Fennics Axehands 11,11"}),
                       {});
  BOOST_TEST(run.shows("Enemy near Home, which is empty: Axehands at 11,11"));
}

BOOST_AUTO_TEST_CASE(a_riot_is_put_to_the_player_and_enter_calms_it) {
  const Lines setup = meadow({"city Home Alderfolk 10,10 5", "give Home Building \"Story Hall\"",
                              "arrange Home", "take Home Building \"Story Hall\""});
  BOOST_TEST(ConsoleRun(setup, {}).shows("Home is in disorder"));
  const ConsoleRun calmed(setup, {""});
  BOOST_TEST(!calmed.view().figures(CityId(0)).mood.in_disorder());
}

BOOST_AUTO_TEST_CASE(a_long_list_of_choices_is_shown_whole) {
  const ConsoleRun run(meadow(), {"found Home"}, {80, 12});
  BOOST_TEST(run.shows("Peddling"), run.terminal.screen);
  BOOST_TEST(run.shows("`build` tells more"));
}

BOOST_AUTO_TEST_CASE(a_city_is_named_by_its_start_where_nothing_else_could_be_meant) {
  const Lines setup = meadow({"city Home Alderfolk 10,10", "city Croftby Alderfolk 15,15"});
  BOOST_TEST(ConsoleRun(setup, {"build cro wayf"}).shows("Croftby is building Wayfinder"));
  BOOST_TEST(ConsoleRun(setup, {"build cro"}).shows("Home is building Crofters"));
}

BOOST_AUTO_TEST_CASE(a_treasury_that_runs_dry_is_pointed_out) {
  const Lines setup = meadow({"city Home Alderfolk 10,10", "give Home Building Storehouse",
                              "give Home Building Wellhouse", "give Home Building Smithy"});
  BOOST_TEST(ConsoleRun(setup, {}).shows("gold is running out"));
  BOOST_TEST(!ConsoleRun(setup, {"set Alderfolk gold 100"}).shows("gold is running out"));
}

BOOST_AUTO_TEST_CASE(an_events_choice_is_asked_with_its_consequences_and_what_closes_an_option) {
  const Lines setup =
      meadow({"city Home Alderfolk 9,9", "give Home Building \"High Hearth\"",
              "give Alderfolk Variable \"camps_searched = 2\"", "roll 75", "fire Hut first"});
  const ConsoleRun asked(setup, {});
  BOOST_TEST(asked.prompt() == "Choose> ");
  BOOST_TEST(asked.shows("-20 gold, +1 population in Home after 3 turns."));
  BOOST_TEST(asked.shows("Closed: it needs at least 20 gold."));
  BOOST_TEST(ConsoleRun(setup, {"1"}).shows("That option is closed"));
  BOOST_TEST(ConsoleRun(setup, {"1"}).prompt() == "Choose> ");
  BOOST_TEST(ConsoleRun(setup, {"ask her"}).view().bulbs() == 12);
  BOOST_TEST(ConsoleRun(setup, {"skip", "choose", "2"}).view().bulbs() == 12);
  BOOST_TEST(ConsoleRun(setup, {"end"}).shows("You gave no answer"));
}
