#pragma once

#include "console/screen/full_screen.hpp"
#include "service/hosted_seat.hpp"
#include "service/screen_json.hpp"

namespace civrules::service {

/// A full screen that runs in the service for a remote player.
class SeatScreen {
 public:
  SeatScreen(HostedSeat seat, console::Appearance appearance, console::ScreenSize size,
             const console::ConsoleOptions& options);

  /// Takes the keys. Returns the new frame, without the rows that the client has already.
  wire::Json advance(const std::vector<console::Key>& keys, console::ScreenSize size);
  void note(std::string text) { screen_.note(std::move(text)); }

 private:
  HostedSeat seat_;
  console::FullScreen screen_;
  console::Frame sent_;
};

}  // namespace civrules::service
