#include "engine/derived_facts.hpp"

#include <algorithm>
#include <limits>

#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

bool team_has_embassy(const World& world, PlayerId from, PlayerId to) {
  return std::ranges::any_of(world.players(), [&](PlayerId mate) {
    return mate != to && world.player(mate).alive && world.on_same_team(from, mate) &&
           has_embassy(world, mate, to);
  });
}

int clamped_to_int(std::int64_t number) {
  return static_cast<int>(std::clamp<std::int64_t>(number, std::numeric_limits<int>::min(),
                                                   std::numeric_limits<int>::max()));
}

/// The total of Performance or National_Performance, scaled by Culture_Pct.
int culture_effect(const World& world, EffectType type, const Context& context) {
  const std::int64_t total = effect_total(world, type, context);
  if (total == 0) {
    return 0;
  }
  const int pct =
      clamped_to_int(std::int64_t{100} + effect_total(world, EffectType::culture_pct, context));
  return clamped_to_int(total * pct / 100);
}

}  // namespace

bool has_embassy(const World& world, PlayerId from, PlayerId to) {
  const DiplomaticStance& stance = world.stance(from, to);
  return from == to || stance.embassy ||
         (stance.state != DiplomaticState::never_met && !world.player(to).is_barbarian() &&
          effect_total(world, EffectType::have_embassies, World::context(from)) > 0);
}

bool relation_holds(const World& world, DiplomaticRelation relation, PlayerId from, PlayerId to) {
  if (from == to) {
    return false;
  }
  const DiplomaticStance& stance = world.stance(from, to);
  const DiplomaticStance& reverse = world.stance(to, from);
  switch (relation) {
    case DiplomaticRelation::never_met:
    case DiplomaticRelation::war:
    case DiplomaticRelation::cease_fire:
    case DiplomaticRelation::armistice:
    case DiplomaticRelation::peace:
    case DiplomaticRelation::alliance:
    case DiplomaticRelation::team: return index_of(stance.state) == index_of(relation);
    case DiplomaticRelation::gives_shared_vision: return stance.gives_vision;
    case DiplomaticRelation::receives_shared_vision: return reverse.gives_vision;
    case DiplomaticRelation::has_real_embassy: return stance.embassy;
    case DiplomaticRelation::hosts_real_embassy: return reverse.embassy;
    case DiplomaticRelation::has_embassy: return has_embassy(world, from, to);
    case DiplomaticRelation::hosts_embassy: return has_embassy(world, to, from);
    case DiplomaticRelation::has_casus_belli: return stance.grievance_turns > 0;
    case DiplomaticRelation::provided_casus_belli: return reverse.grievance_turns > 0;
    case DiplomaticRelation::foreign: return true;
    case DiplomaticRelation::has_team_embassy: return team_has_embassy(world, from, to);
    case DiplomaticRelation::hosts_team_embassy: return team_has_embassy(world, to, from);
    case DiplomaticRelation::has_contact: return stance.contact_turns > 0;
  }
  return false;
}

int culture_of(const World& world, CityId city) {
  const std::int64_t history = world.city(city).history;
  return clamped_to_int(history +
                        culture_effect(world, EffectType::performance, world.context(city)));
}

int culture_of(const World& world, PlayerId player) {
  std::int64_t culture = world.player(player).history;
  culture += culture_effect(world, EffectType::national_performance, World::context(player));
  for (const CityId city : world.player(player).cities) {
    culture += culture_of(world, city);
  }
  return clamped_to_int(culture);
}

bool is_loyal(const World& world, CityId city, PlayerId player) {
  const CitizenRules& rules = world.rules().citizens;
  const City& place = world.city(city);
  if (rules.nationality && rules.partisans_pct > 0) {
    return place.citizens_of(player) * 100 / std::max(place.size, 1) >= rules.partisans_pct;
  }
  return place.founder == player;
}

int capital_rank(const World& world, CityId city) {
  const std::optional<int> recorded = world.city(city).capital_rank;
  return recorded ? *recorded : effect_total(world, EffectType::capital_city, world.context(city));
}

CityId capital_of(const World& world, PlayerId player) {
  CityId primary;
  int highest = 0;
  for (const CityId city : world.player(player).cities) {
    if (const int rank = capital_rank(world, city); rank > highest) {
      if (!world.rules().city.ranks_capitals) {
        return city;
      }
      primary = city;
      highest = rank;
    }
  }
  return primary;
}

CityId nearest_capital(const World& world, PlayerId player, TileId tile) {
  if (!world.rules().city.ranks_capitals) {
    return capital_of(world, player);
  }
  CityId nearest;
  int least = std::numeric_limits<int>::max();
  for (const CityId city : world.player(player).cities) {
    const int distance = world.grid().grid_distance(world.city(city).tile, tile);
    if (distance < least && capital_rank(world, city) > 0) {
      nearest = city;
      least = distance;
    }
  }
  return nearest;
}

}  // namespace civrules
