#pragma once

#include <string>

namespace civrules::author {

/// Generates docs/reference.md from the vocabulary tables: every event, outcome, requirement,
/// discovery word, effect type and setting.
std::string reference_page();

}  // namespace civrules::author
