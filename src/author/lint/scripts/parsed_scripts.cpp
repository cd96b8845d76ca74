#include "author/lint/scripts/parsed_scripts.hpp"

#include <map>

#include "base/limits.hpp"

namespace civrules::author::lint {
namespace {

bool is_logical(const LuaNode& node) {
  return node.kind == LuaKind::binary && (node.text == "and" || node.text == "or");
}

bool always_evaluates(const LuaNode& parent, LuaNodeId child) {
  switch (parent.kind) {
    case LuaKind::function: return false;
    case LuaKind::if_statement:
    case LuaKind::while_loop: return child == parent.children.front();
    case LuaKind::repeat_loop: return false;
    case LuaKind::numeric_for:
    case LuaKind::generic_for: return child != parent.children.back();
    default: return !is_logical(parent) || child == parent.children.front();
  }
}

}  // namespace

ParsedScripts::ParsedScripts(std::span<const ScriptFile> files, LintFindings& findings) {
  for (const ScriptFile& script : files) {
    const std::string_view text = findings.sources().text(script.file);
    Report faults;
    if (text.size() > limits::checked_script_bytes) {
      faults.warning(code::limit_exceeded, {script.file},
                     "this script is not checked, as it is larger than {} MiB",
                     limits::checked_script_bytes / limits::mebibyte);
    } else {
      syntax::parse_lua({script.file, text}, tree_, faults);
    }
    for (const Diagnostic& fault : faults.diagnostics()) {
      findings.add(fault.severity, fault.code, fault.span, fault.message).advice = fault.advice;
      has_hidden_globals_ = true;
    }
  }
  find_positions();
  for (const LuaNodeId id : tree_.nodes.ids()) {
    record_name(id);
  }
}

std::optional<std::string_view> ParsedScripts::key_of(const LuaNode& node) const {
  if (node.kind != LuaKind::index || tree_.child(node, 1).kind != LuaKind::string) {
    return std::nullopt;
  }
  return tree_.child(node, 1).text;
}

std::vector<LuaNodeId> ParsedScripts::arguments_of(const LuaNode& call) const {
  std::vector<LuaNodeId> arguments = call.children;
  if (call.kind == LuaKind::method_call) {
    arguments.front() = tree_.child(call, 0).children.front();
  } else {
    arguments.erase(arguments.begin());
  }
  return arguments;
}

void ParsedScripts::find_positions() {
  // What follows a file's first `return` or `goto` may not run.
  std::map<FileId, LuaNodeId> first_exits;
  for (const LuaNodeId id : tree_.nodes.ids()) {
    const LuaNode& node = tree_[id];
    if (!node.function &&
        (node.kind == LuaKind::return_statement || node.kind == LuaKind::goto_statement)) {
      first_exits.emplace(node.span.file, id);
    }
  }
  positions_.resize(tree_.nodes.size());
  for (std::size_t i = tree_.nodes.size(); i > 0; --i) {
    const LuaNodeId id(i - 1);
    const LuaNode& node = tree_[id];
    if (!node.parent) {
      positions_[id].runs_at_load = true;
      continue;
    }
    const LuaNode& parent = tree_[node.parent];
    const LuaPosition& outer = positions_[node.parent];
    const auto exit = first_exits.find(node.span.file);
    positions_[id] = {.is_target = parent.kind == LuaKind::list &&
                                   tree_[parent.parent].children.front() == node.parent,
                      .is_tested = is_tested(id, parent),
                      .runs_at_load = outer.runs_at_load && always_evaluates(parent, id) &&
                                      (exit == first_exits.end() || id <= exit->second),
                      .is_protected = outer.is_protected || calls_global(parent, "pcall") ||
                                      calls_global(parent, "xpcall")};
  }
}

bool ParsedScripts::is_tested(LuaNodeId id, const LuaNode& parent) const {
  const bool is_parent_tested = positions_[tree_[id].parent].is_tested;
  switch (parent.kind) {
    case LuaKind::if_statement:
    case LuaKind::while_loop:
    case LuaKind::repeat_loop: return tree_[id].kind != LuaKind::block;
    case LuaKind::unary: return parent.text == "not";
    case LuaKind::parentheses: return is_parent_tested;
    case LuaKind::call: return calls_global(parent, "type") && id != parent.children.front();
    case LuaKind::binary: break;
    default: return false;
  }
  const bool is_left = id == parent.children.front();
  if (is_logical(parent)) {
    return is_left || is_parent_tested;
  }
  return (parent.text == "==" || parent.text == "~=") &&
         tree_.child(parent, is_left ? 1 : 0).kind == LuaKind::nil;
}

bool ParsedScripts::calls_global(const LuaNode& node, std::string_view name) const {
  return node.kind == LuaKind::call && tree_.child(node, 0).kind == LuaKind::name &&
         !tree_.child(node, 0).local && tree_.child(node, 0).text == name;
}

void ParsedScripts::record_name(LuaNodeId id) {
  const LuaNode& node = tree_[id];
  const LuaPosition& place = positions_[id];
  if (const auto key = key_of(node)) {
    if (place.is_target) {
      assigned_keys_.insert(*key);
      assigned_members_.emplace(tree_.child(node, 0).text, *key);
    } else if (place.is_tested) {
      tested_names_.insert(*key);
    }
  }
  if (node.kind != LuaKind::name) {
    return;
  }
  has_hidden_globals_ = has_hidden_globals_ || node.text == "_ENV" ||
                        (!node.local && (node.text == "_G" || node.text == "load"));
  if (!node.local && place.is_target) {
    assigned_globals_.insert(node.text);
  } else if (!node.local && place.is_tested) {
    tested_names_.insert(node.text);
  }
}

}  // namespace civrules::author::lint
