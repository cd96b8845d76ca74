#include "author/simulate/outcome.hpp"

#include <algorithm>

#include "game/player/score.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

GameOutcome::Player standing_of(const game::Game& game, PlayerId id) {
  const Player& player = game.player(id);
  const auto& ending = game.state.ending;
  return {.name = game.name(id),
          .cities = static_cast<int>(player.cities.size()),
          .units = static_cast<int>(player.units.size()),
          .techs = player.tech_count(),
          .gold = game.data(id).gold,
          .score = score_of(game, id),
          .alive = player.alive,
          .won = ending && std::ranges::count(ending->winners, id) > 0};
}

}  // namespace

void record_state(const game::Game& game, GameOutcome& outcome) {
  const Ruleset& rules = game.rules();
  outcome.state_hash = game.state_hash();
  for (const PlayerId id : game.world.players()) {
    if (!game.player(id).is_barbarian()) {
      outcome.players.push_back(standing_of(game, id));
    }
  }
  for (const EventId id : rules.events.ids()) {
    outcome.events.emplace_back(rules.events[id].name, game.events.times_fired(id));
  }
  const auto sections = event_effect_names(rules);
  for (const EventEffectId id : sections.ids()) {
    outcome.fired.emplace_back(sections[id], game.events.times_fired(id));
  }
  for (const DiscoveryId id : rules.discoveries.ids()) {
    outcome.discoveries.emplace_back(rules.discoveries[id].name, game.events.times_gained(id));
  }
}

}  // namespace civrules::author
