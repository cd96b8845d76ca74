#pragma once

#include <string>

#include "console/console.hpp"
#include "service/hosted_seat.hpp"

namespace civrules::service {

/// A console that runs in the service for a remote player. It buffers its output for the client to
/// fetch.
class SeatConsole : private console::OutputWindow {
 public:
  struct Setup {
    bool is_interactive = false;
    console::ScreenSize size;
    console::ConsoleOptions options;
  };

  SeatConsole(HostedSeat seat, Setup setup);

  void resize(console::ScreenSize size) { setup_.size = size; }
  /// Runs a line that the player has typed.
  void enter(const std::string& line);
  /// Calls Console::proceed(), and shows what has changed.
  void proceed();

  console::Console& console() { return console_; }
  /// The console's prompt. If the player has ended the turn, it also says who is still playing.
  std::string prompt() const;
  /// Returns and clears the buffered output.
  std::string take_text() { return std::exchange(text_, {}); }

 private:
  bool is_interactive() const override { return setup_.is_interactive; }
  console::ScreenSize size() const override { return setup_.size; }
  void write(std::string_view text) override { text_ += text; }

  /// Writes the screen or its changes, unless the console still has turns to end.
  void show();

  HostedSeat seat_;
  Setup setup_;
  std::string text_;
  /// Set when the player types a line, since they expect an answer even if nothing has changed.
  bool needs_full_screen_ = true;
  console::Console console_;
};

}  // namespace civrules::service
