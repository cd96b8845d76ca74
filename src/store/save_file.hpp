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
#include "store/saved_seat_state.hpp"

namespace civrules::code {
inline constexpr DiagnosticCode save_in_use{"save-in-use"};
}

namespace civrules::store {

/// One command in a saved game's journal.
struct JournalEntry {
  int turn = 0;
  /// Nothing for the operator.
  PlayerId actor;
  std::string command;
  /// A hash of the game after this command, for a replay to check. It is either a fingerprint
  /// (match/fingerprint.hpp) or the whole Game::state_hash(), and older files leave some out.
  std::optional<std::uint64_t> hash;
};

/// A row of the table `fired`: an outcome that a rule gave. It is stored for users to query, and
/// never read back.
struct FiredRule {
  int turn = 0;
  PlayerId player;
  std::string section;
  bool applied = true;
};

/// What one transaction adds to a saved game.
struct SaveUpdate {
  std::vector<JournalEntry> commands;
  std::vector<FiredRule> fired;
  /// The records that have changed, each with only its new `news` and `standings`.
  SavedSeatStates seats;
};

/// A stored state, with the journal's commands that came after it.
struct StoredGame {
  game::Game game;
  std::vector<JournalEntry> tail;
};

/// Why a saved game cannot be used.
struct SaveError {
  DiagnosticCode code;
  /// A whole sentence that names the file.
  std::string reason;
};

/// Which of a file's two stored states is meant: the game as it began, or as last stored.
enum class SaveCheckpoint : bool { first, latest };
/// Several programs may read a file at once, but none while another has it open for writing.
enum class SaveFileAccess : bool { read, write };

/// Whether the file starts as an SQLite database does.
bool is_sqlite_file(const std::string& path);

/// A civrules saved game: an SQLite file with the rules, the state, the journal and the news.
/// Opening it changes nothing: a file of an earlier format is upgraded when it is first written to.
class SaveFile {
 public:
  /// Creates the file atomically, and fails if it exists. The result is open for writing.
  static Result<SaveFile, SaveError> create(const std::string& path, const RulesSource& rules,
                                            const game::Game& game, const SavedSeatStates& seats);
  /// A file that is opened for writing stays locked until it is closed.
  static Result<SaveFile, SaveError> open(const std::string& path, SaveFileAccess access);

  SaveFile(SaveFile&& other) noexcept;
  SaveFile& operator=(SaveFile&& other) noexcept;
  ~SaveFile();

  /// The present path, which changes if the file is moved or replaced while it is open.
  const std::string& path() const { return file_ ? file_->path() : path_; }

  /// The game's random id in hexadecimal. It is empty for a game that began in format 1.
  const std::string& id() const { return id_; }

  // These read the copy in memory, which has every successful append(). What they return has been
  // validated, so it is safe to play on from whatever the file held.

  Result<RulesSource, SaveError> rules() const;
  Result<StoredGame, SaveError> game(SaveCheckpoint checkpoint,
                                     std::shared_ptr<const Ruleset> rules) const;
  Result<SavedSeatStates, SaveError> seats(const game::Game& game) const;

  // These need write access.

  /// Writes one transaction, which is on disk when this returns. If `state` is given, it is the
  /// game after the changes, and replaces the latest stored state.
  [[nodiscard]] std::optional<Failure> append(const SaveUpdate& changes, const game::Game* state);
  /// Makes the next append() replace the stored rules with these.
  void replace_rules(RulesSource rules) { new_rules_ = std::move(rules); }
  /// If an append() found the file moved, deleted or replaced, returns a sentence that says so,
  /// once.
  std::optional<std::string> take_notice() { return file_->take_notice(); }

 private:
  SaveFile(std::string path, SaveFileAccess access);
  void read_id();
  SQLite::Database& contents() const { return file_ ? file_->copy() : *read_only_copy_; }

  std::string path_;
  std::string id_;
  // Exactly one of these two is set, depending on the access.
  std::unique_ptr<MirroredDatabase> file_;
  std::unique_ptr<SQLite::Database> read_only_copy_;
  std::optional<RulesSource> new_rules_;
};

}  // namespace civrules::store
