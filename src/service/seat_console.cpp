#include "service/seat_console.hpp"

#include <fmt/core.h>

namespace civrules::service {

using console::ConsoleState;

SeatConsole::SeatConsole(HostedSeat seat, Setup setup)
    : seat_(std::move(seat)), setup_(std::move(setup)), console_(seat_, *this, setup_.options) {
  show();
}

void SeatConsole::enter(const std::string& line) {
  console_.run_line(line);
  needs_full_screen_ = true;
  proceed();
}

void SeatConsole::proceed() {
  if (console_.state() != ConsoleState::finished) {
    console_.proceed();
    show();
  }
}

void SeatConsole::show() {
  if (console_.state() == ConsoleState::busy) {
    return;
  }
  if (std::exchange(needs_full_screen_, false)) {
    console_.show();
  } else {
    console_.show_changes();
  }
}

std::string SeatConsole::prompt() const {
  if (console_.state() != ConsoleState::waiting) {
    return console_.prompt();
  }
  return fmt::format("(waiting for {}) {}", seat_.awaited_text(), console_.prompt());
}

}  // namespace civrules::service
