#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/catalog.hpp"

// Writing Lua.

namespace civrules::author {

/// A literal that Lua reads back as `text`, on one line.
std::string lua_string(std::string_view text);
/// `-- text`, on one line whatever the text holds.
std::string lua_comment(std::string_view text);
/// `{ a, b }`, over several lines if it is long.
std::string lua_table(std::span<const std::string> items);
/// A table with a line for each item.
std::string lua_block(std::span<const std::string> items);
/// Moves all lines but the first one step to the right.
std::string indented(std::string_view text);

/// The names of the definitions that pass, as literals.
template <class Definition>
std::vector<std::string> lua_names(const Catalog<Definition>& catalog, const auto& passes) {
  std::vector<std::string> names;
  for (const Definition& definition : catalog) {
    if (passes(definition)) {
      names.push_back(lua_string(definition.name));
    }
  }
  return names;
}

template <class Definition>
std::string lua_set(const Catalog<Definition>& catalog, const auto& passes) {
  return "set_of(" + lua_table(lua_names(catalog, passes)) + ")";
}

/// Facts of the ruleset that a script cannot ask for, each written once under a name.
class LuaLists {
 public:
  /// Gives the expression that refers to it.
  std::string add(const std::string& name, std::string value);
  std::string text() const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace civrules::author
