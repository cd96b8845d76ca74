#include "author/lint/scripts/script_checks.hpp"

namespace civrules::author::lint {
namespace {

/// One way in which a call does not fit a form.
struct ArgumentFault {
  Span span;
  std::string message;
  /// Whether Lua surely raises an error for it.
  bool raises = true;
  /// How many arguments fit before it.
  std::size_t position = 0;
};

/// Checks the arguments of one call against the forms that its entry of the API has.
class ApiCallChecker {
 public:
  ApiCallChecker(const ScriptCheck& check, LuaNodeId id, const ScriptEntry& entry)
      : check_(check),
        id_(id),
        node_(check.tree[id]),
        entry_(entry),
        arguments_(check.scripts.arguments_of(node_)),
        is_open_(node_.children.size() > 1 && check.values.expands(arguments_.back())) {}

  void check() const {
    std::optional<ArgumentFault> nearest;
    for (const ScriptCallForm& form : call_forms(entry_)) {
      std::optional<ArgumentFault> fault = fault_in(form);
      if (!fault) {
        return;
      }
      if (!nearest || fault->position > nearest->position) {
        nearest = std::move(fault);
      }
    }
    if (nearest) {
      report(*nearest);
    }
  }

 private:
  Span name_span() const { return check_.name_span(check_.tree.child(node_, 0)); }

  /// A variable that is only ever nil may get a value from a scenario's script.
  bool is_written_nil(LuaNodeId argument) const {
    const LuaNode& node = check_.tree[argument];
    return node.kind == LuaKind::nil || (check_.values[argument].kind == InferredValue::Kind::nil &&
                                         node.kind == LuaKind::name && !node.local &&
                                         !check_.scripts.assigned_globals().contains(node.text));
  }

  static bool takes_nil(const ScriptParameter& parameter) {
    return parameter.may_be_nil || parameter.type == ScriptType::boolean;
  }

  bool has_type(LuaNodeId argument, ScriptType type) const {
    const InferredValue& value = check_.values[argument];
    if (type == ScriptType::any || kind_text(value).empty() || value.is(type)) {
      return true;
    }
    // Lua converts between numbers and strings.
    if (type == ScriptType::number && value.is(ScriptType::string)) {
      const LuaNode* literal = check_.values.literal_of(argument);
      return literal == nullptr || literal->text.find_first_of("0123456789") != std::string::npos;
    }
    return type == ScriptType::string && value.is(ScriptType::number);
  }

  std::optional<ArgumentFault> fault_at(std::size_t i, const ScriptParameter& parameter) const {
    const std::string wanted = kind_text(InferredValue::of(parameter.type));
    if (i >= arguments_.size()) {
      const bool is_checked = entry_.kind == ScriptEntryKind::checked;
      if (is_open_ || parameter.is_optional || (!is_checked && takes_nil(parameter))) {
        return std::nullopt;
      }
      return ArgumentFault{
          name_span(),
          fmt::format("this call of {} lacks its argument \"{}\"{}", entry_.name, parameter.name,
                      takes_nil(parameter) ? ", which may be nil but not left out" : ""),
          is_checked, i};
    }
    const bool is_nil = is_written_nil(arguments_[i]);
    if (is_nil ? takes_nil(parameter) : has_type(arguments_[i], parameter.type)) {
      return std::nullopt;
    }
    return ArgumentFault{
        check_.tree[arguments_[i]].span,
        fmt::format("{} needs {} for \"{}\", not {}", entry_.name, wanted, parameter.name,
                    is_nil ? "nil" : kind_text(check_.values[arguments_[i]])),
        !is_nil && entry_.kind == ScriptEntryKind::checked, i};
  }

