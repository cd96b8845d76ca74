#include "game/player/policies.hpp"

#include <algorithm>

#include "engine/conditions/evaluate.hpp"
#include "game/messages/tell.hpp"

namespace civrules::game {

std::optional<Obstacle> policy_obstacle(const Game& game, PlayerId player, MultiplierId policy) {
  const Multiplier& rules = game.rules().multipliers[policy];
  if (std::ranges::any_of(game.data(player).policy_changes, [&](const PolicyChange& change) {
        return change.policy == policy && game.turn() - change.turn < rules.minimum_turns;
      })) {
    return obstacle::policy_changed_lately;
  }
  return unless(holds(game.world, rules.reqs, World::context(player)),
                obstacle::policy_requirements_unmet);
}

void enact_policies(Game& game, PlayerId player) {
  PlayerData& data = game.data(player);
  for (const MultiplierId id : game.rules().multipliers.ids()) {
    const Multiplier& policy = game.rules().multipliers[id];
    const bool is_barred = policy_obstacle(game, player, id).has_value();
    const int value = is_barred ? policy.initial : data.requested_multipliers[id];
    if (value == game.player(player).multipliers[id]) {
      continue;
    }
    game.world.details(player).multipliers[id] = value;
    std::erase_if(data.policy_changes,
                  [&](const PolicyChange& change) { return change.policy == id; });
    data.policy_changes.push_back({id, game.turn()});
    if (is_barred) {
      tell(game, player, {}, news::policy_reset, policy, value);
    }
  }
}

}  // namespace civrules::game
