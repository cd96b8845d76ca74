#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/id.hpp"
#include "base/source.hpp"

namespace civrules {

/// The base of every definition: its names, its help and where it is defined.
struct NamedDefinition {
  /// The rule name, by which rules, commands and saves refer to it.
  std::string name;
  /// The name that players see.
  std::string display_name;
  std::string help;
  /// The header of the section that defines it.
  Span span;
  /// The rule names that other versions of Freeciv have for it. They are read, but never written.
  std::vector<std::string> aliases;
};

/// The display name, or the rule name if there is none.
inline const std::string& title_of(const NamedDefinition& thing) {
  return thing.display_name.empty() ? thing.name : thing.display_name;
}

/// Finds positions by name. An exact match wins, then the first that differs only in case.
class RuleNameIndex {
 public:
  void add(std::string_view name, int position);
  /// Adds its rule name and its aliases.
  void add(const NamedDefinition& definition, int position);
  /// -1 if there is none.
  int find(std::string_view name) const;

 private:
  std::unordered_map<std::string, int> exact_;
  std::unordered_map<std::string, int> folded_;
};

/// The definitions of one kind, by id and by rule name.
template <class Definition>
class DefinitionCatalog {
 public:
  using IdType = Id<Definition>;

  IdType add(Definition definition) {
    index_.add(definition, static_cast<int>(definitions_.size()));
    return definitions_.add(std::move(definition));
  }
  /// Does nothing if some definition is known by that name already.
  void add_alias(std::string_view name, IdType id) {
    if (!find(name)) {
      definitions_[id].aliases.emplace_back(name);
      index_.add(name, id.value());
    }
  }
  /// The former name becomes an alias.
  void rename(IdType id, std::string_view name) {
    Definition& definition = definitions_[id];
    definition.aliases.push_back(std::exchange(definition.name, name));
    definition.display_name = name;
    index_.add(name, id.value());
  }
  /// By rule name or alias.
  IdType find(std::string_view name) const { return IdType(index_.find(name)); }

  const Definition& operator[](IdType id) const { return definitions_[id]; }
  Definition& operator[](IdType id) { return definitions_[id]; }
  bool contains(IdType id) const { return definitions_.contains(id); }
  std::size_t size() const { return definitions_.size(); }
  bool empty() const { return definitions_.empty(); }
  IdRange<IdType> ids() const { return definitions_.ids(); }
  auto begin() const { return definitions_.begin(); }
  auto end() const { return definitions_.end(); }

  std::vector<std::string_view> names() const {
    std::vector<std::string_view> all;
    for (const Definition& definition : definitions_) {
      all.emplace_back(definition.name);
    }
    return all;
  }

 private:
  IdVector<IdType, Definition> definitions_;
  RuleNameIndex index_;
};

}  // namespace civrules
