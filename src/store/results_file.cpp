#include "store/results_file.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>
#include <system_error>

#include "base/overloaded.hpp"
#include "store/database.hpp"
#include "store/save_file.hpp"
#include "store/schema.hpp"

namespace civrules::store {
namespace {

using game::Refusal;
using game::refuse;
using Opened = Result<ResultsFile, Refusal>;

/// "CIVS".
constexpr int results_application_id = 0x43495653;
constexpr int file_format = 1;
constexpr int patience_ms = 30'000;

Refusal foreign(const std::string& path) {
  return refuse("{} is not a file of results from civrules simulate.", path);
}

/// The rows of one game. In each statement, ?1 is its seed and ?2 its side.
class GameRows {
 public:
  GameRows(SQLite::Database& database, std::uint64_t seed, std::size_t side)
      : database_(database),
        seed_(static_cast<std::int64_t>(seed)),
        side_(static_cast<int>(side)) {}

  void write(const GameRecord& game) const {
    SQLite::Statement summary = prepare("INSERT INTO games VALUES (?1, ?2, ?, ?, ?)");
    insert(summary, game.first_turn, game.turns, static_cast<std::int64_t>(game.state_hash));

    SQLite::Statement players =
        prepare("INSERT INTO players VALUES (?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int seat = 0; const GameRecord::Player& player : game.players) {
      insert(players, seat++, player.name, int{player.alive}, int{player.won}, player.figures);
    }
    SQLite::Statement censuses =
        prepare("INSERT INTO censuses VALUES (?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int turn = game.first_turn; const GameRecord::Census& census : game.course) {
      insert(censuses, turn++, census.players, census.totals);
    }
    SQLite::Statement happenings =
        prepare("INSERT OR IGNORE INTO happenings VALUES (?2, ?, ?, ?, ?, ?)");
    SQLite::Statement counts = prepare("INSERT INTO counts VALUES (?1, ?2, ?, ?, ?)");
    for (int number = 0; const GameRecord::Count& count : game.counts) {
      insert(happenings, number, std::string(name_of(count.kind)), count.name, count.full_name,
             count.place);
      for (const auto& [turn, times] : count.by_turn) {
        insert(counts, number, turn, times);
      }
      ++number;
    }
  }

  /// Nothing if rows are missing or do not agree.
  std::optional<GameRecord> read() const {
    SQLite::Statement summary = select("first_turn, turns, state_hash FROM games");
    if (!summary.executeStep()) {
      return std::nullopt;
    }
    GameRecord game{.first_turn = summary.getColumn(0).getInt(),
                    .turns = summary.getColumn(1).getInt(),
                    .state_hash = static_cast<std::uint64_t>(summary.getColumn(2).getInt64())};
    for (SQLite::Statement row = select("* FROM players", "seat"); row.executeStep();) {
      game.players.push_back({.name = row.getColumn("name").getString(),
                              .figures = figures_in(row),
                              .alive = row.getColumn("alive").getInt() != 0,
                              .won = row.getColumn("won").getInt() != 0});
    }
    for (SQLite::Statement row = select("* FROM censuses", "turn"); row.executeStep();) {
      game.course.push_back({row.getColumn("players").getInt(), figures_in(row)});
    }
    const bool adds_up = game.turns >= 0 && std::ssize(game.course) - 1 == game.turns &&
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
                          [&](const Figures& figures) {
                            for (const std::int64_t figure : figures) {
                              statement.bind(index++, figure);
                            }
                          }};
    (bind(values), ...);
    statement.exec();
    statement.reset();
  }

  static Figures figures_in(const SQLite::Statement& row) {
    Figures figures{};
    for (const Figure figure : values_of<Figure>()) {
      figures[index_of(figure)] = row.getColumn(std::string(name_of(figure)).c_str()).getInt64();
    }
    return figures;
  }

