#pragma once

#include <string_view>

#include "author/lsp/project.hpp"
#include "author/lsp/transport.hpp"

namespace civrules::author::lsp {

/// Serves one editor until it says `exit` or goes away. Returns whether it said `shutdown` first.
bool serve_editor(MessageStream& stream, const SettingsSource& settings, std::string_view version);

}  // namespace civrules::author::lsp
