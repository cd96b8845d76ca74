#include "mechanics/city/mood.hpp"

#include <algorithm>

#include "mechanics/player/relations.hpp"

namespace civrules {
namespace {

/// While the budget lasts, moves citizens from one mood to another, at `price` for each.
void move_citizens(int& budget, int price, int& from, int& to) {
  if (budget >= price && from > 0) {
    const int count = price > 0 ? std::min(from, budget / price) : from;
    from -= count;
    to += count;
    budget -= count * price;
  }
}

void make_content(CitizenMoods& mood, int budget) {
  move_citizens(budget, 1, mood.angry, mood.unhappy);
  move_citizens(budget, 1, mood.unhappy, mood.content);
}

void make_unhappy(CitizenMoods& mood, int budget) {
  move_citizens(budget, 1, mood.content, mood.unhappy);
  move_citizens(budget, 2, mood.happy, mood.unhappy);
  move_citizens(budget, 1, mood.happy, mood.content);
}

void spend_luxury(CitizenMoods& mood, int budget, int price) {
  move_citizens(budget, price, mood.angry, mood.unhappy);
  move_citizens(budget, price, mood.content, mood.happy);
  move_citizens(budget, 2 * price, mood.unhappy, mood.happy);
  if (budget >= price && mood.unhappy > 0) {
    --mood.unhappy;
    ++mood.content;
  }
}

/// The sum of Per_Citizen_Unhappy_Pct over the city's citizens.
int per_citizen_unhappy_pct(const GameFacts& game, CityId id) {
  const City& city = game.city(id);
  Context context = game.world.context(id);
  const auto share_of = [&](const CitizensOfNationality& group) {
    context.other_player = group.nationality;
    return group.count * game.effect(EffectType::per_citizen_unhappy_pct, context);
  };
  int total = share_of({city.owner, city.citizens_of(city.owner)});
  for (const CitizensOfNationality& group : city.foreigners) {
    total += share_of(group);
  }
  return total;
}

/// How many citizens are unhappy because of their nationality.
int enemy_citizens(const GameFacts& game, CityId id) {
  const City& city = game.city(id);
  int enemies = 0;
  for (const CitizensOfNationality& group : city.foreigners) {
    enemies += at_war(game, city.owner, group.nationality) ? group.count : 0;
  }
  const int pct =
      enemies == 0 ? 0 : enemies * game.effect(EffectType::enemy_citizen_unhappy_pct, id);
  // The test is only a shortcut.
  return (pct + (game.uses(EffectType::per_citizen_unhappy_pct) ? per_citizen_unhappy_pct(game, id)
                                                                : 0)) /
         100;
}

int martial_law(const GameFacts& game, CityId id) {
  const City& city = game.city(id);
  const int limit = game.effect(EffectType::martial_law_max, id);
  const int each = game.effect(EffectType::martial_law_each, id);
  Context context = game.world.context(id);
  int count = 0;
  int total = 0;
  for (const UnitId unit : game.tile(city.tile).units) {
    if (game.unit(unit).owner != city.owner || (limit != 0 && count >= limit)) {
      continue;
    }
    context.unit = unit;
    const bool military = !game.world.type_of(unit).flags.contains(UnitFlag::non_mil);
    const int calmed =
        (military ? each : 0) + game.effect(EffectType::martial_law_by_unit, context);
    count += calmed != 0 ? 1 : 0;
    total += calmed;
  }
  return std::clamp(total, 0, 255);
}

bool is_on_home_ground(const GameFacts& game, PlayerId player, TileId tile) {
  const PlayerId owner = game.tile(tile).owner;
  switch (game.settings().choice<HappyBorders>(Setting::happyborders)) {
    case HappyBorders::disabled: return false;
    case HappyBorders::national: return owner == player;
    case HappyBorders::allied: return owner && game.world.allied(player, owner);
  }
  return false;
}

/// Whether the unit is in an extra such as a fortress, near enough to an allied city.
bool guards_a_city(const GameFacts& game, UnitId id) {
  const Unit& unit = game.unit(id);
  int range = -1;
  for (const ExtraId each : game.world.ground(unit.tile).extras) {
    if (const Extra& extra = game.rules().extras[each];
        extra.native_to.contains(game.world.type_of(id).unit_class)) {
      range = std::max(range, extra.no_aggression_range);
    }
  }
  return range >= 0 && std::ranges::any_of(game.world.cities(), [&](CityId each) {
           const City& city = game.city(each);
           return game.world.allied(unit.owner, city.owner) &&
                  game.grid().step_distance(unit.tile, city.tile) <= range;
         });
}

/// Whether the unit is deployed in a way that makes its home city unhappy.
bool is_aggressive(const GameFacts& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  return !game.tile(facts.tile).city &&
         game.tables().unit_types[facts.type].may_do.intersects(
             {Action::attack, Action::bombard}) &&
         !is_on_home_ground(game, facts.owner, facts.tile) && !guards_a_city(game, unit);
}

int military_unhappiness(const GameFacts& game, CityId id) {
  const int factor = game.effect(EffectType::unhappy_factor, game.city(id).owner);
  if (factor == 0) {
    return 0;
  }
  const int relief = game.effect(EffectType::make_content_mil_per, id);
  int total = 0;
  for (const UnitId unit : game.city(id).supported) {
    const UnitType& type = game.world.type_of(unit);
    const int cost = type.happy_cost * factor;
    if (cost > 0 && (type.flags.contains(UnitFlag::field_unit) || is_aggressive(game, unit))) {
      total += std::max(0, cost - relief);
    }
  }
  return std::max(0, total - std::max(0, game.effect(EffectType::make_content_mil, id)));
}

}  // namespace

int content_by_nature(const GameFacts& game, PlayerId player) {
  const int content = game.effect(EffectType::city_unhappy_size, player);
  const int basis = game.effect(EffectType::empire_size_base, player);
  const int step = game.effect(EffectType::empire_size_step, player);
  const int cities = static_cast<int>(game.player(player).cities.size());
  if (basis + step <= 0 || cities <= basis) {
    return content;
  }
  return content - 1 - (step != 0 ? (cities - basis - 1) / step : 0);
}

MoodFactors mood_factors(const GameFacts& game, CityId city) {
  const Context context = game.world.context(city);
  return {.size = game.city(city).size,
          .content = content_by_nature(game, context.player),
          .from_buildings = game.effect(EffectType::make_content, context),
          .enemy_citizens = enemy_citizens(game, city),
          .martial_law = martial_law(game, city),
          .military = military_unhappiness(game, city),
          .made_happy = game.effect(EffectType::make_happy, context),
          .forced_content = game.effect(EffectType::force_content, context),
          .nobody_unhappy = game.effect(EffectType::no_unhappy, context) > 0};
}

CitizenMoods mood_of(const CityRules& rules, const MoodFactors& factors, int specialists,
                     int luxury) {
  const int citizens = factors.size - specialists;
  CitizenMoods mood;
  // Specialists come out of the content citizens first.
  mood.content = std::max(0, std::clamp(factors.content, 0, factors.size) - specialists);
  mood.angry = rules.angry_citizens ? std::min(std::max(-factors.content, 0), citizens) : 0;
  mood.unhappy = citizens - mood.content - mood.angry;

  spend_luxury(mood, luxury, rules.happy_cost);
  make_content(mood, factors.from_buildings);
  make_unhappy(mood, factors.enemy_citizens);
  make_content(mood, factors.martial_law);
  make_unhappy(mood, factors.military);

  int budget = factors.made_happy;
  move_citizens(budget, 1, mood.content, mood.happy);
  move_citizens(budget, 2, mood.unhappy, mood.happy);
  make_content(mood, factors.nobody_unhappy ? 2 * citizens : budget + factors.forced_content);
  return mood;
}

bool is_happy(const CityRules& rules, const CitizenMoods& mood, int size) {
  return size >= rules.celebrate_size_limit && mood.unhappy == 0 && mood.angry == 0 &&
         mood.happy >= (size + 1) / 2;
}

}  // namespace civrules
