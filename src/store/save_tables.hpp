#pragma once

#include <memory>

#include "store/save_file.hpp"

// A saved game's tables, to and from values. Only for the sources of this folder. What cannot be
// read is thrown, as SQLite::Exception or BadPacking.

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

void store_state(SQLite::Database& database, Moment moment, const PackedState& state);
StoredGame load_game(SQLite::Database& database, Moment moment,
                     std::shared_ptr<const Ruleset> rules);

void store_changes(SQLite::Database& database, const Changes& changes);
SeatRecords load_seats(SQLite::Database& database, const game::Game& game);

}  // namespace civrules::store
