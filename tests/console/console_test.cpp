#include "console/console.hpp"

#include <algorithm>
#include <deque>

#include <boost/test/unit_test.hpp>

#include "command/hearth.hpp"
#include "console/compass.hpp"
#include "console/encyclopedia.hpp"
#include "match/match.hpp"

using namespace civrules;
using namespace civrules::console;

namespace {

using Lines = std::vector<std::string>;

/// A screen of 80x24 with a typist who knows its lines. One that ends in a tab asks for
/// completions.
class ScriptedTerminal : public Terminal {
 public:
  explicit ScriptedTerminal(const Lines& lines) : lines_(lines.begin(), lines.end()) {}

  bool is_interactive() const override { return true; }
  ScreenSize size() const override { return {}; }

  void write(std::string_view text) override {
    constexpr std::string_view clear = "\x1b[H\x1b[2J";
    screen = text.starts_with(clear) ? std::string(text.substr(clear.size()))
                                     : screen + std::string(text);
  }

  std::optional<std::string> read_line(const std::string& prompt,
                                       const Completer& complete) override {
    if (!complete) {
      return "";
    }
    last_prompt = prompt;
    if (lines_.empty()) {
      return std::nullopt;
    }
    std::string line = std::move(lines_.front());
    lines_.pop_front();
    if (line.ends_with('\t')) {
      completions = complete(line);
      return "";
    }
    return line;
  }

  std::string screen;
  std::string last_prompt;
  Lines completions;

 private:
  std::deque<std::string> lines_;
};

struct Sitting {
  Sitting(const Lines& setup, const Lines& typed) : match(hearth_game(setup)), terminal(typed) {
    match::LocalSeat seat(match, PlayerId(0));
    contented = play(seat, terminal, {.help_folder = source_folder() + "/data/help"});
  }

  bool shows(std::string_view text) const {
    return terminal.screen.find(text) != std::string::npos;
  }
  /// The column and row of the text on the map, which is left of the legend.
  Position place_of(std::string_view text) const {
    constexpr std::size_t map_width = 52;
    int row = 0;
    for (const std::string_view line : split(terminal.screen, '\n')) {
      if (const std::size_t column = line.find(text); column < map_width) {
        return {static_cast<int>(column), row};
      }
      ++row;
    }
    BOOST_FAIL(text << " is not on the map:\n" << terminal.screen);
    return {};
  }

