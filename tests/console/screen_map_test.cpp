#include <random>
#include <set>

#include <boost/test/unit_test.hpp>

#include "base/utf8.hpp"
#include "console/screen/map/map_symbols.hpp"
#include "console/screen_run.hpp"

using namespace civrules;
using namespace civrules::console;

namespace {

constexpr Appearance rich{true, Appearance::full_colours};

/// In a window of 120 columns.
constexpr std::size_t map_width = 90;

const Lines topologies{"", " WrapX WrapY", " Hex", " ISO WrapX", " ISO Hex WrapX"};

Lines skirmish(const std::string& topology = "") {
  return two_cities({"unit axe Alderfolk Axehands 10,8", "unit spear Alderfolk Spearhands 9,10",
                     "unit foe Fennics Firewatch 11,8", "unit guard Fennics Firewatch 12,8"},
                    "map 24x20 Meadow" + topology);
}

}  // namespace

BOOST_AUTO_TEST_CASE(b_founds_a_city_at_once_and_enter_takes_the_advice) {
  ScreenRun run(meadow());
  BOOST_TEST(run.press("b").shows("What shall Alderhome (size 1) build?"));
  BOOST_TEST(run.press("Enter").shows("What will you research?"));
  BOOST_TEST(run.press("Enter Enter").shows("Turn 2"));
  BOOST_TEST(bool(run.view().player().researching));
}

BOOST_AUTO_TEST_CASE(a_unit_goes_the_way_that_its_key_points_on_every_kind_of_map) {
  const std::vector<std::pair<std::string, Point>> keys{
      {"Up", {0, -1}}, {"Down", {0, 1}},    {"Left", {-1, 0}}, {"Right", {1, 0}},
      {"7", {-1, -1}}, {"PageUp", {1, -1}}, {"End", {-1, 1}},  {"3", {1, 1}}};
  for (const std::string& topology : topologies) {
    int sides = 0;
    for (const auto& [key, way] : keys) {
      ScreenRun run(two_cities({"unit me Alderfolk Wayfinder 6,8"}, "map 24x20 Meadow" + topology),
                    {120, 40});
      const Point from = run.place_of("(Wa)", map_width);
      if (run.press(key).tile_of("me") != "6,8") {
        const Point to = run.place_of("(Wa)", map_width);
        BOOST_TEST(
            (Point{std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)} == way),
            topology << " " << key);
        ++sides;
      }
    }
    BOOST_TEST(sides == (topology.find("Hex") == std::string::npos ? 8 : 6), topology);
  }
}

BOOST_AUTO_TEST_CASE(freecivs_keys_give_its_orders) {
  for (const auto& [key, activity] :
       {std::pair("r", Activity::road), std::pair("i", Activity::irrigate),
        std::pair("m", Activity::mine), std::pair("s", Activity::sentry)}) {
    ScreenRun run(
        two_cities({"tile 5,5 Downs", "tile 5,6 Shallows", "unit me Alderfolk Crofters 5,5"}));
    BOOST_TEST((run.press(key).view().unit(run.unit("me")).activity == activity), key);
  }
  ScreenRun run(skirmish());
  run.press("w");
  BOOST_TEST(run.shows("(Ax) Axehands axe"));
  BOOST_TEST(run.press("f x").shows("No unit awaits orders."));
  BOOST_TEST((run.view().unit(run.unit("axe")).activity == Activity::fortifying));
  BOOST_TEST((run.view().data(run.unit("spear")).order == game::StandingOrder::explore));
}

BOOST_AUTO_TEST_CASE(a_step_into_an_enemy_shows_the_odds_and_only_enter_attacks) {
  ScreenRun run(skirmish());
  BOOST_TEST(run.press("Space Right").shows("% against Firewatch."));
  BOOST_TEST(run.press("Right Right Escape").view().unit(run.unit("axe")).moves > 0);
  BOOST_TEST(run.press("Right Enter").shows("defeated the Firewatch"));
}

