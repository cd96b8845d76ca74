#include <boost/test/unit_test.hpp>

#include "console/screen_run.hpp"
#include "console/text/labels.hpp"

using namespace civrules;
using namespace civrules::console;

namespace {

Lines queue_of(const ScreenRun& run) {
  const game::CityData& data = run.view().data(run.first_city());
  Lines titles{item_title(run.view().rules(), data.production)};
  for (const BuildItem item : data.worklist) {
    titles.push_back(item_title(run.view().rules(), item));
  }
  return titles;
}

bool works(const ScreenRun& run, int x, int y) {
  return bool(run.view().worked_by(run.view().grid().tile_at(MapPosition{x, y})));
}

Lines at_peace() {
  return two_cities({"unit me Alderfolk Axehands 10,8", "unit them Fennics Firewatch 11,8",
                     "set Alderfolk gold 90", "end", "relation Alderfolk Fennics Peace"});
}

}  // namespace

BOOST_AUTO_TEST_CASE(escape_closes_whatever_is_open_and_never_quits) {
  ScreenRun run(two_cities({"unit me Alderfolk Axehands 6,8"}));
  const std::string map = run.press("Escape").text();
  for (const std::string_view key : split("? / : ' Q e C A T $ N H W L g k d t D Enter", ' ')) {
    BOOST_TEST(run.press(key).text() != map, key);
    BOOST_TEST(run.press("Escape").text() == map, key);
  }
  BOOST_TEST((run.press("Escape Escape").frame.state == ConsoleState::ready));
  BOOST_TEST((run.press("Q y").frame.state == ConsoleState::finished));
}

BOOST_AUTO_TEST_CASE(war_disbanding_and_surrender_ask_first) {
  ScreenRun run(at_peace());
  BOOST_TEST(run.press("N w").shows("Declare war on the Fennics?"));
  BOOST_TEST(!run.press("n").view().is_enemy(PlayerId(1)));
  BOOST_TEST(run.press("w y").view().is_enemy(PlayerId(1)));
  BOOST_TEST(run.press("Escape D").shows("Disband Axehands me?"));
  BOOST_TEST(bool(run.press("Enter Escape").unit("me")));
  BOOST_TEST(!run.press("D y").unit("me"));
  BOOST_TEST(run.press(":").type("surrender").shows("Surrender, and be out of the game?"));
  BOOST_TEST(run.press("n").view().player().alive);
  BOOST_TEST(run.press(":").type("surrender").press("y").shows("The game is over"));
}

BOOST_AUTO_TEST_CASE(a_citizen_is_placed_on_the_citys_map) {
  ScreenRun run(two_cities({"tile 7,8 Barrens"}));
  BOOST_TEST(!works(run, 7, 8));
  BOOST_TEST(run.press("e Right Space").shows("@011"));
  BOOST_TEST(works(run, 7, 8));
  BOOST_TEST(run.view().specialist_count(run.first_city()) == 0,
             "another tile gave up its citizen");
  BOOST_TEST(!works(run.press("Space"), 7, 8));
  BOOST_TEST(run.view().specialist_count(run.first_city()) == 1);
}

BOOST_AUTO_TEST_CASE(a_governor_places_citizens_each_turn_until_the_player_does) {
  ScreenRun run(two_cities({"tile 7,8 Woods", "build Home Peddling"}));
  BOOST_TEST(!works(run, 7, 8));
  BOOST_TEST(works(run.press("e g").type("shi"), 7, 8));
  run.press("Escape :").type("tile 5,8 Woods");
  BOOST_TEST(!run.seat.send(game::ArrangeWorkers{run.first_city()}));
  BOOST_TEST(!works(run, 5, 8));
  BOOST_TEST(works(run.press("Enter"), 5, 8));
  BOOST_TEST(run.press("e Left Space").shows("Governor   off"));
  BOOST_TEST(!works(run.press("Escape Enter"), 5, 8));
}

BOOST_AUTO_TEST_CASE(the_work_list_is_added_to_reordered_and_cut) {
  ScreenRun run(two_cities({"build Home Firewatch"}));
  run.press("e w Enter").type("crof").press("Enter").type("wayf");
  BOOST_TEST(queue_of(run) == (Lines{"Firewatch", "Crofters", "Wayfinder"}));
  BOOST_TEST(queue_of(run.press("Up + +")) == (Lines{"Wayfinder", "Firewatch", "Crofters"}));
  BOOST_TEST(queue_of(run.press("x")) == (Lines{"Firewatch", "Crofters"}));
}

BOOST_AUTO_TEST_CASE(lists_sort_by_any_column_with_numbers_as_numbers) {
  ScreenRun run(two_cities({"city Big Alderfolk 6,14 10", "city Wee Alderfolk 6,2 2",
                            "give Big Building \"Story Hall\""}));
  const auto order = [&] {
    Lines names{"Big", "Home", "Wee"};
    std::ranges::sort(names, {},
                      [&](const std::string& name) { return run.place_of(" " + name + " ").y; });
    return names;
  };
  run.press("Escape C r");
  BOOST_TEST(order() == (Lines{"Wee", "Home", "Big"}));
  run.press("Right");
  BOOST_TEST(order() == (Lines{"Big", "Home", "Wee"}));
  BOOST_TEST(run.press("Down Enter").shows("Home, size 3"));
}

