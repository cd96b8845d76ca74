#include "game/player/barbarians.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/government.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {
namespace {

constexpr int barbarian_gold = 100;
constexpr int players_to_copy_from = 3;

bool serves_as(BarbarianKind kind, BarbarianKind wanted) {
  return kind == wanted || (kind == BarbarianKind::land_and_sea && wanted != BarbarianKind::animal);
}

int rate_of(const Game& game) {
  return game.settings()[Setting::barbarians];
}

/// The types of the advanced role that are common in the world, or else those of the plain one.
std::vector<UnitTypeId> band_types(const Game& game, UnitRole plain, UnitRole advanced) {
  std::vector<UnitTypeId> types = types_with(game.rules(), advanced);
  std::erase_if(types, [&](UnitTypeId type) {
    return std::ranges::count_if(game.world.players(), [&](PlayerId player) {
             return !game.player(player).is_barbarian() &&
                    !availability_obstacle(game, player, type);
           }) < players_to_copy_from;
  });
  return types.empty() ? types_with(game.rules(), plain) : types;
}

std::vector<UnitTypeId> boat_types(const Game& game) {
  const std::optional<UnitRole> advanced = game.rules().combat.advanced_barbarian_boat;
  return advanced ? band_types(game, UnitRole::barbarian_boat, *advanced)
                  : types_with(game.rules(), UnitRole::barbarian_boat);
}

/// Creates a unit of a random one of the types. Returns an empty id if there is no type, or the one
/// picked cannot be placed.
UnitId spawn(Game& game, PlayerId owner, const std::vector<UnitTypeId>& types, TileId tile,
             RandomStream& random) {
  const UnitTypeId type = types.empty() ? UnitTypeId() : random.pick(types);
  return type && can_place(game, owner, type, tile) && has_room_for_free_unit(game, owner)
             ? create_unit(game, owner, type, tile)
             : UnitId();
}

CityId city_within(const Game& game, TileId tile, int steps) {
  for (const TileId near : game.grid().within(tile, steps)) {
    if (const CityId city = game.tile(near).city) {
      return city;
    }
  }
  return {};
}

TileId uprising_site(const Game& game, TileId around, PlayerId victim) {
  for (const TileId site : game.grid().within(around, 1)) {
    if (game.tile(site).units.empty()) {
      const bool near_land = std::ranges::any_of(game.grid().within(site, 4), [&](TileId each) {
        return !game.world.terrain(each).is_water();
      });
      return near_land && (game.world.terrain(site).is_water() || knows(game, victim, site))
                 ? site
                 : TileId();
    }
  }
  return {};
}

int band_size(const Game& game, int cities, RandomStream& random) {
  int strength = 1;
  for (int threshold = 10; cities >= threshold; threshold = threshold * 22 / 10 + 10) {
    ++strength;
  }
  return random.below(3) + strength * rate_of(game);
}

void raise_band(Game& game, TileId site, int size) {
  RandomStream& random = game.state.random.barbarians;
  const bool at_sea = game.world.terrain(site).is_water();
  const PlayerId owner =
      find_or_add_barbarians(game, at_sea ? BarbarianKind::sea : BarbarianKind::land);
  if (!owner) {
    return;
  }
  remove_huts(game, site);
  if (at_sea) {
    const UnitId boat = spawn(game, owner, boat_types(game), site, random);
    size = boat ? std::min(size, game.world.type_of(boat).transport_capacity - 1) : 0;
  }
  const std::vector<UnitTypeId> types =
      at_sea ? band_types(game, UnitRole::barbarian_sea, UnitRole::barbarian_sea_tech)
             : band_types(game, UnitRole::barbarian, UnitRole::barbarian_tech);
  for (int count = 0; count < size; ++count) {
    spawn(game, owner, types, site, random);
  }
  spawn(game, owner, types_with(game.rules(), UnitRole::barbarian_leader), site, random);
}

void attempt_uprising(Game& game) {
  RandomStream& random = game.state.random.barbarians;
  const TileId around(random.below(game.grid().size()));
  const CityId city = city_within(game, around, 8);
  if (game.world.terrain(around).flags.contains(TerrainFlag::no_barbs) || !city ||
      game.grid().step_distance(around, game.city(city).tile) < 5) {
    return;
  }
  const PlayerId victim = game.city(city).owner;
  const int cities = static_cast<int>(game.player(victim).cities.size());
  const TileId site = uprising_site(game, around, victim);
  if (!site || 1 + random.below(30) > cities * (rate_of(game) - 1) ||
      random.below(100) > game.effect(EffectType::civil_war_chance, victim)) {
    return;
  }
  raise_band(game, site, band_size(game, cities, random));
  if (!game.tile(site).units.empty() && knows(game, victim, site)) {
    tell_owner(game, news::barbarians_sighted, city);
  }
}

}  // namespace

