#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/contradiction_reports.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::author::lint {
namespace {

/// Whether some values of the two sides' words could give the row its wanted answer.
bool may_be_met(const ComparedFormula& sides, const RequirementConstraint& row) {
  const AmountRange left = possible_values(sides.left);
  const AmountRange right = sides.right ? possible_values(*sides.right)
                                        : AmountRange{row.test.threshold, row.test.threshold};
  const auto gives = [&](std::int64_t a, std::int64_t b) {
    return compare(a, row.test.comparison, b) == row.present;
  };
  const bool may_be_equal = left.min <= right.max && right.min <= left.max;
  return gives(left.min, right.max) || gives(left.max, right.min) || (may_be_equal && gives(0, 0));
}

void check_formulas(const Ruleset& rules, const Condition& condition, LintFindings& findings) {
  for (const RequirementConstraint& row : rows_of(condition)) {
    if (row.test.kind == RequirementKind::formula &&
        !may_be_met(rules.compared_formulas[row.test.as<ComparedFormulaId>()], row)) {
      findings.warn(code::impossible, row.span, "{} holds for no values that its words can have",
                    describe(rules, row));
    }
  }
}

void check_target(const ContradictionProver& prover, const EventTarget& target,
                  LintFindings& findings) {
  const auto check_above_0 = [&](const Formula& formula, std::string_view key) {
    if (possible_values(formula).max <= 0) {
      findings.warn(code::impossible, target.span,
                    "\"{}\" is never above 0, so this target picks nothing", key);
    }
  };
  check_above_0(target.count, "count");
  check_above_0(target.chance, "chance");
  if (target.by && target.pick == TargetPick::random) {
    check_above_0(*target.by, "by");
  }
  const RequirementConstraint has_room{
      requirement_of(RequirementKind::terrain_flag, TerrainFlag::no_cities, Range::tile), false};
  for (const RequirementConstraint& row : without_reported(rows_of(target.condition), findings)) {
    if (target.kind == TargetKind::city && prover.implies(row, has_room.opposite(), true)) {
      findings
          .warn(code::impossible, row.span,
                "no city can stand where {} holds, so this target matches nothing",
                describe(prover.rules(), row))
          .hint("did you mean the range Adjacent?");
    }
  }
}

void check_choice(const ContradictionProver& prover, const EventChoice& choice,
                  LintFindings& findings) {
  Condition some_open = Condition::never();
  for (const ChoiceOptionId id : choice.options) {
    const Condition& condition = prover.rules().options[id].condition;
    if (condition.is_trivial()) {
      return;
    }
    some_open.operands.push_back(condition);
  }
  if (choice.options.empty() ||
      !prover.refute_all(alternatives_of(Condition::negation(some_open)), false).empty()) {
    return;
  }
  const bool is_certain = !prover.refute_all(alternatives_of(some_open), false).empty();
  findings
      .warn(code::no_open_option, choice.span, "[{}] {} no open option, and then it lapses",
            choice.section, is_certain ? "always has" : "may have")
      .hint("give it an option without requirements");
}

}  // namespace

void check_stories(const ContradictionProver& prover, LintFindings& findings) {
  const Ruleset& rules = prover.rules();
  for_each_event_condition(rules,
                           [&](const Condition& each) { check_formulas(rules, each, findings); });
  for (const EventTarget& target : rules.targets) {
    check_target(prover, target, findings);
  }
  for (const EventChoice& choice : rules.choices) {
    check_choice(prover, choice, findings);
  }
}

}  // namespace civrules::author::lint
