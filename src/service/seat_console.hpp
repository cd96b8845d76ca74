#pragma once

#include <string>

#include "console/console.hpp"
#include "service/hosted_game.hpp"

namespace civrules::service {

/// The console of a player whose terminal is elsewhere. It gathers what there is to show.
class SeatConsole : private console::Window, private match::Seat {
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
  void enter(const std::string& line);
  void proceed();

  console::Console& console() { return console_; }
  /// The console's own, with who is awaited if the player is done.
  std::string prompt() const;
  /// All that has been shown since the last call.
  std::string take_text() { return std::exchange(text_, {}); }

 private:
  bool is_interactive() const override { return setup_.is_interactive; }
  console::ScreenSize size() const override { return setup_.size; }
  void write(std::string_view text) override { text_ += text; }

  game::View view() const override { return {game_.game(), setup_.player}; }
  std::optional<Failure> send(const game::Command& command) override;
  const store::SeatRecord& record() const override { return game_.record(setup_.player); }
  std::vector<game::Message> take_messages() override { return game_.take_messages(setup_.player); }
  void tell(game::Message message) override { game_.tell(setup_.player, std::move(message)); }
  std::optional<Failure> delegate(const store::DelegatedTasks& delegation) override {
    return game_.delegate(setup_.player, delegation);
  }
  const game::Game* operated_game() const override;

  /// Unless there are more turns to end first.
  void show();

  HostedGame& game_;
  Setup setup_;
  std::string text_;
  /// The player has typed something, and so expects an answer even if nothing has changed.
  bool owes_screen_ = true;
  console::Console console_;
};

}  // namespace civrules::service
