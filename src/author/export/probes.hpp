#pragma once

#include <set>
#include <string>

#include "author/export/book.hpp"

namespace civrules::author {

/// Requirements that a script cannot test, but can read as bits of an effect's total. The effects
/// are of the calendar's types, which Freeciv itself asks for with no player, so that no probe
/// moves the date.
class Probes {
 public:
  explicit Probes(const Ruleset& rules);

  static constexpr std::string_view why_impossible =
      "it needs a probe, and the ruleset's own calendar effects leave no type free for one";

  bool are_possible() const { return !types_.empty(); }
  /// Gives the literal by which the script knows it.
  std::string add(const Requirement& test);
  /// Lets the script tell who is in a player's team or alliance.
  void add_range(Range range);

  /// Adds the effects to the book, and gives the Lua that says where each is.
  std::string write(RuleBook& book) const;

 private:
  const Ruleset& rules_;
  std::vector<EffectType> types_;
  std::set<Requirement> tests_;
};

}  // namespace civrules::author
