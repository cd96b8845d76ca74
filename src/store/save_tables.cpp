#include "store/save_tables.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "game/setup_checks.hpp"
#include "game/state_check.hpp"
#include "store/database.hpp"
#include "store/moved_fields.hpp"
#include "store/packing.hpp"
#include "store/schema.hpp"

namespace civrules::store {
namespace {

std::int64_t checksum_of(std::string_view bytes) {
  return static_cast<std::int64_t>(mix(0, bytes));
}

std::int64_t checksum_of(std::string_view request, const load::RecordedFiles& recording) {
  std::uint64_t hash = mix(0, request);
  for (const auto& [path, content] : recording.files) {
    hash = mix(mix(hash, path), content);
  }
  return static_cast<std::int64_t>(hash);
}

void require_intact(bool is_sound, const char* otherwise) {
  if (!is_sound) {
    throw CorruptDataError(otherwise);
  }
}

void bind_bytes(SQLite::Statement& statement, int index, const std::string& bytes) {
  statement.bindNoCopy(index, static_cast<const void*>(bytes.data()),
                       static_cast<int>(bytes.size()));
}

void bind_id(SQLite::Statement& statement, int index, IsId auto id) {
  id ? statement.bind(index, id.value()) : statement.bind(index);
}

template <IsId IdType>
IdType id_in(const SQLite::Column& column) {
  return column.isNull() ? IdType() : IdType(column.getInt());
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
    entry.actor = id_in<PlayerId>(rows.getColumn(1));
    entry.command = rows.getColumn(2).getString();
    if (!rows.isColumnNull(3)) {
      entry.hash = rows.getColumn(3).getInt64();
    }
  }
  return commands;
}

game::GameSnapshot unpack_state(std::string_view bytes, const Ruleset& rules) {
  game::GameSnapshot snapshot(rules);
  const DefinitionNames definitions(rules);
  StateUnpacker(bytes, definitions).get(snapshot);
  read_moved_fields(bytes, definitions, snapshot);
  // A city's traits must be sorted by id, and ids may have changed since they were stored.
  for (std::optional<City>& city : snapshot.facts.cities) {
    if (city) {
      std::ranges::sort(city->group.traits);
    }
  }
  if (const auto fault =
          game::find_state_fault(rules, snapshot.facts, snapshot.events, snapshot.state)) {
    throw CorruptDataError("in its state, " + *fault);
  }
  require_intact(!snapshot.facts.tiles.empty(), "it has no map");
  return snapshot;
}

void store_commands(SQLite::Database& database, const SaveUpdate& changes) {
  SQLite::Statement command(database, "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)");
  for (const JournalEntry& entry : changes.commands) {
    command.bind(1, entry.turn);
    bind_id(command, 2, entry.actor);
    command.bind(3, entry.command);
    entry.hash ? command.bind(4, static_cast<std::int64_t>(*entry.hash)) : command.bind(4);
    command.exec();
    command.reset();
  }
  SQLite::Statement fired(database, "INSERT INTO fired VALUES (?, ?, ?, ?)");
  for (const FiredRule& rule : changes.fired) {
    fired.bind(1, rule.turn);
    bind_id(fired, 2, rule.player);
    fired.bind(3, rule.section);
    fired.bind(4, rule.applied ? 1 : 0);
    fired.exec();
    fired.reset();
  }
}

void store_standings(SQLite::Database& database, PlayerId viewer, const SavedSeatState& record) {
  SQLite::Statement row(database, "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (const NationStanding& each : record.standings) {
    int column = 0;
    for (const std::optional<int> value : std::initializer_list<std::optional<int>>{
             viewer.value(), each.turn, each.player.value(), each.cities, each.citizens, each.techs,
             each.gold, each.score}) {
      ++column;
      value ? row.bind(column, *value) : row.bind(column);
    }
    row.exec();
    row.reset();
  }
}

void store_seat(SQLite::Database& database, PlayerId player, const SavedSeatState& record) {
  SQLite::Statement news(database, "INSERT INTO news VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)");
  for (const game::Message& message : record.news) {
    bind_id(news, 1, player);
    news.bind(2, message.turn);
    news.bind(3, static_cast<int>(message.category));
    bind_id(news, 4, message.tile);
    news.bind(5, message.text);
    news.bind(6, message.kind);
    const std::string parts = pack(message.parts, DefinitionNames());
    message.parts.empty() ? news.bind(7) : bind_bytes(news, 7, parts);
    news.exec();
    news.reset();
  }
  const std::string delegation = pack(record.delegation, DefinitionNames());
  SQLite::Statement seat(database, "REPLACE INTO seats VALUES (?, ?, ?, ?)");
  bind_id(seat, 1, player);
  seat.bind(2, record.is_reserved ? 1 : 0);
  seat.bind(3, static_cast<std::int64_t>(record.news_seen));
  bind_bytes(seat, 4, delegation);
  seat.exec();
}

void load_news(SQLite::Database& database, const game::Game& game, SavedSeatStates& seats) {
  SQLite::Statement rows(
      database,
      "SELECT player, turn, kind, tile, text, kind_name, parts FROM news ORDER BY number");
  while (rows.executeStep()) {
    game::Message& message = seats[id_in<PlayerId>(rows.getColumn(0))].news.emplace_back();
    const int category = rows.getColumn(2).getInt();
    message.tile = id_in<TileId>(rows.getColumn(3));
    require_intact(category >= 0 && std::cmp_less(category, count_of<NewsCategory>) &&
                       (!message.tile || game.has(message.tile)),
                   "it has news of no known kind or place");
    message.turn = rows.getColumn(1).getInt();
    message.category = static_cast<NewsCategory>(category);
    message.text = rows.getColumn(4).getString();
    message.kind = rows.getColumn(5).getString();
    if (!rows.isColumnNull(6)) {
      const std::string parts = rows.getColumn(6).getString();
      StateUnpacker(parts, DefinitionNames()).get(message.parts);
    }
  }
}

void load_standings(SQLite::Database& database, const game::Game& game, SavedSeatStates& seats) {
  SQLite::Statement rows(database,
                         "SELECT viewer, turn, player, cities, citizens, techs, gold, score "
                         "FROM standings ORDER BY turn, player");
  const auto number_in = [&](int column) {
    return rows.isColumnNull(column) ? std::nullopt
                                     : std::optional(rows.getColumn(column).getInt());
  };
  while (rows.executeStep()) {
    const NationStanding standing{rows.getColumn(1).getInt(),
                                  id_in<PlayerId>(rows.getColumn(2)),
                                  rows.getColumn(3).getInt(),
                                  rows.getColumn(4).getInt(),
                                  number_in(5),
                                  number_in(6),
                                  number_in(7)};
    // After a crash, the command that added a player may be refused as it is replayed.
    if (game.world.has(standing.player)) {
      seats[id_in<PlayerId>(rows.getColumn(0))].standings.push_back(standing);
    }
  }
}

bool is_on_map(const DelegatedTasks& delegation, const game::Game& game) {
  const auto is_site = [&](TileId site) { return !site || game.has(site); };
  return std::ranges::all_of(delegation.settlers, is_site, &SettlerOrder::site) &&
         std::ranges::all_of(delegation.missed_sites, [&](TileId site) { return game.has(site); });
}

}  // namespace

