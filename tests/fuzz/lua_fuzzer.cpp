#include <memory>

#include "author/lint/lint.hpp"
#include "fuzz/support.hpp"
#include "script/lua/c_api.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::fuzz {
namespace {

/// The message of Lua's own compiler, or an empty string if it takes the code.
std::string compiler_error(std::string_view code) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  return luaL_loadbufferx(lua.get(), code.data(), code.size(), "=script", "t") == LUA_OK
             ? ""
             : lua_tostring(lua.get(), -1);
}

/// Our parser does not count registers or upvalues, and counts nesting in its own way.
bool is_about_size(std::string_view error) {
  return error.find("too many") != std::string_view::npos ||
         error.find("overflow") != std::string_view::npos ||
         error.find("limit") != std::string_view::npos;
}

}  // namespace

/// A plugin's script. Our parser must take it just if Lua does, and `check` then reads its tree.
void try_input(std::string_view input) {
  Report report;
  const FileId file = report.sources().add("script.lua", std::string(input));
  syntax::LuaTree tree;
  const bool parses =
      static_cast<bool>(syntax::parse_lua({file, report.sources().text(file)}, tree, report));
  const std::string error = compiler_error(syntax::without_lua_preamble(input));
  const std::string both_verdicts = render(report) + "Lua says: " + error;
  insist(parses == error.empty() || is_about_size(both_verdicts), both_verdicts);
  if (!parses) {
    return;
  }
  load::RecordedFiles disk = small_ruleset_files();
  disk.files["data/p/script.lua"] = input;
  load::FileSystem files(disk);
  const author::lint::CheckedRules checked =
      author::lint::check({.ruleset = "data/few", .plugins = {"data/p"}}, files, {});
  render(checked.report);
}

}  // namespace civrules::fuzz
