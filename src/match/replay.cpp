#include "match/replay.hpp"

#include "command/command.hpp"
#include "game/execute.hpp"
#include "game/messages/refuse.hpp"
#include "match/fingerprint.hpp"

namespace civrules::match {

ReplayedCommand replay_command(game::Game& game, const store::JournalEntry& entry) {
  const auto order = command::parse(entry.command, game);
  ReplayedCommand result{order ? validate(game, entry.actor, order->command)
                               : game::refuse(refusal::unreadable_command, order.error().message)};
  if (!result.refusal) {
    result.hidden_obstacle = hidden_obstacle(game, entry.actor, order->command);
    result.refusal = execute(game, entry.actor, order->command);
  }
  game.outbox = {};
  // The journal does not say which kind of hash it holds, so the cheap one is tried first.
  result.is_as_recorded =
      !result.refusal && (!entry.hash || *entry.hash == fingerprint_after(order->command, game) ||
                          *entry.hash == game.state_hash());
  return result;
}

std::optional<Failure> replay_journal(game::Game& game,
                                      std::span<const store::JournalEntry> journal) {
  for (const store::JournalEntry& entry : journal) {
    const ReplayedCommand result = replay_command(game, entry);
    if (result.refusal) {
      return Failure("on turn {}, \"{}\" is refused", entry.turn, entry.command);
    }
    if (!result.is_as_recorded) {
      return Failure("on turn {}, the state differs after \"{}\"", entry.turn, entry.command);
    }
  }
  return std::nullopt;
}

}  // namespace civrules::match