int format_of(SQLite::Database& database) {
  return database.execAndGet("PRAGMA user_version").getInt();
}

void migrate(SQLite::Database& database) {
  for (int step = format_of(database); step < std::ssize(migrations); ++step) {
    database.exec(std::string(migrations[step]));
    database.exec(fmt::format("PRAGMA user_version = {}", step + 1));
  }
}

void store_rules(SQLite::Database& database, const RulesSource& rules) {
  database.exec("DELETE FROM rules; DELETE FROM files");
  const std::string request = pack(rules.request, DefinitionNames());
  SQLite::Statement insert(database, "INSERT INTO rules VALUES (?, ?, ?)");
  bind_bytes(insert, 1, request);
  insert.bind(2, rules.files.working_folder);
  insert.bind(3, checksum_of(request, rules.files));
  insert.exec();

  SQLite::Statement insert_file(database, "INSERT INTO files VALUES (?, ?)");
  for (const auto& [path, content] : rules.files.files) {
    insert_file.bind(1, path);
    bind_bytes(insert_file, 2, content);
    insert_file.exec();
    insert_file.reset();
  }
}

RulesSource load_rules(SQLite::Database& database) {
  RulesSource rules;
  for (SQLite::Statement files(database, "SELECT path, content FROM files"); files.executeStep();) {
    rules.files.files.emplace(files.getColumn(0).getString(), files.getColumn(1).getString());
  }
  SQLite::Statement row(database, "SELECT request, working_folder, checksum FROM rules");
  require_intact(row.executeStep(), "it has no rules");
  const std::string request = row.getColumn(0).getString();
  require_intact(checksum_of(request, rules.files) == row.getColumn(2).getInt64(),
                 "its rules are not as they were stored");
  rules.files.working_folder = row.getColumn(1).getString();
  StateUnpacker(request, DefinitionNames()).get(rules.request);
  return rules;
}

