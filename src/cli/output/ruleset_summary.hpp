#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace civrules::cli {

/// What `civrules info` prints about a ruleset, and about a saved game if one is given.
struct RulesetSummary {
  struct PluginSummary {
    std::string name;
    std::string version;
    bool automatic = false;
  };
  struct GameSummary {
    int turn = 0;
    std::uint64_t state_hash = 0;
  };

  std::string ruleset;
  std::string_view dialect;
  /// Whether the game's mechanics have been compared with the server of that dialect.
  bool verified = false;
  std::vector<PluginSummary> plugins;
  /// The Lua files that a game runs.
  std::vector<std::string> scripts;
  /// How many definitions of each kind there are, not counting those of automatic plugins.
  std::vector<std::pair<std::string_view, std::size_t>> counts;
  /// What is loaded but has no part in a game, by kind.
  std::vector<std::pair<std::string_view, std::vector<std::string>>> not_acted_on;
  std::optional<GameSummary> game;
};

}  // namespace civrules::cli
