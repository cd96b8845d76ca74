#pragma once

#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

/// A code action for each fault on the lines of the range whose hint says what was meant.
Json quick_fixes(Workspace& workspace, const Document& document, TextRange range);

}  // namespace civrules::author::lsp
