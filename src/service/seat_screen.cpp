#include "service/seat_screen.hpp"

#include <nlohmann/json.hpp>

namespace civrules::service {

SeatScreen::SeatScreen(HostedSeat seat, console::Appearance appearance, console::ScreenSize size,
                       const console::ConsoleOptions& options)
    : seat_(std::move(seat)), screen_(seat_, appearance, size, options) {
  screen_.set_waiting_text([this] { return "Waiting for " + seat_.awaited_text(); });
}

wire::Json SeatScreen::advance(const std::vector<console::Key>& keys, console::ScreenSize size) {
  const console::Frame previous = std::exchange(sent_, screen_.advance(keys, size));
  return frame_to_json(sent_, previous);
}

}  // namespace civrules::service
