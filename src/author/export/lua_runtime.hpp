#pragma once

#include <string_view>

namespace civrules::author {

/// The files of data/export, on which a script's rules rest.
extern const std::string_view lua_runtime;

}  // namespace civrules::author
