#include "game/map/borders.hpp"

#include <algorithm>

#include "game/city/workers.hpp"
#include "game/map/vision.hpp"
#include "mechanics/player/relations.hpp"

namespace civrules::game {
namespace {

constexpr int largest_size_that_counts = 26;
constexpr int largest_enclosed_sea = 20;

BorderMode borders_of(const Game& game) {
  return game.settings().choice<BorderMode>(Setting::borders);
}

/// The largest value of this radius among the tile's bases, or -1 if it has none.
int largest_base_radius_sq(const Game& game, TileId tile, int BaseProperties::*radius_sq) {
  int found = -1;
  for (const ExtraId id : (game.world.ground(tile).extras & game.tables().outpost_extras)) {
    found = std::max(found, *game.rules().extras[id].base.*radius_sq);
  }
  return found;
}

PlayerId owner_of_source(const Game& game, TileId source) {
  const Tile& tile = game.tile(source);
  return tile.city ? game.city(tile.city).owner : tile.extras_owner;
}

std::int64_t claim_strength(const Game& game, TileId source, TileId tile) {
  const CityId city = game.tile(source).city;
  const Context context =
      city ? game.world.context(city) : Context{.player = game.tile(source).owner, .tile = source};
  const std::int64_t strength =
      percent_of(game, city ? game.city(city).size + 2 : 1,
                 100 + game.effect(EffectType::border_strength_pct, context));
  return strength * strength / std::max(1, game.grid().squared_distance(source, tile));
}

void set_claim(Game& game, TileId tile, TileId source) {
  const PlayerId after = source ? owner_of_source(game, source) : PlayerId();
  game.state.claims[tile] = source;
  if (const PlayerId before = std::exchange(game.world.details(tile).owner, after);
      before != after) {
    shift_territory_sight(game, tile, before, after);
    review_worker(game, tile);
  }
}

bool may_claim_water(const Game& game, TileId source, TileId tile, PlayerId owner) {
  const MapRegions& regions = game.world.regions();
  const int home = regions.number(source);
  const auto knows_any = [&](TechFlag flag) {
    return game.player(owner).techs.intersects(game.tables().techs_flagged[flag]);
  };
  if ((regions.size(regions.number(tile)) <= largest_enclosed_sea &&
       regions.enclosing(regions.number(tile)) == home) ||
      knows_any(TechFlag::claim_ocean) || (home < 0 && knows_any(TechFlag::claim_ocean_limited))) {
    return true;
  }
  // Beside the source, or a bay of its continent.
  int water = 0;
  int shore = std::max(home, 0);
  bool has_other_shore = false;
  for (const TileId near : game.grid().neighbours(tile)) {
    if (near == source) {
      return true;
    }
    if (const int region = regions.number(near); region < 0) {
      ++water;
    } else {
      shore = shore == 0 && game.rules().borders.water_sources_claim_bays ? region : shore;
      has_other_shore = has_other_shore || region != shore;
    }
  }
  return water <= 2 && !has_other_shore;
}

bool may_claim(const Game& game, TileId source, TileId tile, PlayerId owner) {
  const TileId holder = game.state.claims[tile];
  if (holder == source || holder == tile ||
      (!knows(game, owner, tile) && borders_of(game) != BorderMode::expand)) {
    return false;
  }
  if (holder) {
    const CityId city = game.tile(holder).city;
    const bool is_heartland =
        city && game.grid().squared_distance(holder, tile) <=
                    game.city(city).radius_sq + game.rules().borders.permanent_radius_sq;
    if (is_heartland || claim_strength(game, source, tile) <= claim_strength(game, holder, tile)) {
      return false;
    }
  }
  if (game.rules().borders.claims_by_effect) {
    return game.effect(EffectType::tile_claimable,
                       {.player = owner, .tile = tile, .other_tile = source}) > 0;
  }
  const MapRegions& regions = game.world.regions();
  return regions.number(tile) > 0 ? regions.number(tile) == regions.number(source)
                                  : may_claim_water(game, source, tile, owner);
}

}  // namespace

int border_radius_sq(const Game& game, TileId source) {
  if (const CityId city = game.tile(source).city) {
    const BorderRules& rules = game.rules().borders;
    return std::max(
        0, rules.city_radius_sq +
               std::min(game.city(city).size, largest_size_that_counts) * rules.size_effect);
  }
  return game.tile(source).extras_owner
             ? largest_base_radius_sq(game, source, &BaseProperties::border_sq)
             : -1;
}

bool should_see_territory(const Game& game, PlayerId player) {
  return borders_of(game) >= BorderMode::see_inside ||
         game.effect(EffectType::border_vision, player) > 0;
}

void claim_borders(Game& game, TileId source) {
  const int radius_sq = border_radius_sq(game, source);
  if (borders_of(game) == BorderMode::disabled) {
    if (game.rules().borders.centres_always_claimed && game.tile(source).city) {
      set_claim(game, source, source);
    }
    return;
  }
  if (radius_sq < 0) {
    return;
  }
  const PlayerId owner = owner_of_source(game, source);
  set_claim(game, source, source);
  for (const TileId tile : game.grid().within_squared(source, radius_sq)) {
    if (may_claim(game, source, tile, owner)) {
      set_claim(game, tile, source);
    }
  }
}

void release_borders(Game& game, TileId source, int keep_radius_sq) {
  // The source may have shrunk or gone, so its present radius says nothing.
  for (const TileId tile : game.grid().within(source, MapGrid::max_area_radius)) {
    if (game.state.claims[tile] == source &&
        game.grid().squared_distance(source, tile) > keep_radius_sq) {
      set_claim(game, tile, {});
    }
  }
}

void update_borders(Game& game) {
  std::vector<TileId> sources;
  for (const CityId city : game.world.cities()) {
    sources.push_back(game.city(city).tile);
  }
  for (const VisionSource& base : game.state.base_vision) {
    sources.push_back(base.tile);
  }
  std::ranges::sort(sources);
  for (const TileId source : sources) {
    claim_borders(game, source);
  }
}

void set_extras_owner(Game& game, TileId tile, PlayerId owner) {
  game.world.details(tile).extras_owner = owner;
  refresh_bases(game, tile);
}

void refresh_bases(Game& game, TileId tile) {
  const PlayerId owner = game.tile(tile).extras_owner;
  const bool stands =
      owner && game.world.ground(tile).extras.intersects(game.tables().outpost_extras);
  std::vector<VisionSource>& base_vision = game.state.base_vision;
  auto entry = std::ranges::lower_bound(base_vision, tile, {}, &VisionSource::tile);
  VisionSource sight;
  if (entry != base_vision.end() && entry->tile == tile) {
    sight = *entry;
    entry = base_vision.erase(entry);
  }
  const VisionSource next{
      owner, tile, largest_base_radius_sq(game, tile, &BaseProperties::vision_main_sq),
      largest_base_radius_sq(game, tile, &BaseProperties::vision_stealth_sq),
      largest_base_radius_sq(game, tile, &BaseProperties::vision_subsurface_sq)};
  change_sight(game, sight, stands ? next : VisionSource(), game.rules().city.vision_reveals_tiles);
  if (stands) {
    base_vision.insert(entry, sight);
  }
  if (!game.tile(tile).city && game.state.claims[tile] == tile) {
    release_borders(game, tile, game.tile(tile).owner == owner ? border_radius_sq(game, tile) : -1);
  }
  if (stands) {
    claim_borders(game, tile);
  }
}

void capture_bases(Game& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  const Tile& tile = game.tile(facts.tile);
  const auto is_its_fort = [&](ExtraId id) {
    const Extra& extra = game.rules().extras[id];
    return extra.base->border_sq >= 0 &&
           extra.native_to.contains(game.world.type_of(unit).unit_class);
  };
  if (!tile.city && (!tile.extras_owner || at_war(game, facts.owner, tile.extras_owner)) &&
      std::ranges::any_of(game.world.ground(facts.tile).extras & game.tables().outpost_extras,
                          is_its_fort)) {
    set_extras_owner(game, facts.tile, facts.owner);
  }
}

}  // namespace civrules::game
