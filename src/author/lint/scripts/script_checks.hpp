#pragma once

#include <string>
#include <string_view>

#include "author/lint/scripts/inference.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author::lint {

/// What each check of the scripts works with.
struct ScriptCheck {
  const Ruleset& rules;
  const ParsedScripts& scripts;
  const LuaTree& tree;
  const InferredValues& values;
  LintFindings& findings;

  /// Reports a fault at `span` that makes Lua raise an error when it evaluates `node`. It is an
  /// error if the server would therefore refuse the ruleset, and otherwise a warning.
  Diagnostic& fail(LuaNodeId node, DiagnosticCode code, Span span, std::string message) const;
  /// The place of a member's key, or else of the whole node.
  Span name_span(const LuaNode& node) const;
  /// Whether the node's file is meant to run in Freeciv's own server.
  bool is_for_stock_server(const LuaNode& node) const;
  /// Says that `what` is only in these other versions.
  std::string lacks_text(std::string_view what, Dialects versions) const;
};

/// As "a City" or "a function". Empty if it is not known.
std::string kind_text(const InferredValue& value);

/// Globals, fields and methods that do not exist, or are used as what they are not.
void check_script_members(const ScriptCheck& check);
/// The count and the types of the arguments of each call to the API.
void check_script_calls(const ScriptCheck& check);
/// Operators and loops that are given values of the wrong kind.
void check_script_operands(const ScriptCheck& check);
/// The signals and handlers that are named.
void check_script_signals(const ScriptCheck& check);
/// Strings that should name something of the ruleset. `unloaded` is the text of the sections that
/// have errors.
void check_script_names(const ScriptCheck& check, std::string_view unloaded);
/// State that Freeciv does not save.
void check_script_state(const ScriptCheck& check);

}  // namespace civrules::author::lint
