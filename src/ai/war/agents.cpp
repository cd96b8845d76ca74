#include "ai/war/agents.hpp"

#include <algorithm>

#include "ai/empire/treasury.hpp"

namespace civrules::ai {
namespace {

constexpr int agent_review_period = 6;
/// A bribe both removes a soldier and wins one.
constexpr int most_gold_per_shield = 5;

/// Tries the action that the agent can survive, and then the one that uses it up.
bool try_actions(const ActingPlayer& player, UnitId agent, Action safe, Action fatal,
                 const ActionTargetChoice& target) {
  return player.is_ready(agent) &&
         (player.act(agent, safe, target) || player.act(agent, fatal, target));
}

bool try_inciting(const ActingPlayer& player, const EmpireSurvey& empire, UnitId agent,
                  TileId city) {
  // The price is secret, and an offer that falls short leaves the agent free for other work.
  const ActionTargetChoice target{.tile = city, .offer = std::max(0, spare_gold(player, empire))};
  return (player.act(agent, Action::incite_city_escape, target) ||
          player.act(agent, Action::incite_city, target)) &&
         (!player.is_ready(agent) || player.own_city_at(city));
}

/// The city's building that helps most to defend it, if one shows.
BuildingId walls_of(const ActingPlayer& player, TileId tile) {
  BestChoice<BuildingId> best{0};
  const BuildingSet buildings = player.view.city_at(tile).value_or(KnownCity()).buildings;
  for (const BuildingId building : buildings) {
    for (const GrantedEffect& effect : player.analysis.buildings[building].effects) {
      if (effect.type == EffectType::defend_bonus &&
          !player.rules.buildings[building].is_wonder()) {
        best.offer(building, effect.value);
      }
    }
  }
  return best.choice;
}

bool try_hostile_actions(const ActingPlayer& player, const EmpireSurvey& empire, UnitId agent,
                         TileId city, PlayerId owner) {
  using enum Action;
  const auto sabotage = [&](BuildingId building) {
    const ActionTargetChoice aim{.tile = city, .building = building};
    return try_actions(player, agent, targeted_sabotage_city_escape, targeted_sabotage_city, aim) ||
           try_actions(player, agent, sabotage_city_escape, sabotage_city, {city});
  };
  if (try_inciting(player, empire, agent, city)) {
    return true;
  }
  const Rival* rival = player.strategy().rival(owner);
  const bool knows_more =
      rival != nullptr && rival->techs && !player.view.player().techs.includes(*rival->techs);
  if ((owner == player.strategy().front_runner && sabotage({})) ||
      (knows_more && try_actions(player, agent, steal_tech_escape_expected, steal_tech, {city}))) {
    return true;
  }
  const BuildingId walls = player.is_ready(agent) ? walls_of(player, city) : BuildingId();
  const bool lacks_embassy = rival != nullptr && !rival->techs;
  return (walls || !lacks_embassy) && sabotage(walls);
}

void bribe_neighbours(const ActingPlayer& player, const EmpireSurvey& empire, UnitId agent) {
  for (const game::SeenUnit& foe : empire.foes) {
    if (player.is_ready(agent) && player.distance(player.tile_of(agent), foe.tile) == 1) {
      const int offer =
          std::min(spare_gold(player, empire),
                   most_gold_per_shield * player.rules.unit_types[foe.type].build_cost);
      if (offer > 0) {
        player.act(agent, Action::bribe_unit, {.tile = foe.tile, .offer = offer});
      }
    }
  }
}

void direct_agent(const ActingPlayer& player, const EmpireSurvey& empire, UnitId agent) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(agent);
  BestChoice<std::pair<TileId, PlayerId>> nearest;
  for (const KnownCity& city : view.data().known_cities) {
    if (city.owner != view.me() && view.region(city) == view.region(here) &&
        (player.is_foe(city.owner) || !view.player().stances[city.owner].embassy)) {
      nearest.offer({city.tile, city.owner}, -player.distance(here, city.tile));
    }
  }
  const auto [city, owner] = nearest.choice;
  if (city && player.distance(here, city) > 1 && player.send(agent, city)) {
    return;
  }
  const bool acted =
      city && ((player.is_foe(owner) && try_hostile_actions(player, empire, agent, city, owner)) ||
               try_actions(player, agent, Action::establish_embassy, Action::establish_embassy_stay,
                           {city}));
  if (!acted && player.view.owns(agent)) {
    player.stand_sentry(agent);
  }
}

}  // namespace

void direct_agents(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId agent : empire.units[UnitCategory::agent]) {
    bribe_neighbours(player, empire, agent);
    if (player.needs_review(agent, agent_review_period)) {
      direct_agent(player, empire, agent);
    }
  }
}

}  // namespace civrules::ai
