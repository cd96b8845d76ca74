#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/enum_names.hpp"

// What is recorded about simulated games.

namespace civrules::author {

/// The quantities that are measured for each player.
enum class PlayerMetric : std::uint8_t { cities, citizens, units, techs, gold, score };
/// The kinds of thing whose occurrences are counted. A tech occurs when a player learns it, a unit
/// or a building when it is built, and a government on each turn that a living player has it.
enum class OccurrenceKind : std::uint8_t {
  event,
  rule,
  discovery,
  option,
  tech,
  unit,
  building,
  government
};

/// Whether it is one of the kinds by which authors balance a ruleset, and not one of the events.
constexpr bool is_about_balance(OccurrenceKind kind) {
  return kind >= OccurrenceKind::tech;
}

}  // namespace civrules::author

template <>
inline constexpr auto civrules::names_of<civrules::author::PlayerMetric> =
    name_list("cities", "citizens", "units", "techs", "gold", "score");
template <>
inline constexpr auto civrules::names_of<civrules::author::OccurrenceKind> =
    name_list("event", "rule", "discovery", "option", "tech", "unit", "building", "government");

namespace civrules::author {

using PlayerMetrics = std::array<std::int64_t, count_of<PlayerMetric>>;

/// The results of one simulated game. Barbarians and animals do not count as players.
struct SimulatedGameRecord {
  struct PlayerResult {
    std::string name;
    PlayerMetrics metrics{};
    bool alive = true;
    bool won = false;
    /// In lower case. Empty in a results file before format 4.
    std::string level;
  };
  /// The number of players on one turn, and the sums of their metrics.
  struct TurnTotals {
    int players = 0;
    PlayerMetrics totals{};
  };
  /// How often one thing occurred.
  struct OccurrenceCount {
    OccurrenceKind kind = OccurrenceKind::event;
    /// The shortest name that is unambiguous under this game's rules.
    std::string name;
    /// A name that stays the same whatever other plugins are loaded.
    std::string full_name;
    /// "file:line", or empty for what is built in.
    std::string place;
    /// The number of occurrences by turn. Turns without any are left out.
    std::map<int, std::int64_t> by_turn;

    std::int64_t total() const;
  };

  int first_turn = 1;
  /// The turns played: fewer than were asked for if the game ended first.
  int turns = 0;
  std::uint64_t state_hash = 0;
  /// How the game ended, such as "conquest". Empty if it did not.
  std::string ending;
  /// The players at the end of the game.
  std::vector<PlayerResult> players;
  /// The totals at the start and after each turn; or, without SimulationStudy::wants_curves, only
  /// at the end.
  std::vector<TurnTotals> totals_by_turn;
  /// Every thing that could occur in the ruleset's order, even if it never did.
  std::vector<OccurrenceCount> counts;
  /// Rules that could not run as written, and limits that were met.
  std::set<std::string> warnings;
};

/// The games of one seed: a single game or, in a comparison, that of the baseline or without
/// the plugin, and then the other.
struct StudyTrial {
  std::uint64_t seed = 0;
  std::vector<SimulatedGameRecord> games;
};

/// Everything but the seeds that determines a study's games, as readable names and values.
struct StudyParameters {
  static constexpr std::string_view compared_plugin = "compared plugin";
  static constexpr std::string_view baseline = "baseline";
  static constexpr std::string_view release = "civrules";

  struct Parameter {
    std::string name;
    std::string value;
  };

  std::vector<Parameter> terms;

  /// Empty if there is no such parameter.
  std::string value(std::string_view name) const;
  /// Whether each seed has two games.
  bool is_comparison() const { return !value(compared_plugin).empty() || !value(baseline).empty(); }
  /// The first difference, such as `turns: "50", not "100"`. Nothing if the games of the two
  /// studies can be pooled.
  std::optional<std::string> difference_from(const StudyParameters& other) const;
};

}  // namespace civrules::author
