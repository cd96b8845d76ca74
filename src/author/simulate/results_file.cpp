#include "author/simulate/results_file.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>
#include <system_error>

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>

#include "author/simulate/results_schema.hpp"
#include "base/files/atomic_file.hpp"
#include "base/overloaded.hpp"
#include "store/database.hpp"

namespace civrules::author {
namespace {

namespace fs = std::filesystem;
using ResultsFileOrFailure = Result<StudyResultsFile, Failure>;

constexpr std::string_view results_application_id = "CIVS";
constexpr int file_format = 4;
constexpr int busy_timeout_ms = 30'000;

/// Runs `work`, and turns an SQLite exception into a sentence about the file.
template <class Returned>
Returned guarded(const std::string& path, auto work) {
  try {
    return work();
  } catch (const SQLite::Exception& failure) {
    return store::describe(path, failure);
  }
}

Failure foreign(const std::string& path) {
  return Failure("{} is not a file of results from civrules simulate.", path);
}

/// Reads and writes the table rows of one game. In each statement, ?1 is its seed and ?2 its side.
class GameResultRows {
 public:
  GameResultRows(SQLite::Database& database, std::uint64_t seed, std::size_t side)
      : database_(database),
        seed_(static_cast<std::int64_t>(seed)),
        side_(static_cast<int>(side)) {}

  void write(const SimulatedGameRecord& game) const {
    SQLite::Statement summary = prepare("INSERT INTO games VALUES (?1, ?2, ?, ?, ?, ?)");
    insert(summary, game.first_turn, game.turns, static_cast<std::int64_t>(game.state_hash),
           game.ending);

    SQLite::Statement players =
        prepare("INSERT INTO players VALUES (?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int seat = 0; const SimulatedGameRecord::PlayerResult& player : game.players) {
      insert(players, seat++, player.name, int{player.alive}, int{player.won}, player.metrics,
             player.level);
    }
    SQLite::Statement censuses =
        prepare("INSERT INTO censuses VALUES (?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int turn = game.first_turn;
         const SimulatedGameRecord::TurnTotals& census : game.totals_by_turn) {
      insert(censuses, turn++, census.players, census.totals);
    }
    SQLite::Statement happenings =
        prepare("INSERT OR IGNORE INTO happenings VALUES (?2, ?, ?, ?, ?, ?)");
    SQLite::Statement counts = prepare("INSERT INTO counts VALUES (?1, ?2, ?, ?, ?)");
    for (int number = 0; const SimulatedGameRecord::OccurrenceCount& count : game.counts) {
      insert(happenings, number, std::string(name_of(count.kind)), count.name, count.full_name,
             count.place);
      for (const auto& [turn, times] : count.by_turn) {
        insert(counts, number, turn, times);
      }
      ++number;
    }
    SQLite::Statement warnings = prepare("INSERT INTO warnings VALUES (?1, ?2, ?)");
    for (const std::string& text : game.warnings) {
      insert(warnings, text);
    }
  }

  /// Nothing if rows are missing or do not agree.
  std::optional<SimulatedGameRecord> read() const {
    SQLite::Statement summary = select("* FROM games");
    if (!summary.executeStep()) {
      return std::nullopt;
    }
    const bool has_levels = database_.execAndGet("PRAGMA user_version").getInt() >= 4;
    SimulatedGameRecord game{
        .first_turn = summary.getColumn("first_turn").getInt(),
        .turns = summary.getColumn("turns").getInt(),
        .state_hash = static_cast<std::uint64_t>(summary.getColumn("state_hash").getInt64()),
        .ending = has_levels ? summary.getColumn("ending").getString() : ""};
    for (SQLite::Statement row = select("* FROM players", "seat"); row.executeStep();) {
      game.players.push_back({.name = row.getColumn("name").getString(),
                              .metrics = metrics_in(row),
                              .alive = row.getColumn("alive").getInt() != 0,
                              .won = row.getColumn("won").getInt() != 0,
                              .level = has_levels ? row.getColumn("level").getString() : ""});
    }
    for (SQLite::Statement row = select("* FROM censuses", "turn"); row.executeStep();) {
      game.totals_by_turn.push_back({row.getColumn("players").getInt(), metrics_in(row)});
    }
    // Format 1 has no such table.
    if (database_.tableExists("warnings")) {
      for (SQLite::Statement row = select("text FROM warnings"); row.executeStep();) {
        game.warnings.insert(row.getColumn(0).getString());
      }
    }
    const bool adds_up = game.turns >= 0 && std::ssize(game.totals_by_turn) - 1 == game.turns &&
                         game.first_turn >= 0 &&
                         game.first_turn < std::numeric_limits<int>::max() - game.turns;
    return adds_up && read_counts(game) ? std::optional(std::move(game)) : std::nullopt;
  }

