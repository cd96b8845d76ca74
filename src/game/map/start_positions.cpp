#include "game/map/start_positions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/city/workers.hpp"
#include "mechanics/city/tile_output.hpp"

namespace civrules::game {
namespace {

/// The fewest tiles per player that a landmass should have. It is lowered if the map is too small.
constexpr int tiles_for_a_player = 40;

struct StartSite {
  TileId tile;
  int worth = 0;
  /// Steps to the nearest start so far.
  int room = 0;
};

struct Landmass {
  std::vector<StartSite> sites;
  int tiles = 0;
  int worth = 0;
  int players = 0;
  bool is_open = true;
};

/// For each tile, whether it is in a large enough area of tiles that are native to the unit type.
std::vector<bool> roomy_tiles(const Game& game, UnitTypeId type) {
  const int least = game.rules().start.min_native_area;
  std::vector<bool> roomy(static_cast<std::size_t>(game.grid().size()), least <= 0 || !type);
  if (least <= 0 || !type) {
    return roomy;
  }
  std::vector<bool> reached(roomy.size());
  std::vector<TileId> area;
  const auto reach = [&](TileId tile) {
    if (!reached[tile.index()] &&
        game.world.ground(tile).native_to.contains(game.rules().unit_types[type].unit_class)) {
      reached[tile.index()] = true;
      area.push_back(tile);
    }
  };
  for (const TileId origin : game.grid().tiles()) {
    area.clear();
    reach(origin);
    for (std::size_t next = 0; next < area.size();) {
      std::ranges::for_each(game.grid().neighbours(area[next++]), reach);
    }
    for (const TileId tile : area) {
      roomy[tile.index()] = std::ssize(area) >= least;
    }
  }
  return roomy;
}

std::vector<Landmass> survey(const Game& game, const std::vector<bool>& roomy, bool only_starters) {
  constexpr OutputAmounts weights{{3, 2, 1}};
  const MapRegions& regions = game.world.regions();
  IdVector<TileId, int> worths;
  for (const TileId tile : game.grid().tiles()) {
    worths.add(weigh(natural_output(game, game.world.ground(tile)), weights));
  }
  std::vector<Landmass> lands(static_cast<std::size_t>(regions.continent_count()));
  for (const TileId tile : game.grid().tiles()) {
    const Terrain& terrain = game.world.terrain(tile);
    if (terrain.is_water()) {
      continue;
    }
    Landmass& land = lands[static_cast<std::size_t>(regions.number(tile) - 1)];
    ++land.tiles;
    land.worth += worths[tile];
    if (roomy[tile.index()] && !terrain.flags.contains(TerrainFlag::no_cities) &&
        (!only_starters || terrain.flags.contains(TerrainFlag::starter))) {
      StartSite& site =
          land.sites.emplace_back(StartSite{.tile = tile, .room = game.grid().size()});
      for (const TileId near : game.grid().within_squared(tile, game.rules().city.radius_sq)) {
        // Land counts double, for the room that it gives.
        site.worth += worths[near] * (regions.number(near) > 0 ? 2 : 1);
      }
    }
  }
  std::erase_if(lands, [](const Landmass& land) { return land.sites.empty(); });
  return lands;
}

/// Assigns each player in turn to the landmass with the most worth per player. Returns false if
/// some players do not fit.
bool apportion(std::vector<Landmass>& lands, int count, int least_tiles) {
  for (Landmass& land : lands) {
    land.players = 0;
  }
  const auto share = [&](const Landmass& land) {
    const bool has_room = land.is_open && land.players < static_cast<int>(land.sites.size()) &&
                          land.tiles >= least_tiles * (land.players + 1);
    return has_room ? land.worth / (land.players + 1) : -1;
  };
  for (; count > 0; --count) {
    const auto best = std::ranges::max_element(lands, {}, share);
    if (best == lands.end() || share(*best) < 0) {
      return false;
    }
    ++best->players;
  }
  return true;
}

/// Excludes the landmasses on which a player would be alone, as long as the others have room.
void apportion_with_neighbours(std::vector<Landmass>& lands, int count) {
  while (true) {
    const auto lonely = std::ranges::min_element(
        lands, {}, [](const Landmass& land) { return std::pair(land.players != 1, land.worth); });
    if (count < 2 || lonely == lands.end() || lonely->players != 1) {
      return;
    }
    std::vector<Landmass> others = lands;
    others[static_cast<std::size_t>(lonely - lands.begin())].is_open = false;
    if (!apportion(others, count, 2 * tiles_for_a_player)) {
      return;
    }
    lands = std::move(others);
  }
}

/// Puts groups of `group_size` players on the best landmasses, with any that are left over on the
/// very best. Returns false if there are too few landmasses with room.
bool apportion_in_groups(std::vector<Landmass>& lands, int count, int group_size) {
  std::vector<Landmass> ranked = lands;
  std::ranges::stable_sort(ranked, std::greater(), &Landmass::worth);
  for (Landmass& land : ranked) {
    const int group = std::min(count, group_size + count % group_size);
    if (group <= std::ssize(land.sites) && land.tiles >= group * tiles_for_a_player / 4) {
      land.players = group;
      count -= group;
    }
  }
  if (count == 0) {
    lands = std::move(ranked);
  }
  return count == 0;
}

/// Returns false if the setting leaves the numbers open, or the map does not allow them.
bool apportion_as_set(std::vector<Landmass>& lands, int count, StartPlacement placement) {
  switch (placement) {
    case StartPlacement::single:
      return apportion_in_groups(lands, count, 1) || apportion_in_groups(lands, count, 2);
    case StartPlacement::two_or_three: return apportion_in_groups(lands, count, 2);
    case StartPlacement::all: return apportion_in_groups(lands, count, std::max(count, 1));
    case StartPlacement::usual:
    case StartPlacement::variable: break;
  }
  return false;
}

/// The landmasses, each with its number of players.
std::vector<Landmass> settled_lands(const Game& game, int count, UnitTypeId first_unit) {
  const auto placement = game.settings().choice<StartPlacement>(Setting::startpos);
  const std::vector<bool> roomy = roomy_tiles(game, first_unit);
  std::vector<Landmass> lands = survey(game, roomy, true);
  if (apportion_as_set(lands, count, placement)) {
    return lands;
  }
  if (apportion(lands, count, tiles_for_a_player)) {
    if (placement == StartPlacement::usual) {
      apportion_with_neighbours(lands, count);
    }
  } else if (!apportion(lands, count, tiles_for_a_player / 4)) {
    lands = survey(game, roomy, false);
    apportion(lands, count, 1);
  }
  return lands;
}

/// The worth that all starts should come near: that of a good site, not of the best.
int fair_worth(const std::vector<Landmass>& lands) {
  std::vector<int> worths{0};
  for (const Landmass& land : lands) {
    if (land.players > 0) {
      std::ranges::transform(land.sites, std::back_inserter(worths), &StartSite::worth);
    }
  }
  std::ranges::sort(worths);
  return std::max(1, worths[worths.size() * 3 / 4]);
}

void update_room(const MapGrid& grid, Landmass& land, TileId start) {
  for (StartSite& site : land.sites) {
    site.room = std::min(site.room, grid.step_distance(site.tile, start));
  }
}

void choose_starts(const MapGrid& grid, Landmass& land, int fair, std::vector<TileId>& starts) {
  const int enough_room = 1 + static_cast<int>(1.2 * std::sqrt(land.tiles / land.players));
  for (const TileId start : starts) {
    update_room(grid, land, start);
  }
  for (int chosen = 0; chosen < land.players; ++chosen) {
    const StartSite best = std::ranges::max(land.sites, {}, [&](const StartSite& site) {
      return std::pair(site.room > 0, 100 * std::min(site.room, enough_room) / enough_room -
                                          200 * std::abs(site.worth - fair) / fair);
    });
    if (best.room > 0) {
      starts.push_back(best.tile);
      update_room(grid, land, best.tile);
    }
  }
}

}  // namespace

std::vector<TileId> find_start_positions(const Game& game, int count, std::span<const TileId> taken,
                                         UnitTypeId first_unit) {
  std::vector<Landmass> lands = settled_lands(game, count, first_unit);
  RandomStream random(game.state.seed, "start positions");
  const int fair = fair_worth(lands);
  std::vector<TileId> starts = copy_of(taken);
  for (Landmass& land : lands) {
    if (land.players > 0) {
      random.shuffle(land.sites);
      choose_starts(game.grid(), land, fair, starts);
    }
  }
  starts.erase(starts.begin(), starts.begin() + std::ssize(taken));
  random.shuffle(starts);
  return starts;
}

}  // namespace civrules::game
