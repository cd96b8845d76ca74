#pragma once

#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "author/lint/findings.hpp"
#include "rules/scripts/script_files.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::author::lint {

using syntax::LuaKind, syntax::LuaLocalId, syntax::LuaNode, syntax::LuaNodeId, syntax::LuaTree;

/// What follows from a node's place in the tree.
struct LuaPosition {
  /// It is being assigned or declared.
  bool is_target = false;
  /// Its value is tested for being there, as in `if x then` or `x ~= nil`.
  bool is_tested = false;
  /// It is surely evaluated while its file is loaded.
  bool runs_at_load = false;
  /// It is within the arguments of a `pcall`.
  bool is_protected = false;
};

/// The scripts of one game, which share their globals, with what their syntax alone tells.
class ParsedScripts {
 public:
  /// Reports the files that do not parse, and leaves them out.
  ParsedScripts(std::span<const ScriptFile> files, LintFindings& findings);

  const LuaTree& tree() const { return tree_; }
  const LuaPosition& position(LuaNodeId node) const { return positions_[node]; }

  const std::set<std::string_view>& assigned_globals() const { return assigned_globals_; }
  /// Whether there may be further globals: a script uses `_G` or `load`, or could not be read.
  bool has_hidden_globals() const { return has_hidden_globals_; }
  /// Whether anything has a field of this name assigned.
  bool assigns_key(std::string_view key) const { return assigned_keys_.contains(key); }
  /// Whether `owner.key` is assigned, in those very words.
  bool assigns_member(std::string_view owner, std::string_view key) const {
    return assigned_members_.contains({owner, key});
  }
  /// Whether a global or a field of this name is tested anywhere.
  bool tests(std::string_view name) const { return tested_names_.contains(name); }

  /// The key of an `index`, if that is a string.
  std::optional<std::string_view> key_of(const LuaNode& node) const;
  /// A method's own object comes first.
  std::vector<LuaNodeId> arguments_of(const LuaNode& call) const;

 private:
  void find_positions();
  bool is_tested(LuaNodeId id, const LuaNode& parent) const;
  bool calls_global(const LuaNode& node, std::string_view name) const;
  void record_name(LuaNodeId id);

  LuaTree tree_;
  IdVector<LuaNodeId, LuaPosition> positions_;
  // These are views into the tree.
  std::set<std::string_view> assigned_globals_;
  std::set<std::string_view> assigned_keys_;
  std::set<std::pair<std::string_view, std::string_view>> assigned_members_;
  std::set<std::string_view> tested_names_;
  bool has_hidden_globals_ = false;
};

}  // namespace civrules::author::lint