  std::optional<ArgumentFault> fault_in(const ScriptCallForm& form) const {
    for (std::size_t i = 0; i < form.parameters.size(); ++i) {
      if (auto fault = fault_at(i, form.parameters[i])) {
        return fault;
      }
    }
    const bool is_checked = entry_.kind == ScriptEntryKind::checked;
    const std::size_t certain = arguments_.size() - (is_open_ ? 1 : 0);
    for (std::size_t i = form.parameters.size(); i < certain && !form.takes_more; ++i) {
      // `x:f()` for `x.f()` does no harm where the function drops what it is given.
      const bool is_own_object = i == 0 && node_.kind == LuaKind::method_call;
      if (is_checked || !(is_written_nil(arguments_[i]) || is_own_object)) {
        return ArgumentFault{check_.tree[arguments_[i]].span,
                             fmt::format("{} {} this argument", entry_.name,
                                         is_checked ? "does not take" : "ignores"),
                             is_checked, i};
      }
    }
    return std::nullopt;
  }

  void report(const ArgumentFault& fault) const {
    Diagnostic& found = fault.raises
                            ? check_.fail(id_, code::bad_call, fault.span, fault.message)
                            : check_.findings.warn(code::bad_call, fault.span, "{}", fault.message);
    const bool is_method = class_of(entry_).has_value();
    if (is_method && node_.kind == LuaKind::call && fault.position == 0) {
      found.hint("call a method with a colon");
    } else if (!is_method && node_.kind == LuaKind::method_call) {
      found.hint("call it with a dot, and not with a colon");
    } else {
      found.hint("it takes ({})", entry_.parameters);
    }
  }

  const ScriptCheck& check_;
  LuaNodeId id_;
  const LuaNode& node_;
  const ScriptEntry& entry_;
  std::vector<LuaNodeId> arguments_;
  /// Whether the last argument may stand for any number of values.
  bool is_open_;
};

/// How many values `string.format` needs for a text. Nothing if it refuses the text.
std::optional<std::size_t> values_needed(std::string_view format) {
  constexpr std::string_view conversions = "aAcdeEfFgGiopqsuxX";
  std::size_t count = 0;
  for (std::size_t at = format.find('%'); at != std::string_view::npos;
       at = format.find('%', at + 1)) {
    if (format.substr(++at).starts_with('%')) {
      continue;
    }
    at = format.find_first_not_of("-+ #0123456789.", at);
    if (at == std::string_view::npos || conversions.find(format[at]) == std::string_view::npos) {
      return std::nullopt;
    }
    ++count;
  }
  return count;
}

/// Which argument of a function is passed to `string.format` as the format.
std::optional<std::size_t> format_position(const InferredValue& callee) {
  if (callee.kind != InferredValue::Kind::built_in) {
    return std::nullopt;
  }
  if (callee.entry == nullptr) {
    return callee.name == "format" ? std::optional<std::size_t>(0) : std::nullopt;
  }
  const ScriptCallForm form = call_forms(*callee.entry).front();
  return form.takes_more && form.parameters.back().name == "format"
             ? std::optional(form.parameters.size() - 1)
             : std::nullopt;
}

void check_format(const ScriptCheck& check, LuaNodeId call) {
  const LuaNode& node = check.tree[call];
  const auto position = format_position(check.values[node.children.front()]);
  const std::vector<LuaNodeId> arguments = check.scripts.arguments_of(node);
  const LuaNode* format = position && *position < arguments.size()
                              ? check.values.literal_of(arguments[*position])
                              : nullptr;
  if (!position || format == nullptr) {
    return;
  }
  const Span span = check.tree[arguments[*position]].span;
  const auto needed = values_needed(format->text);
  const std::size_t given = arguments.size() - *position - 1;
  if (!needed) {
    check.fail(call, code::bad_call, span, "this format has a % that stands for nothing")
        .hint("write %% for a percent sign");
  } else if (given < *needed && !check.values.expands(arguments.back())) {
    check
        .fail(call, code::bad_call, span,
              fmt::format("this format needs {}, and is given {}",
                          counted(static_cast<std::int64_t>(*needed), "value"), given))
        .hint("give one for each %, or write %% for a percent sign");
  }
}

}  // namespace

void check_script_calls(const ScriptCheck& check) {
  for (const LuaNodeId id : check.tree.nodes.ids()) {
    if (const ScriptEntry* entry = check.values.entry_called(check.tree[id])) {
      ApiCallChecker(check, id, *entry).check();
    }
    if (check.tree[id].is_call()) {
      check_format(check, id);
    }
  }
}

}  // namespace civrules::author::lint
