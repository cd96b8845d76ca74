#pragma once

#include <string_view>

#include "load/loader.hpp"

// Every name is declared before any definition is read, so that a rule may refer to something that
// is defined after it.

namespace civrules::load {

/// Gives an id to every thing that a section defines, and declares the ruleset's own flags.
void declare_names(RulesetLoader& loader);

/// Adds one to `count`, and reports an error when it first exceeds `limit`. What a stock plugin
/// adds is not counted, since the author did not ask for it.
void count_against_limit(std::size_t& count, std::size_t limit, std::string_view things, Span span,
                         const SectionOrigin& origin);

// Variables and traits need no declaration, and a flag or an action may be built into the dialect.
// For these, the first use of a name declares it.

RuleVariableId find_or_declare_variable(RulesetLoader& loader, Token name,
                                        const SectionOrigin& origin);
CityTraitId find_or_declare_trait(RulesetLoader& loader, CityTrait::Kind kind, Token name,
                                  const SectionOrigin& origin);
/// Declares a flag or an action that the ruleset's dialect may have built in. Does nothing if the
/// name is already known, or cannot be such a built-in.
void declare_if_built_in(RulesetLoader& loader, RequirementValueKind kind, Token name,
                         const SectionOrigin& origin);
/// Calls `declare_if_built_in` and returns the name's value. Reports a name that is still unknown,
/// and returns -1 for it.
int declare_and_look_up(RulesetLoader& loader, RequirementValueKind kind, Token name,
                        const SectionOrigin& origin);

template <class Flag>
Flags<Flag> read_flags(RulesetLoader& loader, const FieldReader& fields,
                       RequirementValueKind family, std::string_view key = "flags") {
  Flags<Flag> flags;
  for (const Token name : fields.strings(key)) {
    if (const int flag = declare_and_look_up(loader, family, name, fields.origin()); flag >= 0) {
      flags.insert(static_cast<Flag>(flag));
    }
  }
  return flags;
}
Flags<UnitRole> read_roles(RulesetLoader& loader, const FieldReader& fields);

}  // namespace civrules::load
