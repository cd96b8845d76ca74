#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/report.hpp"
#include "console/terminal.hpp"
#include "match/seat.hpp"

namespace civrules::console {

struct Options {
  Colour colour = Colour::off;
  /// Where the help topics are.
  std::string help_folder;
  /// More for the first screen to say.
  std::vector<std::string> notices;
  /// The answer to `save`.
  std::function<std::string()> keeping = [] {
    return "There is no need: the server keeps the game.";
  };
  /// play() calls this when all output has been written and it is about to wait for a line.
  std::function<void()> before_input = [] {};
};

struct Session;

/// One seat's console. It never waits, so a service can run many, for terminals elsewhere.
class Console {
 public:
  enum class State : std::uint8_t {
    ready,
    /// It has more turns to end: call proceed().
    busy,
    /// For other people to end the turn. It still takes lines.
    waiting,
    finished,
  };

  Console(match::Seat& seat, Window& window, const Options& options);
  ~Console();

  State state() const;
  std::string prompt() const;
  std::vector<std::string> completions(std::string_view start);
  /// False if an `expect` line failed.
  bool went_well() const;

  void obey(const std::string& line);
  /// Takes in what others have done; and, if it is busy, ends one turn.
  void proceed();
  /// Ends no more turns until it is told to.
  void stop();
  /// Says something that does not come from the game.
  void note(std::string text);

  /// Brings the window up to date, for the next prompt.
  void show();
  /// The same, but only if there is something new to see.
  void show_changes();

 private:
  std::unique_ptr<Session> session_;
};

/// Plays the seat until the player quits or the input ends. False if an `expect` line failed.
bool play(match::Seat& seat, Terminal& terminal, const Options& options);

}  // namespace civrules::console
