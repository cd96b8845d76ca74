#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/context.hpp"
#include "messages/news_category.hpp"
#include "messages/statement.hpp"

namespace civrules::game {

/// A piece of news for one player.
struct Message : Statement {
  int turn = 0;
  NewsCategory category = NewsCategory::world;
  /// Where it happened, or nothing.
  TileId tile;
};

/// What became of a rule's outcome, for the operator and the journal.
struct LogEntry {
  enum class Kind : std::uint8_t { applied, skipped };

  int turn = 0;
  Kind kind = Kind::applied;
  /// Nothing for a discovery's own outcome.
  EventEffectId effect;
  OutcomeId outcome;
  PlayerId player;
  /// A whole sentence that names the section. Empty for `applied`.
  std::string text;
};

/// A line that a script has printed or logged. It may hold any bytes.
struct ScriptOutput {
  std::string text;
  bool is_log = false;
};

/// Messages and log entries that have not been fetched yet. They are no part of the game's state.
class Outbox {
 public:
  void send(PlayerId to, Message message);
  void drop_older_half(PlayerId to);
  /// False if the entry is dropped, since `limits::logged_outcomes` are waiting already.
  [[nodiscard]] bool log(LogEntry entry);
  /// False if the line is dropped, since `limits::file_bytes` of script output are waiting already.
  [[nodiscard]] bool print(ScriptOutput line);

  std::span<const Message> messages(PlayerId to) const;
  std::vector<Message> take_messages(PlayerId to);
  std::vector<LogEntry> take_log();
  std::vector<ScriptOutput> take_printed();

 private:
  IdVector<PlayerId, std::vector<Message>> inboxes_;
  std::vector<LogEntry> log_;
  std::vector<ScriptOutput> printed_;
  std::size_t printed_bytes_ = 0;
};

}  // namespace civrules::game