PackedState::PackedState(const game::Game& game)
    : turn(game.turn()),
      bytes(pack(game, DefinitionNames(game.rules()))),
      checksum(checksum_of(bytes)) {}

void store_state(SQLite::Database& database, SaveCheckpoint checkpoint, const PackedState& state) {
  SQLite::Statement replace(
      database, "REPLACE INTO states SELECT ?, ?, coalesce(max(number), 0), ?, ? FROM journal");
  replace.bind(1, static_cast<int>(checkpoint));
  replace.bind(2, state.turn);
  replace.bind(3, state.checksum);
  bind_bytes(replace, 4, state.bytes);
  replace.exec();
}

StoredGame load_game(SQLite::Database& database, SaveCheckpoint checkpoint,
                     std::shared_ptr<const Ruleset> rules) {
  require_intact(!game::unfit_for_play(*rules), "no game can be played by its rules");
  SQLite::Statement row(database,
                        "SELECT state, checksum, last_command FROM states WHERE moment = ?");
  row.bind(1, static_cast<int>(checkpoint));
  require_intact(row.executeStep(), "it has no state");
  const std::string state = row.getColumn(0).getString();
  require_intact(checksum_of(state) == row.getColumn(1).getInt64(),
                 "its state is not as it was stored");
  game::GameSnapshot snapshot = unpack_state(state, *rules);
  return {game::Game(std::move(rules), std::move(snapshot)),
          commands_after(database, row.getColumn(2).getInt64())};
}

void store_changes(SQLite::Database& database, const SaveUpdate& changes) {
  store_commands(database, changes);
  for (const auto& [player, record] : changes.seats) {
    store_seat(database, player, record);
    store_standings(database, player, record);
  }
}

SavedSeatStates load_seats(SQLite::Database& database, const game::Game& game) {
  SavedSeatStates seats;
  load_news(database, game, seats);
  load_standings(database, game, seats);
  for (SQLite::Statement rows(database, "SELECT player, news_seen, delegation, kept FROM seats");
       rows.executeStep();) {
    SavedSeatState& record = seats[id_in<PlayerId>(rows.getColumn(0))];
    // A user may have deleted old news to make the file smaller.
    record.news_seen = std::min<std::size_t>(rows.getColumn(1).getInt64(), record.news.size());
    record.is_reserved = rows.getColumn(3).getInt() != 0;
    const std::string delegation = rows.getColumn(2).getString();
    StateUnpacker(delegation, DefinitionNames()).get(record.delegation);
    require_intact(is_on_map(record.delegation, game), "it sends a settler off the map");
  }
  return seats;
}

}  // namespace civrules::store
