#pragma once

#include <compare>
#include <set>
#include <string>
#include <vector>

#include "author/scenario/script_coverage.hpp"

namespace civrules::author {

/// Records which event effects fired, which options were taken and which discoveries were made,
/// over several games. It counts only the rules under test: those of the plugins that a game asked
/// for, or else those of its ruleset.
class RuleCoverage {
 public:
  struct TestedRule {
    std::string file;
    int line = 0;
    std::string name;

    auto operator<=>(const TestedRule&) const = default;
  };

  /// The games must have had this as their ScriptObserver.
  ScriptCoverage scripts;

  void add(const game::Game& game);

  std::size_t rule_count() const { return under_test_.size(); }
  /// The rules under test that no game reached, sorted by file and line.
  std::vector<TestedRule> missed() const;

 private:
  std::set<TestedRule> under_test_;
  std::set<TestedRule> reached_;
};

}  // namespace civrules::author
