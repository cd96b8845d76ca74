#include <map>

#include "author/lint/scripts/script_checks.hpp"
#include "author/versions_text.hpp"

namespace civrules::author::lint {
namespace {

/// A local by its id, or a global by its name.
using ScriptVariable = std::pair<LuaLocalId, std::string_view>;

/// Finds what handlers change that Freeciv does not save: it keeps only the globals that are
/// neither tables nor functions.
class LostStateSearch {
 public:
  explicit LostStateSearch(const ScriptCheck& check) : check_(check), tree_(check.tree) {
    for (const LuaNodeId id : tree_.nodes.ids()) {
      const LuaNode& node = tree_[id];
      const LuaNodeId callee = node.is_call() ? node.children.front() : id;
      if (check.values[callee].kind == InferredValue::Kind::function &&
          (node.is_call() || (node.kind == LuaKind::function && node.function))) {
        calls_.emplace(node.function, check.values[callee].node);
      }
    }
    in_play_ = reached_from(check.values.handlers());
    at_load_ = reached_from({LuaNodeId()});
    for (const LuaNode& node : tree_.nodes) {
      record(node);
    }
  }

  void search() {
    for (const LuaNodeId id : tree_.nodes.ids()) {
      const LuaNode& node = tree_[id];
      if (!in_play_.contains(node.function) || !check_.is_for_stock_server(node)) {
        continue;
      }
      if (check_.scripts.position(id).is_target) {
        check_target(id);
      } else if (node.kind == LuaKind::call && node.children.size() > 1) {
        check_call(node);
      }
    }
  }

 private:
  /// An empty id stands for the code outside all functions.
  std::set<LuaNodeId> reached_from(std::set<LuaNodeId> functions) const {
    std::vector<LuaNodeId> pending(functions.begin(), functions.end());
    while (!pending.empty()) {
      const auto [first, last] = calls_.equal_range(pending.back());
      pending.pop_back();
      for (auto call = first; call != last; ++call) {
        if (functions.insert(call->second).second) {
          pending.push_back(call->second);
        }
      }
    }
    return functions;
  }

  const LuaNode* handler_connected_by(const LuaNode& node) const {
    return connects_handler(check_.values.entry_called(node)) && node.children.size() == 3
               ? check_.values.literal_of(node.children[2])
               : nullptr;
  }

  void record(const LuaNode& node) {
    if (const LuaNode* handler = handler_connected_by(node);
        handler != nullptr && at_load_.contains(node.function)) {
      connected_at_load_.insert(handler->text);
    }
    // A table that a function always starts afresh holds nothing that must last.
    if (node.kind == LuaKind::assignment && node.function &&
        tree_[node.parent].parent == node.function) {
      const LuaNode& target = tree_.child(tree_.child(node, 0), 0);
      if (target.kind == LuaKind::name &&
          tree_.child(tree_.child(node, 1), 0).kind == LuaKind::table) {
        passed_over_.emplace(target.local, target.text);
      }
    }
  }

  bool outlives_calls(const LuaNode& name) const {
    return !name.local || !tree_[tree_.locals[name.local].declaration].function;
  }

  void check_target(LuaNodeId id) {
    const LuaNode& node = tree_[id];
    const InferredValue& value = check_.values[id];
    if (node.kind == LuaKind::index) {
      check_holder(node.children.front(), node);
    } else if (node.local && outlives_calls(node) && !is_definition(value)) {
      report_once(node, node.span, "the local");
    }
  }

  /// A variable that holds a tech or the like is most likely a cache.
  static bool is_definition(const InferredValue& value) {
    using enum ScriptType;
    return value.is_object() && !BitSet<ScriptType>{city, player, tile, unit}.contains(value.type);
  }

  void check_holder(LuaNodeId holder, const LuaNode& change) {
    if (check_.values[holder].is_object()) {
      warn(check_.name_span(change),
           fmt::format("a field that a script gives to {}", kind_text(check_.values[holder])));
      return;
    }
    while (tree_[holder].kind == LuaKind::index) {
      holder = tree_[holder].children.front();
    }
    const LuaNode& name = tree_[holder];
    if (name.kind == LuaKind::name && outlives_calls(name) &&
        check_.values[holder].is(ScriptType::table)) {
      report_once(name, change.span, "the table");
    }
  }

  void check_call(const LuaNode& node) {
    const InferredValue& callee = check_.values[node.children.front()];
    if (callee.kind == InferredValue::Kind::built_in &&
        (callee.name == "insert" || callee.name == "remove" || callee.name == "rawset")) {
      check_holder(node.children[1], node);
    }
    if (const LuaNode* handler = handler_connected_by(node);
        handler != nullptr && !connected_at_load_.contains(handler->text)) {
      check_.findings
          .warn(code::lost_state, node.span,
                "{} does not save that \"{}\" was connected during play",
                server_name(check_.rules.dialect), handler->text)
          .hint("connect it when the script loads, and let it test a global");
    }
  }

  void report_once(const LuaNode& name, Span span, std::string_view what) {
    if (passed_over_.emplace(name.local, name.text).second) {
      warn(span, fmt::format("{} \"{}\", which a handler changes here", what, name.text));
    }
  }

  void warn(Span span, std::string_view what) const {
    check_.findings
        .warn(code::lost_state, span, "{} does not save {}", server_name(check_.rules.dialect),
              what)
        .hint("it saves only globals that hold a boolean, number, string or object");
  }

  const ScriptCheck& check_;
  const LuaTree& tree_;
  /// From each function to those that it calls or defines.
  std::multimap<LuaNodeId, LuaNodeId> calls_;
  std::set<LuaNodeId> in_play_;
  std::set<LuaNodeId> at_load_;
  std::set<std::string_view> connected_at_load_;
  /// The variables that need no report, or have had one.
  std::set<ScriptVariable> passed_over_;
};

}  // namespace

void check_script_state(const ScriptCheck& check) {
  // Such a script may well save its state by itself.
  if (!check.scripts.has_hidden_globals() &&
      !check.scripts.assigned_globals().contains("_freeciv_state_dump")) {
    LostStateSearch(check).search();
  }
}

}  // namespace civrules::author::lint
