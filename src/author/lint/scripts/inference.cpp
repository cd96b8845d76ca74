#include "author/lint/scripts/inference.hpp"

namespace civrules::author::lint {
namespace {

using ValueKind = InferredValue::Kind;

constexpr InferredValue unknown_value{ValueKind::unknown};
constexpr InferredValue nil_value{ValueKind::nil};

/// What is known of a value that may be either.
InferredValue either(const InferredValue& a, const InferredValue& b) {
  if (a.kind == ValueKind::missing || b.kind == ValueKind::missing) {
    return unknown_value;
  }
  if (a.kind <= ValueKind::nil || b.kind <= ValueKind::nil || a == b) {
    return a.kind < b.kind ? b : a;
  }
  return a.kind == ValueKind::typed && b.is(a.type) ? InferredValue::of(a.type) : unknown_value;
}

/// Scripts write an unset global such as `NIL` on purpose.
bool is_meant_as_nil(std::string_view name) {
  return index_of_name(name_list("nil", "null", "none", "false"), name).has_value();
}

}  // namespace

bool connects_handler(const ScriptEntry* entry) {
  return entry != nullptr && (entry->name == "signal.connect" || entry->name == "signal.replace");
}

InferredValues::InferredValues(const ParsedScripts& scripts, Dialect dialect)
    : scripts_(scripts),
      tree_(scripts.tree()),
      dialect_(dialect),
      built_ins_(dialect),
      values_(tree_.nodes.size()),
      locals_(tree_.locals.size()) {
  for (const std::string_view name : scripts.assigned_globals()) {
    const bool is_built_in = built_ins_.find("", name).kind != ValueKind::missing;
    globals_[name] = is_built_in ? unknown_value : InferredValue();
  }
  const auto forget = [&](const auto& is_chosen) {
    for (InferredValue& value : locals_) {
      value = is_chosen(value) ? unknown_value : value;
    }
    for (auto& [name, value] : globals_) {
      value = is_chosen(value) ? unknown_value : value;
    }
    for (auto& [function, value] : results_) {
      value = is_chosen(value) ? unknown_value : value;
    }
  };
  // What no value has reached, such as a parameter of a function in a table, may be anything.
  bool is_settled = settle();
  forget([](const InferredValue& value) { return value.kind == ValueKind::pending; });
  is_settled = is_settled && settle();
  if (!is_settled) {
    forget([](const InferredValue& /*value*/) { return true; });
    settle();
  }
}

/// False if values still change after as many passes as a real script could need.
bool InferredValues::settle() {
  constexpr int most_passes = 30;
  has_changed_ = true;
  for (int pass = 0; has_changed_ && pass < most_passes; ++pass) {
    has_changed_ = false;
    for (const LuaNodeId id : tree_.nodes.ids()) {
      values_[id] = evaluate(id);
    }
  }
  return !has_changed_;
}

const ScriptEntry* InferredValues::entry_called(const LuaNode& node) const {
  return node.is_call() && values_[node.children.front()].kind == ValueKind::built_in
             ? values_[node.children.front()].entry
             : nullptr;
}

const LuaNode* InferredValues::literal_of(LuaNodeId node) const {
  const InferredValue& value = values_[node];
  return value.is(ScriptType::string) && value.node ? &tree_[value.node] : nullptr;
}

bool InferredValues::expands(LuaNodeId node) const {
  const ScriptEntry* entry = entry_called(tree_[node]);
  const bool gives_one =
      entry != nullptr && !entry->result.empty() && entry->kind != ScriptEntryKind::iterator;
  return tree_[node].kind == LuaKind::varargs || (tree_[node].is_call() && !gives_one);
}

InferredValue InferredValues::evaluate(LuaNodeId id) {
  const LuaNode& node = tree_[id];
  switch (node.kind) {
    case LuaKind::nil: return nil_value;
    case LuaKind::boolean: return InferredValue::of(ScriptType::boolean);
    case LuaKind::number: return InferredValue::of(ScriptType::number);
    case LuaKind::string: return {.kind = ValueKind::typed, .type = ScriptType::string, .node = id};
    case LuaKind::table: return InferredValue::of(ScriptType::table);
    case LuaKind::function: return {.kind = ValueKind::function, .node = id};
    case LuaKind::name: return evaluate_name(id);
    case LuaKind::index: return evaluate_member(node);
    case LuaKind::call:
    case LuaKind::method_call: return evaluate_call(node);
    case LuaKind::unary:
    case LuaKind::binary: return evaluate_operator(node);
    case LuaKind::parentheses: return either({}, values_[node.children.front()]);
    default: evaluate_statement(node); return unknown_value;
  }
}

InferredValue InferredValues::evaluate_name(LuaNodeId id) {
  const LuaNode& node = tree_[id];
  const auto global = node.local ? globals_.end() : globals_.find(node.text);
  if (!node.local && global == globals_.end()) {
    const InferredValue value = built_ins_.find("", node.text);
    if (value.kind == ValueKind::missing && is_meant_as_nil(node.text)) {
      return nil_value;
    }
    return value.kind == ValueKind::missing && scripts_.has_hidden_globals() ? unknown_value
                                                                             : value;
  }
  const InferredValue value = node.local ? locals_[node.local] : global->second;
  const LuaNode& parent = tree_[node.parent];
  if (!scripts_.position(id).is_target && !(parent.is_call() && parent.children.front() == id)) {
    forget_parameters(value);
  }
  return value;
}

InferredValue InferredValues::evaluate_member(const LuaNode& node) const {
  const InferredValue& object = values_[node.children.front()];
  if (object.kind <= ValueKind::nil) {
    return {};
  }
  const auto key = scripts_.key_of(node);
  const std::string_view owner = owner_of(object);
  if (!key || owner.empty() || (!object.is_object() && scripts_.assigns_member(owner, *key))) {
    return unknown_value;
  }
  const InferredValue member = built_ins_.find(owner, *key);
  return member.kind == ValueKind::missing && scripts_.assigns_key(*key) ? unknown_value : member;
}

InferredValue InferredValues::evaluate_call(const LuaNode& node) {
  const InferredValue callee = values_[node.children.front()];
  const std::vector<LuaNodeId> arguments = scripts_.arguments_of(node);
  if (callee.kind == ValueKind::function) {
    const std::vector<LuaNodeId>& names = parameter_names(callee.node);
    for (std::size_t i = 0; i < names.size(); ++i) {
      assign(names[i], value_at(arguments, i));
    }
    return results_[callee.node];
  }
  const ScriptEntry* entry = entry_called(node);
  if (entry == nullptr) {
    return callee.kind <= ValueKind::nil ? InferredValue() : unknown_value;
  }
  if (connects_handler(entry) && arguments.size() == 2) {
    connect(arguments[0], arguments[1]);
  }
  // A text that is marked for translation is still that text.
  if ((entry->name == "_" || entry->name == "N_") && arguments.size() == 1 &&
      (values_[arguments[0]].kind == ValueKind::pending || literal_of(arguments[0]) != nullptr)) {
    return values_[arguments[0]];
  }
  const ScriptType result = result_of(*entry).value_or(ScriptType::any);
  return entry->kind == ScriptEntryKind::iterator
             ? InferredValue{.kind = ValueKind::iterator, .type = result}
             : InferredValue::of(result, entry);
}

InferredValue InferredValues::evaluate_operator(const LuaNode& node) const {
  const InferredValue& left = values_[node.children.front()];
  const InferredValue& right = values_[node.children.back()];
  if (node.text == "or") {
    return either(left, right);
  }
  if (index_of_name(name_list("not", "==", "~=", "<", ">", "<=", ">="), node.text)) {
    return InferredValue::of(ScriptType::boolean);
  }
  if (left.kind == ValueKind::pending || right.kind == ValueKind::pending) {
    return {};
  }
  if (node.text == "and") {
    const bool may_be_false = left.kind == ValueKind::unknown || left.is(ScriptType::boolean);
    return either(may_be_false ? left : nil_value, right);
  }
  if (node.text == ".." && (left.is(ScriptType::string) || right.is(ScriptType::string))) {
    return InferredValue::of(ScriptType::string);
  }
  // A table may give an operator any meaning.
  const bool are_numbers = left.is(ScriptType::number) && right.is(ScriptType::number);
  return are_numbers && node.text != ".." ? InferredValue::of(ScriptType::number) : unknown_value;
}

void InferredValues::evaluate_statement(const LuaNode& node) {
  if (node.kind == LuaKind::return_statement && node.function) {
    widen(results_[node.function], value_at(node.children, 0));
  }
  const bool is_loop = node.kind == LuaKind::numeric_for || node.kind == LuaKind::generic_for;
  if (!is_loop && node.kind != LuaKind::declaration && node.kind != LuaKind::assignment) {
    return;
  }
  const std::vector<LuaNodeId>& targets = tree_.child(node, 0).children;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    InferredValue value = value_at(tree_.child(node, 1).children, i);
    if (node.kind == LuaKind::numeric_for) {
      value = InferredValue::of(ScriptType::number);
    } else if (is_loop && value.kind != ValueKind::pending) {
      value = i == 0 && value.kind == ValueKind::iterator ? InferredValue::of(value.type)
                                                          : unknown_value;
    }
    assign(targets[i], value);
  }
}