 private:
  SQLite::Statement prepare(const std::string& sql) const {
    SQLite::Statement statement(database_, sql);
    statement.bind(1, seed_);
    statement.bind(2, side_);
    return statement;
  }

  SQLite::Statement select(std::string_view what, std::string_view order = "seed") const {
    return prepare(fmt::format("SELECT {} WHERE seed = ?1 AND side = ?2 ORDER BY {}", what, order));
  }

  static void insert(SQLite::Statement& statement, const auto&... values) {
    int index = 3;
    const Overloaded bind{[&](const auto& value) { statement.bind(index++, value); },
                          [&](const PlayerMetrics& metrics) {
                            for (const std::int64_t metric : metrics) {
                              statement.bind(index++, metric);
                            }
                          }};
    (bind(values), ...);
    statement.exec();
    statement.reset();
  }

  static PlayerMetrics metrics_in(const SQLite::Statement& row) {
    PlayerMetrics metrics{};
    for (const PlayerMetric metric : values_of<PlayerMetric>()) {
      metrics[index_of(metric)] = row.getColumn(std::string(name_of(metric)).c_str()).getInt64();
    }
    return metrics;
  }

  bool read_counts(SimulatedGameRecord& game) const {
    for (SQLite::Statement row = prepare("SELECT kind, name, full_name, place FROM happenings "
                                         "WHERE side = ?2 ORDER BY happening");
         row.executeStep();) {
      const auto kind = parse_name<OccurrenceKind>(row.getColumn(0).getString());
      if (!kind) {
        return false;
      }
      game.counts.push_back({*kind, row.getColumn(1).getString(), row.getColumn(2).getString(),
                             row.getColumn(3).getString()});
    }
    for (SQLite::Statement row = select("happening, turn, times FROM counts"); row.executeStep();) {
      const auto number = static_cast<std::size_t>(row.getColumn(0).getInt64());
      const int turn = row.getColumn(1).getInt();
      if (number >= game.counts.size() || turn < game.first_turn ||
          turn > game.first_turn + game.turns) {
        return false;
      }
      game.counts[number].by_turn[turn] = row.getColumn(2).getInt64();
    }
    // A file of format 2 may have gained later games, beside those that did not count these kinds.
    using Count = SimulatedGameRecord::OccurrenceCount;
    const auto is_counted = [](const Count& count) {
      return is_about_balance(count.kind) && !count.by_turn.empty();
    };
    if (game.turns > 0 && std::ranges::none_of(game.counts, is_counted)) {
      std::erase_if(game.counts, [](const Count& count) { return is_about_balance(count.kind); });
    }
    return true;
  }