BOOST_AUTO_TEST_CASE(the_cursor_stays_when_somebody_else_ends_the_turn) {
  ScreenRun run(two_cities({"unit me Alderfolk Axehands 4,8", "build Home Peddling"}));
  run.press("g Right");
  BOOST_TEST(!run.match.submit_turn());
  BOOST_TEST(run.press("Down Enter").tile_of("me") == "4,8");
}

BOOST_AUTO_TEST_CASE(the_cursor_shows_the_path_and_the_turns_before_anything_moves) {
  ScreenRun run(two_cities({"unit me Alderfolk Axehands 4,8", "build Home Peddling"}));
  run.press("g Right Right Right Right");
  BOOST_TEST(run.shows("Axehands me: there in 3 turns."));
  BOOST_TEST(run.shows(" * "));
  BOOST_TEST(run.press("Escape").tile_of("me") == "4,8");
  run.press("g Right Right Right Right Enter Enter Enter Enter");
  BOOST_TEST(run.tile_of("me") == "8,8");
}

BOOST_AUTO_TEST_CASE(enter_asks_before_it_leaves_units_without_orders) {
  ScreenRun run(skirmish());
  BOOST_TEST(run.press("Enter").shows("End the turn, with 2 units awaiting orders?"));
  BOOST_TEST(run.press("Escape").shows("Turn 1"));
  BOOST_TEST(run.press("Space Space Enter").shows("Turn 2"));
}

BOOST_AUTO_TEST_CASE(a_group_is_ordered_at_once_and_those_that_cannot_obey_stay_selected) {
  ScreenRun run(two_cities({"unit a Alderfolk Axehands 5,5", "unit b Alderfolk Axehands 5,5",
                            "unit c Alderfolk Crofters 5,5", "unit far Alderfolk Axehands 2,2"}));
  BOOST_TEST(run.press("v").shows("3 units selected"));
  BOOST_TEST(run.press("z X").shows("3 Axehands"));
  BOOST_TEST(run.press("Escape v r").shows("Of the 3 units, 1 could do that."));
  run.press("Down");
  BOOST_TEST(run.tile_of("a") == "5,6");
  BOOST_TEST(run.tile_of("b") == "5,6");
  BOOST_TEST(run.tile_of("c") == "5,5");
  BOOST_TEST(run.tile_of("far") == "2,2");
}

BOOST_AUTO_TEST_CASE(the_map_shows_held_cities_stacks_wounds_borders_and_fog) {
  Lines setup = skirmish();
  setup.insert(setup.end(),
               {"unit second Fennics Firewatch 11,8", "unit spy Alderfolk Wayfinder 12,7", "end",
                "set foe hp 2", "set second hp 2"});
  ScreenRun run(setup, {120, 40});
  BOOST_TEST(run.shows("#F 2"), "a rival's city is held");
  BOOST_TEST(run.shows("o  3"), "the player's is empty");
  BOOST_TEST(run.shows("<Fr>"));
  const Point foe = run.place_of("<Fr>", map_width);
  BOOST_TEST(run.frame.rows[static_cast<std::size_t>(foe.y + 1)]
                 .render(ColourMode::off)
                 .substr(static_cast<std::size_t>(foe.x), 4) == "Fm!2");
  BOOST_TEST(run.shows("------"));
  BOOST_TEST(!run.shows(".m"));
  BOOST_TEST(run.press(":").type("goto spy 12,3").shows(".m"));
}