PlayerId find_or_add_barbarians(Game& game, BarbarianKind kind) {
  for (const PlayerId player : game.world.players()) {
    if (serves_as(game.player(player).barbarian, kind) && game.player(player).alive) {
      add_gold(game, player, barbarian_gold);
      return player;
    }
  }
  for (const NationId nation : game.rules().nations.ids()) {
    const BarbarianKind its_kind = game.rules().nations[nation].barbarian;
    if (!serves_as(its_kind, kind) || game.state.players.size() >= limits::players) {
      continue;
    }
    const PlayerId added =
        add_player(game, {.nation = nation, .ai = AiLevel::normal, .barbarian = its_kind},
                   name_for(game, nation));
    add_gold(game, added, barbarian_gold);
    give_initial_techs(game, added);
    limit_rates(game, added);
    set_at_war_with_all(game, added);
    return added;
  }
  return {};
}

void kill_units_by_barbarians(Game& game, TileId tile, PlayerId killer) {
  for (const UnitId unit : copy_of(game.tile(tile).units)) {
    if (game.world.has(unit) && game.unit(unit).owner != killer) {
      tell_owner(game, news::unit_killed_by_barbarians, unit);
      lose_unit(game, unit, UnitLossReason::barbarians, killer);
    }
  }
}

bool unleash_barbarians(Game& game, TileId tile, RandomStream& random) {
  if (game.settings().choice<BarbarianRate>(Setting::barbarians) == BarbarianRate::disabled) {
    return false;
  }
  const std::vector<UnitTypeId> types =
      band_types(game, UnitRole::barbarian, UnitRole::barbarian_tech);
  const bool is_time = game.turn() >= game.settings()[Setting::onsetbarbs] && !types.empty();
  const PlayerId owner = is_time ? find_or_add_barbarians(game, BarbarianKind::land) : PlayerId();
  if (!owner) {
    const bool has_victims = !game.tile(tile).units.empty();
    kill_units_by_barbarians(game, tile, {});
    return has_victims;
  }
  if (!has_room_for_free_unit(game, owner)) {
    return false;
  }
  std::vector<TileId> land;
  std::vector<TileId> water;
  for (const TileId near : game.grid().neighbours(tile)) {
    if (is_friendly(game, owner, near)) {
      (game.world.terrain(near).is_water() ? water : land).push_back(near);
    }
  }
  UnitId boat;
  if (land.size() < 3 && !water.empty()) {
    boat = spawn(game, owner, boat_types(game), random.pick(water), random);
  }
  const bool has_room = land.size() >= 3 || boat;
  for (int count = 3 + random.below(4); count > 0 && has_room_for_free_unit(game, owner); --count) {
    const bool left =
        has_room && ((boat && spawn(game, owner, types, game.unit(boat).tile, random)) ||
                     (!land.empty() && spawn(game, owner, types, random.pick(land), random)));
    if (!left) {
      kill_units_by_barbarians(game, tile, owner);
      spawn(game, owner, types, tile, random);
    }
  }
  return true;
}

void raise_uprisings(Game& game) {
  if (game.turn() >= game.settings()[Setting::onsetbarbs] && game.grid().size() > 0) {
    const int attempts = std::max(1, game.grid().size() / 2000) * (rate_of(game) - 1);
    for (int attempt = 0; attempt < attempts; ++attempt) {
      attempt_uprising(game);
    }
  }
}

void place_animals(Game& game) {
  const int attempts = game.grid().size() * game.settings()[Setting::animals] / 1000;
  const PlayerId owner =
      attempts > 0 ? find_or_add_barbarians(game, BarbarianKind::animal) : PlayerId();
  for (int attempt = 0; owner && attempt < attempts && has_room_for_unit(game); ++attempt) {
    const TileId tile(game.state.random.barbarians.below(game.grid().size()));
    const UnitTypeId type = game.world.terrain(tile).animal;
    if (type && game.tile(tile).units.empty() && can_place(game, owner, type, tile) &&
        !game.world.ground(tile).extras.intersects(game.tables().huts) &&
        std::ranges::all_of(game.grid().within_squared(tile, 5),
                            [&](TileId near) { return is_friendly(game, owner, near); })) {
      create_unit(game, owner, type, tile);
    }
  }
}

}  // namespace civrules::game
