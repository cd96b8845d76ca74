#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "author/export/unsupported_rules.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// Something of Freeciv's that the script keeps wherever a test of variables or discoveries holds,
/// so that Freeciv's own rules can require it.
struct Marker {
  enum class Kind : std::uint8_t {
    /// In each city that passes.
    counter,
    building,
    /// A small wonder, in one city of each player that passes.
    wonder
  };

  Kind kind;
  /// Its rule name, which players see too.
  std::string name;
  Condition condition;
};

/// Whether a marker can stand for the requirement in this version of Freeciv.
bool can_be_marked(const Ruleset& rules, const Requirement& test);

/// For a condition that Freeciv may ask without a player. Adds a problem for each test at the range
/// World that needs a marker. `asker` completes "a marker belongs to a player, and ... has none".
void refuse_world_markers(const Ruleset& rules, const Condition& condition, std::string_view asker,
                          ExportProblems& problems);

/// The markers that the exported rules need.
class Markers {
 public:
  explicit Markers(const Ruleset& rules) : rules_(rules) {}

  /// The marker for a test that can be marked.
  Marker for_test(const Requirement& test);
  /// The name of a new building that stands in each city where the condition holds.
  std::string add_building(std::string_view title, Condition condition);

  const std::vector<Marker>& all() const { return all_; }

 private:
  std::string unused_name(std::string_view title, std::string_view note) const;

  const Ruleset& rules_;
  std::vector<Marker> all_;
  std::map<Requirement, std::size_t> of_test_;
};

}  // namespace civrules::author