BOOST_AUTO_TEST_CASE(units_that_are_marked_in_their_list_are_selected) {
  ScreenRun run(two_cities({"unit a Alderfolk Axehands 1,1", "unit b Alderfolk Axehands 9,9",
                            "unit c Alderfolk Crofters 5,5"}));
  BOOST_TEST(run.press("A Space Down Down Space Enter").shows("2 units selected"));
  BOOST_TEST(run.shows("1 Crofters"));
}

BOOST_AUTO_TEST_CASE(a_goal_is_picked_in_the_tech_tree) {
  ScreenRun run(two_cities());
  BOOST_TEST(run.press("T /").type("weal").shows("Allows    Fellowship"));
  BOOST_TEST(tech_title(run.view().rules(), run.press("Enter").view().research().goal) ==
             "Common Weal");
}

BOOST_AUTO_TEST_CASE(a_name_is_found_by_a_later_word) {
  ScreenRun run(two_cities());
  BOOST_TEST(run.press(":").type("goal weal").shows("with the goal Common Weal"));
}

BOOST_AUTO_TEST_CASE(the_budget_keeps_the_rates_within_the_governments_limit) {
  ScreenRun run(two_cities({"rates Alderfolk 50 50 0"}));
  BOOST_TEST((run.press("$ Right").view().data().rates == TaxRates{60, 40, 0}));
  BOOST_TEST(run.press("Right").shows("from 0 to 60%"));
  BOOST_TEST((run.press("Down Down Right").view().data().rates == TaxRates{60, 30, 10}));
}

BOOST_AUTO_TEST_CASE(a_treaty_is_drafted_clause_by_clause) {
  ScreenRun run(at_peace());
  run.press("N Enter");
  const auto mark = [&](std::string_view clause) {
    const Point at = run.place_of(clause);
    run.press(Key{"Click", at, at}).press("Space");
  };
  mark("You give: gold");
  run.type("25");
  mark("They give: embassy");
  BOOST_TEST(run.press("Enter").shows("You have proposed 25 gold from you and embassy from them."));
}

BOOST_AUTO_TEST_CASE(the_enter_that_ends_a_turn_signs_no_treaty) {
  Lines setup = at_peace();
  setup.emplace_back("propose Fennics Alderfolk ask gold 50");
  ScreenRun run(setup);
  BOOST_TEST(run.press("Enter Enter").shows("The Fennics propose 50 gold from you."));
  const int gold = run.view().player().gold;
  BOOST_TEST(run.press("1").view().player().gold == gold - 50);
}

BOOST_AUTO_TEST_CASE(no_key_signs_terms_that_have_just_come_or_changed) {
  ScreenRun run(at_peace());
  const int gold = run.view().player().gold;
  const auto propose = [&](int amount) {
    const game::Propose proposal{PlayerId(0), {{TreatyClauseKind::gold, PlayerId(0), amount}}};
    BOOST_TEST(!run.match.submit(PlayerId(1), proposal));
  };
  propose(1);
  BOOST_TEST(run.press("1 Down").shows("propose 1 gold"));
  propose(80);
  BOOST_TEST(run.press("Enter").shows("propose 80 gold"));
  BOOST_TEST(run.view().player().gold == gold);
}

BOOST_AUTO_TEST_CASE(a_list_survives_the_loss_of_the_column_that_it_is_sorted_by) {
  ScreenRun run(two_cities(), {160, 50});
  BOOST_TEST(run.press("C Left").shows("Chooses ^"));
  run.size = {};
  BOOST_TEST(run.press("Down").shows("City ^"));
}

BOOST_AUTO_TEST_CASE(a_rival_who_is_near_to_winning_brings_a_warning) {
  BOOST_TEST(ScreenRun(two_cities()).press("W").shows("Nothing is known of 1 rival."));
  ScreenRun run(two_cities(
      {"give Fennics Tech Everflame", "build Stilts \"Undying Fire\"", "set Stilts shields 600"}));
  BOOST_TEST(run.shows("The Fennics are near to winning (building Undying Fire)."));
  BOOST_TEST(run.press("W").shows("75%  building Undying Fire: near!"));
}

BOOST_AUTO_TEST_CASE(the_history_has_every_turn) {
  ScreenRun run(two_cities({"build Home Peddling"}));
  run.press(":").type("manage all").press(":").type("end 5");
  BOOST_TEST(std::ranges::count(run.seat.record().standings, PlayerId(0),
                                &store::NationStanding::player) == 6);
  BOOST_TEST(run.press("Escape H").shows("turn 6"));
  BOOST_TEST(run.shows("@@@@"));
}

BOOST_AUTO_TEST_CASE(the_command_line_completes_recalls_and_shows_reports) {
  ScreenRun run(two_cities());
  BOOST_TEST(run.press(": h e l Tab s t o r y Space h Tab Enter").shows("Story Hall (building)"));
  BOOST_TEST(run.press("Escape : Up").shows(":help \"Story Hall\""));
  BOOST_TEST(run.press("Escape /").type("rune ho").shows("+50% science in this city"));
  BOOST_TEST(
      run.press("Escape /").type("scriptorium").shows("from each of the Sages in this city"));
}
