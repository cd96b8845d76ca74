#include "service/seat_console.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "game/execute.hpp"

namespace civrules::service {

using console::ConsoleState;

SeatConsole::SeatConsole(HostedGame& game, Setup setup)
    : game_(game), setup_(std::move(setup)), console_(*this, *this, setup_.options) {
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
  const std::vector<PlayerId> awaited = game_.awaited_players();
  return fmt::format("(waiting for {}) {}",
                     awaited.size() == 1 ? printable(game_.game().name(awaited.front()))
                                         : fmt::format("{} players", awaited.size()),
                     console_.prompt());
}

std::optional<game::Refusal> SeatConsole::send(const game::Command& command) {
  const bool is_edit = setup_.is_operator && is_operator_command(command);
  return game_.submit(is_edit ? game::the_operator : setup_.player, command);
}

const game::Game* SeatConsole::operated_game() const {
  return setup_.is_operator ? &game_.game() : nullptr;
}

}  // namespace civrules::service
