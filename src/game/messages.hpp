#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/context.hpp"

namespace civrules::game {

/// What a message is about, for a turn summary to group by. `event` comes from the ruleset's rules.
enum class News : std::uint8_t { event, discovery, city, unit, combat, research, politics, world };

/// A plain sentence for one player. It may hold text from rules files and players, uncleaned.
struct Message {
  int turn = 0;
  News news = News::world;
  std::string text;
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

/// What has been said and not yet fetched. It is no part of the game's state.
class Mail {
 public:
  void send(PlayerId to, Message message);
  void log(LogEntry entry);

  std::span<const Message> messages(PlayerId to) const;
  std::vector<Message> take_messages(PlayerId to);
  std::vector<LogEntry> take_log();

 private:
  IdVector<PlayerId, std::vector<Message>> inboxes_;
  std::vector<LogEntry> log_;
};

}  // namespace civrules::game