  SQLite::Database& database_;
  std::int64_t seed_;
  int side_;
};

void create_tables(SQLite::Database& database, const StudyParameters& design) {
  database.exec(std::string(results_schema));
  SQLite::Statement insert(database, "INSERT INTO design VALUES (?, ?)");
  for (const auto& [name, value] : design.terms) {
    insert.bind(1, name);
    insert.bind(2, value);
    insert.exec();
    insert.reset();
  }
}

std::unique_ptr<SQLite::Database> open_shared(const std::string& path, int flags) {
  auto database = store::open_database(path, flags);
  database->setBusyTimeout(busy_timeout_ms);
  return database;
}

bool is_results_file(const std::string& path) {
  return store::has_application_id(path, results_application_id);
}

Result<StudyParameters, Failure> read_design(SQLite::Database& database, const std::string& path) {
  if (const int found = database.execAndGet("PRAGMA user_version").getInt();
      found < 1 || found > file_format) {
    return Failure("{} has format {}, and this civrules reads up to {}.", path, found, file_format);
  }
  StudyParameters design;
  for (SQLite::Statement row(database, "SELECT name, value FROM design ORDER BY rowid");
       row.executeStep();) {
    design.terms.push_back({row.getColumn(0).getString(), row.getColumn(1).getString()});
  }
  return design;
}

std::vector<std::uint64_t> seeds_in(SQLite::Database& database) {
  std::vector<std::uint64_t> seeds;
  for (SQLite::Statement row(database, "SELECT DISTINCT seed FROM games"); row.executeStep();) {
    seeds.push_back(static_cast<std::uint64_t>(row.getColumn(0).getInt64()));
  }
  return seeds;
}

bool has_seed(SQLite::Database& database, std::uint64_t seed) {
  SQLite::Statement row(database, "SELECT 1 FROM games WHERE seed = ?");
  row.bind(1, static_cast<std::int64_t>(seed));
  return row.executeStep();
}

void write_trial(SQLite::Database& database, const StudyTrial& trial) {
  for (std::size_t side = 0; side < trial.games.size(); ++side) {
    GameResultRows(database, trial.seed, side).write(trial.games[side]);
  }
}

void copy_database(SQLite::Database& from, SQLite::Database& to) {
  if (const int status = SQLite::Backup(to, from).executeStep(); status != SQLITE_DONE) {
    throw SQLite::Exception(sqlite3_errstr(status), status);
  }
}

}  // namespace

StudyResultsFile::StudyResultsFile(std::string path, std::unique_ptr<SQLite::Database> database)
    : path_(std::move(path)), database_(std::move(database)) {}
StudyResultsFile::StudyResultsFile(StudyResultsFile&& other) noexcept = default;
StudyResultsFile& StudyResultsFile::operator=(StudyResultsFile&& other) noexcept = default;
StudyResultsFile::~StudyResultsFile() = default;

ResultsFileOrFailure StudyResultsFile::open(const std::string& path) {
  if (!std::ifstream(path)) {
    return Failure("{} cannot be opened: {}.", path, std::generic_category().message(errno));
  }
  if (!is_results_file(path)) {
    return foreign(path);
  }
  return guarded<ResultsFileOrFailure>(path, [&]() -> ResultsFileOrFailure {
    // For writing where that is allowed, so that SQLite can undo a write that a crash cut short.
    StudyResultsFile file(path, open_shared(path, SQLite::OPEN_READWRITE));
    auto design = read_design(*file.database_, path);
    if (!design) {
      return design.error();
    }
    file.design_ = std::move(*design);
    file.read_seeds();
    return file;
  });
}

ResultsFileOrFailure StudyResultsFile::resume(const std::string& path,
                                              const StudyParameters& design) {
  return guarded<ResultsFileOrFailure>(path, [&]() -> ResultsFileOrFailure {
    // A database with no name is a temporary one, which SQLite deletes even after a kill.
    StudyResultsFile file(path, std::make_unique<SQLite::Database>("", SQLite::OPEN_READWRITE));
    file.design_ = design;
    create_tables(*file.database_, design);
    auto shared = file.open_for_adding();
    if (!shared) {
      return shared.error();
    }
    copy_database(**shared, *file.database_);
    file.read_seeds();
    return file;
  });
}

void StudyResultsFile::read_seeds() {
  const std::vector<std::uint64_t> seeds = seeds_in(*database_);
  seeds_.insert(seeds.begin(), seeds.end());
}

std::error_code StudyResultsFile::copy_to_new_file(const std::string& path) const {
  return write_atomically(path, IfExists::refuse, [&](const fs::path& temporary) {
    const auto copy = store::open_database(temporary, SQLite::OPEN_READWRITE);
    copy->exec("PRAGMA journal_mode = OFF");
    copy_database(*database_, *copy);
    store::remove_orphaned_journal(path);
    return std::error_code();
  });
}

Result<std::unique_ptr<SQLite::Database>, Failure> StudyResultsFile::open_for_adding() const {
  // Another program may make it at the same moment.
  if (const auto failure = copy_to_new_file(path_); failure && failure != std::errc::file_exists) {
    return Failure("{} cannot be made: {}.", path_, failure.message());
  }
  std::error_code absent;
  const auto is_empty = [&] { return fs::file_size(path_, absent) == 0; };
  if (fs::exists(path_, absent) &&
      (!fs::is_regular_file(path_, absent) || (!is_empty() && !is_results_file(path_)))) {
    return foreign(path_);
  }
  auto database = open_shared(path_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  {
    SQLite::Transaction transaction(*database, SQLite::TransactionBehavior::IMMEDIATE);
    if (database->execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) {
      create_tables(*database, design_);
    }
    transaction.commit();
  }
  const auto design = read_design(*database, path_);
  if (!design) {
    return design.error();
  }
  if (const auto difference = design->difference_from(design_)) {
    return Failure("{} holds the games of another study ({}).", path_, *difference);
  }
  return database;
}

Result<StudyTrial, Failure> StudyResultsFile::read(std::uint64_t seed) const {
  return guarded<Result<StudyTrial, Failure>>(path_, [&]() -> Result<StudyTrial, Failure> {
    StudyTrial trial{seed};
    const std::size_t sides = design_.is_comparison() ? 2 : 1;
    for (std::size_t side = 0; side < sides; ++side) {
      std::optional<SimulatedGameRecord> game = GameResultRows(*database_, seed, side).read();
      if (!game) {
        return Failure("{} is damaged: the game of seed {} does not add up.", path_, seed);
      }
      trial.games.push_back(std::move(*game));
    }
    return trial;
  });
}

std::optional<Failure> StudyResultsFile::add(const StudyTrial& trial) {
  const auto refusal = guarded<std::optional<Failure>>(path_, [&] {
    SQLite::Transaction transaction(*database_);
    write_trial(*database_, trial);
    transaction.commit();
    unstored_.push_back(trial.seed);
    return std::nullopt;
  });
  return refusal ? refusal : store();
}

std::optional<Failure> StudyResultsFile::store() {
  const auto attempt = [&] {
    return guarded<std::optional<Failure>>(path_, [&] { return store_at_path(); });
  };
  // It is tried twice, since the first attempt fails if the file is moved while it is open.
  std::optional<Failure> refusal = attempt() ? attempt() : std::nullopt;
  if (refusal) {
    if (const std::optional<Failure> also_refused = store_beside_path()) {
      return refusal;
    }
    why_moved_ = refusal->reason;
  }
  if (!unstored_.empty()) {
    last_stored_ = unstored_.back();
    unstored_.clear();
  }
  return std::nullopt;
}

std::optional<Failure> StudyResultsFile::store_at_path() {
  // The file's folder may have been deleted too.
  std::error_code ignored;
  fs::create_directories(fs::path(path_).parent_path(), ignored);
  const auto opened = open_for_adding();
  if (!opened) {
    return opened.error();
  }
  SQLite::Database& file = **opened;
  SQLite::Transaction transaction(file, SQLite::TransactionBehavior::IMMEDIATE);
  const bool is_in_step = last_stored_ && has_seed(file, *last_stored_);
  for (const std::uint64_t seed : is_in_step ? unstored_ : seeds_in(*database_)) {
    // Another program may have played the same seed meanwhile.
    if (!has_seed(file, seed)) {
      const auto trial = read(seed);
      if (!trial) {
        return trial.error();
      }
      write_trial(file, *trial);
    }
  }
  transaction.commit();
  return std::nullopt;
}

std::optional<Failure> StudyResultsFile::store_beside_path() {
  const fs::path wanted = path_;
  return guarded<std::optional<Failure>>(path_, [&]() -> std::optional<Failure> {
    for (int number = 2;; ++number) {
      const std::string other =
          wanted.parent_path() /
          fmt::format("{}-{}{}", wanted.stem().native(), number, wanted.extension().native());
      const std::error_code failure = copy_to_new_file(other);
      if (!failure) {
        path_ = other;
        return std::nullopt;
      }
      if (failure != std::errc::file_exists) {
        return Failure("{} cannot be made: {}.", other, failure.message());
      }
    }
  });
}

}  // namespace civrules::author
