#pragma once

#include <span>
#include <string>

#include "author/diff/rule_changes.hpp"

namespace civrules::author {

/// The changes as Markdown lists, under a heading for each kind of thing. What is only cosmetic is
/// summed up at the end. Empty if there are no changes.
std::string release_notes(std::span<const RuleChange> changes);

}  // namespace civrules::author
