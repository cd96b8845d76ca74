#pragma once

#include <map>

#include "game/commands.hpp"
#include "store/save_file.hpp"

namespace civrules::match {

/// Keeps a running game in its file: every command with its news, and the whole state once a turn.
class Keeper {
 public:
  /// The file holds the game as it is now, and the news of these records.
  Keeper(store::SaveFile file, const game::Game& game, const store::SeatRecords& seats);

  store::SaveFile& file() { return file_; }
  const store::SaveFile& file() const { return file_; }

  /// Gives a command, and notes it for the next commit unless it is refused.
  std::optional<Failure> execute(game::Game& game, PlayerId actor, const game::Command& command);
  /// Writes the commands that have been noted, if any, and what is new in the records. If that
  /// fails, the commands are dropped and the file is as it was.
  [[nodiscard]] std::optional<Failure> commit(const game::Game& game,
                                              const store::SeatRecords& seats);
  /// Writes what is new in the records.
  [[nodiscard]] std::optional<Failure> store_seats(const store::SeatRecords& seats) {
    return write({}, nullptr, seats);
  }
  /// The same with the whole state, so that the file opens without a replay.
  [[nodiscard]] std::optional<Failure> store_state(const game::Game& game,
                                                   const store::SeatRecords& seats) {
    return write({}, &game, seats);
  }

 private:
  /// How much of a record the file has.
  struct StoredSeat {
    std::size_t news_count = 0;
    std::size_t news_seen = 0;
    store::Delegation delegation;
    bool is_kept = false;

    bool operator==(const StoredSeat&) const = default;
  };

  void note_fired_rules(game::Game& game);
  void note_as_stored(const store::SeatRecords& seats);
  std::optional<Failure> write(store::Changes changes, const game::Game* state,
                               const store::SeatRecords& seats);

  store::SaveFile file_;
  store::Changes changes_;
  int stored_turn_;
  std::map<PlayerId, StoredSeat> stored_seats_;
};

}  // namespace civrules::match
