#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "base/utf8.hpp"
#include "console/console_run.hpp"
#include "console/help/articles.hpp"
#include "console/input/screen_direction.hpp"
#include "console/line/line_display.hpp"
#include "console/terminal/tab_completion.hpp"

using namespace civrules;
using namespace civrules::console;

namespace {

int sign(int number) {
  return (number > 0) - (number < 0);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_unit_goes_the_way_that_its_direction_looks_on_every_kind_of_map) {
  constexpr std::array<MapPosition, 8> looks{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  for (const std::string topology : {"", "ISO", "Hex", "ISO Hex"}) {
    for (const std::string start : {"9,10", "10,11"}) {
      int sides = 0;
      for (const ScreenDirection bearing : values_of<ScreenDirection>()) {
        const ConsoleRun run(
            {"map 20x20 Meadow " + topology, "player Alderfolk", "city Home Alderfolk " + start,
             "unit walker Alderfolk Outriders " + start},
            {std::string(name_of(bearing)), "select walker"});
        if (run.shows("(@)")) {
          const MapPosition unit = run.place_of("(@)");
          const MapPosition city = run.place_of("[Ho]");
          BOOST_TEST((MapPosition{sign(unit.x - city.x), sign(unit.y - city.y)} ==
                      looks[index_of(bearing)]),
                     name_of(bearing) << " on " << topology << "\n"
                                      << run.terminal.screen);
          ++sides;
        }
      }
      BOOST_TEST(sides == (topology.ends_with("Hex") ? 6 : 8));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_first_screen_fits_and_says_what_to_type) {
  const ConsoleRun run(meadow(), {});
  BOOST_TEST(run.terminal.screen.starts_with("Turn 1"));
  BOOST_TEST(run.shows("`found`"));
  BOOST_TEST(run.shows("m Meadow"));
  const auto lines = split(run.terminal.screen, '\n');
  BOOST_TEST(lines.size() == 24U);
  BOOST_TEST(std::ranges::all_of(lines, [](auto line) { return character_count(line) <= 80; }));
}

BOOST_AUTO_TEST_CASE(the_focus_passes_to_the_next_unit_that_needs_orders) {
  const Lines setup = meadow({"unit second Alderfolk Spearhands 6,5"});
  BOOST_TEST(ConsoleRun(setup, {}).prompt() == "Firebearers first> ");
  BOOST_TEST(ConsoleRun(setup, {"found", "skip", "skip"}).prompt() == "Spearhands second> ");
  BOOST_TEST(ConsoleRun(setup, {"wait", "fortify"}).prompt() == "Firebearers first> ");
  BOOST_TEST(ConsoleRun(setup, {"skip", "fortify"}).shows("Enter ends the turn"));
  BOOST_TEST(ConsoleRun(setup, {"skip", "fortify", "end"}).prompt() == "Firebearers first> ");
}

BOOST_AUTO_TEST_CASE(a_new_city_takes_commands_without_being_named) {
  const ConsoleRun run(meadow(), {"found New Hope", "build firebear", "city"});
  BOOST_TEST(run.shows("Building     Firebearers"));
  BOOST_TEST(run.shows("New Hope at 5,5, size 1"));
}

BOOST_AUTO_TEST_CASE(walking_into_an_enemy_shows_the_odds_and_does_not_attack) {
  const Lines setup = meadow({"unit axe Alderfolk Axehands 9,9", "unit foe Fennics Ram 10,9"});
  const ConsoleRun wary(setup, {"select axe", "e"});
  BOOST_TEST(wary.shows("% against Ram"));
  BOOST_TEST(wary.match.game().events.times_fired(id_of(Event::combat_won)) == 0);
  const ConsoleRun bold(setup, {"select axe", "attack e"});
  BOOST_TEST(bold.match.game().events.times_fired(id_of(Event::combat_won)) == 1);
}

BOOST_AUTO_TEST_CASE(a_journey_that_is_given_up_says_why) {
  const ConsoleRun run(meadow(), {"goto 9,5", "tile 9,5 Deeps", "end 5", "messages"});
  BOOST_TEST(run.shows("no nearer to its goal: no way"), run.terminal.screen);
}

BOOST_AUTO_TEST_CASE(a_faulty_edit_is_not_taken_for_the_report_of_the_same_name) {
  const ConsoleRun edit(meadow(), {"city Far Alderfolk 99,5"});
  BOOST_TEST(edit.shows("99,5"), edit.terminal.screen);
  const ConsoleRun report(meadow(), {"city New Yrok"});
  BOOST_TEST(report.shows("No city is named"), report.terminal.screen);
}

BOOST_AUTO_TEST_CASE(an_explanation_is_broken_to_fit_a_narrow_screen) {
  const ConsoleRun run(meadow(), {"found", "why ember_keeping"}, {50, 40});
  BOOST_TEST(run.shows(" hearth.json:"), run.terminal.screen);
  BOOST_TEST(!run.shows("\nneeds"), run.terminal.screen);
}

BOOST_AUTO_TEST_CASE(the_list_of_techs_leaves_out_none) {
  const ConsoleRun run(meadow(), {"help techs"});
  BOOST_TEST((run.shows("Knapping") && !run.shows("None")), run.terminal.screen);
}

BOOST_AUTO_TEST_CASE(a_held_city_is_not_walked_into_and_its_odds_give_nothing_away) {
  const ConsoleRun run(meadow({"city Fort Fennics 10,9", "unit foe Fennics Ram 10,9",
                               "unit axe Alderfolk Axehands 9,9"}),
                       {"axe", "e"});
  BOOST_TEST(!run.shows("Ram"));
  BOOST_TEST(run.shows("% if Fort holds"), run.terminal.screen);
  BOOST_TEST(run.match.game().events.times_fired(id_of(Event::combat_won)) == 0);
}

BOOST_AUTO_TEST_CASE(steps_beyond_this_turn_are_taken_in_the_next) {
  const ConsoleRun run(meadow(), {"e e e", "end 2", "units"});
  BOOST_TEST(run.shows("8,5"), run.terminal.screen);
}

BOOST_AUTO_TEST_CASE(all_orders_each_waiting_unit_of_the_type) {
  const Lines setup =
      meadow({"unit one Alderfolk Axehands 9,9", "unit two Alderfolk Axehands 12,9"});
  const ConsoleRun run(setup, {"one", "all fortify"});
  BOOST_TEST(run.shows("Axehands one: fortifying"));
  BOOST_TEST(run.shows("Axehands two: fortifying"));
  BOOST_TEST(run.prompt() == "Firebearers first> ");
  BOOST_TEST(ConsoleRun(setup, {"all end"}).shows("not an order for a unit"));
}

BOOST_AUTO_TEST_CASE(news_that_repeats_shares_a_line) {
  ScriptedTerminal terminal({}, {});
  LineDisplay display(terminal, ColourMode::off);
  const MainScreen main_screen{.body = [](ScreenSize size) { return TextPage(size.columns); },
                               .hints = display.new_page()};
  const game::Message won{{.text = "Won."}};
  const game::Game game = hearth_game(meadow());
  const game::View view(game, PlayerId(0));
  display.add_news(view, {won, won, game::Message{{.text = "Lost."}}, won});
  display.draw(main_screen, false);
  BOOST_TEST(terminal.screen.ends_with("\n\nWon. x2\nLost.\nWon.\n\n"), terminal.screen);

  display.begin_line();
  display.add_news(view, {won, won});
  display.draw(main_screen, false);
  BOOST_TEST(terminal.screen.ends_with("\n\nWon. x2\nLost.\nWon. x3\n\n"), terminal.screen);
}

BOOST_AUTO_TEST_CASE(every_screen_fits_a_window_of_any_size) {
  const Lines lines{"",      "found Home", "build", "city", "techs", "help orders",
                    "world", "players",    "end 9"};
  for (const ScreenSize size : {ScreenSize{80, 24}, {40, 12}, {20, 6}, {200, 60}}) {
    for (auto last = lines.begin(); last != lines.end(); ++last) {
      const ConsoleRun run(meadow(), Lines(lines.begin(), last + 1), size);
      const auto rows = split(run.terminal.screen, '\n');
      BOOST_TEST(std::ssize(rows) == size.rows, *last << '\n' << run.terminal.screen);
      BOOST_TEST(std::ranges::all_of(
          rows, [&](auto row) { return std::cmp_less_equal(character_count(row), size.columns); }));
    }
  }
}

BOOST_AUTO_TEST_CASE(wide_letters_and_accents_keep_the_map_and_tables_in_line) {
  const Lines setup = meadow(
      {"city 北京市 Alderfolk 7,5", "city A北 Alderfolk 3,5", "city E\u0301vora Alderfolk 5,8"});
  const ConsoleRun map(setup, {"map"});
  for (const std::string_view cell : {"[北]m", "[A ]m", "[E\u0301v]m"}) {
    BOOST_TEST(map.shows(cell), cell << "\n" << map.terminal.screen);
  }
  const ConsoleRun table(setup, {"cities"});
  for (const std::string_view row : {"1 北京市  7,5", "2 A北     3,5", "3 E\u0301vora   5,8"}) {
    BOOST_TEST(table.shows(row), row << "\n" << table.terminal.screen);
  }
}

BOOST_AUTO_TEST_CASE(wide_letters_are_wrapped_and_never_cut_in_two) {
  TextPage page(7);
  page.add_text("一二三四五六七");
  BOOST_TEST(page.render(ColourMode::off) == "一二三\n四五六\n七\n");
  BOOST_TEST(StyledLine("一二").add("x", style::bad).fit(3).add("|").render(ColourMode::off) ==
             "一 |");
}

BOOST_AUTO_TEST_CASE(a_long_report_turns_its_pages_but_swallows_no_command) {
  BOOST_TEST(ConsoleRun(meadow(), {"help orders"}).shows("Enter shows more"));
  BOOST_TEST(ConsoleRun(meadow(), {"help orders", ""}).shows("disband"));
  BOOST_TEST(ConsoleRun(meadow(), {"help orders", "found"}).view().player().cities.size() == 1U);
}

BOOST_AUTO_TEST_CASE(no_mark_on_the_map_is_a_terrain_too) {
  const ConsoleRun run(meadow({"tile 5,6 Shallows", "tile 6,5 River"}), {});
  BOOST_TEST(run.shows("~ Shallows"));
  BOOST_TEST(run.shows("/ river"));
}

BOOST_AUTO_TEST_CASE(a_slip_is_answered_and_changes_nothing) {
  const std::uint64_t untouched = ConsoleRun(meadow(), {}).match.game().state_hash();
  for (const auto& [line, answer] :
       std::vector<std::pair<std::string, std::string>>{{"fuond", "Did you mean \"found\"?"},
                                                        {"name", "It goes: `name [UNIT] NAME`"},
                                                        {"surr", "in full"},
                                                        {"build", "needs a city"},
                                                        {"found \"x", "never closed"},
                                                        {"select 99", "no such unit"},
                                                        {"\x1b[2J", "No command"}}) {
    const ConsoleRun run(meadow(), {line});
    BOOST_TEST(run.shows(answer), line << "\n" << run.terminal.screen);
    BOOST_TEST(!run.shows("\x1b"));
    BOOST_TEST(run.match.game().state_hash() == untouched);
  }
}

BOOST_AUTO_TEST_CASE(completion_offers_what_may_come_next) {
  const auto offers = [](const std::string& line, std::string_view name) {
    return std::ranges::count(ConsoleRun(meadow(), {"found Home", line}).terminal.completions,
                              name) > 0;
  };
  BOOST_TEST(offers("\t", "research"));
  BOOST_TEST(offers("research \t", "Bog Iron"));
  BOOST_TEST(offers("build \t", "Home"));
  BOOST_TEST(offers("build Home \t", "Story Hall"));
  BOOST_TEST(offers("help \t", "Meadow"));
  BOOST_TEST(offers("give Alderfolk Gov \t", "Moot"));
  BOOST_TEST(!offers("research \t", "Home"));
}

BOOST_AUTO_TEST_CASE(tab_fills_in_as_much_as_the_names_share) {
  const auto offers = [](std::string_view before) {
    return before == "build " ? Lines{"Story Hall", "Story Stone", "Skiff"} : Lines();
  };
  BOOST_TEST(completion_of("build sk", offers).replacement == "Skiff ");
  BOOST_TEST(completion_of("build st", offers).replacement == "\"Story ");
  BOOST_TEST(completion_of("build story h", offers).typed == "story h");
  BOOST_TEST(completion_of("build \"Story h", offers).replacement == "\"Story Hall\" ");
  BOOST_TEST(completion_of("build s", offers).replacement.empty());
  BOOST_TEST(completion_of("build s", offers).names.size() == 3U);
  BOOST_TEST(completion_of("build x", offers).names.empty());
}

BOOST_AUTO_TEST_CASE(an_author_can_edit_and_expect) {
  BOOST_TEST(ConsoleRun(meadow(), {"city Far Alderfolk 15,15 3", "expect Far size 3"}).succeeded);
  const ConsoleRun wrong(meadow(), {"set Alderfolk gold 7", "expect Alderfolk gold 8"});
  BOOST_TEST(!wrong.succeeded);
  BOOST_TEST(wrong.shows("is 7, not 8"));
}

BOOST_AUTO_TEST_CASE(why_does_not_pass_over_a_detail_that_is_cut_short) {
  const Lines setup = meadow({"city Home Alderfolk 10,10"});
  BOOST_TEST(
      ConsoleRun(setup, {"why Growth_Food Home spec"}).shows("Did you mean \"specialist\"?"));
  BOOST_TEST(ConsoleRun(setup, {"why Output_Bonus Home sci"}).shows("Did you mean \"science\"?"));
}

BOOST_AUTO_TEST_CASE(the_computer_moves_when_the_turn_ends) {
  const ConsoleRun run(meadow({"unit rival Fennics Firebearers 15,15"}), {"end 6"});
  BOOST_TEST(run.terminal.screen.starts_with("Turn 7"));
  BOOST_TEST(run.match.game().player(PlayerId(1)).cities.size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_end_of_the_game_is_announced) {
  const ConsoleRun run(meadow(), {"found Home", "give Home Building Undying Fire", "end 3"});
  BOOST_TEST(run.shows("The game is over"), run.terminal.screen);
  BOOST_TEST(run.match.game().turn() < 4);
}

BOOST_AUTO_TEST_CASE(a_bribe_from_the_menu_costs_no_more_than_it_shows) {
  const Lines border = meadow({"unit envoy Alderfolk Envoy 8,8", "unit foe Fennics Spearhands 9,8",
                               "set Alderfolk gold 9000", "set Fennics gold 9000"});
  const ConsoleRun run(border, {"select envoy", "do", "Bribe"});
  BOOST_TEST(run.shows("they ask more than"), run.terminal.screen);
  BOOST_TEST(run.view().player().gold == 9000);
}

BOOST_AUTO_TEST_CASE(a_refusal_does_not_tell_whether_an_unseen_unit_lives) {
  for (const char* id : {"@u1", "@u99"}) {
    const ConsoleRun run(meadow({"unit far Fennics Spearhands 18,18"}),
                         {fmt::format("do \"Bribe Unit\" unit {}", id)});
    BOOST_TEST(run.shows("you see no such unit"), run.terminal.screen);
  }
}

BOOST_AUTO_TEST_CASE(help_gives_requirements_and_effects_in_words) {
  const ConsoleRun run(meadow(), {"help storehouse"});
  BOOST_TEST(run.shows("Storehouse (building)"));
  BOOST_TEST(run.shows("the tech Claywork"));
  BOOST_TEST(run.shows("+40% food kept on growth in this city"));
}

BOOST_AUTO_TEST_CASE(help_knows_every_command_and_its_short_form) {
  for (const command::CommandVerb& verb : command::verbs()) {
    const ConsoleRun run(meadow(), {fmt::format("help {}", verb.name)});
    BOOST_TEST(run.shows(fmt::format("\n  {}", verb.name)), run.terminal.screen);
  }
  BOOST_TEST(ConsoleRun(meadow(), {"help x"}).shows("explore [UNIT]"));
  BOOST_TEST(ConsoleRun(meadow(), {"help ne"}).shows("Directions are as they look"));
}

BOOST_AUTO_TEST_CASE(everything_in_the_ruleset_has_an_article_that_fits_the_screen) {
  for (const std::string_view name : article_names(*hearth())) {
    TextPage page(80);
    write_articles(*hearth(), name, page);
    BOOST_TEST(page.height() > 0, name);
    BOOST_TEST(std::ranges::all_of(page.lines(),
                                   [](const StyledLine& line) { return line.width() <= 80; }),
               name);
  }
}
