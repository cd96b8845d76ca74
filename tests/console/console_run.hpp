#pragma once

#include <deque>

#include <boost/test/unit_test.hpp>

#include "command/hearth.hpp"
#include "console/console.hpp"
#include "match/match.hpp"

namespace civrules::console {

using Lines = std::vector<std::string>;

/// A terminal that gives these lines as input, and keeps what is on its screen. A line that ends in
/// a tab asks for completions, and ends the input.
class ScriptedTerminal : public Terminal {
 public:
  ScriptedTerminal(const Lines& lines, ScreenSize size)
      : lines_(lines.begin(), lines.end()), size_(size) {}

  bool is_interactive() const override { return true; }
  ScreenSize size() const override { return size_; }

  void write(std::string_view text) override {
    constexpr std::string_view clear = "\x1b[H\x1b[2J";
    screen = text.starts_with(clear) ? std::string(text.substr(clear.size()))
                                     : screen + std::string(text);
  }

  std::optional<std::string> read_line(const std::string& prompt,
                                       const Completer& complete) override {
    last_prompt = prompt;
    if (lines_.empty()) {
      return std::nullopt;
    }
    std::string line = std::move(lines_.front());
    lines_.pop_front();
    if (line.ends_with('\t')) {
      completions = complete(line);
      return std::nullopt;
    }
    return line;
  }

  std::string screen;
  std::string last_prompt;
  Lines completions;

 private:
  std::deque<std::string> lines_;
  ScreenSize size_;
};

/// Builds a game from the `setup` lines, and runs the first player's console on the `typed` ones.
struct ConsoleRun {
  ConsoleRun(const Lines& setup, const Lines& typed, ScreenSize size = {})
      : match(hearth_game(setup)), terminal(typed, size) {
    match::LocalSeat seat(match, PlayerId(0));
    succeeded = play(seat, terminal, {.help_folder = source_folder() + "/data/help"});
  }

  game::View view() const { return {match.game(), PlayerId(0)}; }
  const std::string& prompt() const { return terminal.last_prompt; }
  bool shows(std::string_view text) const {
    return terminal.screen.find(text) != std::string::npos;
  }
  /// The column and row of the text on the map, which is left of the legend.
  MapPosition place_of(std::string_view text) const {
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
  bool succeeded = false;
};

inline Lines meadow(Lines more = {}) {
  more.insert(more.begin(), {"map 20x20 Meadow", "player Alderfolk", "player Fennics ai Normal",
                             "unit first Alderfolk Firebearers 5,5"});
  return more;
}

}  // namespace civrules::console
