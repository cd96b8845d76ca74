#include "mechanics/player/government.hpp"

#include <algorithm>

#include "engine/conditions/evaluate.hpp"

namespace civrules {

bool can_adopt(const GameFacts& game, PlayerId player, GovernmentId government) {
  return game.effect(EffectType::any_government, player) > 0 ||
         holds(game.world, game.rules().governments[government].reqs, World::context(player));
}

bool in_anarchy(const GameFacts& game, PlayerId player) {
  return game.player(player).government == game.rules().revolution_government;
}

int max_rate(const GameFacts& game, PlayerId player) {
  const int limit = game.effect(EffectType::max_rates, player);
  return limit == 0 || game.player(player).ai >= AiLevel::hard ? 100 : std::clamp(limit, 34, 100);
}

TaxRates rates_in_force(const GameFacts& game, PlayerId player) {
  if (in_anarchy(game, player)) {
    return {.science = 0, .tax = 0, .luxury = 100};
  }
  const CityRules& rules = game.rules().city;
  return rules.changeable_tax
             ? game.rates(player)
             : TaxRates{rules.forced_science, rules.forced_gold, rules.forced_luxury};
}

}  // namespace civrules
