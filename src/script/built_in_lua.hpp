#pragma once

#include <string_view>

// The files of data/script, which are compiled in.

namespace civrules::script {

extern const std::string_view library_lua;
extern const std::string_view api_lua;
extern const std::string_view variables_lua;

}  // namespace civrules::script
