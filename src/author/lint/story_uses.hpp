#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "author/lint/rule_uses.hpp"

namespace civrules::author::lint {

/// An outcome, a formula, a placeholder or a target, that needs a part which its context lacks.
struct MissingParts {
  ContextSlots needs;
  AvailableContext context;
  Span span;
  /// Such as `this Gold` and `it is skipped`.
  std::string what;
  std::string_view consequence;
};

/// What the outcomes of events and discoveries lead to, each with the context that it has there.
struct StoryUses {
  /// Those of targets and options. One that several events reach is listed for each.
  std::vector<ConditionInContext> conditions;
  std::vector<MissingParts> missing_parts;
};

/// Follows `then`, `otherwise`, targets, `count()` and choices. The result points into the rules.
StoryUses story_uses_of(const Ruleset& rules);

}  // namespace civrules::author::lint
