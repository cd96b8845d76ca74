#pragma once

#include <memory>
#include <span>
#include <string>

#include "console/screen/frame.hpp"
#include "match/player_seat.hpp"

namespace civrules::console {

/// The full screen of one seat. It knows no terminal and never blocks, so a service can run it for
/// a remote one.
class FullScreen {
 public:
  FullScreen(match::PlayerSeat& seat, Appearance appearance, ScreenSize size,
             const ConsoleOptions& options);
  ~FullScreen();

  /// Takes the keys, and draws the result. If the last frame's state was busy, it first ends one
  /// turn; keys then wait until no turn is left to end, but Escape and Ctrl-C cancel the rest.
  Frame advance(std::span<const Key> keys, ScreenSize size);

  /// Shows a notice that does not come from the game.
  void note(std::string text);
  /// Sets what the status bar says while other people have yet to end the turn.
  void set_waiting_text(std::function<std::string()> text);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Runs a FullScreen in this process.
class LocalFrameSource : public FrameSource {
 public:
  LocalFrameSource(match::PlayerSeat& seat, Appearance appearance, ScreenSize size,
                   const ConsoleOptions& options)
      : screen_(seat, appearance, size, options), before_input_(options.before_input) {}

  void send(std::vector<Key> keys, ScreenSize size) override {
    frame_ = screen_.advance(keys, size);
  }
  std::optional<Frame> take_frame() override { return std::exchange(frame_, std::nullopt); }
  int descriptor() const override { return -1; }
  void on_shown() override { before_input_(); }

 private:
  FullScreen screen_;
  std::function<void()> before_input_;
  std::optional<Frame> frame_;
};

}  // namespace civrules::console
