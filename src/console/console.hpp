#pragma once

#include <memory>
#include <string>
#include <vector>

#include "console/console_options.hpp"
#include "console/terminal/terminal.hpp"
#include "match/player_seat.hpp"

namespace civrules::console {

class LineDisplay;
struct ConsoleSession;

/// The line console of one seat. It never blocks, so a service can run many for remote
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
  std::unique_ptr<LineDisplay> display_;
  std::unique_ptr<ConsoleSession> session_;
};

/// Plays the seat until the player quits or the input ends. False if an `expect` line failed.
bool play(match::PlayerSeat& seat, Terminal& terminal, const ConsoleOptions& options);

}  // namespace civrules::console
