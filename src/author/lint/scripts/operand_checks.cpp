#include "author/lint/scripts/script_checks.hpp"

namespace civrules::author::lint {
namespace {

bool is_string_or_number(const InferredValue& value) {
  return value.is(ScriptType::string) || value.is(ScriptType::number);
}

/// Each operator is looked at twice, with its operands in either order.
void check_operands(const ScriptCheck& check, LuaNodeId id, const InferredValue& one,
                    const InferredValue& other) {
  const LuaNode& node = check.tree[id];
  const bool is_equality = node.text == "==" || node.text == "~=";
  const bool is_order = index_of_name(name_list("<", ">", "<=", ">="), node.text).has_value();
  if (node.text == ".." && one.is_object() && is_string_or_number(other)) {
    check
        .fail(id, code::wrong_type, node.span,
              fmt::format("{} cannot be joined to a text", kind_text(one)))
        .hint("use its name, or tostring()");
  } else if (is_equality && one.is_object() && is_string_or_number(other)) {
    check.findings
        .warn(code::wrong_type, node.span, "{} never equals {}", kind_text(one), kind_text(other))
        .hint("compare its name or its id");
  } else if (is_order && one.is(ScriptType::number) && other.is(ScriptType::string)) {
    check.fail(id, code::wrong_type, node.span, "a number cannot be compared with a string");
  }
}

void check_loop(const ScriptCheck& check, const LuaNode& loop) {
  const std::vector<LuaNodeId>& names = check.tree.child(loop, 0).children;
  const LuaNodeId source = check.tree.child(loop, 1).children.front();
  const auto is_iterator = [&](LuaNodeId id) {
    return check.values[id].kind == InferredValue::Kind::iterator;
  };
  if (names.size() > 1 && is_iterator(source)) {
    check.findings
        .warn(code::bad_call, check.tree[names[1]].span,
              "\"{}\" is always nil, as this iterator gives one value", check.tree[names[1]].text)
        .hint("write for {} in ...", check.tree[names[1]].text);
  }
  const LuaNode& call = check.tree[source];
  if (call.kind == LuaKind::call && call.children.size() == 2 && is_iterator(call.children[1])) {
    const std::string_view callee = check.values[call.children[0]].name;
    if (callee == "pairs" || callee == "ipairs") {
      check
          .fail(source, code::bad_call, call.span,
                fmt::format("{} takes a table, and not an iterator", callee))
          .hint("loop over the iterator itself, with one variable");
    }
  }
}

}  // namespace

void check_script_operands(const ScriptCheck& check) {
  for (const LuaNodeId id : check.tree.nodes.ids()) {
    const LuaNode& node = check.tree[id];
    if (node.kind == LuaKind::binary) {
      const InferredValue& left = check.values[node.children.front()];
      const InferredValue& right = check.values[node.children.back()];
      check_operands(check, id, left, right);
      check_operands(check, id, right, left);
    } else if (node.kind == LuaKind::generic_for) {
      check_loop(check, node);
    }
  }
}

}  // namespace civrules::author::lint