  bool read_counts(GameRecord& game) const {
    for (SQLite::Statement row = prepare("SELECT kind, name, full_name, place FROM happenings "
                                         "WHERE side = ?2 ORDER BY happening");
         row.executeStep();) {
      const auto kind = parse_name<Happening>(row.getColumn(0).getString());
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
    return true;
  }

  SQLite::Database& database_;
  std::int64_t seed_;
  int side_;
};

void lay_out(SQLite::Database& database, const Design& design) {
  database.exec(std::string(results_schema));
  SQLite::Statement insert(database, "INSERT INTO design VALUES (?, ?)");
  for (const auto& [name, value] : design.terms) {
    insert.bind(1, name);
    insert.bind(2, value);
    insert.exec();
    insert.reset();
  }
}

}  // namespace

ResultsFile::ResultsFile(std::string path, int flags)
    : path_(std::move(path)), database_(open_database(path_, flags)) {
  database_->setBusyTimeout(patience_ms);
}
ResultsFile::ResultsFile(ResultsFile&& other) noexcept = default;
ResultsFile& ResultsFile::operator=(ResultsFile&& other) noexcept = default;
ResultsFile::~ResultsFile() = default;

Opened ResultsFile::open(const std::string& path) {
  if (!std::ifstream(path)) {
    return refuse("{} cannot be opened: {}.", path, std::generic_category().message(errno));
  }
  if (!is_sqlite_file(path)) {
    return foreign(path);
  }
  return guarded<Opened>(path, [&]() -> Opened {
    // For writing where that is allowed, so that SQLite can undo a write that a crash cut short.
    ResultsFile file(path, SQLite::OPEN_READWRITE);
    if (game::Verdict refusal = file.read_contents()) {
      return std::move(*refusal);
    }
    return file;
  });
}

Opened ResultsFile::resume(const std::string& path, const Design& design) {
  std::error_code absent;
  if (std::filesystem::file_size(path, absent) > 0 && !absent && !is_sqlite_file(path)) {
    return foreign(path);
  }
  return guarded<Opened>(path, [&]() -> Opened {
    ResultsFile file(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    SQLite::Transaction transaction(*file.database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (file.database_->execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) {
      lay_out(*file.database_, design);
    }
    if (game::Verdict refusal = file.read_contents()) {
      return std::move(*refusal);
    }
    if (const auto difference = file.design_.difference_from(design)) {
      return refuse("{} holds the games of another study ({}).", path, *difference);
    }
    transaction.commit();
    return file;
  });
}

game::Verdict ResultsFile::read_contents() {
  if (database_->execAndGet("PRAGMA application_id").getInt() != results_application_id) {
    return foreign(path_);
  }
  if (const int found = database_->execAndGet("PRAGMA user_version").getInt();
      found != file_format) {
    return refuse("{} has format {}, and this civrules reads only {}.", path_, found, file_format);
  }
  for (SQLite::Statement row(*database_, "SELECT name, value FROM design ORDER BY rowid");
       row.executeStep();) {
    design_.terms.push_back({row.getColumn(0).getString(), row.getColumn(1).getString()});
  }
  for (SQLite::Statement row(*database_, "SELECT seed FROM games"); row.executeStep();) {
    seeds_.insert(static_cast<std::uint64_t>(row.getColumn(0).getInt64()));
  }
  return std::nullopt;
}

Result<Trial, Refusal> ResultsFile::read(std::uint64_t seed) const {
  return guarded<Result<Trial, Refusal>>(path_, [&]() -> Result<Trial, Refusal> {
    Trial trial{seed};
    const std::size_t sides = design_.value(Design::compared_plugin).empty() ? 1 : 2;
    for (std::size_t side = 0; side < sides; ++side) {
      std::optional<GameRecord> game = GameRows(*database_, seed, side).read();
      if (!game) {
        return refuse("{} is damaged: the game of seed {} does not add up.", path_, seed);
      }
      trial.games.push_back(std::move(*game));
    }
    return trial;
  });
}

game::Verdict ResultsFile::add(const Trial& trial) {
  return guarded<game::Verdict>(path_, [&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    SQLite::Statement earlier(*database_, "SELECT 1 FROM games WHERE seed = ?");
    earlier.bind(1, static_cast<std::int64_t>(trial.seed));
    // Another program may have played the same seed meanwhile.
    if (!earlier.executeStep()) {
      for (std::size_t side = 0; side < trial.games.size(); ++side) {
        GameRows(*database_, trial.seed, side).write(trial.games[side]);
      }
      transaction.commit();
    }
    return std::nullopt;
  });
}

}  // namespace civrules::store
