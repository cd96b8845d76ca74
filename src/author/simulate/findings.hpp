#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "author/simulate/results_file.hpp"
#include "author/simulate/sample.hpp"
#include "base/result.hpp"

namespace civrules::author {

/// One number of each trial: on each side, and the change from the first to the last.
struct Measurement {
  std::string name;
  Sample without;
  /// Where there is no comparison, the one side is both.
  Sample with;
  Sample change;

  void add(double first, double last);
  /// Whether the change's confidence interval leaves out 0.
  bool is_clear() const;
};

/// How often and when something happened.
struct Frequency {
  store::Happening kind = store::Happening::event;
  std::string place;
  Measurement per_game;

  // Of the last side alone.
  bool is_possible = false;
  std::size_t games = 0;
  std::map<int, std::int64_t> by_turn;
};

/// A figure on one turn, for each player, over all games.
struct Spread {
  double mean = 0;
  /// The middle four fifths of the games.
  Interval usual;
};

/// What the trials of a study come to.
class Findings {
 public:
  explicit Findings(store::Design design);

  /// In rising order of seeds.
  void add(const store::Trial& trial);

  const store::Design& design() const { return design_; }
  /// Empty if there is no comparison.
  std::string compared_plugin() const { return design_.value(store::Design::compared_plugin); }
  std::size_t seed_count() const { return seeds_.size(); }
  /// Such as "1..10, 15".
  std::string seeds_text() const;
  int first_turn() const { return first_turn_; }
  int last_turn() const { return last_turn_; }

  /// Each figure for each player at the end, and then the number of turns.
  std::span<const Measurement> figures() const { return figures_; }
  /// In the rules' order.
  std::vector<const Frequency*> frequencies(store::Happening kind) const;
  /// The rules and discoveries that could have come to pass, and never did.
  std::vector<const Frequency*> unseen() const;
  /// Each warning, with the number of seeds that gave it.
  const std::map<std::string, int>& warnings() const { return warnings_; }
  /// A point for each turn. A game that has ended stays as it ended.
  std::vector<Spread> curve(store::Figure figure, bool with_plugin) const;

 private:
  using Course = std::vector<store::GameRecord::Census>;

  void add_counts(const store::GameRecord& first, const store::GameRecord& last);
  std::size_t position_of(const store::GameRecord::Count& count);

  store::Design design_;
  std::vector<std::uint64_t> seeds_;
  int first_turn_ = 0;
  int last_turn_ = 0;
  std::vector<Measurement> figures_;
  std::vector<Frequency> frequencies_;
  std::map<std::string, int> warnings_;
  std::map<std::pair<store::Happening, std::string>, std::size_t> positions_;
  /// Without the plugin, where there is a comparison; and with it.
  std::array<std::vector<Course>, 2> courses_;
};

/// Those of either side.
std::set<std::string> warnings_of(const store::Trial& trial);

/// Puts files of one design together. A seed that several hold counts once.
Result<Findings, Failure> read_findings(std::span<const std::string> paths);

/// To three figures or so, such as "0.25", "12.4" and "1250".
std::string figure_text(double value);
/// The same, with its sign.
std::string change_text(double value);
/// Such as "-0.4 to +1.2". Empty if there are too few seeds to tell.
std::string interval_text(const Sample& change);

}  // namespace civrules::author
