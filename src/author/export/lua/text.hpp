#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/catalog.hpp"

// Formats Lua source text.

namespace civrules::author {

/// A literal that Lua reads back as `text`, on one line.
std::string lua_string(std::string_view text);
/// `-- text`, on one line whatever the text holds.
std::string lua_comment(std::string_view text);
/// `{ a, b }`, over several lines if it is long.
std::string lua_table(std::span<const std::string> items);
/// A table with a line for each item.
std::string lua_block(std::span<const std::string> items);
/// Indents all lines but the first by one level.
std::string indented(std::string_view text);

/// The names of the definitions that pass, as literals.
template <class Definition>
std::vector<std::string> lua_names(const DefinitionCatalog<Definition>& catalog,
                                   const auto& passes) {
  std::vector<std::string> names;
  for (const Definition& definition : catalog) {
    if (passes(definition)) {
      names.push_back(lua_string(definition.name));
    }
  }
  return names;
}

/// A Lua set of the names of the definitions that pass.
template <class Definition>
std::string lua_set(const DefinitionCatalog<Definition>& catalog, const auto& passes) {
  return "set_of(" + lua_table(lua_names(catalog, passes)) + ")";
}

/// The script's `lists` table: facts of the ruleset that a script cannot ask the server for, each
/// written once under a name.
class LuaLookupTables {
 public:
  /// Adds the Lua `value` unless the name is taken. Returns the expression that refers to it.
  std::string add(const std::string& name, std::string value);
  std::string text() const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace civrules::author
