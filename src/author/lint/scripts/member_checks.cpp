#include <algorithm>

#include "author/lint/scripts/script_checks.hpp"
#include "author/versions_text.hpp"

namespace civrules::author::lint {
namespace {

/// Whether the node is being called or indexed, which fails for nil.
bool is_called_or_indexed(const LuaTree& tree, LuaNodeId id) {
  const LuaNode& parent = tree[tree[id].parent];
  return (parent.is_call() || parent.kind == LuaKind::index) && parent.children.front() == id;
}

/// The globals, and the locals of the node's function and of its file.
std::vector<std::string_view> variables_near(const ScriptCheck& check, const LuaNode& node) {
  std::vector<std::string_view> names = check.values.built_ins().members_of("");
  std::ranges::copy(check.scripts.assigned_globals(), std::back_inserter(names));
  for (const syntax::LuaLocal& local : check.tree.locals) {
    const LuaNode& name = check.tree[local.declaration];
    if (name.span.file == node.span.file && (!name.function || name.function == node.function)) {
      names.emplace_back(name.text);
    }
  }
  return names;
}

Diagnostic& report_missing_name(const ScriptCheck& check, LuaNodeId id, std::string message) {
  const Span span = check.name_span(check.tree[id]);
  return is_called_or_indexed(check.tree, id)
             ? check.fail(id, code::unknown_name, span, std::move(message))
             : check.findings.warn(code::unknown_name, span, "{}", message);
}

/// True if another version has the name. A script that tests for it is taken to know that.
bool check_other_versions(const ScriptCheck& check, LuaNodeId id, std::string_view owner,
                          std::string_view key) {
  const Dialects versions = versions_having(owner, key);
  if (!versions.empty() && !check.scripts.tests(key) && !check.scripts.position(id).is_protected) {
    const bool is_method = check.tree[check.tree[id].parent].kind == LuaKind::method_call &&
                           is_called_or_indexed(check.tree, id);
    const std::string_view separator = is_method ? ":" : ".";
    report_missing_name(
        check, id,
        check.lacks_text(fmt::format("{}{}{}", owner, owner.empty() ? "" : separator, key),
                         versions));
  }
  return !versions.empty();
}

void check_missing_global(const ScriptCheck& check, LuaNodeId id) {
  const LuaNode& node = check.tree[id];
  // A scenario may set a global that the ruleset only tests.
  if (check_other_versions(check, id, "", node.text) || check.scripts.tests(node.text)) {
    return;
  }
  if (index_of_name(name_list("debug", "dofile", "io", "loadfile", "os", "package", "require"),
                    node.text)) {
    report_missing_name(check, id, fmt::format("a ruleset's Lua has no \"{}\"", node.text));
    return;
  }
  Diagnostic& fault = report_missing_name(
      check, id, fmt::format("nothing defines \"{}\" here, so it is nil", node.text));
  if (!check.findings.wants_hints()) {
    return;
  }
  const std::vector<std::string_view> names = variables_near(check, node);
  if (std::ranges::count(names, node.text) > 0) {
    fault.hint("a local is visible only after its declaration, and within its block");
  } else {
    check.findings.suggest(fault, node.text, names);
  }
}

void check_missing_member(const ScriptCheck& check, LuaNodeId id, std::string_view key) {
  const InferredValue& object = check.values[check.tree[id].children.front()];
  const std::string_view owner = owner_of(object);
  if (check_other_versions(check, id, owner, key)) {
    return;
  }
  const std::vector<std::string_view> members = check.values.built_ins().members_of(owner);
  if (check.scripts.tests(key) && check.findings.closest_spelling(key, members).empty()) {
    return;
  }
  const bool is_module = object.kind == InferredValue::Kind::module;
  Diagnostic& fault = report_missing_name(
      check, id,
      is_module ? fmt::format("the table {} has no \"{}\"", owner, key)
                : fmt::format("{} has no field or method \"{}\"", kind_text(object), key));
  check.findings.suggest(fault, key, members);
}

/// As "Unit.homecity" for what the API gives, and otherwise as it is written.
std::string subject_text(const ScriptCheck& check, LuaNodeId id) {
  const LuaNode& node = check.tree[id];
  const ScriptEntry* entry = check.values[id].entry;
  if (node.kind == LuaKind::name) {
    return fmt::format("\"{}\"", node.text);
  }
  if (entry == nullptr) {
    return "this";
  }
  return fmt::format("{}{}", node.is_call() ? "the result of " : "", entry->name);
}

void check_index(const ScriptCheck& check, LuaNodeId id) {
  const LuaNode& node = check.tree[id];
  const LuaNodeId object_id = node.children.front();
  const InferredValue& object = check.values[object_id];
  const InferredValue& member = check.values[id];
  const Span span = check.name_span(node);
  if (object.is(ScriptType::number) || object.is(ScriptType::boolean) ||
      object.kind == InferredValue::Kind::built_in) {
    check.fail(id, code::wrong_type, span,
               fmt::format("{} is {}, which has no fields", subject_text(check, object_id),
                           kind_text(object)));
  } else if (member.kind == InferredValue::Kind::missing) {
    check_missing_member(check, id, check.scripts.key_of(node).value_or(""));
  } else if (member.entry == nullptr) {
    return;
  } else if (check.scripts.position(id).is_target && object.is_object()) {
    check.findings
        .warn(code::ignored_assignment, span, "assigning {} does not change the game",
              member.entry->name)
        .hint("only the functions of edit, and the methods that call them, change it");
  } else if (member.entry->dialects == dialects::ours && check.is_for_stock_server(node) &&
             !check.scripts.tests("civrules")) {
    check.findings.warn(code::not_stock_freeciv, node.span, "{} works in civrules, but {} lacks it",
                        member.entry->name, server_name(check.rules.dialect));
  }
}

void check_callee(const ScriptCheck& check, LuaNodeId call) {
  const LuaNodeId id = check.tree[call].children.front();
  const InferredValue& callee = check.values[id];
  if (callee.kind != InferredValue::Kind::module &&
      (callee.kind != InferredValue::Kind::typed || callee.is(ScriptType::table))) {
    return;
  }
  const LuaNode& node = check.tree[id];
  const bool is_field = node.kind == LuaKind::index && callee.entry != nullptr;
  Diagnostic& fault =
      check.fail(call, code::bad_call, check.name_span(node),
                 fmt::format("{} is {}, and cannot be called", subject_text(check, id),
                             is_field ? "a field" : kind_text(callee)));
  if (is_field) {
    fault.hint("write .{}, with no brackets", check.scripts.key_of(node).value_or(""));
  }
}

/// A function that every version has is never worth testing or comparing.
void check_uncalled(const ScriptCheck& check, LuaNodeId id) {
  const LuaNode& node = check.tree[id];
  const LuaNode& parent = check.tree[node.parent];
  const InferredValue& value = check.values[id];
  if (value.kind != InferredValue::Kind::built_in || value.entry == nullptr) {
    return;
  }
  // `unit.id` and `unit.kill` are nil once the unit is gone, which a script may test for.
  const bool is_needless_test = check.scripts.position(id).is_tested &&
                                value.entry->result == "boolean" &&
                                value.entry->dialects == dialects::since(Dialect::v3_0);
  const bool is_operand = parent.kind == LuaKind::binary && !check.scripts.position(id).is_tested &&
                          parent.text != "and" && parent.text != "or";
  if (is_needless_test || is_operand) {
    check.findings
        .warn(code::bad_call, check.name_span(node), "{} is a function, and is not called here",
              value.entry->name)
        .hint("write {}{}()", class_of(*value.entry) ? ":" : ".",
              check.scripts.key_of(node).value_or(""));
  }
}

}  // namespace

void check_script_members(const ScriptCheck& check) {
  for (const LuaNodeId id : check.tree.nodes.ids()) {
    const LuaNode& node = check.tree[id];
    if (node.kind == LuaKind::name && check.values[id].kind == InferredValue::Kind::missing) {
      check_missing_global(check, id);
    } else if (node.kind == LuaKind::index) {
      check_index(check, id);
      check_uncalled(check, id);
    } else if (node.is_call()) {
      check_callee(check, id);
    }
  }
}

}  // namespace civrules::author::lint