  match::Match match;
  ScriptedTerminal terminal;
  bool contented = false;
};

Lines meadow(Lines more = {}) {
  more.insert(more.begin(), {"map 20x20 Meadow", "player Alderfolk", "player Fennics ai Normal",
                             "unit first Alderfolk Firebearers 5,5"});
  return more;
}

int sign(int number) {
  return (number > 0) - (number < 0);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_unit_goes_the_way_that_its_direction_looks_on_every_kind_of_map) {
  constexpr std::array<Position, 8> looks{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  for (const std::string topology : {"", "ISO", "Hex", "ISO Hex"}) {
    for (const std::string start : {"9,10", "10,11"}) {
      int sides = 0;
      for (const Bearing bearing : values_of<Bearing>()) {
        const Sitting sitting(
            {"map 20x20 Meadow " + topology, "player Alderfolk", "city Home Alderfolk " + start,
             "unit walker Alderfolk Outriders " + start},
            {std::string(name_of(bearing)), "select walker"});
        if (sitting.shows("(@)")) {
          const Position unit = sitting.place_of("(@)");
          const Position city = sitting.place_of("[1]");
          BOOST_TEST(
              (Position{sign(unit.x - city.x), sign(unit.y - city.y)} == looks[index_of(bearing)]),
              name_of(bearing) << " on " << topology << "\n"
                               << sitting.terminal.screen);
          ++sides;
        }
      }
      BOOST_TEST(sides == (topology.ends_with("Hex") ? 6 : 8));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_first_screen_fits_and_says_what_to_type) {
  const Sitting sitting(meadow(), {});
  BOOST_TEST(sitting.terminal.screen.starts_with("Turn 1"));
  BOOST_TEST(sitting.shows("`found`"));
  BOOST_TEST(sitting.shows("m Meadow"));
  const auto lines = split(sitting.terminal.screen, '\n');
  BOOST_TEST(lines.size() == 24U);
  BOOST_TEST(std::ranges::all_of(lines, [](auto line) { return character_count(line) <= 80; }));
}

BOOST_AUTO_TEST_CASE(the_focus_passes_to_the_next_unit_that_needs_orders) {
  const Lines setup = meadow({"unit second Alderfolk Spearhands 6,5"});
  BOOST_TEST(Sitting(setup, {}).terminal.last_prompt == "Firebearers first> ");
  BOOST_TEST(Sitting(setup, {"found"}).terminal.last_prompt == "Spearhands second> ");
  BOOST_TEST(Sitting(setup, {"wait", "fortify"}).terminal.last_prompt == "Firebearers first> ");
  BOOST_TEST(Sitting(setup, {"skip", "fortify"}).shows("No unit needs orders"));
  BOOST_TEST(Sitting(setup, {"skip", "fortify", "end"}).terminal.last_prompt ==
             "Firebearers first> ");
}

BOOST_AUTO_TEST_CASE(a_new_city_takes_commands_without_being_named) {
  const Sitting sitting(meadow(), {"found New Hope", "build firebear", "city"});
  BOOST_TEST(sitting.shows("New Hope is building Firebearers"));
  BOOST_TEST(sitting.shows("New Hope at 5,5, size 1"));
}

BOOST_AUTO_TEST_CASE(walking_into_an_enemy_shows_the_odds_and_does_not_attack) {
  const Lines setup = meadow({"unit axe Alderfolk Axehands 9,9", "unit foe Fennics Ram 10,9"});
  const Sitting wary(setup, {"select axe", "e"});
  BOOST_TEST(wary.shows("% of the time"));
  BOOST_TEST(wary.match.game().events.times_fired(id_of(Event::combat_won)) == 0);
  const Sitting bold(setup, {"select axe", "attack e"});
  BOOST_TEST(bold.match.game().events.times_fired(id_of(Event::combat_won)) == 1);
}

BOOST_AUTO_TEST_CASE(a_slip_is_answered_and_changes_nothing) {
  const std::uint64_t untouched = Sitting(meadow(), {}).match.game().state_hash();
  for (const auto& [line, answer] :
       std::vector<std::pair<std::string, std::string>>{{"fuond", "Did you mean \"found\"?"},
                                                        {"name", "It goes: `name [UNIT] NAME`"},
                                                        {"surr", "in full"},
                                                        {"build", "needs a city"},
                                                        {"found \"x", "never closed"},
                                                        {"select 99", "no such unit"},
                                                        {"\x1b[2J", "No command"}}) {
    const Sitting sitting(meadow(), {line});
    BOOST_TEST(sitting.shows(answer), line << "\n" << sitting.terminal.screen);
    BOOST_TEST(!sitting.shows("\x1b"));
    BOOST_TEST(sitting.match.game().state_hash() == untouched);
  }
}

BOOST_AUTO_TEST_CASE(completion_offers_what_may_come_next) {
  const auto offers = [](const std::string& line, std::string_view name) {
    return std::ranges::count(Sitting(meadow(), {"found Home", line}).terminal.completions, name) >
           0;
  };
  BOOST_TEST(offers("\t", "research"));
  BOOST_TEST(offers("research \t", "Bog Iron"));
  BOOST_TEST(offers("build \t", "Home"));
  BOOST_TEST(offers("build Home \t", "Story Hall"));
  BOOST_TEST(offers("help \t", "Meadow"));
  BOOST_TEST(offers("give Alderfolk Gov \t", "Moot"));
  BOOST_TEST(!offers("research \t", "Home"));
}

BOOST_AUTO_TEST_CASE(an_author_can_edit_and_expect) {
  BOOST_TEST(Sitting(meadow(), {"city Far Alderfolk 15,15 3", "expect Far size 3"}).contented);
  const Sitting wrong(meadow(), {"set Alderfolk gold 7", "expect Alderfolk gold 8"});
  BOOST_TEST(!wrong.contented);
  BOOST_TEST(wrong.shows("is 7, not 8"));
}

BOOST_AUTO_TEST_CASE(the_computer_moves_when_the_turn_ends) {
  const Sitting sitting(meadow({"unit rival Fennics Firebearers 15,15"}), {"end 6"});
  BOOST_TEST(sitting.terminal.screen.starts_with("Turn 7"));
  BOOST_TEST(sitting.match.game().player(PlayerId(1)).cities.size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_end_of_the_game_is_announced) {
  const Sitting sitting(meadow(), {"found Home", "give Home Building Undying Fire", "end 3"});
  BOOST_TEST(sitting.shows("The game is over"), sitting.terminal.screen);
  BOOST_TEST(sitting.match.game().turn() < 4);
}

BOOST_AUTO_TEST_CASE(help_gives_requirements_and_effects_in_words) {
  const Sitting sitting(meadow(), {"help storehouse"});
  BOOST_TEST(sitting.shows("Storehouse (building)"));
  BOOST_TEST(sitting.shows("the tech Claywork"));
  BOOST_TEST(sitting.shows("Growth Food"));
}

BOOST_AUTO_TEST_CASE(everything_in_the_ruleset_has_an_article_that_fits_the_screen) {
  for (const std::string_view name : article_names(*hearth())) {
    Page page(80);
    write_articles(*hearth(), name, page);
    BOOST_TEST(page.height() > 0, name);
    BOOST_TEST(
        std::ranges::all_of(page.lines(), [](const Line& line) { return line.width() <= 80; }),
        name);
  }
}
