#include "game/city/growth.hpp"

#include <algorithm>
#include <utility>

#include "game/city/founding.hpp"
#include "game/city/upkeep.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/upkeep.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::game {
namespace {

int kept_food_pct(const Game& game, CityId city, EffectType type) {
  return std::clamp(game.effect(type, city), 0, 100);
}

void remove_foreigner(std::vector<CitizensOfNationality>& foreigners, RandomStream& random) {
  const auto group = foreigners.begin() + random.below(foreigners.size());
  if (--group->count <= 0) {
    foreigners.erase(group);
  }
}

bool is_in_rapture(const Game& game, CityId city, int food_surplus) {
  const int turns = game.data(city).rapture_turns;
  return turns > 0 && food_surplus > 0 && turns % game.settings()[Setting::rapturedelay] == 0 &&
         game.effect(EffectType::rapture_grow, city) > 0;
}

/// Adds a citizen, and empties the granary but for what the effects keep.
void grow_by_one(Game& game, CityId city, bool in_rapture, CitySizeReason reason) {
  int& stock = game.world.details(city).food_stock;
  const int size = game.city(city).size;
  const std::int64_t overflow = std::max(0, stock - granary_size(game, size));
  const int kept_pct = in_rapture ? 100 : kept_food_pct(game, city, EffectType::growth_food);
  const std::int64_t kept =
      std::int64_t{granary_size(game, size + 1)} * kept_pct / 100 +
      overflow * kept_food_pct(game, city, EffectType::growth_surplus_pct) / 100;
  stock = static_cast<int>(std::min<std::int64_t>(stock, kept));
  resize_city(game, city, size + 1);
  tell_owner(game, news::city_grew, city, size + 1);
  game.fire(Event::city_grew, game.world.context(city));
  signal(game, ScriptSignal::city_growth, city, size + 1);
  signal(game, ScriptSignal::city_size_change, city, 1, reason);
}

bool grow(Game& game, CityId city, bool in_rapture) {
  CityData& data = game.data(city);
  const int size = game.city(city).size;
  const int kept_pct = kept_food_pct(game, city, EffectType::growth_food);
  const auto cap_stock = [&](std::int64_t most) {
    int& stock = game.world.details(city).food_stock;
    stock = static_cast<int>(std::min<std::int64_t>(stock, most));
  };
  if (data.turn_plague == game.turn()) {
    cap_stock(granary_size(game, size));
    return false;
  }
  if (!may_reach_size(game, city, size + 1)) {
    const int loss = game.settings()[Setting::aqueductloss] * (100 - kept_pct);
    cap_stock(std::int64_t{granary_size(game, size)} * (10000 - loss) / 10000);
    tell_owner(game, news::city_cannot_grow, city);
    return false;
  }
  grow_by_one(game, city, in_rapture, CitySizeReason::growth);
  return true;
}

void starve(Game& game, CityId city) {
  const auto refill = [&](int size) {
    game.world.details(city).food_stock =
        granary_size(game, size) * kept_food_pct(game, city, EffectType::shrink_food) / 100;
  };
  const std::vector<OutputAmounts> upkeeps = unit_upkeeps(game, city);
  for (std::size_t i = 0; i < upkeeps.size(); ++i) {
    if (upkeeps[i][OutputType::food] > 0) {
      // The unit's last act may be to join the city, or to end it.
      game.world.details(city).food_stock = 0;
      apply_missing_upkeep(game, game.city(city).supported[i], OutputType::food);
      if (game.world.has(city)) {
        refill(game.city(city).size);
      }
      return;
    }
  }
  refill(game.city(city).size - 1);
  game.world.details(city).status.insert(CityStatus::starved);
  tell_owner(game, news::famine, city);
  shrink_city(game, city, 1, CitySizeReason::famine);
}

}  // namespace

bool update_food(Game& game, CityId city, const CityFigures& figures) {
  const int surplus = figures.surplus[OutputType::food];
  const bool in_rapture = is_in_rapture(game, city, surplus);
  game.world.details(city).status.erase(CityStatus::starved);
  game.world.details(city).food_stock += surplus;
  if (in_rapture || game.city(city).food_stock >= granary_size(game, game.city(city).size)) {
    return grow(game, city, in_rapture);
  }
  if (game.city(city).food_stock >= 0) {
    return false;
  }
  starve(game, city);
  return true;
}

void resize_city(Game& game, CityId city, int size) {
  const int before = game.city(city).size;
  size = std::clamp(size, 1, limits::city_size);
  // Losses fall on foreigners first.
  std::vector<CitizensOfNationality>& foreigners = game.world.details(city).foreigners;
  for (int lost = size; lost < before && !foreigners.empty(); ++lost) {
    remove_foreigner(foreigners, game.state.random.cities);
  }
  game.world.set_size(city, size);

  const TileId centre = game.city(city).tile;
  if (size < before) {
    int& stock = game.world.details(city).food_stock;
    stock = std::min(stock, granary_size(game, size));
    release_borders(game, centre, border_radius_sq(game, centre));
  } else {
    claim_borders(game, centre);
  }
  set_radius(game, city, radius_by_rules(game, city));
  refresh_sight(game, city);
  arrange_workers(game, city);
}

bool shrink_city(Game& game, CityId city, int loss, CitySizeReason reason, PlayerId destroyer) {
  if (loss >= game.city(city).size) {
    destroy_city(game, city, destroyer);
    return false;
  }
  if (loss > 0) {
    resize_city(game, city, game.city(city).size - loss);
    signal(game, ScriptSignal::city_size_change, city, -loss, reason);
  }
  return true;
}

void add_citizen(Game& game, CityId city, PlayerId nationality) {
  const int surplus = city_figures(game, city).surplus[OutputType::food];
  grow_by_one(game, city, is_in_rapture(game, city, surplus), CitySizeReason::migration_to);
  add_foreigners(game, city, nationality, 1);
}

void remove_citizen(Game& game, CityId city, PlayerId nationality) {
  const std::vector<CitizensOfNationality> foreigners =
      std::exchange(game.world.details(city).foreigners, {});
  resize_city(game, city, game.city(city).size - 1);
  for (const CitizensOfNationality& group : foreigners) {
    add_foreigners(game, city, group.nationality,
                   group.count - (group.nationality == nationality ? 1 : 0));
  }
}

void add_foreigners(Game& game, CityId city, PlayerId nationality, int count) {
  const PlayerId owner = game.city(city).owner;
  count = std::min(count, game.city(city).citizens_of(owner));
  if (!game.rules().citizens.nationality || nationality == owner || count <= 0) {
    return;
  }
  std::vector<CitizensOfNationality>& foreigners = game.world.details(city).foreigners;
  const auto group =
      std::ranges::find(foreigners, nationality, &CitizensOfNationality::nationality);
  if (group == foreigners.end()) {
    foreigners.push_back({nationality, count});
  } else {
    group->count += count;
  }
}

void assimilate(Game& game, CityId city) {
  std::vector<CitizensOfNationality>& foreigners = game.world.details(city).foreigners;
  RandomStream& random = game.state.random.cities;
  if (!foreigners.empty() && random.below(1000) < game.rules().citizens.convert_speed) {
    remove_foreigner(foreigners, random);
  }
}

}  // namespace civrules::game
