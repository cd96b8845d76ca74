#include "author/export/joined_script.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::author {
namespace {

using syntax::LuaKind, syntax::LuaNode;

/// It is empty if the text does not parse.
syntax::LuaTree tree_of(std::string_view text) {
  Report ignored;
  const FileId file = ignored.sources().add("script.lua", std::string(text));
  syntax::LuaTree tree;
  syntax::parse_lua({file, ignored.sources().text(file)}, tree, ignored);
  return tree;
}

/// A tree takes hundreds of times the memory of its text.
bool is_too_large_to_parse(std::string_view code) {
  return code.size() > limits::checked_script_bytes;
}

/// A script may test for the table, and so run both here and in Freeciv.
bool needs_our_api(std::string_view code) {
  if (is_too_large_to_parse(code)) {
    return code.find("civrules.") != std::string_view::npos;
  }
  const syntax::LuaTree tree = tree_of(code);
  bool is_used = false;
  for (const LuaNode& node : tree.nodes) {
    if (node.kind == LuaKind::name && !node.local && node.text == "civrules") {
      if (tree[node.parent].kind != LuaKind::index) {
        return false;
      }
      is_used = true;
    }
  }
  return is_used;
}

bool may_return_early(std::string_view code) {
  return is_too_large_to_parse(code) ||
         std::ranges::any_of(tree_of(code).nodes, [](const LuaNode& node) {
           return node.kind == LuaKind::return_statement && !node.function;
         });
}

/// Keeps the code's locals and its `return` from what follows it.
std::string enclosed(std::string_view code) {
  return fmt::format(";(function(...) {}\nend)()\n", syntax::without_lua_preamble(code));
}

}  // namespace

std::string joined_script(std::string_view own, const Ruleset& rules, std::string_view events,
                          UnsupportedRules& unsupported) {
  const auto is_exportable = [&](std::string_view code, std::string_view owner, Span place) {
    const bool is_refused = needs_our_api(code);
    if (is_refused) {
      unsupported.refuse(fmt::format("the script of {}", owner),
                         ExportProblem{place, "Freeciv's Lua has no table \"civrules\""});
    }
    return !is_refused;
  };
  own = is_exportable(own, rules.name, {}) ? own : "";
  std::string added;
  for (const ScriptFile& file : rules.scripts.files) {
    if (is_exportable(file.code(rules.sources), rules.plugins[file.plugin].name, {file.file})) {
      added += "\n\n-- A plugin's script.\n" + enclosed(file.code(rules.sources));
    }
  }
  added += events.empty() ? "" : fmt::format("\n\n{}", events);
  if (own.empty()) {
    // The server insists on a script.
    return added.empty() ? "-- This ruleset has no script.\n" : added.substr(2);
  }
  return (!added.empty() && may_return_early(own) ? enclosed(own) : std::string(own)) + added;
}

}  // namespace civrules::author
