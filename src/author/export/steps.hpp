#pragma once

#include "author/export/book.hpp"

// The steps of an export that change section files. Each sees to some kinds of section.

namespace civrules::author {

/// Takes out what plugins disable, what only civrules reads, and what the script takes over.
void strike_additions(RuleBook& book);
void write_effects(RuleBook& book);
void write_enablers(RuleBook& book);
/// Techs, buildings, units and the like.
void write_definitions(RuleBook& book);
/// What plugins set in sections such as `[civstyle]`.
void write_parameters(RuleBook& book);

}  // namespace civrules::author
