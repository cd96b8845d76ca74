#include <algorithm>

#include "author/lint/scripts/naming_parameters.hpp"
#include "author/lint/scripts/script_checks.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/name_lookup.hpp"

namespace civrules::author::lint {
namespace {

/// Whether some version has the name built in, although the ruleset's lists may lack it.
bool is_built_in_name(const NamingParameter& wanted, std::string_view name) {
  const bool takes_roles =
      wanted.word == ScriptWord::role || wanted.word == ScriptWord::role_or_flag;
  const RequirementValueKind flags =
      wanted.word == ScriptWord::role_or_flag ? RequirementValueKind::unit_flag : wanted.kind;
  return (takes_roles && load::is_role_of_another_dialect(name)) ||
         load::is_flag_of_another_dialect(flags, name) ||
         load::find_dialect_specific_name(flags, name) != nullptr ||
         (wanted.word == ScriptWord::setting && find_setting(name)) ||
         (wanted.kind == RequirementValueKind::effect_type && find_effect_type(name));
}

class ScriptNameChecker {
 public:
  ScriptNameChecker(const ScriptCheck& check, std::string_view unloaded)
      : check_(check), unloaded_(lower_case(unloaded)) {}

  void check_call(LuaNodeId call, const ScriptEntry& entry) const {
    // `if find.unit_type("Leader") then` asks whether the ruleset has it.
    const bool is_question =
        entry.name.starts_with("find.") && check_.scripts.position(call).is_tested;
    const std::vector<LuaNodeId> arguments = check_.scripts.arguments_of(check_.tree[call]);
    for (std::size_t position = 0; position < arguments.size(); ++position) {
      if (const NamingParameter* wanted = naming_parameter(entry, position)) {
        check_name(arguments[position], *wanted, is_question);
      }
    }
  }

  /// As in `terrain:rule_name() == "Dessert"`.
  void check_comparison(LuaNodeId result, LuaNodeId other) const {
    if (const auto kind = kind_named_by(check_.values[result])) {
      check_name(other, {.kind = *kind}, true, true);
    }
  }

 private:
  /// One script may serve several rulesets. So where it `may_be_absent`, a name is reported only if
  /// it looks like a slip.
  void check_name(LuaNodeId argument, const NamingParameter& wanted, bool may_be_absent,
                  bool is_exact = false) const {
    const LuaNode* literal = check_.values.literal_of(argument);
    if (literal == nullptr || is_shared(*literal) || parse_integer(literal->text) ||
        (!unloaded_.empty() && unloaded_.find(lower_case(literal->text)) != std::string::npos)) {
      return;
    }
    const std::string_view name = literal->text;
    const NameChoices choices = choices_for(check_.rules, wanted);
    if (const auto found = index_of_name(choices.names, name)) {
      if ((is_exact || wanted.word == ScriptWord::setting) &&
          std::ranges::count(choices.names, name) == 0) {
        report(*literal, choices).hint("write \"{}\", as case matters here", choices.names[*found]);
      }
      return;
    }
    // Only the settings of 3.0 to 3.2 are all known.
    const bool is_unsure = may_be_absent || (wanted.word == ScriptWord::setting &&
                                             check_.rules.dialect > Dialect::v3_2);
    if (!is_built_in_name(wanted, name) && !load::find_value(check_.rules, wanted.kind, name) &&
        (!is_unsure || !check_.findings.closest_spelling(name, choices.names).empty())) {
      check_.findings.suggest(report(*literal, choices), name, choices.names);
    }
  }

  /// Freeciv's default.lua is written for every ruleset, and is not the author's to change.
  bool is_shared(const LuaNode& node) const {
    return check_.findings.sources().path(node.span.file).ends_with("/default/default.lua");
  }

  Diagnostic& report(const LuaNode& literal, const NameChoices& choices) const {
    return check_.findings.warn(code::unknown_name, literal.span, "no {} is named \"{}\"",
                                choices.noun, literal.text);
  }

  const ScriptCheck& check_;
  std::string unloaded_;
};

}  // namespace

void check_script_names(const ScriptCheck& check, std::string_view unloaded) {
  const ScriptNameChecker checker(check, unloaded);
  for (const LuaNodeId id : check.tree.nodes.ids()) {
    const LuaNode& node = check.tree[id];
    if (const ScriptEntry* entry = check.values.entry_called(node)) {
      checker.check_call(id, *entry);
    } else if (node.kind == LuaKind::binary && (node.text == "==" || node.text == "~=")) {
      checker.check_comparison(node.children[0], node.children[1]);
      checker.check_comparison(node.children[1], node.children[0]);
    }
  }
}

}  // namespace civrules::author::lint
