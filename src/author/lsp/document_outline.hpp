#pragma once

#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

/// Which of its two forms of a symbol the editor takes.
enum class OutlineForm : bool { flat, nested };

/// The reply to `textDocument/documentSymbol`: the sections, discoveries, tests or functions.
Json document_outline(const Document& document, OutlineForm form);

}  // namespace civrules::author::lsp
