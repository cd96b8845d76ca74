#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "author/lint/scripts/inferred_value.hpp"

namespace civrules::author::lint {

/// What a script of one version finds defined: the API, and Lua's library. An owner is a module or
/// a class, or empty for the globals.
class BuiltInNames {
 public:
  explicit BuiltInNames(Dialect dialect);

  /// `missing` if there is none.
  InferredValue find(std::string_view owner, std::string_view key) const;
  std::vector<std::string_view> members_of(std::string_view owner) const;

 private:
  void add(std::string_view name, InferredValue value);

  /// By owner, then by key.
  std::map<std::string, std::map<std::string, InferredValue, std::less<>>, std::less<>> owners_;
};

/// The versions in which the owner has this member.
Dialects versions_having(std::string_view owner, std::string_view key);
/// The owner of a value's members. Empty if they are not known.
std::string_view owner_of(const InferredValue& value);

}  // namespace civrules::author::lint
