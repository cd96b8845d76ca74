#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/report.hpp"
#include "console/terminal/terminal.hpp"
#include "match/player_seat.hpp"

namespace civrules::console {

struct ConsoleOptions {
  ColourMode colour = ColourMode::off;
  /// The folder of the help topics' text files.
  std::string help_folder;
  /// Extra notes to show on the first screen.
  std::vector<std::string> notices;
  /// Returns the reply to `save`.
  std::function<std::string()> save_reply = [] {
    return "There is no need: the server keeps the game.";
  };
  /// play() calls this when all output has been written and it is about to wait for a line.
  std::function<void()> before_input = [] {};
};

/// Whether a console can take a line now, and if not, why not.
enum class ConsoleState : std::uint8_t {
  ready,
  /// More turns remain to be ended: call proceed().
  busy,
  /// Other people have yet to end the turn. Lines are still accepted.
  waiting,
  finished,
};

struct ConsoleSession;

/// The text interface for one seat. It never blocks, so a service can run many for remote
/// terminals.
class Console {
 public:
  Console(match::PlayerSeat& seat, OutputWindow& window, const ConsoleOptions& options);
  ~Console();

  ConsoleState state() const;
  std::string prompt() const;
  /// The words that may follow `start`, which is the finished words of a line.
  std::vector<std::string> completions(std::string_view start);
  /// False if an `expect` line failed.
  bool expectations_held() const;

  /// Runs a line that the player typed.
  void run_line(const std::string& line);
  /// Picks up what other players have done. In the busy state, also ends one turn.
  void proceed();
  /// Cancels the remaining turns of `end N` or `onward`.
  void stop();
  /// Shows a notice that does not come from the game.
  void note(std::string text);

  /// Brings the window up to date, for the next prompt.
  void show();
  /// Like show(), but writes nothing if the screen would look the same.
  void show_changes();

 private:
  std::unique_ptr<ConsoleSession> session_;
};

/// Plays the seat until the player quits or the input ends. False if an `expect` line failed.
bool play(match::PlayerSeat& seat, Terminal& terminal, const ConsoleOptions& options);

}  // namespace civrules::console
