#include "ai/units/agents.hpp"

#include <algorithm>

#include "ai/empire/treasury.hpp"

namespace civrules::ai {
namespace {

constexpr int agent_review_period = 16;

/// Tries the action that the agent can survive, and then the one that uses it up.
bool try_actions(const ActingPlayer& player, UnitId agent, Action safe, Action fatal, TileId city) {
  return player.act(agent, safe, {city}) || player.act(agent, fatal, {city});
}

bool try_hostile_actions(const ActingPlayer& player, const EmpireSurvey& empire, UnitId agent,
                         TileId city) {
  for (const Action incite : {Action::incite_city_escape, Action::incite_city}) {
    // The price is secret, and an offer that falls short leaves the agent free for other work.
    const int offer = std::max(0, spare_gold(player, empire));
    if (player.act(agent, incite, {.tile = city, .offer = offer})) {
      if (!player.is_ready(agent) || player.own_city_at(city)) {
        return true;
      }
      break;
    }
  }
  return try_actions(player, agent, Action::steal_tech_escape_expected, Action::steal_tech, city) ||
         try_actions(player, agent, Action::sabotage_city_escape, Action::sabotage_city, city);
}

void direct_agent(const ActingPlayer& player, const EmpireSurvey& empire, UnitId agent) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(agent);
  BestChoice<std::pair<TileId, PlayerId>> nearest;
  for (const KnownCity& city : view.data().known_cities) {
    if (city.owner != view.me() && view.region(city.tile) == view.region(here) &&
        (player.is_foe(city.owner) || !view.player().stances[city.owner].embassy)) {
      nearest.offer({city.tile, city.owner}, -player.distance(here, city.tile));
    }
  }
  const auto [city, owner] = nearest.choice;
  if (city && player.distance(here, city) > 1 && player.send(agent, city)) {
    return;
  }
  const bool acted =
      city &&
      ((player.is_foe(owner) && try_hostile_actions(player, empire, agent, city)) ||
       try_actions(player, agent, Action::establish_embassy, Action::establish_embassy_stay, city));
  if (!acted) {
    player.stand_sentry(agent);
  }
}

}  // namespace

void direct_agents(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId agent : empire.units[UnitCategory::agent]) {
    if (player.needs_review(agent, agent_review_period)) {
      direct_agent(player, empire, agent);
    }
  }
}

}  // namespace civrules::ai
