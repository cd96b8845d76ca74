#include "ai/assessment/city_sites.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// The least distance between cities, in steps. Close cities share some tiles, but waste none and
/// are quickly reached.
constexpr int least_spacing = 3;
constexpr double least_worth = 0.18;

/// How much a tile counts toward a site.
constexpr double centre_weight = 4;
constexpr double taken_weight = 0.25;
constexpr double unknown_yield = 0.4;

/// A young city needs food above all.
double points_of(const OutputAmounts& output) {
  return 5.0 * output[OutputType::food] + 3.0 * output[OutputType::shield] +
         2.0 * output[OutputType::trade];
}

}  // namespace

void CitySiteEvaluator::reset(const ActingPlayer& player) {
  player_ = &player;
  cities_claimed_ = false;
  ++generation_;
  tiles_.resize(player.view.grid().size());
  if (terrain_yields_.empty()) {
    compute_terrain_yields();
  }
}

void CitySiteEvaluator::compute_terrain_yields() {
  for (const Terrain& terrain : player_->rules.terrains) {
    const double irrigated = points_of({{terrain.irrigation_food}});
    const double mined = points_of({{0, terrain.mining_shields}});
    const double paved = points_of(terrain.road_output_pct) / 100;
    const double yield = points_of(terrain.output) + (std::max(irrigated, mined) + paved) / 2;
    terrain_yields_.add(yield);
    if (!terrain.flags.intersects({TerrainFlag::not_generated, TerrainFlag::no_cities})) {
      best_terrain_ = std::max(best_terrain_, yield);
    }
  }
}

CitySiteEvaluator::CachedTile& CitySiteEvaluator::cached(TileId tile) {
  CachedTile& found = tiles_[tile];
  if (found.generation != generation_) {
    found = {generation_};
  }
  return found;
}

void CitySiteEvaluator::claim(TileId tile) {
  const MapGrid& grid = player_->view.grid();
  const int spacing = std::max(least_spacing, player_->view.settings()[Setting::citymindist]);
  for (const TileId near : grid.within(tile, spacing - 1)) {
    cached(near).crowded = true;
  }
  for (const TileId near : grid.within_squared(tile, player_->rules.city.radius_sq)) {
    cached(near).taken = true;
  }
}

void CitySiteEvaluator::claim_cities() {
  cities_claimed_ = true;
  for (const KnownCity& city : player_->view.data().known_cities) {
    claim(city.tile);
  }
  // The unseen city that forbade a site is as likely as not to forbid the next tile too.
  for (const TileId refused : player_->view.data().refused_sites) {
    for (const TileId near : player_->view.grid().within(refused, 1)) {
      cached(near).crowded = true;
    }
  }
  for (const UnitId unit : player_->view.player().units) {
    const TileId goal = player_->profile_of(unit).category == UnitCategory::founder
                            ? player_->destination(unit)
                            : TileId();
    if (goal) {
      claim(goal);
    }
  }
}

double CitySiteEvaluator::yield_of(TileId tile) {
  CachedTile& entry = cached(tile);
  if (entry.yield >= 0) {
    return entry.yield;
  }
  const game::View& view = player_->view;
  double yield = unknown_yield;
  if (const TerrainWithExtras* ground = view.ground(tile)) {
    double points = terrain_yields_[ground->terrain];
    for (const ExtraId id : (ground->extras & view.tables().yielding_extras)) {
      const Extra& extra = player_->rules.extras[id];
      points += points_of(extra.resource ? extra.resource->output : extra.road->output_constant);
    }
    // Squared, since a city works only its best few tiles for most of the game.
    const PlayerId owner = view.owner(tile);
    yield = owner && owner != view.me() ? 0 : points * points / (best_terrain_ * best_terrain_);
  }
  entry.yield = static_cast<float>(yield);
  return entry.yield;
}

double CitySiteEvaluator::appraise(TileId tile) {
  const game::View& view = player_->view;
  const PlayerId owner = view.owner(tile);
  if ((owner && owner != view.me()) || !view.is_city_site(tile)) {
    return 0;
  }
  const int radius_sq = player_->rules.city.radius_sq;
  double total = (centre_weight - 1) * yield_of(tile);
  for (const TileId near : view.grid().within_squared(tile, radius_sq)) {
    total += yield_of(near) * (cached(near).taken ? taken_weight : 1);
  }
  const double worth = total / (view.grid().area_of(radius_sq) + centre_weight - 1);
  // For a first city, any site is better than none.
  return worth >= least_worth || view.player().cities.empty() ? worth : 0;
}

double CitySiteEvaluator::worth(TileId tile) {
  const TerrainWithExtras* ground = player_->view.ground(tile);
  if (ground == nullptr ||
      player_->rules.terrains[ground->terrain].flags.contains(TerrainFlag::no_cities)) {
    return 0;
  }
  if (!cities_claimed_) {
    claim_cities();
  }
  CachedTile& entry = cached(tile);
  if (entry.crowded) {
    return 0;
  }
  if (entry.site < 0) {
    entry.site = static_cast<float>(appraise(tile));
  }
  return entry.site;
}

int CitySiteEvaluator::count(TileId from, int reach, bool overseas, int enough) {
  const game::View& view = player_->view;
  const int home = view.region(from);
  int found = 0;
  for (const TileId tile : view.grid().within(from, reach)) {
    const int region = view.region(tile);
    const bool fits = overseas ? region > 0 && region != home : region == home;
    if (fits && worth(tile) > 0 && ++found == enough) {
      break;
    }
  }
  return found;
}

}  // namespace civrules::ai
