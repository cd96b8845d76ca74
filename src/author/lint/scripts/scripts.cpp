#include "author/lint/scripts/scripts.hpp"

#include <algorithm>

#include "author/lint/scripts/script_checks.hpp"
#include "author/versions_text.hpp"
#include "base/copy_of.hpp"
#include "base/utf8.hpp"

namespace civrules::author::lint {
namespace {

/// `not a == b` is `(not a) == b`, which is of use only if b is a boolean.
void check_misplaced_not(const ScriptCheck& check, const LuaNode& node) {
  if (node.kind != LuaKind::binary ||
      !index_of_name(name_list("==", "~=", "<", ">", "<=", ">="), node.text)) {
    return;
  }
  const LuaNode& left = check.tree.child(node, 0);
  if (left.kind == LuaKind::unary && left.text == "not" &&
      !check.values[node.children.back()].is(ScriptType::boolean)) {
    check.findings
        .warn(code::misplaced_not, node.span,
              "\"not\" applies only to the value before \"{}\", and not to the comparison",
              node.text)
        .hint("write not (a {} b)", node.text);
  }
}

void check_string_encoding(const ScriptCheck& check, const LuaNode& node) {
  if (node.kind == LuaKind::string && !is_utf8(check.findings.sources().text(node.span))) {
    check.findings
        .warn(code::encoding, node.span, "this string is not valid UTF-8, and may be Latin-1")
        .hint("save the file as UTF-8");
  }
}

/// The loader converts UTF-16 and UTF-32, and Freeciv 3.0 is built with Lua 5.3.
void check_stock_language(const ScriptCheck& check, load::FileSystem& files) {
  const SourceFiles& sources = check.findings.sources();
  for (const LuaNode& node : check.tree.nodes) {
    if (node.parent || !check.is_for_stock_server(node)) {
      continue;
    }
    const auto bytes = files.read(std::string(sources.path(node.span.file)));
    if (bytes && *bytes != sources.text(node.span.file)) {
      check.findings
          .warn(code::not_stock_freeciv, {node.span.file},
                "a script in UTF-16 or UTF-32 works in civrules, but {} refuses it",
                server_name(check.rules.dialect))
          .hint("save the file as UTF-8");
    }
  }
  for (const syntax::LuaLocal& local : check.tree.locals) {
    if (!local.attribute.text.empty() && check.rules.dialect == Dialect::v3_0 &&
        check.is_for_stock_server(check.tree[local.declaration])) {
      check.findings.warn(code::not_stock_freeciv, local.attribute.span,
                          "<{}> works in civrules, but Freeciv 3.0 has Lua 5.3, and refuses it",
                          local.attribute.text);
    }
  }
}

/// Without a default.lua, the ruleset is being read apart from Freeciv's data, and may be a part
/// only.
void check_required_files(const Ruleset& rules, LintFindings& findings) {
  const auto has = [&](ScriptRole role) {
    return std::ranges::count(rules.scripts.files, role, &ScriptFile::role) > 0;
  };
  if (!rules.scripts.is_for_stock_server || !has(ScriptRole::defaults) ||
      rules.dialect > Dialect::v3_2) {
    return;
  }
  const FileId game_file = std::ranges::max(copy_of(rules.sources.files()), {}, [&](FileId file) {
    return rules.sources.path(file).ends_with("game.ruleset");
  });
  for (const auto& [role, name] :
       {std::pair(ScriptRole::ruleset, "script.lua"), {ScriptRole::parser, "parser.lua"}}) {
    if (!has(role) && (role == ScriptRole::ruleset || rules.dialect >= Dialect::v3_1)) {
      findings
          .warn(code::not_stock_freeciv, {game_file},
                "a ruleset without a {} works in civrules, but Freeciv {} refuses it", name,
                name_of(rules.dialect))
          .hint("an empty file will do");
    }
  }
}

}  // namespace

Diagnostic& ScriptCheck::fail(LuaNodeId node, DiagnosticCode code, Span span,
                              std::string message) const {
  const bool is_refused =
      scripts.position(node).runs_at_load && dialects::verified.contains(rules.dialect);
  return findings.add(is_refused ? Severity::error : Severity::warning, code, span,
                      std::move(message));
}

Span ScriptCheck::name_span(const LuaNode& node) const {
  return node.kind == LuaKind::index ? tree.child(node, 1).span : node.span;
}

bool ScriptCheck::is_for_stock_server(const LuaNode& node) const {
  const auto script = std::ranges::find(rules.scripts.files, node.span.file, &ScriptFile::file);
  return rules.scripts.is_for_stock_server && script->role != ScriptRole::plugin;
}

std::string ScriptCheck::lacks_text(std::string_view what, Dialects versions) const {
  return fmt::format("{} does not exist in version {}, only in {}", what, name_of(rules.dialect),
                     versions_text(versions));
}

std::string kind_text(const InferredValue& value) {
  using enum InferredValue::Kind;
  switch (value.kind) {
    case typed:
      return fmt::format("{} {}", name_of(value.type).starts_with('A') ? "an" : "a",
                         name_of(value.type));
    case module: return "a table";
    case function:
    case built_in:
    case iterator: return "a function";
    default: return "";
  }
}

void check_scripts(const Ruleset& rules, const std::optional<std::string>& unloaded,
                   load::FileSystem& files, LintFindings& findings) {
  if (rules.scripts.files.empty()) {
    return;
  }
  check_required_files(rules, findings);
  const ParsedScripts scripts(rules.scripts.files, findings);
  const InferredValues values(scripts, rules.dialect);
  const ScriptCheck check{rules, scripts, scripts.tree(), values, findings};
  check_script_members(check);
  check_script_calls(check);
  check_script_operands(check);
  check_script_signals(check);
  for (const LuaNode& node : check.tree.nodes) {
    check_misplaced_not(check, node);
    check_string_encoding(check, node);
  }
  if (unloaded) {
    check_script_names(check, *unloaded);
  }
  check_script_state(check);
  check_stock_language(check, files);
}

}  // namespace civrules::author::lint
