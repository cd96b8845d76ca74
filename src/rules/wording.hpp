#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/ruleset.hpp"

// Rules as text, for help, explanations and diagnostics.

namespace civrules {

/// The names that a requirement's name column may hold, indexed by value. Empty for a number.
std::vector<std::string_view> value_names(const Ruleset& rules, RequirementValueKind kind);
/// The name column, such as `Pottery` or `visits >= 3`.
std::string value_text(const Ruleset& rules, const Requirement& requirement);
/// A requirement as text, such as `Tech "Pottery" (Player)`.
std::string describe(const Ruleset& rules, const Requirement& requirement);
/// A condition as text, such as `Gov "Monarchy" (Player) and not Building "Temple" (City)`.
std::string describe(const Ruleset& rules, const Condition& condition);
/// These two give what an author would write, such as `10 * size` and `{city} has grown.`
std::string describe(const Ruleset& rules, const Formula& formula);
std::string describe(const Ruleset& rules, const MessageTemplate& message);

/// The tech, building, variable or the like that the outcome's value names. Null if there is none.
const NamedDefinition* thing_named(const Ruleset& rules, const Outcome& outcome);
/// The rule name of whatever the value names, be it a relation or a choice. Otherwise empty.
std::string_view value_name(const Ruleset& rules, const Outcome& outcome);

/// `plugin:section`, or the bare name for a section of the ruleset's own.
std::string qualified_name(const Ruleset& rules, PluginId plugin, std::string_view section);
std::string qualified_name(const Ruleset& rules, const auto& rule) {
  return qualified_name(rules, rule.plugin, rule.section);
}
/// The section name of each event effect or option, qualified by its plugin only if another has the
/// same name.
IdVector<EventEffectId, std::string> event_effect_names(const Ruleset& rules);
IdVector<ChoiceOptionId, std::string> option_names(const Ruleset& rules);

/// Formats a fixed-point number without trailing zeros. `unit` is a power of ten.
std::string decimal_text(std::int64_t value, std::int64_t unit);

}  // namespace civrules
