#include "store/save_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "store/database.hpp"
#include "store/packing.hpp"
#include "store/save_tables.hpp"
#include "store/schema.hpp"

namespace civrules::store {
namespace {

constexpr std::string_view application_id = "CIVR";

/// Gives a text that differs between two saved games, and between two moments of one. It is run
/// only when the file was changed by another program, or a write to it failed.
constexpr const char* summary_query = R"(
  SELECT printf('%s %s %d %d %s', (SELECT hex(id) FROM identity),
    (SELECT group_concat(checksum) FROM states), (SELECT max(number) FROM journal),
    (SELECT max(number) FROM news), (SELECT group_concat(kept || hex(delegation)) FROM seats)))";

template <class... Args>
SaveError save_error(DiagnosticCode code, fmt::format_string<Args...> text, Args&&... args) {
  return {code, fmt::format(text, std::forward<Args>(args)...)};
}

DiagnosticCode code_for(const SQLite::Exception& failure) {
  if (failure.getErrorCode() == SQLITE_BUSY) {
    return code::save_in_use;
  }
  return is_damage(failure) ? code::damaged_save : code::unreadable_file;
}

/// Runs `work`, and turns whatever it throws into a sentence about the file.
template <class Value>
Result<Value, SaveError> attempt(const std::string& path, auto work) {
  try {
    return work();
  } catch (const SQLite::Exception& failure) {
    return SaveError{code_for(failure), describe(path, failure).reason};
  } catch (const CorruptDataError& failure) {
    return save_error(code::damaged_save, "{} is damaged: {}.", path, failure.what());
  } catch (const std::system_error& failure) {
    return failure.code() == std::errc::file_exists
               ? save_error(code::refused, "{} exists already, and is not overwritten.", path)
               : save_error(code::unreadable_file, "{} cannot be made: {}.", path,
                            failure.code().message());
  }
}

}  // namespace

bool is_sqlite_file(const std::string& path) {
  return has_sqlite_header(path);
}

SaveFile::SaveFile(std::string path, SaveFileAccess access) : path_(std::move(path)) {
  if (access == SaveFileAccess::write) {
    file_ = std::make_unique<MirroredDatabase>(path_, summary_query);
  } else {
    read_only_copy_ = MirroredDatabase::read(path_);
  }
}

void SaveFile::read_id() {
  id_ = contents().execAndGet("SELECT hex(id) FROM identity").getString();
}

SaveFile::SaveFile(SaveFile&& other) noexcept = default;
SaveFile& SaveFile::operator=(SaveFile&& other) noexcept = default;
SaveFile::~SaveFile() = default;

Result<SaveFile, SaveError> SaveFile::create(const std::string& path, const RulesSource& rules,
                                             const game::Game& game, const SavedSeatStates& seats) {
  return attempt<SaveFile>(path, [&] {
    SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
    migrate(database);
    database.exec("UPDATE identity SET id = randomblob(8)");
    store_rules(database, rules);
    const PackedState state(game);
    store_state(database, SaveCheckpoint::first, state);
    store_state(database, SaveCheckpoint::latest, state);
    store_changes(database, {.seats = seats});
    MirroredDatabase::create(path, database);
    SaveFile file(path, SaveFileAccess::write);
    file.read_id();
    return file;
  });
}

Result<SaveFile, SaveError> SaveFile::open(const std::string& path, SaveFileAccess access) {
  if (!std::ifstream(path)) {
    return save_error(code::unreadable_file, "{} cannot be opened: {}.", path,
                      std::generic_category().message(errno));
  }
  if (!has_application_id(path, application_id)) {
    return save_error(code::damaged_save, "{} is not a saved game of civrules.", path);
  }
  return attempt<SaveFile>(path, [&]() -> Result<SaveFile, SaveError> {
    SaveFile file(path, access);
    SQLite::Database& database = file.contents();
    const int version = format_of(database);
    if (version > std::ssize(migrations)) {
      return save_error(
          code::unsupported_version,
          "{} was saved by a newer civrules: it has format {}, and this one reads up to {}.", path,
          version, migrations.size());
    }
    if (version < 1 || database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
      return save_error(code::damaged_save, "{} is damaged: the database does not add up.", path);
    }
    // This upgrades the copy in memory. append() upgrades the file.
    migrate(database);
    file.read_id();
    return file;
  });
}

Result<RulesSource, SaveError> SaveFile::rules() const {
  return attempt<RulesSource>(path(), [&] { return load_rules(contents()); });
}

Result<StoredGame, SaveError> SaveFile::game(SaveCheckpoint checkpoint,
                                             std::shared_ptr<const Ruleset> rules) const {
  return attempt<StoredGame>(path(), [&] { return load_game(contents(), checkpoint, rules); });
}

Result<SavedSeatStates, SaveError> SaveFile::seats(const game::Game& game) const {
  return attempt<SavedSeatStates>(path(), [&] { return load_seats(contents(), game); });
}

std::optional<Failure> SaveFile::append(const SaveUpdate& changes, const game::Game* state) {
  const auto packed = state != nullptr ? std::optional(PackedState(*state)) : std::nullopt;
  const auto written = attempt<std::monostate>(path(), [&] {
    file_->write([&](SQLite::Database& database) {
      migrate(database);
      if (new_rules_) {
        store_rules(database, *new_rules_);
      }
      store_changes(database, changes);
      if (packed) {
        store_state(database, SaveCheckpoint::latest, *packed);
      }
    });
    new_rules_.reset();
    return std::monostate();
  });
  return written ? std::optional<Failure>() : Failure{written.error().reason};
}

}  // namespace civrules::store
