#pragma once

#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

enum class HoverFormat : bool { plain_text, markdown };

/// The reply to `textDocument/hover`.
Json hover(const RequestPlace& place, HoverFormat format);

}  // namespace civrules::author::lsp
