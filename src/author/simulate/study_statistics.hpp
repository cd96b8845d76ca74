#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "author/simulate/results_file.hpp"
#include "author/simulate/running_mean.hpp"
#include "base/result.hpp"

namespace civrules::author {

/// Statistics of one quantity over the trials: on the first side (without the plugin, or the
/// baseline), on the last, and the difference.
struct PairedStatistics {
  std::string name;
  RunningMean without;
  /// Equals `without` if the study is not a comparison.
  RunningMean with;
  RunningMean change;

  void add(double first, double last);
  /// Whether the change's confidence interval leaves out 0.
  bool is_clear() const;
};

/// How often and when one thing occurred, over all trials.
struct OccurrenceStatistics {
  OccurrenceKind kind = OccurrenceKind::event;
  std::string place;
  PairedStatistics per_game;
  /// For a tech, the turn on which it is first learnt, over the seeds where both sides reach it.
  PairedStatistics turn_reached;
  /// For a government, its percentage of the turns of all players.
  PairedStatistics share;
  /// The games of the first side in which it occurred.
  std::size_t games_without = 0;

  // These describe only the last side: that with the plugin, in a comparison.
  bool is_possible = false;
  std::size_t games = 0;
  std::map<int, std::int64_t> by_turn;

  /// The one of the three that reports lead with.
  const PairedStatistics& main_figure() const {
    return kind == OccurrenceKind::tech         ? turn_reached
           : kind == OccurrenceKind::government ? share
                                                : per_game;
  }
};

/// The words of the reports for a kind.
struct OccurrenceKindWords {
  std::string_view title;
  /// What its main figure is.
  std::string_view figure;
};
const OccurrenceKindWords& words_for(OccurrenceKind kind);

/// What the reports call the sides of a comparison.
struct ComparisonWords {
  std::string_view first;
  std::string_view last;
  /// Such as "without and with tidings".
  std::string both;
};

/// Groups of kinds for StudyStatistics::unseen().
namespace occurrence_kinds {
using enum OccurrenceKind;
inline constexpr BitSet<OccurrenceKind> of_rules{rule, discovery, option};
inline constexpr BitSet<OccurrenceKind> built{unit, building};
inline constexpr BitSet<OccurrenceKind> reached{tech, government};
}  // namespace occurrence_kinds

/// One metric on one turn, averaged over each game's players: its distribution over all games.
struct MetricCurvePoint {
  double mean = 0;
  /// From the 10th to the 90th percentile.
  ValueRange usual;
};

/// Statistics over all the trials of a study.
class StudyStatistics {
 public:
  explicit StudyStatistics(StudyParameters design);

  /// Trials must be added in rising order of seed.
  void add(const StudyTrial& trial);

  const StudyParameters& design() const { return design_; }
  /// Nothing if there is no comparison.
  std::optional<ComparisonWords> comparison() const;
  std::size_t seed_count() const { return seeds_.size(); }
  /// Such as "1..10, 15".
  std::string seeds_text() const;
  int first_turn() const { return first_turn_; }
  int last_turn() const { return last_turn_; }

  /// Each metric at the end of a game, averaged over the players; and then the number of turns.
  std::span<const PairedStatistics> metrics() const { return metrics_; }
  /// The statistics of each thing of a kind, in the ruleset's order.
  std::vector<const OccurrenceStatistics*> frequencies(OccurrenceKind kind) const;
  /// The things of these kinds on the last side that never occurred in any game.
  std::vector<const OccurrenceStatistics*> unseen(BitSet<OccurrenceKind> kinds) const;
  /// Each warning, with the number of seeds that gave it.
  const std::map<std::string, int>& warnings() const { return warnings_; }
  /// A point for each turn. A game that ended early keeps its final values.
  std::vector<MetricCurvePoint> curve(PlayerMetric metric, bool with_plugin) const;

 private:
  using TotalsByTurn = std::vector<SimulatedGameRecord::TurnTotals>;

  void add_counts(const SimulatedGameRecord& first, const SimulatedGameRecord& last);
  std::size_t position_of(const SimulatedGameRecord::OccurrenceCount& count);

  StudyParameters design_;
  std::vector<std::uint64_t> seeds_;
  int first_turn_ = 0;
  int last_turn_ = 0;
  std::vector<PairedStatistics> metrics_;
  std::vector<OccurrenceStatistics> frequencies_;
  std::map<std::string, int> warnings_;
  std::map<std::pair<OccurrenceKind, std::string>, std::size_t> positions_;
  /// Each game's totals by turn: without the plugin (empty unless comparing), and with it.
  std::array<std::vector<TotalsByTurn>, 2> totals_by_side_;
};

/// The warnings of all the trial's games.
std::set<std::string> warnings_of(const StudyTrial& trial);

/// Pools results files that have the same parameters. A seed that several hold counts once.
Result<StudyStatistics, Failure> read_statistics(std::span<const std::string> paths);

/// Formats a number to about three significant digits, such as "0.25", "12.4" and "1250".
std::string rounded_text(double value);
/// The same, with its sign.
std::string change_text(double value);
/// The mean of its main figure on the last side. Empty if there is none.
std::string figure_text(const OccurrenceStatistics& thing);
/// The confidence interval, such as "-0.4 to +1.2". Empty if there are too few seeds to tell.
std::string interval_text(const RunningMean& change);

}  // namespace civrules::author
