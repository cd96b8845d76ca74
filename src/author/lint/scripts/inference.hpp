#pragma once

#include <map>
#include <set>
#include <span>
#include <string_view>

#include "author/lint/scripts/built_in_names.hpp"
#include "author/lint/scripts/parsed_scripts.hpp"

namespace civrules::author::lint {

/// The value of every expression. Types start at the parameters of signals and the results of the
/// API, and pass through variables, arguments and results. The order of statements is ignored, so a
/// variable that ever holds values of two types is unknown.
class InferredValues {
 public:
  /// `scripts` must outlive it.
  InferredValues(const ParsedScripts& scripts, Dialect dialect);

  const InferredValue& operator[](LuaNodeId node) const { return values_[node]; }
  const BuiltInNames& built_ins() const { return built_ins_; }
  /// The function of the API that a node calls, if it is such a call.
  const ScriptEntry* entry_called(const LuaNode& node) const;
  /// The one string literal that a node can be, if there is such.
  const LuaNode* literal_of(LuaNodeId node) const;
  /// Whether a node, at the end of a list, may stand for any number of values.
  bool expands(LuaNodeId node) const;
  /// The functions that are connected to signals.
  const std::set<LuaNodeId>& handlers() const { return handlers_; }

 private:
  bool settle();
  InferredValue evaluate(LuaNodeId id);
  InferredValue evaluate_name(LuaNodeId id);
  InferredValue evaluate_member(const LuaNode& node) const;
  InferredValue evaluate_call(const LuaNode& node);
  InferredValue evaluate_operator(const LuaNode& node) const;
  void evaluate_statement(const LuaNode& node);

  InferredValue value_at(std::span<const LuaNodeId> list, std::size_t position) const;
  void connect(LuaNodeId signal, LuaNodeId handler);
  void assign(LuaNodeId target, const InferredValue& value);
  void widen(InferredValue& variable, const InferredValue& value);
  /// Makes a function's parameters unknown, as it has callers that cannot be seen.
  void forget_parameters(const InferredValue& value);
  const std::vector<LuaNodeId>& parameter_names(LuaNodeId function) const;

  const ParsedScripts& scripts_;
  const LuaTree& tree_;
  Dialect dialect_;
  BuiltInNames built_ins_;
  IdVector<LuaNodeId, InferredValue> values_;
  IdVector<LuaLocalId, InferredValue> locals_;
  std::map<std::string_view, InferredValue> globals_;
  /// The first result of each function.
  std::map<LuaNodeId, InferredValue> results_;
  std::set<LuaNodeId> handlers_;
  bool has_changed_ = false;
};

bool connects_handler(const ScriptEntry* entry);

}  // namespace civrules::author::lint
