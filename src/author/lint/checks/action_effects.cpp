#include <algorithm>

#include "author/lint/checks/checks.hpp"
#include "author/lint/logic/contradiction_reports.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules::author::lint {
namespace {

/// These also apply where an action is illegal, or is done without an enabler.
constexpr BitSet<EffectType, effect_type_count> effects_without_enablers{
    EffectType::illegal_action_move_cost,
    EffectType::illegal_action_hp_cost,
    EffectType::unit_shield_value_pct,
    EffectType::user_effect_1,
    EffectType::user_effect_2,
    EffectType::user_effect_3,
    EffectType::user_effect_4};

/// These are asked about the actor, in the turn in which its enabler held.
constexpr BitSet<EffectType, effect_type_count> effects_on_actors{
    EffectType::casus_belli_caught, EffectType::casus_belli_success,
    EffectType::action_odds_pct,    EffectType::action_success_actor_move_cost,
    EffectType::maps_stolen_pct,    EffectType::attack_bonus};

/// The rows about the two players and the actor's type, which mean the same in an effect and among
/// `actor_reqs`. The city and the tile differ, and the action may change the unit.
RequirementConstraints actor_rows(const Condition& condition, const LintFindings& findings) {
  constexpr ContextSlots shared{ContextSlot::player, ContextSlot::other_player,
                                ContextSlot::unit_type};
  RequirementConstraints rows = without_reported(rows_of(condition), findings);
  std::erase_if(rows, [&](const RequirementConstraint& row) {
    return row.neighbour_test != nullptr || !shared.includes(slots_read(row.test));
  });
  return rows;
}

/// Reports an effect whose rows clash with those of every enabler.
void check_against_enablers(const ContradictionProver& prover, const Effect& effect,
                            std::span<const ActionEnabler* const> enablers,
                            LintFindings& findings) {
  const Ruleset& rules = prover.rules();
  const RequirementConstraints own = actor_rows(effect.condition, findings);
  std::vector<RequirementConstraints> alternatives;
  for (const ActionEnabler* enabler : enablers) {
    RequirementConstraints& both = alternatives.emplace_back(actor_rows(enabler->actor, findings));
    both.insert(both.end(), own.begin(), own.end());
  }
  const std::vector<Contradiction> contradictions = prover.refute_all(alternatives, false);
  if (contradictions.empty()) {
    return;
  }
  const RequirementConstraints& clashing = contradictions.front().constraints;
  const auto row = std::ranges::find_first_of(clashing, own, {}, &RequirementConstraint::span,
                                              &RequirementConstraint::span);
  // A flag that no possible actor has at present may be meant for units that are added later.
  const bool is_precaution = row != clashing.end() && name_of(row->test.kind).ends_with("Flag") &&
                             !contradictions.front().reason.empty();
  if (row != clashing.end() && !is_precaution) {
    Diagnostic& fault = findings.warn(
        code::impossible, row->span, "no enabler allows {} with {}, so this effect never applies",
        rules.actions[enablers.front()->action].name, describe(rules, *row));
    if (enablers.front()->span.file && !enablers.front()->section.empty()) {
      fault.also(enablers.front()->span,
                 enablers.size() == 1 ? "its enabler is here" : "its first enabler is here");
    }
  }
}

}  // namespace

void check_action_effects(const ContradictionProver& prover, std::string_view unloaded,
                          LintFindings& findings) {
  constexpr std::size_t most_enablers = 50;
  const Ruleset& rules = prover.rules();
  std::vector<std::vector<const ActionEnabler*>> by_action(rules.actions.size());
  for (const ActionEnabler& enabler : rules.enablers) {
    by_action[enabler.action.index()].push_back(&enabler);
  }
  const std::string broken_text = lower_case(unloaded);
  for (const Effect& effect : rules.effects) {
    if (effect.section.empty() || effects_without_enablers.contains(effect.type)) {
      continue;
    }
    for (const RequirementConstraint& row : without_reported(rows_of(effect.condition), findings)) {
      if (row.test.kind != RequirementKind::action || !row.present) {
        continue;
      }
      const auto action = row.test.as<ActionId>();
      const auto& enablers = by_action[action.index()];
      if (broken_text.find(lower_case(rules.actions[action].name)) != std::string::npos) {
        continue;
      }
      if (enablers.empty()) {
        findings.warn(code::impossible, row.span,
                      "no enabler allows {}, so this effect never applies",
                      rules.actions[action].name);
      } else if (effects_on_actors.contains(effect.type) && enablers.size() <= most_enablers) {
        check_against_enablers(prover, effect, enablers, findings);
      }
    }
  }
}

}  // namespace civrules::author::lint
