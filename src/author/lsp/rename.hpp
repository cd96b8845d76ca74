#pragma once

#include <string_view>

#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

// The replies to `textDocument/prepareRename` and `textDocument/rename`. Each throws a
// wire::RpcError that says why, if the name cannot be changed.

Json prepare_rename(const RequestPlace& place);
Json rename(const RequestPlace& place, std::string_view new_name);

}  // namespace civrules::author::lsp
