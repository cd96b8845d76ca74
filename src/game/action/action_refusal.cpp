#include "game/action/action_refusal.hpp"

#include <fmt/core.h>

#include "game/player/treaty.hpp"
#include "rules/wording.hpp"

namespace civrules::game {

std::string explain(const Observer& observer, UnitId actor, const ActionCheck& refused) {
  const GameFacts& game = observer.game();
  const auto& [action, target] = refused.attempt;
  if (refused.price) {
    const int gold = gold_on_offer(game, actor, target);
    const bool is_secret = has_secret_price(*game.rules().actions[action].acts_as);
    // A failed attempt does not tell the price, from which the owner's treasury could be worked
    // out.
    if (is_secret && observer.sees_all()) {
      return fmt::format("they ask more than {} gold", gold);
    }
    return fmt::format("it costs {}{} gold, and you {} {}", is_secret ? "at least " : "",
                       *refused.price, gold == target.offer ? "offer" : "have", gold);
  }
  const Condition* unmet = unmet_actor_requirement(observer, actor, refused);
  if (unmet == nullptr) {
    return std::string(*refused.obstacle);
  }
  const ConditionLiteral first = as_literal(*unmet);
  if (first.atom != nullptr && first.requirement().kind == RequirementKind::min_move_frags) {
    return "it has too few moves left";
  }
  return "it needs " + describe(game.rules(), *unmet);
}

}  // namespace civrules::game
