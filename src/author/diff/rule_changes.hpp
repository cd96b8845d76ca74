#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "load/with_syntax.hpp"
#include "rules/entries/rule_entries.hpp"

namespace civrules::author {

enum class RuleChangeKind : std::uint8_t { added, removed, changed };

/// A thing that only one of two rulesets has, or one key in which it differs.
struct RuleChange {
  /// Such as "unit_type", "effect" or "script".
  std::string kind;
  /// For a rule that has no name, its type or its action.
  std::string name;
  RuleChangeKind change = RuleChangeKind::changed;
  /// For a rule that has no name, what it does.
  std::string description;
  /// If the thing has only been renamed, its name on the other side.
  std::string other_name;

  std::string key;
  /// Nothing on a side that lacks the key.
  std::optional<RuleEntry> before;
  std::optional<RuleEntry> after;
  /// Whether it is only about names, help, graphics or sound.
  bool is_cosmetic = false;

  /// In the new rules, unless the thing is gone. Line 0 means that it is written nowhere.
  std::string file;
  int line = 0;
};

/// One side of a comparison.
struct ComparedRuleset {
  /// It must have loaded.
  load::RulesWithPackages contents;
  /// What it was read through.
  load::FileSystem files;
};

/// What differs in meaning, with the changes to one thing next to each other.
std::vector<RuleChange> compare_rulesets(ComparedRuleset& before, ComparedRuleset& after);

}  // namespace civrules::author

template <>
inline constexpr auto civrules::names_of<civrules::author::RuleChangeKind> =
    name_list("added", "removed", "changed");
