#include <algorithm>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/contradiction_reports.hpp"
#include "author/lint/rule_uses.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

bool is_building_row(const RequirementConstraint& constraint) {
  return constraint.test.kind == Kind::building;
}

/// Whether `row` excludes a flag that no member of the group named by `other` has at present. That
/// guards against later changes to the ruleset, so it is not reported as redundant.
bool is_precaution(const RequirementConstraint& row, const RequirementConstraint& other) {
  const bool excludes_a_flag = !row.present && name_of(row.test.kind).ends_with("Flag");
  const bool names_one =
      other.present &&
      (other.test.kind == Kind::unit_type || other.test.kind == Kind::terrain ||
       (other.test.kind == Kind::unit_class && row.test.kind == Kind::unit_class_flag));
  return excludes_a_flag && !names_one;
}

/// Checks one condition for contradictions and for redundant rows.
class ConditionChecker {
 public:
  ConditionChecker(const ContradictionProver& prover, const ConditionInContext& use,
                   LintFindings& findings)
      : prover_(prover), rules_(prover.rules()), use_(use), findings_(findings) {}

  void check() {
    if (use_.role == ConditionRole::construction) {
      check_construction();
    }
    if (check_possible() && use_.role != ConditionRole::any_row) {
      check_rows();
    }
  }

 private:
  /// Keeps only the constraints that the author wrote, that are tested in this use, and that have
  /// no finding yet.
  std::vector<RequirementConstraints> checkable(
      std::vector<RequirementConstraints> alternatives) const {
    for (RequirementConstraints& alternative : alternatives) {
      std::erase_if(alternative, [&](const RequirementConstraint& constraint) {
        // The loader adds rows of its own to the lists of older versions.
        const bool is_implied = !constraint.span.file || constraint.span == use_.span;
        return is_implied ||
               (use_.role == ConditionRole::construction && is_building_row(constraint));
      });
    }
    return without_reported(std::move(alternatives), findings_);
  }

  void check_construction() {
    const Condition& condition = *use_.condition;
    bool names_a_building = false;
    for_each_atom(condition, [&](const Condition& atom) {
      names_a_building = names_a_building || atom.requirement.kind == Kind::building;
    });
    const Span last = condition.operands.empty() ? use_.span : condition.operands.back().span;
    if (!names_a_building && !findings_.has_finding_in(use_.span, last)) {
      findings_
          .warn(code::impossible, use_.span,
                "{} counts only when a building that its requirements name is finished, so {}",
                use_.context->name, use_.consequence)
          .hint("add a Building requirement");
    }
  }

  /// Reports a condition or an alternative that can never hold. Returns whether the condition can.
  bool check_possible() {
    const auto alternatives = checkable(alternatives_of(*use_.condition));
    const auto contradictions = prover_.refute_all(alternatives, use_.owns_city);
    report_contradictions(rules_, contradictions, code::impossible, use_.consequence, findings_);
    if (!contradictions.empty() || alternatives.size() < 2) {
      return contradictions.empty();
    }
    for (const RequirementConstraints& alternative : alternatives) {
      // A constraint may be in an impossible alternative and also in a possible one.
      const auto impossible = prover_.refute_all({alternative}, use_.owns_city);
      if (!impossible.empty() && has_dead_constraint(impossible.front(), alternatives)) {
        report_contradictions(rules_, impossible, code::impossible, "this alternative never counts",
                              findings_);
      }
    }
    return true;
  }

  /// Whether some constraint of the contradiction occurs in no alternative that can hold.
  bool has_dead_constraint(const Contradiction& contradiction,
                           const std::vector<RequirementConstraints>& alternatives) const {
    return std::ranges::any_of(
        contradiction.constraints, [&](const RequirementConstraint& constraint) {
          return std::ranges::all_of(alternatives, [&](const RequirementConstraints& alternative) {
            return std::ranges::count(alternative, constraint.span, &RequirementConstraint::span) ==
                       0 ||
                   prover_.refute(alternative, use_.owns_city);
          });
        });
  }

  bool makes_redundant(const RequirementConstraint& first,
                       const RequirementConstraint& second) const {
    if (have_same_test(first, second)) {
      return first.present == second.present && first.test.kind != Kind::none;
    }
    const bool is_read_as_written =
        use_.role == ConditionRole::enabler ||
        (use_.role == ConditionRole::native_extra && second.test.kind == Kind::terrain_class);
    return !is_read_as_written && !is_precaution(second, first) &&
           prover_.implies(first, second, use_.owns_city);
  }

  void check_rows() {
    RequirementConstraints rows = checkable({rows_of(*use_.condition)}).front();
    for (auto row = std::ssize(rows) - 1; row >= 0; --row) {
      const RequirementConstraint redundant = rows[row];
      const auto other = std::ranges::find_if(rows, [&](const RequirementConstraint& one) {
        return one.span != redundant.span && makes_redundant(one, redundant);
      });
      if (other != rows.end()) {
        report_redundant(redundant, *other);
        rows.erase(rows.begin() + row);
      }
    }
  }

  void report_redundant(const RequirementConstraint& redundant,
                        const RequirementConstraint& other) {
    if (have_same_test(redundant, other)) {
      findings_
          .warn(code::redundant, redundant.span, "{} is required twice",
                describe(rules_, redundant))
          .also(other.span, "the other is here");
    } else {
      Diagnostic& fault =
          findings_.warn(code::redundant, redundant.span, "{} adds nothing, as it follows from {}",
                         describe(rules_, redundant), describe(rules_, other));
      fault.also(other.span, "it follows from this");
      if (const auto contradiction = prover_.refute({other, redundant.opposite()}, use_.owns_city);
          contradiction && contradiction->cause.file) {
        fault.advice = contradiction->reason;
        fault.also(contradiction->cause, "because of this");
      }
    }
  }

  const ContradictionProver& prover_;
  const Ruleset& rules_;
  const ConditionInContext& use_;
  LintFindings& findings_;
};

/// Reports a building whose own requirements make it obsolete.
void check_obsolete_when_built(const ContradictionProver& prover, BuildingId id,
                               LintFindings& findings) {
  const Building& building = prover.rules().buildings[id];
  auto alternatives = without_reported(alternatives_of(building.reqs), findings);
  for (RequirementConstraints& alternative : alternatives) {
    std::erase_if(alternative, [&](const RequirementConstraint& constraint) {
      return is_building_row(constraint) && constraint.test.as<BuildingId>() == id;
    });
    alternative.insert(alternative.begin(),
                       RequirementConstraint{requirement_of(Kind::building, id, Range::city)});
  }
  const auto contradictions = prover.refute_all(alternatives, true);
  if (!contradictions.empty() && contradictions.front().cause.file) {
    findings
        .warn(code::impossible, contradictions.front().constraints.back().span,
              "{}, so it can never be built", contradictions.front().reason)
        .also(contradictions.front().cause, "because of this");
  }
}

}  // namespace

void check_conditions(const ContradictionProver& prover, std::span<const ConditionInContext> uses,
                      LintFindings& findings) {
  for (const ConditionInContext& use : uses) {
    ConditionChecker(prover, use, findings).check();
  }
  for (const BuildingId id : prover.rules().buildings.ids()) {
    check_obsolete_when_built(prover, id, findings);
  }
}

}  // namespace civrules::author::lint
