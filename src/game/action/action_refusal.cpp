#include "game/action/action_refusal.hpp"

#include "game/messages/make_statement.hpp"
#include "messages/phrases.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

Statement explain_price(const FogObserver& observer, UnitId actor, const ActionCheck& refused) {
  const auto& [action, target] = refused.attempt;
  const int gold = gold_on_offer(observer.game(), actor, target);
  const bool is_offer = gold == target.offer;
  if (!has_secret_price(observer.game().rules().actions[action])) {
    return statement(is_offer ? phrase::price_above_offer : phrase::price_above_treasury,
                     *refused.price, gold);
  }
  // A failed attempt does not tell the price, from which the owner's treasury could be worked out.
  if (observer.sees_all()) {
    return statement(phrase::secret_price_too_high, gold);
  }
  return statement(is_offer ? phrase::least_price_above_offer : phrase::least_price_above_treasury,
                   *refused.price, gold);
}

}  // namespace

Statement explain(const FogObserver& observer, UnitId actor, const ActionCheck& refused) {
  if (refused.price) {
    return explain_price(observer, actor, refused);
  }
  const Condition* unmet = unmet_actor_requirement(observer, actor, refused);
  if (unmet == nullptr) {
    return statement(*refused.obstacle);
  }
  const ConditionLiteral first = as_literal(*unmet);
  if (first.atom != nullptr && first.requirement().kind == RequirementKind::min_move_frags) {
    return statement(obstacle::too_few_moves);
  }
  return statement(phrase::actor_needs, describe(observer.game().rules(), *unmet));
}

}  // namespace civrules::game
