#pragma once

#include <set>
#include <string>
#include <vector>

#include "author/export/lua/probes.hpp"
#include "author/export/lua/text.hpp"

namespace civrules::author {

/// What the generated Lua refers to, collected while it is written.
struct LuaScriptTables {
  const Ruleset& rules;
  const LeftOutRules& left_out;
  RequirementProbes probes{rules};
  LuaLookupTables lists;
  /// The outcomes and targets that are named, and so must be written too, in order of first use.
  std::vector<OutcomeId> outcomes;
  std::vector<EventTargetId> targets;
  bool needs_discoveries = false;

  /// Each returns the Lua string by which the script knows the rule.
  std::string name_of(OutcomeId id) const;
  std::string refer_to(OutcomeId id);
  std::string refer_to(EventTargetId id);
  /// Returns the Lua for a table of what each terrain and extra adds to the quantity.
  std::string refer_to(CellQuantityId id);
  /// Lets the script tell who is in a player's team or alliance, or adds a problem.
  void need_range(Range range, Span place, ExportProblems& problems);

  std::set<OutcomeId> known_outcomes;
  std::set<EventTargetId> known_targets;
};

}  // namespace civrules::author
