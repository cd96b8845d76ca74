#include "author/lsp/script_index.hpp"

#include "author/lint/scripts/naming_parameters.hpp"
#include "base/limits.hpp"
#include "load/name_lookup.hpp"
#include "rules/definition_kinds.hpp"

namespace civrules::author::lsp {
namespace {

using syntax::LuaKind, syntax::LuaNode, syntax::LuaNodeId;

/// Blanks out the lines that keep the text from parsing, and closes what is left open, so that
/// every other line keeps its offset.
std::string repaired_script(std::string text) {
  constexpr int most_repairs = 12;
  for (int repairs = 0; repairs < most_repairs && text.size() <= limits::checked_script_bytes;
       ++repairs) {
    Report faults;
    const FileId file = faults.sources().add("", text);
    syntax::LuaTree tree;
    if (syntax::parse_lua({file, faults.sources().text(file)}, tree, faults)) {
      break;
    }
    const Diagnostic& fault = faults.diagnostics().front();
    Span line = faults.sources().line_of(fault.span);
    // What is half typed is often found out only at the first word of the next line.
    const std::size_t before = text.find_last_not_of(" \t\r\n", fault.span.offset - 1);
    if (fault.span.offset > 0 && before < line.offset &&
        std::string_view(".:(,=").find(text[before]) != std::string_view::npos) {
      line = faults.sources().line_of({file, static_cast<std::uint32_t>(before)});
    }
    if (trim(faults.sources().text(line)).empty() ||
        fault.message.find("\"end\"") != std::string::npos) {
      text += "\nend\n";
    } else {
      text.replace(line.offset, line.length, line.length, ' ');
    }
  }
  return text;
}

}  // namespace

std::string script_entry_help(const ScriptEntry& entry) {
  return fmt::format(
      "{}{}{}{}\n{}", entry.name,
      entry.kind == ScriptEntryKind::field ? "" : fmt::format("({})", entry.parameters),
      entry.result.empty() ? "" : " → ", entry.result, entry.help);
}

ScriptIndex::ScriptIndex(const Analysis& analysis) : rules_(*analysis.rules()) {
  SourceFiles& sources = report_.sources() = analysis.sources();
  std::vector<ScriptFile> files = rules_.scripts.files;
  for (ScriptFile& script : files) {
    const FileId repaired = sources.add(std::string(sources.path(script.file)),
                                        repaired_script(std::string(sources.text(script.file))));
    original_files_[repaired] = std::exchange(script.file, repaired);
  }
  lint::LintFindings ignored(report_);
  scripts_ = std::make_unique<lint::ParsedScripts>(files, ignored);
  values_ = std::make_unique<lint::InferredValues>(*scripts_, rules_.dialect);
  report_.collect_names(names_);
  for (const LuaNodeId id : scripts_->tree().nodes.ids()) {
    note_node(id);
  }
  for (const LuaNodeId id : scripts_->tree().nodes.ids()) {
    guess_name(id);
  }
}

Span ScriptIndex::original(Span span) const {
  return {original_files_.at(span.file), span.offset, span.length};
}

void ScriptIndex::note_node(LuaNodeId id) {
  const LuaNode& node = scripts_->tree()[id];
  if (const ScriptEntry* entry = values_->entry_called(node)) {
    note_call(node, *entry);
  } else if (node.kind == LuaKind::binary && (node.text == "==" || node.text == "~=")) {
    for (const std::size_t side : {0U, 1U}) {
      if (const auto kind = lint::kind_named_by((*values_)[node.children[side]])) {
        note_string(node.children[1 - side], *kind);
      }
    }
  } else if (node.kind == LuaKind::name && !node.local && own_globals().contains(node.text)) {
    load::note_name(lua_global_noun, 0, {node.text, original(node.span)}, report_,
                    scripts_->position(id).is_target ? NameRole::definition : NameRole::reference);
  }
}

void ScriptIndex::note_call(const LuaNode& call, const ScriptEntry& entry) {
  const std::vector<LuaNodeId> arguments = scripts_->arguments_of(call);
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    if (const lint::NamingParameter* wanted = lint::naming_parameter(entry, position)) {
      note_string(arguments[position], wanted->word == lint::ScriptWord::role_or_flag
                                           ? RequirementValueKind::unit_flag
                                           : wanted->kind);
    }
  }
  const LuaNode* handler = entry.name.starts_with("signal.") && arguments.size() > 1
                               ? values_->literal_of(arguments[1])
                               : nullptr;
  if (handler != nullptr && own_globals().contains(handler->text)) {
    load::note_name(lua_global_noun, 0, {handler->text, original(handler->span)}, report_);
  }
}

void ScriptIndex::note_string(LuaNodeId value, RequirementValueKind kind) {
  if (const LuaNode* literal = values_->literal_of(value)) {
    load::note_name(kind, load::find_value(rules_, kind, literal->text).value_or(-1),
                    {literal->text, original(literal->span)}, report_);
  }
}

/// Inference loses track of a string in a table or among a function's arguments. If it is spelt
/// just as one thing of the rules is, a rename that passed over it would most likely break the
/// script.
void ScriptIndex::guess_name(LuaNodeId id) {
  using enum RequirementValueKind;
  const LuaNode& node = scripts_->tree()[id];
  if (node.kind != LuaKind::string || node.span.length == node.text.size() ||
      values_->entry_called(scripts_->tree()[node.parent]) != nullptr) {
    return;
  }
  std::vector<RequirementValueKind> kinds;
  for (const auto kind : {tech, government, building, unit_type, unit_class, terrain, extra, nation,
                          achievement, disaster, counter}) {
    const auto found = load::find_value(rules_, kind, node.text);
    if (found && definition_of(rules_, {*definition_kind_of(kind), *found}).name == node.text) {
      kinds.push_back(kind);
    }
  }
  if (kinds.size() == 1) {
    note_string(id, kinds.front());
  }
}

lint::InferredValue ScriptIndex::value_of(std::string_view name, FileId file,
                                          std::size_t offset) const {
  const syntax::LuaTree& tree = scripts_->tree();
  lint::InferredValue value = built_ins().find("", name);
  for (const LuaNodeId id : tree.nodes.ids()) {
    const LuaNode& node = tree[id];
    if (node.kind == LuaKind::name && node.text == name && original(node.span).file == file &&
        node.span.offset < offset && (*values_)[id].kind >= lint::InferredValue::Kind::typed) {
      value = (*values_)[id];
    }
  }
  return value;
}

}  // namespace civrules::author::lsp
