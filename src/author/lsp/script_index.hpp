#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "author/lint/scripts/inference.hpp"
#include "author/lsp/analysis.hpp"

namespace civrules::author::lsp {

/// The kind of a NameUse that is a global of the scripts. Its text tells it from the others.
inline constexpr std::string_view lua_global_noun = "Lua global";

/// How the function or field is written, and on a second line what it does.
std::string script_entry_help(const ScriptEntry& entry);

/// What the names and calls in a project's Lua stand for. The lines that do not parse are left out,
/// so that the rest of a script is known while it is being typed.
class ScriptIndex {
 public:
  /// The analysis must have rules, and outlive it.
  explicit ScriptIndex(const Analysis& analysis);

  /// The strings that name things of the rules, and the globals that the scripts assign. Of two
  /// at one place, the first is the surer.
  const std::vector<NameUse>& names() const { return names_; }
  const lint::BuiltInNames& built_ins() const { return values_->built_ins(); }
  /// What a variable or a module holds, going by the nearest place before the offset that names it.
  lint::InferredValue value_of(std::string_view name, FileId file, std::size_t offset) const;
  const std::set<std::string_view>& own_globals() const { return scripts_->assigned_globals(); }

 private:
  Span original(Span span) const;
  void note_node(syntax::LuaNodeId id);
  void note_call(const syntax::LuaNode& call, const ScriptEntry& entry);
  void note_string(syntax::LuaNodeId value, RequirementValueKind kind);
  void guess_name(syntax::LuaNodeId id);

  const Ruleset& rules_;
  /// It has the repaired text of each script as a further source.
  Report report_;
  std::map<FileId, FileId> original_files_;
  std::unique_ptr<lint::ParsedScripts> scripts_;
  std::unique_ptr<lint::InferredValues> values_;
  std::vector<NameUse> names_;
};

}  // namespace civrules::author::lsp
