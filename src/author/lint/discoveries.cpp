#include <algorithm>

#include "author/lint/checks.hpp"
#include "author/lint/clashes.hpp"
#include "author/lint/sites.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;
using EffectKind = GroupEffect::Kind;

Kind test_for(const Trait& trait) {
  switch (trait.kind) {
    case Trait::Kind::skill: return Kind::group_skill;
    case Trait::Kind::activity: return Kind::group_activity;
    case Trait::Kind::property: break;
  }
  return Kind::group_property;
}

class DiscoveryChecker {
 public:
  DiscoveryChecker(const Reasoner& reasoner, Findings& findings)
      : reasoner_(reasoner),
        rules_(reasoner.rules()),
        findings_(findings),
        source_counts_(rules_.knowledges.size()) {
    for (const Discovery& discovery : rules_.discoveries) {
      for_each_effect(discovery, [&](const GroupEffect& effect) {
        if (effect.kind == EffectKind::add_knowledge && effect.knowledge) {
          ++source_counts_[effect.knowledge];
        }
      });
    }
  }

  void check(DiscoveryId id) {
    const Discovery& discovery = rules_.discoveries[id];
    const Claims gained = claims_on_gain(id);
    std::vector<Claims> ways;
    for (Claims before : without_faulty(ways_of(discovery.gain), findings_)) {
      std::erase_if(before, [&](const Claim& claim) { return is_outdated(claim, discovery, id); });
      before.insert(before.end(), gained.begin(), gained.end());
      for (const Claims& hold : without_faulty(ways_of(discovery.hold), findings_)) {
        Claims& way = ways.emplace_back(before);
        way.insert(way.end(), hold.begin(), hold.end());
      }
    }
    const auto clashes = reasoner_.refute_all(ways, true);
    report_clashes(rules_, clashes, code::lost_at_once,
                   fmt::format("\"{}\" is lost as soon as it is gained", discovery.name),
                   findings_);
    if (clashes.empty()) {
      check_thresholds(discovery, id);
    }
  }

 private:
  /// What is so when the hold conditions are first tested. Removals come after that.
  Claims claims_on_gain(DiscoveryId id) const {
    Claims claims{{requirement_of(Kind::discovery, id, Range::city)}};
    for (const GroupEffect& effect : rules_.discoveries[id].gain_effects) {
      if (effect.kind == EffectKind::add_trait && effect.trait) {
        const Kind kind = test_for(rules_.traits[effect.trait]);
        claims.push_back({requirement_of(kind, effect.trait, Range::city), true, effect.span});
      } else if (effect.kind == EffectKind::add_knowledge && effect.knowledge &&
                 source_counts_[effect.knowledge] == 1 &&
                 rules_.knowledges[effect.knowledge].initial_value == 0) {
        Requirement first_value = requirement_of(Kind::knowledge, effect.knowledge, Range::city);
        first_value.comparison = Comparison::equal;
        first_value.threshold = knowledge_unit;
        claims.push_back({first_value, true, effect.span});
      }
    }
    return claims;
  }

  /// Whether gaining the discovery may make a claim of its gain conditions untrue.
  bool is_outdated(const Claim& claim, const Discovery& discovery, DiscoveryId id) const {
    const Requirement& test = claim.test;
    const ValueKind value = info_of(test.kind).value;
    const auto changes_it = [&](const GroupEffect& effect) {
      switch (effect.kind) {
        case EffectKind::add_knowledge:
          return value == ValueKind::knowledge && effect.knowledge.value() == test.value;
        case EffectKind::add_trait:
          return value == ValueKind::trait && effect.trait.value() == test.value;
        case EffectKind::modify:
          return value == ValueKind::cell_quantity &&
                 (test.as<CellQuantityId>() == id_of(CellMeasure::arability) ||
                  test.as<CellQuantityId>() == id_of(CellMeasure::accessibility));
        default: return false;
      }
    };
    return value == ValueKind::effect_type ||
           (value == ValueKind::discovery && test.as<DiscoveryId>() == id) ||
           std::ranges::any_of(discovery.gain_effects, changes_it);
  }

  /// A hold condition that asks more of the same number than the gain conditions do.
  void check_thresholds(const Discovery& discovery, DiscoveryId id) {
    const Claims gains = without_faulty(rows_of(discovery.gain), findings_);
    const Claims holds = without_faulty(rows_of(discovery.hold), findings_);
    for (const Claim& hold : holds) {
      const auto weaker = std::ranges::find_if(gains, [&](const Claim& gain) {
        return domain_of(gain.test, {}).members == MemberKind::number &&
               gain.test.range == hold.test.range && !is_outdated(gain, discovery, id) &&
               reasoner_.implies(hold, gain, true);
      });
      Claims between = gains;
      between.push_back(hold.opposite());
      if (weaker != gains.end() && !reasoner_.refute(between, true)) {
        findings_
            .warn(
                code::lost_at_once, hold.span,
                "\"{}\" is gained with {} but held only with {}, so in between it is lost at once",
                discovery.name, describe(rules_, *weaker), describe(rules_, hold))
            .also(weaker->span, "it is gained with this");
      }
    }
  }

  const Reasoner& reasoner_;
  const Ruleset& rules_;
  Findings& findings_;
  /// How many effects add each.
  IdVector<KnowledgeId, int> source_counts_;
};

}  // namespace

void check_discoveries(const Reasoner& reasoner, Findings& findings) {
  DiscoveryChecker checker(reasoner, findings);
  for (const DiscoveryId id : reasoner.rules().discoveries.ids()) {
    checker.check(id);
  }
}

}  // namespace civrules::author::lint
