#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "host/host_rules.hpp"
#include "rules/entries/rule_entries.hpp"

namespace civrules::host {

/// The names of the kind `section`: the parts of a ruleset that define no thing.
std::vector<std::string_view> section_names(const Ruleset& rules);

/// The keys and values of the definition at that position, with defaults filled in. Their text has
/// no control characters.
RuleEntries describe(const HostRules& host_rules, HostNameKind kind, int position);

/// An entry's value in its own type. The items of a list or a condition are entries without keys.
using EntryValue = std::variant<std::int64_t, bool, std::string, std::vector<RuleEntry>>;
EntryValue value_of(const RuleEntry& entry);

}  // namespace civrules::host
