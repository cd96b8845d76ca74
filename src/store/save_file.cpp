#include "store/save_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "store/database.hpp"
#include "store/packing.hpp"
#include "store/schema.hpp"

namespace civrules::store {
namespace {

using game::Refusal;
using game::refuse;

/// SQLite keeps this in the header, where it can be read without opening the database.
constexpr std::string_view application_id = "CIVR";
constexpr std::size_t application_id_offset = 68;

std::string header_of(const std::string& path) {
  std::string header(application_id_offset + application_id.size(), '\0');
  std::ifstream(path, std::ios::binary).read(header.data(), std::ssize(header));
  return header;
}

std::int64_t checksum(std::string_view bytes) {
  return static_cast<std::int64_t>(mix(0, bytes));
}

std::int64_t checksum(std::string_view request, const load::Recording& recording) {
  std::uint64_t hash = mix(0, request);
  for (const auto& [path, content] : recording.files) {
    hash = mix(mix(hash, path), content);
  }
  return static_cast<std::int64_t>(hash);
}

void bind_bytes(SQLite::Statement& statement, int index, const std::string& bytes) {
  statement.bindNoCopy(index, static_cast<const void*>(bytes.data()),
                       static_cast<int>(bytes.size()));
}

void bind_player(SQLite::Statement& statement, int index, PlayerId player) {
  player ? statement.bind(index, player.value()) : statement.bind(index);
}

std::vector<JournalEntry> commands_after(const SQLite::Database& database, std::int64_t number) {
  SQLite::Statement rows(
      database,
      "SELECT turn, actor, command, state_hash FROM journal WHERE number > ? ORDER BY number");
  rows.bind(1, number);
  std::vector<JournalEntry> commands;
  while (rows.executeStep()) {
    JournalEntry& entry = commands.emplace_back();
    entry.turn = rows.getColumn(0).getInt();
    entry.actor = rows.isColumnNull(1) ? PlayerId() : PlayerId(rows.getColumn(1).getInt());
    entry.command = rows.getColumn(2).getString();
    if (!rows.isColumnNull(3)) {
      entry.state_hash = rows.getColumn(3).getInt64();
    }
  }
  return commands;
}

game::Snapshot unpack_state(std::string_view bytes, const Ruleset& rules) {
  game::Snapshot snapshot(rules);
  Unpacker(bytes, Legend(rules)).get(snapshot);
  // They are kept in the order of their numbers, which may have changed.
  for (std::optional<City>& city : snapshot.facts.cities) {
    if (city) {
      std::ranges::sort(city->group.traits);
    }
  }
  return snapshot;
}

void store_rules(SQLite::Database& database, const RulesSource& rules) {
  const std::string request = pack(rules.request, Legend());
  SQLite::Statement insert(database, "INSERT INTO rules VALUES (?, ?, ?)");
  bind_bytes(insert, 1, request);
  insert.bind(2, rules.files.working_folder);
  insert.bind(3, checksum(request, rules.files));
  insert.exec();

  SQLite::Statement insert_file(database, "INSERT INTO files VALUES (?, ?)");
  for (const auto& [path, content] : rules.files.files) {
    insert_file.bind(1, path);
    bind_bytes(insert_file, 2, content);
    insert_file.exec();
    insert_file.reset();
  }
}

void store_changes(SQLite::Database& database, const Changes& changes) {
  SQLite::Statement command(database, "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)");
  for (const JournalEntry& entry : changes.commands) {
    command.bind(1, entry.turn);
    bind_player(command, 2, entry.actor);
    command.bind(3, entry.command);
    entry.state_hash ? command.bind(4, static_cast<std::int64_t>(*entry.state_hash))
                     : command.bind(4);
    command.exec();
    command.reset();
  }
  SQLite::Statement fired(database, "INSERT INTO fired VALUES (?, ?, ?, ?)");
  for (const FiredRule& rule : changes.fired) {
    fired.bind(1, rule.turn);
    bind_player(fired, 2, rule.player);
    fired.bind(3, rule.section);
    fired.bind(4, rule.applied ? 1 : 0);
    fired.exec();
    fired.reset();
  }
}

}  // namespace

bool is_sqlite_file(const std::string& path) {
  return header_of(path).starts_with("SQLite format 3");
}

SaveFile::SaveFile(std::string path) : path_(std::move(path)) {}
SaveFile::SaveFile(SaveFile&& other) noexcept = default;
SaveFile& SaveFile::operator=(SaveFile&& other) noexcept = default;
SaveFile::~SaveFile() = default;

Result<SaveFile, Refusal> SaveFile::create(const std::string& path, const RulesSource& rules,
                                           const game::Game& game) {
  std::FILE* claimed = std::fopen(path.c_str(), "wx");
  if (claimed == nullptr) {
    return errno == EEXIST
               ? refuse("{} exists already, and is not overwritten.", path)
               : refuse("{} cannot be made: {}.", path, std::generic_category().message(errno));
  }
  std::fclose(claimed);
  auto made = guarded<Result<SaveFile, Refusal>>(path, [&] {
    SaveFile file(path);
    file.connect(Access::write);
    SQLite::Transaction transaction(*file.database_);
    file.migrate();
    store_rules(*file.database_, rules);
    file.store_state(Moment::first, game);
    file.store_state(Moment::latest, game);
    transaction.commit();
    return file;
  });
  if (!made) {
    std::remove(path.c_str());
  }
  return made;
}

Result<SaveFile, Refusal> SaveFile::open(const std::string& path, Access access) {
  if (!std::ifstream(path)) {
    return refuse("{} cannot be opened: {}.", path, std::generic_category().message(errno));
  }
  if (!is_sqlite_file(path) || !header_of(path).ends_with(application_id)) {
    return refuse("{} is not a saved game of civrules.", path);
  }
  return guarded<Result<SaveFile, Refusal>>(path, [&]() -> Result<SaveFile, Refusal> {
    SaveFile file(path);
    file.connect(access);
    SQLite::Database& database = *file.database_;
    const int version = database.execAndGet("PRAGMA user_version").getInt();
    if (version > std::ssize(migrations)) {
      return refuse(
          "{} was saved by a newer civrules: it has format {}, and this one reads up to {}.", path,
          version, migrations.size());
    }
    if (const std::string finding = database.execAndGet("PRAGMA quick_check(1)").getString();
        finding != "ok" || version < 1) {
      return refuse("{} is damaged: the database does not add up.", path);
    }
    SQLite::Transaction transaction(database);
    file.migrate();
    transaction.commit();
    return file;
  });
}

void SaveFile::connect(Access access) {
  database_ = open_database(path_, SQLite::OPEN_READWRITE);
  // In this mode a lock, once taken, is kept until the file is closed.
  database_->exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL");
  if (access == Access::write) {
    database_->exec("BEGIN EXCLUSIVE; COMMIT");
  }
}

void SaveFile::migrate() {
  const int version = database_->execAndGet("PRAGMA user_version").getInt();
  for (int step = version; step < std::ssize(migrations); ++step) {
    database_->exec(std::string(migrations[step]));
    database_->exec(fmt::format("PRAGMA user_version = {}", step + 1));
  }
}

void SaveFile::store_state(Moment moment, const game::Game& game) {
  const std::string state = pack(game, Legend(game.rules()));
  SQLite::Statement replace(
      *database_, "REPLACE INTO states SELECT ?, ?, coalesce(max(number), 0), ?, ? FROM journal");
  replace.bind(1, static_cast<int>(moment));
  replace.bind(2, game.turn());
  replace.bind(3, checksum(state));
  bind_bytes(replace, 4, state);
  replace.exec();
}

Result<RulesSource, Refusal> SaveFile::rules() const {
  return guarded<Result<RulesSource, Refusal>>(path_, [&]() -> Result<RulesSource, Refusal> {
    RulesSource rules;
    for (SQLite::Statement files(*database_, "SELECT path, content FROM files");
         files.executeStep();) {
      rules.files.files.emplace(files.getColumn(0).getString(), files.getColumn(1).getString());
    }
    SQLite::Statement row(*database_, "SELECT request, working_folder, checksum FROM rules");
    row.executeStep();
    const std::string request = row.getColumn(0).getString();
    if (checksum(request, rules.files) != row.getColumn(2).getInt64()) {
      return refuse("{} is damaged: its rules are not as they were stored.", path_);
    }
    rules.files.working_folder = row.getColumn(1).getString();
    Unpacker(request, Legend()).get(rules.request);
    return rules;
  });
}

Result<StoredGame, Refusal> SaveFile::game(Moment moment,
                                           std::shared_ptr<const Ruleset> rules) const {
  return guarded<Result<StoredGame, Refusal>>(path_, [&]() -> Result<StoredGame, Refusal> {
    SQLite::Statement row(*database_,
                          "SELECT state, checksum, last_command FROM states WHERE moment = ?");
    row.bind(1, static_cast<int>(moment));
    row.executeStep();
    const std::string state = row.getColumn(0).getString();
    if (checksum(state) != row.getColumn(1).getInt64()) {
      return refuse("{} is damaged: its state is not as it was stored.", path_);
    }
    game::Snapshot snapshot = unpack_state(state, *rules);
    return StoredGame{game::Game(std::move(rules), std::move(snapshot)),
                      commands_after(*database_, row.getColumn(2).getInt64())};
  });
}

game::Verdict SaveFile::append(const Changes& changes, const game::Game* state) {
  return guarded<game::Verdict>(path_, [&] {
    SQLite::Transaction transaction(*database_);
    store_changes(*database_, changes);
    if (state != nullptr) {
      store_state(Moment::latest, *state);
    }
    transaction.commit();
    return std::nullopt;
  });
}

}  // namespace civrules::store
