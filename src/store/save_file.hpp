#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "game/game.hpp"
#include "game/refusal.hpp"
#include "load/files.hpp"
#include "load/load.hpp"

namespace SQLite {
class Database;
}

namespace civrules::store {

/// All that it takes to load a game's rules again, whatever has become of the files since.
struct RulesSource {
  load::Request request;
  load::Recording files;
};

struct JournalEntry {
  int turn = 0;
  /// Nothing for the operator.
  PlayerId actor;
  std::string command;
  /// Of the game after this command, where it was taken.
  std::optional<std::uint64_t> state_hash;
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
};

/// A state, with the commands that were given after it.
struct StoredGame {
  game::Game game;
  std::vector<JournalEntry> tail;
};

enum class Moment : bool { first, latest };
/// Several may read a file at once, but nobody while another writes.
enum class Access : bool { read, write };

/// Whether the file starts as an SQLite database does.
bool is_sqlite_file(const std::string& path);

/// One of our saved games: an SQLite file with the rules, the state and the journal. It is locked
/// for as long as it is open. Each refusal is a whole sentence that names the file.
class SaveFile {
 public:
  /// Never overwrites.
  static Result<SaveFile, game::Refusal> create(const std::string& path, const RulesSource& rules,
                                                const game::Game& game);
  /// A file that is damaged, newer, foreign or in use is refused, and left untouched.
  static Result<SaveFile, game::Refusal> open(const std::string& path, Access access);

  SaveFile(SaveFile&& other) noexcept;
  SaveFile& operator=(SaveFile&& other) noexcept;
  ~SaveFile();

  const std::string& path() const { return path_; }
  Result<RulesSource, game::Refusal> rules() const;
  Result<StoredGame, game::Refusal> game(Moment moment, std::shared_ptr<const Ruleset> rules) const;

  /// On disk when it returns. `state`, if given, is the game after the changes.
  [[nodiscard]] game::Verdict append(const Changes& changes, const game::Game* state);

 private:
  explicit SaveFile(std::string path);
  void connect(Access access);
  void migrate();
  void store_state(Moment moment, const game::Game& game);

  std::string path_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace civrules::store
