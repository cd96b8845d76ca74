#pragma once

#include <string>

#include "console/console.hpp"
#include "service/hosted_game.hpp"

namespace civrules::service {

/// A console that runs in the service for a remote player. It buffers its output for the client to
/// fetch.
class SeatConsole : private console::OutputWindow, private match::PlayerSeat {
 public:
  struct Setup {
    PlayerId player;
    bool is_operator = false;
    bool is_interactive = false;
    console::ScreenSize size;
    console::ConsoleOptions options;
  };

  SeatConsole(HostedGame& game, Setup setup);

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

  game::View view() const override { return {game_.game(), setup_.player}; }
  std::optional<game::Refusal> send(const game::Command& command) override;
  const store::SavedSeatState& record() const override { return game_.record(setup_.player); }
  std::vector<game::Message> take_messages() override { return game_.take_messages(setup_.player); }
  void tell(game::Message message) override { game_.tell(setup_.player, std::move(message)); }
  std::optional<game::Refusal> delegate(const store::DelegatedTasks& delegation) override {
    return game_.delegate(setup_.player, delegation);
  }
  const game::Game* operated_game() const override;

  /// Writes the screen or its changes, unless the console still has turns to end.
  void show();

  HostedGame& game_;
  Setup setup_;
  std::string text_;
  /// Set when the player types a line, since they expect an answer even if nothing has changed.
  bool needs_full_screen_ = true;
  console::Console console_;
};

}  // namespace civrules::service