InferredValue InferredValues::value_at(std::span<const LuaNodeId> list,
                                       std::size_t position) const {
  if (position < list.size()) {
    return values_[list[position]];
  }
  return !list.empty() && expands(list.back()) ? unknown_value : nil_value;
}

void InferredValues::connect(LuaNodeId signal, LuaNodeId handler) {
  const LuaNode* name = literal_of(handler);
  const auto global = name != nullptr ? globals_.find(name->text) : globals_.end();
  if (global == globals_.end() || global->second.kind != ValueKind::function ||
      values_[signal].kind == ValueKind::pending) {
    return;
  }
  const InferredValue function = global->second;
  handlers_.insert(function.node);
  const LuaNode* signal_name = literal_of(signal);
  const ScriptSignalInfo* info =
      signal_name != nullptr ? find_script_signal(signal_name->text, dialect_) : nullptr;
  // A misspelt signal is reported, and should not hide the handler's own faults.
  if (signal_name != nullptr && info == nullptr) {
    return;
  }
  const auto given = info != nullptr ? parameters_of(*info) : std::vector<ScriptParameter>();
  const std::vector<LuaNodeId>& names = parameter_names(function.node);
  for (std::size_t i = 0; i < names.size(); ++i) {
    assign(names[i], i < given.size() ? InferredValue::of(given[i].type) : unknown_value);
  }
}

void InferredValues::assign(LuaNodeId target, const InferredValue& value) {
  const LuaNode& node = tree_[target];
  if (node.kind == LuaKind::name) {
    widen(node.local ? locals_[node.local] : globals_[node.text], value);
  }
}

void InferredValues::widen(InferredValue& variable, const InferredValue& value) {
  const InferredValue before = std::exchange(variable, either(variable, value));
  if (variable != before) {
    has_changed_ = true;
    forget_parameters(before);
  }
}

void InferredValues::forget_parameters(const InferredValue& value) {
  if (value.kind == ValueKind::function) {
    for (const LuaNodeId name : parameter_names(value.node)) {
      InferredValue& parameter = locals_[tree_[name].local];
      has_changed_ = std::exchange(parameter, unknown_value) != unknown_value || has_changed_;
    }
  }
}

const std::vector<LuaNodeId>& InferredValues::parameter_names(LuaNodeId function) const {
  return tree_.child(tree_[function], 0).children;
}

}  // namespace civrules::author::lint
