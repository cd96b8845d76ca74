#include <algorithm>
#include <map>

#include "author/lint/scripts/script_checks.hpp"

namespace civrules::author::lint {
namespace {

/// False if there is no such signal.
bool check_signal_name(const ScriptCheck& check, LuaNodeId call, const LuaNode& name) {
  if (find_script_signal(name.text, check.rules.dialect) != nullptr) {
    return true;
  }
  std::vector<std::string_view> known;
  for (const ScriptSignalInfo& signal : script_signals()) {
    if (signal.name == name.text) {
      if (!check.scripts.position(call).is_protected) {
        check.fail(call, code::unknown_name, name.span,
                   check.lacks_text(fmt::format("the signal \"{}\"", name.text), signal.dialects));
      }
      return false;
    }
    if (signal.dialects.contains(check.rules.dialect)) {
      known.push_back(signal.name);
    }
  }
  Diagnostic& fault = check.fail(call, code::unknown_name, name.span,
                                 fmt::format("no signal is named \"{}\"", name.text));
  if (!check.findings.suggest(fault, name.text, known)) {
    fault.hint("`civrules reference` lists the signals");
  }
  return false;
}

void check_handler_name(const ScriptCheck& check, const LuaNode& name) {
  const std::set<std::string_view>& globals = check.scripts.assigned_globals();
  if (check.scripts.has_hidden_globals() || globals.contains(name.text) ||
      check.values.built_ins().find("", name.text).kind != InferredValue::Kind::missing) {
    return;
  }
  Diagnostic& fault = check.findings.warn(code::unknown_name, name.span,
                                          "no global function is named \"{}\"", name.text);
  if (!check.findings.wants_hints()) {
    return;
  }
  const auto is_named = [&](const syntax::LuaLocal& local) {
    return check.tree[local.declaration].text == name.text;
  };
  if (std::ranges::any_of(check.tree.locals, is_named)) {
    fault.hint("a handler cannot be local");
  } else {
    check.findings.suggest(fault, name.text, std::vector(globals.begin(), globals.end()));
  }
}

/// A call that connects or removes a handler. A name is null if it is not known.
struct SignalCall {
  LuaNodeId call;
  const ScriptEntry* entry;
  const LuaNode* signal;
  const LuaNode* handler;
};

void check_repeated_connections(const ScriptCheck& check, std::span<const SignalCall> calls) {
  std::set<std::string_view> removed;
  for (const SignalCall& each : calls) {
    if (!connects_handler(each.entry)) {
      if (each.handler == nullptr) {
        return;
      }
      removed.insert(each.handler->text);
    }
  }
  std::map<std::pair<std::string_view, std::string_view>, Span> connected;
  for (const auto& [call, entry, signal, handler] : calls) {
    if (signal == nullptr || handler == nullptr || removed.contains(handler->text) ||
        !check.scripts.position(call).runs_at_load) {
      continue;
    }
    const Span span = check.tree[call].span;
    const auto [first, is_new] = connected.try_emplace({signal->text, handler->text}, span);
    if (!is_new && entry->name == "signal.connect") {
      check
          .fail(call, code::duplicate, span,
                fmt::format(R"("{}" is connected to "{}" already)", handler->text, signal->text))
          .also(first->second, "it is connected here");
    }
  }
}

}  // namespace

void check_script_signals(const ScriptCheck& check) {
  std::vector<SignalCall> calls;
  for (const LuaNodeId id : check.tree.nodes.ids()) {
    const LuaNode& node = check.tree[id];
    const ScriptEntry* entry = check.values.entry_called(node);
    if (entry == nullptr || (!connects_handler(entry) && entry->name != "signal.remove") ||
        node.kind != LuaKind::call || node.children.size() != 3) {
      continue;
    }
    const SignalCall call{id, entry, check.values.literal_of(node.children[1]),
                          check.values.literal_of(node.children[2])};
    if (call.signal != nullptr && !check_signal_name(check, id, *call.signal)) {
      continue;
    }
    if (call.handler != nullptr && connects_handler(entry)) {
      check_handler_name(check, *call.handler);
    }
    calls.push_back(call);
  }
  check_repeated_connections(check, calls);
}

}  // namespace civrules::author::lint
