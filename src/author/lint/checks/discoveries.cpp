#include <algorithm>

#include <fmt/core.h>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/contradiction_reports.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

Kind test_for(const CityTrait& trait) {
  switch (trait.kind) {
    case CityTrait::Kind::skill: return Kind::group_skill;
    case CityTrait::Kind::activity: return Kind::group_activity;
    case CityTrait::Kind::property: break;
  }
  return Kind::group_property;
}

/// Reports discoveries whose hold conditions can fail just after their gain conditions were met.
class DiscoveryChecker {
 public:
  DiscoveryChecker(const ContradictionProver& prover, LintFindings& findings)
      : prover_(prover),
        rules_(prover.rules()),
        findings_(findings),
        source_counts_(rules_.knowledges.size()) {
    for (const Discovery& discovery : rules_.discoveries) {
      for_each_effect(discovery, [&](const DiscoveryEffect& effect) {
        if (effect.kind == DiscoveryEffect::Kind::add_knowledge && effect.knowledge) {
          ++source_counts_[effect.knowledge];
        }
      });
    }
  }

  void check(DiscoveryId id) {
    const Discovery& discovery = rules_.discoveries[id];
    const RequirementConstraints gained = constraints_on_gain(id);
    std::vector<RequirementConstraints> alternatives;
    for (RequirementConstraints before :
         without_reported(alternatives_of(discovery.gain), findings_)) {
      std::erase_if(before, [&](const RequirementConstraint& constraint) {
        return is_outdated(constraint, discovery, id);
      });
      before.insert(before.end(), gained.begin(), gained.end());
      for (const RequirementConstraints& hold :
           without_reported(alternatives_of(discovery.hold), findings_)) {
        RequirementConstraints& alternative = alternatives.emplace_back(before);
        alternative.insert(alternative.end(), hold.begin(), hold.end());
      }
    }
    const auto contradictions = prover_.refute_all(alternatives, true);
    report_contradictions(rules_, contradictions, code::lost_at_once,
                          fmt::format("\"{}\" is lost as soon as it is gained", discovery.name),
                          findings_);
    if (contradictions.empty()) {
      check_thresholds(discovery, id);
    }
  }

 private:
  /// What is known to be true when the hold conditions are first tested. The discovery's removals
  /// are applied later.
  RequirementConstraints constraints_on_gain(DiscoveryId id) const {
    RequirementConstraints constraints{{requirement_of(Kind::discovery, id, Range::city)}};
    for (const DiscoveryEffect& effect : rules_.discoveries[id].gain_effects) {
      if (effect.kind == DiscoveryEffect::Kind::add_trait && effect.trait) {
        const Kind kind = test_for(rules_.traits[effect.trait]);
        constraints.push_back({requirement_of(kind, effect.trait, Range::city), true, effect.span});
      } else if (effect.kind == DiscoveryEffect::Kind::add_knowledge && effect.knowledge &&
                 source_counts_[effect.knowledge] == 1 &&
                 rules_.knowledges[effect.knowledge].initial_value == 0) {
        Requirement first_value = requirement_of(Kind::knowledge, effect.knowledge, Range::city);
        first_value.comparison = Comparison::equal;
        first_value.threshold = knowledge_unit;
        constraints.push_back({first_value, true, effect.span});
      }
    }
    return constraints;
  }

  /// Whether gaining the discovery may make a constraint of its gain conditions false.
  bool is_outdated(const RequirementConstraint& constraint, const Discovery& discovery,
                   DiscoveryId id) const {
    const Requirement& test = constraint.test;
    const RequirementValueKind value = info_of(test.kind).value;
    const auto changes_it = [&](const DiscoveryEffect& effect) {
      switch (effect.kind) {
        case DiscoveryEffect::Kind::add_knowledge:
          return value == RequirementValueKind::knowledge && effect.knowledge.value() == test.value;
        case DiscoveryEffect::Kind::add_trait:
          return value == RequirementValueKind::trait && effect.trait.value() == test.value;
        case DiscoveryEffect::Kind::modify:
          return value == RequirementValueKind::cell_quantity &&
                 (test.as<CellQuantityId>() == id_of(CellMeasure::arability) ||
                  test.as<CellQuantityId>() == id_of(CellMeasure::accessibility));
        default: return false;
      }
    };
    return value == RequirementValueKind::effect_type ||
           (value == RequirementValueKind::discovery && test.as<DiscoveryId>() == id) ||
           std::ranges::any_of(discovery.gain_effects, changes_it);
  }

  /// Reports a hold condition that has a stricter threshold for a number than the gain conditions
  /// have.
  void check_thresholds(const Discovery& discovery, DiscoveryId id) {
    const RequirementConstraints gains = without_reported(rows_of(discovery.gain), findings_);
    const RequirementConstraints holds = without_reported(rows_of(discovery.hold), findings_);
    for (const RequirementConstraint& hold : holds) {
      const auto weaker = std::ranges::find_if(gains, [&](const RequirementConstraint& gain) {
        return domain_of(gain.test, {}).members == RangeMemberKind::number &&
               gain.test.range == hold.test.range && !is_outdated(gain, discovery, id) &&
               prover_.implies(hold, gain, true);
      });
      RequirementConstraints between = gains;
      between.push_back(hold.opposite());
      if (weaker != gains.end() && !prover_.refute(between, true)) {
        findings_
            .warn(
                code::lost_at_once, hold.span,
                "\"{}\" is gained with {} but held only with {}, so in between it is lost at once",
                discovery.name, describe(rules_, *weaker), describe(rules_, hold))
            .also(weaker->span, "it is gained with this");
      }
    }
  }

  const ContradictionProver& prover_;
  const Ruleset& rules_;
  LintFindings& findings_;
  /// For each knowledge, how many effects add it.
  IdVector<CityKnowledgeId, int> source_counts_;
};

}  // namespace

void check_discoveries(const ContradictionProver& prover, LintFindings& findings) {
  DiscoveryChecker checker(prover, findings);
  for (const DiscoveryId id : prover.rules().discoveries.ids()) {
    checker.check(id);
  }
}

}  // namespace civrules::author::lint
