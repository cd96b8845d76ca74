#pragma once

#include <map>

#include "game/commands.hpp"
#include "game/messages/refusal.hpp"
#include "store/save_file.hpp"

namespace civrules::match {

/// Saves a running game in its file: every command with its news, and the whole state once a turn.
/// Within a turn, the cost of saving a command does not depend on the size of the game.
class Autosaver {
 public:
  /// The file must already hold `game` as it is, and the news in `seats`.
  Autosaver(store::SaveFile file, const game::Game& game, const store::SavedSeatStates& seats);

  store::SaveFile& file() { return file_; }
  const store::SaveFile& file() const { return file_; }

  /// Executes a command, and queues it for the next commit() unless it is refused.
  std::optional<game::Refusal> execute(game::Game& game, PlayerId actor,
                                       const game::Command& command);
  /// Writes the queued commands, if there are any, with what has changed in `seats`. If that fails,
  /// the commands are dropped and the file is as it was: saved_game() then gives the game without
  /// them.
  [[nodiscard]] std::optional<Failure> commit(const game::Game& game,
                                              const store::SavedSeatStates& seats);
  /// Writes what has changed in `seats`.
  [[nodiscard]] std::optional<Failure> store_seats(const store::SavedSeatStates& seats) {
    return write({}, nullptr, seats);
  }
  /// Writes the whole state too, so that the file opens without a replay.
  [[nodiscard]] std::optional<Failure> store_state(const game::Game& game,
                                                   const store::SavedSeatStates& seats) {
    return write({}, &game, seats);
  }

  /// The game as of the last successful write, rebuilt from the latest stored state and the journal
  /// after it. These are read from the file's copy in memory, so the disk is not needed.
  /// Throws std::runtime_error if that state is invalid, in which case the file would not open.
  game::Game saved_game(std::shared_ptr<const Ruleset> rules) const;

 private:
  /// What the file holds of a SavedSeatState, to tell whether the record has changed.
  struct StoredSeat {
    std::size_t news_count = 0;
    std::size_t news_seen = 0;
    store::DelegatedTasks delegation;
    bool is_reserved = false;
    std::size_t standing_count = 0;

    static StoredSeat of(const store::SavedSeatState& record) {
      return {record.news.size(), record.news_seen, record.delegation, record.is_reserved,
              record.standings.size()};
    }
    bool operator==(const StoredSeat&) const = default;
  };

  void queue_fired_rules(game::Game& game);
  void mark_as_stored(const store::SavedSeatStates& seats);
  std::optional<Failure> write(store::SaveUpdate changes, const game::Game* state,
                               const store::SavedSeatStates& seats);

  store::SaveFile file_;
  store::SaveUpdate queued_;
  int stored_turn_;
  std::map<PlayerId, StoredSeat> stored_seats_;
};

}  // namespace civrules::match
