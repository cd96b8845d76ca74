#include "ai/sites.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// In steps. Close cities share some tiles, but waste none and are quickly reached.
constexpr int least_spacing = 3;
constexpr double least_worth = 0.25;

/// How much a tile counts toward a site.
constexpr double centre_weight = 4;
constexpr double taken_weight = 0.25;
constexpr double unknown_yield = 0.4;

/// A young city needs food above all.
double points_of(const Outputs& output) {
  return 5.0 * output[Output::food] + 3.0 * output[Output::shield] + 2.0 * output[Output::trade];
}

}  // namespace

void Sites::reset(const Seat& seat) {
  seat_ = &seat;
  marked_ = false;
  ++stamp_;
  notes_.resize(seat.view.grid().size());
  if (terrain_yields_.empty()) {
    learn_terrains();
  }
}

void Sites::learn_terrains() {
  for (const Terrain& terrain : seat_->rules.terrains) {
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

Sites::Note& Sites::note(TileId tile) {
  Note& found = notes_[tile];
  if (found.stamp != stamp_) {
    found = {stamp_};
  }
  return found;
}

void Sites::claim(TileId tile) {
  const Grid& grid = seat_->view.grid();
  const int spacing = std::max(least_spacing, seat_->view.settings()[Setting::citymindist]);
  for (const TileId near : grid.within(tile, spacing - 1)) {
    note(near).crowded = true;
  }
  for (const TileId near : grid.within_squared(tile, seat_->rules.city.radius_sq)) {
    note(near).taken = true;
  }
}

void Sites::mark_cities() {
  marked_ = true;
  for (const KnownCity& city : seat_->view.data().known_cities) {
    claim(city.tile);
  }
  for (const UnitId unit : seat_->view.player().units) {
    const TileId goal =
        seat_->lore_of(unit).job == Job::founder ? seat_->destination(unit) : TileId();
    if (goal) {
      claim(goal);
    }
  }
}

double Sites::yield_of(TileId tile) {
  Note& noted = note(tile);
  if (noted.yield >= 0) {
    return noted.yield;
  }
  const game::View& view = seat_->view;
  double yield = unknown_yield;
  if (const Ground* ground = view.ground(tile)) {
    double points = terrain_yields_[ground->terrain];
    for (const ExtraId id : (ground->extras & view.tables().yielding_extras)) {
      const Extra& extra = seat_->rules.extras[id];
      points += points_of(extra.resource ? extra.resource->output : extra.road->output_constant);
    }
    // Squared, since a city works only its best few tiles for most of the game.
    const PlayerId owner = view.owner(tile);
    yield = owner && owner != view.me() ? 0 : points * points / (best_terrain_ * best_terrain_);
  }
  noted.yield = static_cast<float>(yield);
  return noted.yield;
}

double Sites::appraise(TileId tile) {
  const game::View& view = seat_->view;
  const PlayerId owner = view.owner(tile);
  if ((owner && owner != view.me()) || !view.is_city_site(tile)) {
    return 0;
  }
  const int radius_sq = seat_->rules.city.radius_sq;
  double total = (centre_weight - 1) * yield_of(tile);
  for (const TileId near : view.grid().within_squared(tile, radius_sq)) {
    total += yield_of(near) * (note(near).taken ? taken_weight : 1);
  }
  const double worth = total / (view.grid().area_of(radius_sq) + centre_weight - 1);
  // Any home is better than none.
  return worth >= least_worth || view.player().cities.empty() ? worth : 0;
}

double Sites::worth(TileId tile) {
  const Ground* ground = seat_->view.ground(tile);
  if (ground == nullptr ||
      seat_->rules.terrains[ground->terrain].flags.contains(TerrainFlag::no_cities)) {
    return 0;
  }
  if (!marked_) {
    mark_cities();
  }
  Note& noted = note(tile);
  if (noted.crowded) {
    return 0;
  }
  if (noted.site < 0) {
    noted.site = static_cast<float>(appraise(tile));
  }
  return noted.site;
}

int Sites::count(TileId from, int reach, bool overseas, int enough) {
  const game::View& view = seat_->view;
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
