#pragma once

#include <optional>
#include <span>

#include "base/failure.hpp"
#include "game/game.hpp"
#include "game/messages/refusal.hpp"
#include "store/save_file.hpp"

namespace civrules::match {

/// What became of a command from the journal when it was executed again.
struct ReplayedCommand {
  std::optional<game::Refusal> refusal;
  /// Why it had no effect although it was accepted, if that is so.
  std::optional<game::Refusal> hidden_obstacle;
  /// False if it was refused, or left the game other than the journal's hash says.
  bool is_as_recorded = false;
};

/// Executes a command from the journal again. Its news is dropped, since the file has it already.
ReplayedCommand replay_command(game::Game& game, const store::JournalEntry& entry);

/// Replays the commands until one is not as recorded, and then says which, as a phrase.
std::optional<Failure> replay_journal(game::Game& game,
                                      std::span<const store::JournalEntry> journal);

}  // namespace civrules::match
