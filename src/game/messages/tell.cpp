#include "game/messages/tell.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/codes.hpp"
#include "base/limits.hpp"

namespace civrules::game {

void send_message(Game& game, PlayerId to, Message message) {
  if (game.outbox.messages(to).size() == limits::waiting_messages) {
    game.outbox.drop_older_half(to);
    game.warnings.add({code::limit_exceeded,
                       fmt::format("More than {} messages wait for a player, so the older half is "
                                   "dropped.",
                                   limits::waiting_messages)});
  }
  game.outbox.send(to, std::move(message));
}

}  // namespace civrules::game
