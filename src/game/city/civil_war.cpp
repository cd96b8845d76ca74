#include "game/city/civil_war.hpp"

#include <algorithm>
#include <utility>

#include "engine/derived_facts.hpp"
#include "game/city/conquest.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/government.hpp"
#include "game/player/nation_choice.hpp"
#include "game/player/players.hpp"
#include "game/setup.hpp"
#include "game/setup_checks.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/city/figures.hpp"

namespace civrules::game {
namespace {

constexpr int never_civil_war = 1000;

bool may_defect(const Game& game, CityId city) {
  return capital_rank(game.world, city) <= 0 &&
         std::ranges::none_of(game.tile(game.city(city).tile).units, [&](UnitId unit) {
           return game.world.type_of(unit).flags.contains(UnitFlag::game_loss);
         });
}

PlayerId raise_rebels(Game& game, PlayerId victim, NationId nation) {
  const AiLevel level = game.player(victim).ai.value_or(AiLevel::normal);
  const PlayerId rebels = add_player(game, {.nation = nation, .ai = level}, name_for(game, nation));
  for (const TechId tech : game.player(victim).techs) {
    game.world.set_tech(rebels, tech, true);
  }
  game.world.set_future_techs(rebels, game.player(victim).future_techs);
  for (const TileId tile : game.grid().tiles()) {
    share_tile(game, victim, rebels, tile);
  }
  const int share = game.player(victim).gold / 2;
  add_gold(game, victim, -share);
  add_gold(game, rebels, share);
  limit_rates(game, rebels);
  for (const PlayerId other : game.world.players()) {
    if (other != rebels && game.effect(EffectType::no_diplomacy, other) > 0) {
      set_relation(game, rebels, other, DiplomaticState::war);
    }
  }
  return rebels;
}

/// Of the starting units, rebels get only the kings.
void crown_rebels(Game& game, PlayerId rebels, TileId capital) {
  for (const char letter : game.settings().start_units) {
    const UnitTypeId king = start_unit_role(letter) == UnitRole::king_start_unit
                                ? start_unit_type(game, rebels, letter)
                                : UnitTypeId();
    if (king && can_place(game, rebels, king, capital) && has_room_for_unit(game)) {
      create_unit(game, rebels, king, capital);
    }
  }
}

}  // namespace

bool lose_capital(Game& game, CityId city) {
  const PlayerId owner = game.city(city).owner;
  if (capital_rank(game.world, city) <= 0) {
    return false;
  }
  if (std::exchange(game.data(owner).spaceship, {}).parts != ShipParts()) {
    tell(game, owner, {}, news::spaceship_lost);
  }
  return may_split(game, owner) && game.state.random.politics.chance(civil_war_chance(game, owner));
}

bool may_split(const Game& game, PlayerId victim) {
  const int least = game.settings()[Setting::civilwarsize];
  return game.rules().combat.civil_war && least < never_civil_war &&
         static_cast<int>(game.player(victim).cities.size()) >= std::max(least, 3);
}

int civil_war_chance(const Game& game, PlayerId victim) {
  const CombatRules& rules = game.rules().combat;
  int chance = game.effect(EffectType::civil_war_chance, victim);
  for (const CityId city : game.player(victim).cities) {
    const CityFigures figures = city_figures(game, city);
    chance = saturating_add(game, chance,
                            (figures.mood.in_disorder() ? rules.civil_war_bonus_unhappy : 0) +
                                (figures.celebrating ? rules.civil_war_bonus_celebrating : 0) -
                                game.effect(EffectType::civil_war_city_bonus, city));
  }
  return chance;
}

PlayerId start_civil_war(Game& game, PlayerId victim) {
  RandomStream& random = game.state.random.politics;
  std::vector<CityId> cities = game.player(victim).cities;
  std::erase_if(cities, [&](CityId city) { return !may_defect(game, city); });
  const auto nations = std::ranges::count_if(
      game.world.players(), [&](PlayerId each) { return !game.player(each).is_barbarian(); });
  const bool is_possible = !cities.empty() && game.state.players.size() < limits::players &&
                           nations < game.settings()[Setting::maxplayers];
  const NationId nation = is_possible ? pick_rebel_nation(game, victim) : NationId();
  if (!nation) {
    return {};
  }
  const PlayerId rebels = raise_rebels(game, victim, nation);
  random.shuffle(cities);
  cities.resize(std::max<std::size_t>(1, cities.size() / 2));
  for (const CityId city : cities) {
    transfer_city(game, city, rebels,
                  {.unit_range = any_distance, .reason = CityTransferReason::civil_war});
  }

  crown_rebels(game, rebels, game.city(cities.front()).tile);

  game.bulbs(victim) = 0;
  for (const PlayerId other : game.world.players()) {
    if (!game.world.on_same_team(victim, other)) {
      game.world.details(victim, other).embassy = false;
    }
  }
  impose_anarchy(game, victim, game.player(victim).government, 1);
  tell_everyone(game, news::civil_war, victim, cities.size(), rebels);
  return rebels;
}

}  // namespace civrules::game
