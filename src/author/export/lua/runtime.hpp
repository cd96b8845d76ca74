#pragma once

#include <string_view>

namespace civrules::author {

/// The Lua support code that exported rules call. The build makes it from the files of data/export.
extern const std::string_view lua_runtime;

}  // namespace civrules::author
