#include "author/diff/script_changes.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "syntax/lua/lexer.hpp"

namespace civrules::author {
namespace {

struct ComparedScript {
  std::string name;
  std::string path;
  std::string text;
};

/// By the name of the file, or for a plugin's by its position, since two versions of a plugin may
/// be in folders with different names.
std::map<std::string, ComparedScript> scripts_of(ComparedRuleset& side) {
  const Ruleset& rules = *side.contents.rules;
  std::map<std::string, ComparedScript> scripts;
  const auto add = [&](std::string_view path, std::string_view text, PluginId plugin) {
    const std::string file = lower_case(std::filesystem::path(path).filename().native());
    scripts[plugin ? fmt::format("{}/{}", plugin.value(), file) : file] = {
        plugin ? fmt::format("{}/{}", rules.plugins[plugin].name, file) : file, std::string(path),
        std::string(text)};
  };
  for (const std::string& path : rules.scripts.not_run) {
    if (const auto text = side.files.read(path)) {
      add(path, *text, {});
    }
  }
  for (const ScriptFile& script : rules.scripts.files) {
    add(rules.sources.path(script.file), rules.sources.text(script.file), script.plugin);
  }
  return scripts;
}

/// The offset in `after` of the first token that differs, if one does.
std::optional<std::size_t> first_difference(std::string_view before, std::string_view after) {
  using Kind = syntax::LuaToken::Kind;
  syntax::LuaLexer old_lexer({FileId(0), before});
  syntax::LuaLexer new_lexer({FileId(0), after});
  try {
    for (;;) {
      const syntax::LuaToken was = old_lexer.next();
      const syntax::LuaToken is = new_lexer.next();
      if (was.kind != is.kind ||
          (is.kind == Kind::string ? was.value != is.value : was.text != is.text)) {
        return is.span.offset;
      }
      if (is.kind == Kind::end) {
        return std::nullopt;
      }
    }
  } catch (const syntax::LuaSyntaxError&) {
    return before == after ? std::nullopt : std::optional<std::size_t>(0);
  }
}

RuleChange script_change(const ComparedScript& script, RuleChangeKind change, std::size_t offset) {
  const auto lines = std::ranges::count(std::string_view(script.text).substr(0, offset), '\n');
  return {.kind = "script",
          .name = script.name,
          .change = change,
          .file = script.path,
          .line = static_cast<int>(lines) + 1};
}

}  // namespace

std::vector<RuleChange> compare_scripts(ComparedRuleset& before, ComparedRuleset& after) {
  std::map<std::string, ComparedScript> olds = scripts_of(before);
  std::vector<RuleChange> changes;
  for (const auto& [key, script] : scripts_of(after)) {
    if (const auto old = olds.extract(key); old.empty()) {
      changes.push_back(script_change(script, RuleChangeKind::added, 0));
    } else if (const auto offset = first_difference(old.mapped().text, script.text)) {
      changes.push_back(script_change(script, RuleChangeKind::changed, *offset));
    }
  }
  for (const auto& [key, script] : olds) {
    changes.push_back(script_change(script, RuleChangeKind::removed, 0));
  }
  return changes;
}

}  // namespace civrules::author
