#include <algorithm>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/contradiction_reports.hpp"

namespace civrules::author::lint {
namespace {

/// What must hold for the outcome to change anything: the opposite of its postcondition.
std::optional<RequirementConstraint> precondition_of(const Ruleset& rules, const Outcome& outcome) {
  const OutcomePostcondition& after = info_of(outcome.kind).postcondition;
  if (after.kind == RequirementKind::none || outcome.named < 0) {
    return std::nullopt;
  }
  // An obsolete building is there to remove, although no requirement sees it.
  if (after.kind == RequirementKind::building && !after.present &&
      !rules.buildings[outcome.as<BuildingId>()].obsolete_by.operands.empty()) {
    return std::nullopt;
  }
  return RequirementConstraint{{.kind = after.kind, .range = after.range, .value = outcome.named},
                               !after.present};
}

void check_outcome(const ContradictionProver& prover, const EventEffect& effect,
                   LintFindings& findings) {
  const Ruleset& rules = prover.rules();
  const Outcome& outcome = rules.outcomes[effect.outcome];
  const auto needed = precondition_of(rules, outcome);
  // A target or a delay lets it happen to other things than the requirements test.
  if (!needed || outcome.target || outcome.delay) {
    return;
  }
  const RequirementConstraints rows = without_reported(rows_of(effect.condition), findings);
  const auto row = std::ranges::find_if(rows, [&](const RequirementConstraint& one) {
    return prover.implies(one, needed->opposite(), false);
  });
  if (row != rows.end()) {
    findings
        .warn(code::impossible_outcome, row->span, "{} changes nothing where {} holds",
              name_of(outcome.kind), describe(rules, *row))
        .hint("is the row the wrong way round?")
        .also(outcome.span, "the outcome is here");
  }
}

}  // namespace

void check_event_effects(const ContradictionProver& prover, LintFindings& findings) {
  for (const EventEffect& effect : prover.rules().event_effects) {
    if (effect.chance && !effect.chance->formulas && effect.chance->low == effect.chance->high) {
      findings
          .warn(code::empty_range, effect.chance->span,
                "no roll is at least {0} and below {0}, so this effect never fires",
                effect.chance->low)
          .hint("the second number is where the range ends: 0, 20 is a chance of 20%");
    }
    check_outcome(prover, effect, findings);
  }
}

}  // namespace civrules::author::lint
