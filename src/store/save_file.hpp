#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/codes.hpp"
#include "base/failure.hpp"
#include "base/result.hpp"
#include "game/game.hpp"
#include "store/mirrored_database.hpp"
#include "store/rules_source.hpp"
#include "store/seat_record.hpp"

namespace civrules::code {
inline constexpr Code save_in_use{"save-in-use"};
}

namespace civrules::store {

struct JournalEntry {
  int turn = 0;
  /// Nothing for the operator.
  PlayerId actor;
  std::string command;
  /// A hash of the game after this command, for a replay to check. It is either a fingerprint
  /// (match/fingerprint.hpp) or the whole Game::state_hash(), and older files leave some out.
  std::optional<std::uint64_t> hash;
};

/// The outcome of a rule, for whoever studies a game afterwards.
struct FiredRule {
  int turn = 0;
  PlayerId player;
  std::string section;
  bool applied = true;
};

/// What is written at once, or not at all.
struct Changes {
  std::vector<JournalEntry> commands;
  std::vector<FiredRule> fired;
  /// Those that have changed, each with only its new `news`.
  SeatRecords seats;
};

/// A state, with the commands that were given after it.
struct StoredGame {
  game::Game game;
  std::vector<JournalEntry> tail;
};

/// Why a saved game cannot be used.
struct SaveError {
  Code code;
  /// A whole sentence that names the file.
  std::string reason;
};

enum class Moment : bool { first, latest };
/// Several may read a file at once, but nobody while another writes.
enum class Access : bool { read, write };

/// Whether the file starts as an SQLite database does.
bool is_sqlite_file(const std::string& path);

/// One of our saved games: an SQLite file with the rules, the state, the journal and the news.
/// Opening it changes nothing: a file of an earlier format is upgraded when it is first written to.
class SaveFile {
 public:
  /// The file appears whole or not at all, and never in place of another.
  static Result<SaveFile, SaveError> create(const std::string& path, const RulesSource& rules,
                                            const game::Game& game, const SeatRecords& seats);
  /// For writing, it stays locked for as long as it is open.
  static Result<SaveFile, SaveError> open(const std::string& path, Access access);

  SaveFile(SaveFile&& other) noexcept;
  SaveFile& operator=(SaveFile&& other) noexcept;
  ~SaveFile();

  /// It changes if the file is moved or replaced while it is open.
  const std::string& path() const { return file_ ? file_->path() : path_; }

  /// In hexadecimal. It tells this game from any other, but is empty if it began in format 1.
  const std::string& id() const { return id_; }

  // These read the copy in memory, which has every successful append(). What they return has been
  // validated, so it is safe to play on from whatever the file held.

  Result<RulesSource, SaveError> rules() const;
  Result<StoredGame, SaveError> game(Moment moment, std::shared_ptr<const Ruleset> rules) const;
  Result<SeatRecords, SaveError> seats(const game::Game& game) const;

  // These need write access.

  /// On disk when it returns. `state`, if given, is the game after the changes.
  [[nodiscard]] std::optional<Failure> append(const Changes& changes, const game::Game* state);
  /// The next append() also puts these in the place of the stored rules.
  void replace_rules(RulesSource rules) { new_rules_ = std::move(rules); }
  /// Once after an append() that found the file moved, deleted or replaced: a sentence that says
  /// so.
  std::optional<std::string> take_notice() { return file_->take_notice(); }

 private:
  SaveFile(std::string path, Access access);
  void read_id();
  SQLite::Database& contents() const { return file_ ? file_->copy() : *read_only_copy_; }

  std::string path_;
  std::string id_;
  // One or the other.
  std::unique_ptr<MirroredDatabase> file_;
  std::unique_ptr<SQLite::Database> read_only_copy_;
  std::optional<RulesSource> new_rules_;
};

}  // namespace civrules::store
