#pragma once

#include <string_view>

// The Lua support code that exported rules call. The build makes it from the files of data/export.
// Each part uses the local names of those before it.

namespace civrules::author::lua_runtime {

extern const std::string_view state;
extern const std::string_view requirements;
extern const std::string_view formulas;
extern const std::string_view outcomes;
extern const std::string_view targets;
extern const std::string_view events;
extern const std::string_view signals;
extern const std::string_view since_3_1;
extern const std::string_view since_3_2;
extern const std::string_view choices;
extern const std::string_view discoveries;
extern const std::string_view markers;

}  // namespace civrules::author::lua_runtime
