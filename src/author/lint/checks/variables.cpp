#include <algorithm>
#include <functional>

#include "author/lint/checks/checks.hpp"
#include "author/lint/rule_uses.hpp"
#include "base/text.hpp"
#include "rules/events/rule_parts.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

/// How the rules write and read one variable.
struct VariableUse {
  /// The ranges at which outcomes set it, and at which they add to it.
  Ranges set;
  Ranges counted;
  /// One of those outcomes.
  Span writer;
  /// Whether one of them has `turns`.
  bool expires = false;
  bool is_read = false;
};

/// The ranges at which a variable must be set for a test at this range to see it.
Ranges holders_seen(Range range) {
  return range == Range::world ? Ranges{Range::player, Range::world}
                               : Ranges{range == Range::city ? Range::city : Range::player};
}

/// Matches the tests of variables, knowledges and traits against the rules that set them.
class VariableChecker {
 public:
  VariableChecker(const Ruleset& rules, std::string_view unloaded, LintFindings& findings)
      : rules_(rules),
        unloaded_(lower_case(unloaded)),
        findings_(findings),
        variables_(rules.variables.size()) {
    std::ranges::for_each(rules.outcomes, [&](const Outcome& outcome) { record_writes(outcome); });
    for (const Discovery& discovery : rules.discoveries) {
      for_each_effect(discovery, [&](const DiscoveryEffect& effect) { record_writes(effect); });
    }
    for (const RuleVariableId id : variables_.ids()) {
      if (variables_[id].writer.file) {
        written_names_.push_back(rules.variables[id].name);
      }
    }
  }

  void check_test(const Condition& atom) {
    const Requirement& test = atom.requirement;
    const RequirementValueKind kind = info_of(test.kind).value;
    if (kind == RequirementValueKind::variable) {
      test.range == Range::local ? check_expiry(atom) : check_variable(atom);
    } else if (kind == RequirementValueKind::formula) {
      for_each_formula(rules_, atom, [&](const Formula& side) { check_formula(side, atom.span); });
    } else if (kind == RequirementValueKind::trait && !traits_.contains(test.as<CityTraitId>())) {
      report_never_added(atom, rules_.traits[test.as<CityTraitId>()].name);
    } else if (kind == RequirementValueKind::knowledge &&
               !knowledges_.contains(test.as<CityKnowledgeId>()) &&
               rules_.knowledges[test.as<CityKnowledgeId>()].initial_value == 0) {
      report_never_added(atom, rules_.knowledges[test.as<CityKnowledgeId>()].name);
    }
  }

  void check_outcome(const Outcome& outcome) {
    if (outcome.kind == OutcomeKind::clear_variable) {
      check_is_set(outcome.as<RuleVariableId>(), {outcome.range}, outcome.span);
    }
  }

  void check_text(const MessageTemplate& text, Span span) {
    for (const MessageSegment& part : text) {
      if (part.variable) {
        check_value_read(part.variable, span);
      }
    }
  }

  void check_formula(const Formula& formula, Span span) {
    for_each_term(formula, [&](const Formula& term) {
      if (term.op == Formula::Op::variable) {
        check_value_read(RuleVariableId(static_cast<int>(term.number)), span);
      }
    });
  }

  void report_unread() {
    for (const RuleVariableId id : variables_.ids()) {
      if (!variables_[id].is_read && !is_in_unloaded_text(rules_.variables[id].name)) {
        findings_.warn(code::unused, variables_[id].writer, "nothing tests the variable \"{}\"",
                       rules_.variables[id].name);
      }
    }
  }

 private:
  void record_writes(const Outcome& outcome) {
    if (info_of(outcome.kind).changes == OutcomeChange::variable &&
        outcome.kind != OutcomeKind::clear_variable) {
      VariableUse& use = variables_[outcome.as<RuleVariableId>()];
      (outcome.kind == OutcomeKind::set_variable ? use.set : use.counted).insert(outcome.range);
      use.writer = use.writer.file ? use.writer : outcome.span;
      use.expires = use.expires || outcome.turns;
    }
  }

  void record_writes(const DiscoveryEffect& effect) {
    if (effect.kind == DiscoveryEffect::Kind::add_knowledge) {
      knowledges_.insert(effect.knowledge);
    } else if (effect.kind == DiscoveryEffect::Kind::add_trait) {
      traits_.insert(effect.trait);
    }
  }

