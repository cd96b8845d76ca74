#pragma once

#include <memory>

#include "store/save_file.hpp"

// Reads and writes the tables of a saved game. This header is private to the folder. Errors are
// thrown as SQLite::Exception or CorruptDataError.

namespace civrules::store {

int format_of(SQLite::Database& database);
/// Brings a database of any earlier format, or an empty one, to the newest.
void migrate(SQLite::Database& database);

void store_rules(SQLite::Database& database, const RulesSource& rules);
RulesSource load_rules(SQLite::Database& database);

/// A game's state as it is stored.
struct PackedState {
  explicit PackedState(const game::Game& game);

  int turn;
  std::string bytes;
  std::int64_t checksum;
};

void store_state(SQLite::Database& database, SaveCheckpoint checkpoint, const PackedState& state);
StoredGame load_game(SQLite::Database& database, SaveCheckpoint checkpoint,
                     std::shared_ptr<const Ruleset> rules);

void store_changes(SQLite::Database& database, const SaveUpdate& changes);
SavedSeatStates load_seats(SQLite::Database& database, const game::Game& game);

}  // namespace civrules::store
