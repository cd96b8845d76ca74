#pragma once

#include <functional>
#include <vector>

#include "match/open_game.hpp"

namespace civrules::bench {

/// The effect queries that the game and its computer players make in one turn, with the changes to
/// the World that come between them.
struct TurnRecord {
  using Change = std::function<void(World&)>;
  struct Query {
    Context context;
    EffectType type;
    /// Whether the context is just its city's usual one, for which a World has a short cut.
    bool is_of_city = false;
    /// How many changes have been made before it.
    std::size_t changes_before = 0;
    int answer = 0;
  };

  /// Plays the game's next turn. Only queries of the types in `wanted` are kept.
  TurnRecord(match::OpenedGame opened, const std::vector<EffectType>& wanted);

  /// Replays the turn on a copy of `start`, and counts the answers that are as they were.
  std::size_t replay(World& world) const;

  World start;
  std::vector<Change> changes;
  std::vector<Query> queries;
};

}  // namespace civrules::bench
