#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "author/lint/scripts/inferred_value.hpp"
#include "rules/ruleset.hpp"

// Which strings of a script name something of the ruleset.

namespace civrules::author::lint {

/// What a string must name, where no kind of requirement has such a value.
enum class ScriptWord : std::uint8_t {
  of_requirement,
  role,
  role_or_flag,
  setting,
  loss_reason,
  trait
};

/// A parameter that takes a name. Entries that forward to these take it as well.
struct NamingParameter {
  /// Separated by spaces.
  std::string_view entries;
  std::string_view parameter;
  RequirementValueKind kind = RequirementValueKind::nothing;
  ScriptWord word = ScriptWord::of_requirement;
};

/// The names that a string may be, and what one of them is called.
struct NameChoices {
  std::string_view noun;
  std::vector<std::string_view> names;
};

/// Null unless the entry's argument at this position, counting a method's own object, is a name.
const NamingParameter* naming_parameter(const ScriptEntry& entry, std::size_t position);
/// What the value names, if it comes from a method such as `rule_name`.
std::optional<RequirementValueKind> kind_named_by(const InferredValue& value);
NameChoices choices_for(const Ruleset& rules, const NamingParameter& wanted);

}  // namespace civrules::author::lint
