#pragma once

#include "base/report.hpp"
#include "load/lexicon.hpp"
#include "rules/dialect.hpp"
#include "syntax/section_file.hpp"

namespace civrules::load {

/// Marks as read what Freeciv reads and we have no use for, such as graphics.
void mark_ignored(const syntax::SectionFile& file, Dialect dialect, Lexicon& lexicon,
                  Report& report);

}  // namespace civrules::load
