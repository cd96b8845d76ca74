#include "service/hosted_seat.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "game/execute.hpp"

namespace civrules::service {

std::optional<game::Refusal> HostedSeat::send(const game::Command& command) {
  const bool is_edit = is_operator_ && is_operator_command(command);
  return game_.submit(is_edit ? game::the_operator : player_, command);
}

std::string HostedSeat::awaited_text() const {
  const std::vector<PlayerId> awaited = game_.awaited_players();
  return awaited.size() == 1 ? printable(game_.game().name(awaited.front()))
                             : fmt::format("{} players", awaited.size());
}

}  // namespace civrules::service