  /// Reports a variable that no rule sets for these holders. True if one surely does.
  bool check_is_set(RuleVariableId id, Ranges holders, Span span) {
    const VariableUse& use = variables_[id];
    const std::string& name = rules_.variables[id].name;
    const Ranges written = use.set | use.counted;
    if (is_in_unloaded_text(name)) {
      return false;
    }
    if (written.empty()) {
      Diagnostic& fault =
          findings_.warn(code::never_set, span, "no rule sets the variable \"{}\"", name);
      if (const auto near = findings_.closest_spelling(name, written_names_); !near.empty()) {
        fault.hint("did you mean \"{}\"?", near);
        // Do not also report the intended variable as unused.
        variables_[rules_.variables.find(near)].is_read = true;
      }
    } else if (!written.intersects(holders)) {
      findings_
          .warn(code::never_set, span, "the variable \"{}\" is set only at the range {}", name,
                name_of(*written.begin()))
          .hint("use the same range in both places")
          .also(use.writer, "it is set here");
    }
    return written.intersects(holders);
  }

  /// For a use that looks at the city, the player and the world. True if a rule surely sets it.
  bool check_value_read(RuleVariableId id, Span span) {
    variables_[id].is_read = true;
    return check_is_set(id, {Range::city, Range::player, Range::world}, span);
  }

  void check_expiry(const Condition& atom) {
    const auto id = atom.requirement.as<RuleVariableId>();
    if (check_value_read(id, atom.span) && !variables_[id].expires) {
      findings_
          .warn(code::never_set, atom.span, "the variable \"{}\" never expires",
                rules_.variables[id].name)
          .hint("give it \"turns\" where it is set")
          .also(variables_[id].writer, "it is set here");
    }
  }

  void check_variable(const Condition& atom) {
    const Requirement& test = atom.requirement;
    const auto id = test.as<RuleVariableId>();
    const Ranges holders = holders_seen(test.range);
    variables_[id].is_read = true;
    const bool tells_0_from_1 =
        compare(0, test.comparison, test.threshold) != compare(1, test.comparison, test.threshold);
    if (check_is_set(id, holders, atom.span) && !variables_[id].counted.intersects(holders) &&
        !tells_0_from_1) {
      findings_
          .warn(code::never_set, atom.span, "the variable \"{}\" is only ever 0 or 1, so \"{}\" {}",
                rules_.variables[id].name, value_text(rules_, test),
                compare(0, test.comparison, test.threshold) ? "always holds" : "never holds")
          .hint("Add_Variable counts, where Variable sets it to 1")
          .also(variables_[id].writer, "it is set here");
    }
  }

  void report_never_added(const Condition& atom, std::string_view name) {
    if (is_in_unloaded_text(name)) {
      return;
    }
    std::vector<std::string_view> added;
    for (const CityTraitId id : traits_) {
      if (info_of(atom.requirement.kind).value == RequirementValueKind::trait &&
          rules_.traits[id].name != name) {
        added.push_back(rules_.traits[id].name);
      }
    }
    Diagnostic& fault =
        findings_.warn(code::never_set, atom.span, "no discovery adds the {} \"{}\"",
                       name_of(atom.requirement.kind), name);
    findings_.suggest(fault, name, added);
  }

  bool is_in_unloaded_text(std::string_view name) const {
    return unloaded_.find(lower_case(name)) != std::string::npos;
  }

  const Ruleset& rules_;
  std::string unloaded_;
  LintFindings& findings_;
  IdVector<RuleVariableId, VariableUse> variables_;
  std::vector<std::string_view> written_names_;
  // Those that some discovery adds.
  std::set<CityKnowledgeId> knowledges_;
  std::set<CityTraitId> traits_;
};

}  // namespace

void check_variables(const Ruleset& rules, std::span<const ConditionInContext> uses,
                     std::string_view unloaded, LintFindings& findings) {
  VariableChecker checker(rules, unloaded, findings);
  for (const ConditionInContext& use : uses) {
    for_each_atom(*use.condition, [&](const Condition& atom) { checker.check_test(atom); });
  }
  for (const Outcome& outcome : rules.outcomes) {
    checker.check_outcome(outcome);
  }
  for_each_event_text(rules, std::bind_front(&VariableChecker::check_text, &checker));
  for_each_event_formula(rules, std::bind_front(&VariableChecker::check_formula, &checker));
  for (const Discovery& discovery : rules.discoveries) {
    checker.check_text(discovery.gain_text, discovery.span);
    checker.check_text(discovery.loss_text, discovery.span);
  }
  checker.report_unread();
}

}  // namespace civrules::author::lint
