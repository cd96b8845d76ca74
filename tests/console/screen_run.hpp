#pragma once

#include "console/console_run.hpp"
#include "console/screen/full_screen.hpp"

namespace civrules::console {

/// Builds a game from the `setup` lines, and shows the first player's full screen.
struct ScreenRun {
  explicit ScreenRun(const Lines& setup, ScreenSize window = {}, Appearance appearance = {})
      : size(window),
        match(hearth_game(setup)),
        seat(match, PlayerId(0)),
        screen(seat, appearance, size, {.help_folder = source_folder() + "/data/help"}),
        frame(screen.advance({}, size)) {}

  ScreenRun& press(const Key& key) {
    frame = screen.advance({&key, 1}, size);
    while (frame.state == ConsoleState::busy) {
      frame = screen.advance({}, size);
    }
    return *this;
  }
  /// Keys by their names, with spaces between them. "Space" is the space bar.
  ScreenRun& press(std::string_view keys) {
    for (const std::string_view name : split(keys, ' ')) {
      press(Key{std::string(name == "Space" ? " " : name)});
    }
    return *this;
  }
  ScreenRun& type(std::string_view line) {
    for (const char letter : line) {
      press(Key{{letter}});
    }
    return press("Enter");
  }

  std::string text() const {
    std::string all;
    for (const StyledLine& row : frame.rows) {
      all += row.render(ColourMode::off) + "\n";
    }
    return all;
  }
  boost::test_tools::assertion_result shows(std::string_view wanted) const {
    boost::test_tools::assertion_result found(text().find(wanted) != std::string::npos);
    found.message() << "\n" << text();
    return found;
  }
  /// Where the text first is, on a screen in ASCII.
  Point place_of(std::string_view wanted, std::size_t before_column = std::string::npos) const {
    for (std::size_t y = 0; y < frame.rows.size(); ++y) {
      if (const std::size_t x = frame.rows[y].render(ColourMode::off).find(wanted);
          x < before_column) {
        return {static_cast<int>(x), static_cast<int>(y)};
      }
    }
    BOOST_FAIL(wanted << " is not on the screen:\n" << text());
    return {};
  }

  game::View view() const { return seat.view(); }
  UnitId unit(std::string_view name) const {
    const std::vector<UnitId>& units = view().player().units;
    const auto found =
        std::ranges::find_if(units, [&](UnitId id) { return view().data(id).name == name; });
    return found != units.end() ? *found : UnitId();
  }
  std::string tile_of(std::string_view name) const {
    return command::tile_text(view().grid(), view().unit(unit(name)).tile);
  }
  CityId first_city() const { return view().player().cities.back(); }

  ScreenSize size;
  match::Match match;
  match::LocalSeat seat;
  FullScreen screen;
  Frame frame;
};

/// A city of the player's and one of a rival's, with nothing to ask about.
inline Lines two_cities(const Lines& more = {}, const std::string& map = "map 24x20 Meadow") {
  Lines lines{map,
              "player Alderfolk",
              "player Fennics ai Normal",
              "city Home Alderfolk 6,8 3",
              "city Stilts Fennics 12,8 2",
              "goal Alderfolk Everflame"};
  lines.insert(lines.end(), more.begin(), more.end());
  return lines;
}

}  // namespace civrules::console
