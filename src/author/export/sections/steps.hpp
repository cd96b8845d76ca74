#pragma once

#include "author/export/draft.hpp"

// The steps of an export that edit section files. Each handles certain kinds of section.

namespace civrules::author {

/// Removes the sections that plugins disable, what only civrules can read, and the event rules,
/// which move to the script.
void remove_extensions(ExportDraft& draft);
void write_effects(ExportDraft& draft);
void write_enablers(ExportDraft& draft);
/// Writes the techs, buildings, unit types and other definitions.
void write_definitions(ExportDraft& draft);
/// Writes the values that plugins set in sections such as `[civstyle]`.
void write_parameters(ExportDraft& draft);
/// Writes the markers that the steps above have asked for.
void write_markers(ExportDraft& draft);

}  // namespace civrules::author