BOOST_AUTO_TEST_CASE(no_two_things_share_a_symbol) {
  const Ruleset& rules = *hearth();
  for (const Appearance appearance : {Appearance{}, rich}) {
    const MapSymbols symbols(rules, appearance);
    const FixedMarks& marks = symbols.marks();
    std::set<std::string> used;
    const auto add = [&](std::string_view glyph) { BOOST_TEST(used.emplace(glyph).second, glyph); };
    for (const std::string_view mark :
         {marks.held_city, marks.empty_city, marks.wounds[0], marks.wounds[1], marks.wounds[2],
          marks.border_top, marks.border_bottom, marks.border_left, marks.fog, marks.path}) {
      add(mark);
    }
    std::set<std::string> meanings;
    for (const ExtraId id : rules.extras.ids()) {
      if (meanings.insert(symbols.of(id).meaning).second) {
        add(symbols.of(id).glyph);
      }
    }
    for (const TerrainId id : rules.terrains.ids()) {
      add(symbols.glyph(id));
    }
    for (const UnitTypeId id : rules.unit_types.ids()) {
      add(symbols.code(id));
    }
  }
}

BOOST_AUTO_TEST_CASE(news_jumps_to_its_place) {
  ScreenRun run(skirmish());
  run.press("Space Right Enter");
  BOOST_TEST(run.press("j").shows("11,8"));
  BOOST_TEST(run.press("Escape L Enter").shows("Here: Your Axehands"));
  BOOST_TEST(run.shows("11,8"));
}

BOOST_AUTO_TEST_CASE(what_is_hidden_changes_no_screen) {
  Lines secrets = skirmish();
  secrets.insert(secrets.end(),
                 {"unit hidden Fennics Axehands 20,15", "city Far Fennics 20,2 9",
                  "set Fennics gold 900", "give Fennics Tech Claywork", "build Stilts Crofters"});
  ScreenRun plain(skirmish(), {160, 50}, rich);
  ScreenRun other(secrets, {160, 50}, rich);
  for (const std::string_view key :
       split("g Tab Tab Tab Escape - - C A T $ N Enter Escape H W L", ' ')) {
    BOOST_TEST((plain.press(key).frame.rows == other.press(key).frame.rows), key << "\n"
                                                                                 << other.text());
  }
}

BOOST_AUTO_TEST_CASE(any_keys_at_any_size_give_a_whole_frame) {
  std::vector<std::string> keys;
  for (const std::string_view name : split(
           "Enter Enter Enter Escape Escape Escape Tab BackTab Up Down Left Right Home End PageUp "
           "PageDown Backspace Delete Click Click Click RightClick WheelUp WheelDown F1 é 世",
           ' ')) {
    keys.insert(keys.end(), 2, std::string(name));
  }
  for (char letter = ' '; letter <= '~'; ++letter) {
    keys.insert(keys.end(), letter == 'q' || letter == 'Q' ? 0 : 1, {letter});
  }
  std::uint64_t seed = 0;
  for (const std::string& topology : topologies) {
    Lines setup = skirmish(topology);
    setup.insert(setup.end(), {"city 世界 Alderfolk 6,12 9", "unit a Alderfolk Firebearers 6,8",
                               "unit b Alderfolk Crofters 6,8", "unit c Alderfolk Envoy 11,9",
                               "set Alderfolk gold 5000"});
    const Appearance appearance = ++seed % 2 == 0 ? rich : Appearance{};
    ScreenRun run(setup, {}, appearance);
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    for (int step = 0; step < 600; ++step) {
      run.size = step % 25 == 0 ? ScreenSize{36 + below(90), 10 + below(30)} : run.size;
      const auto anywhere = [&] { return Point{below(run.size.columns), below(run.size.rows)}; };
      const Point at = anywhere();
      run.press(Key{keys[below(keys.size())], at, below(4) == 0 ? anywhere() : at});
      BOOST_TEST_REQUIRE(std::ssize(run.frame.rows) == run.size.rows);
      BOOST_TEST_REQUIRE(
          std::ranges::count(run.frame.rows, run.size.columns, &StyledLine::width) == run.size.rows,
          run.text());
      const std::string text = run.text();
      BOOST_TEST_REQUIRE((appearance.has_unicode || character_count(text) == text.size()), text);
    }
  }
}
