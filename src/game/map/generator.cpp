#include "game/map/generator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <tuple>

#include "game/map/noise.hpp"
#include "mechanics/map/tile_changes.hpp"

namespace civrules::game {
namespace {

using TerrainProperties = EnumArray<TerrainProperty, int, count_of<TerrainProperty>>;

/// Where the warmth is below this, on a scale of 0 to 100, land is frozen.
constexpr int polar_warmth = 6;

/// Picks terrains by how closely their properties match the wanted ones.
class TerrainPicker {
 public:
  explicit TerrainPicker(const Ruleset& rules) : rules_(rules) {}

  TerrainId land(const TerrainProperties& wanted, RandomStream& random) {
    const auto [entry, is_new] = odds_.try_emplace(wanted.values);
    std::vector<int>& odds = entry->second;
    if (is_new) {
      for (const Terrain& terrain : rules_.terrains) {
        odds.push_back(
            (odds.empty() ? 0 : odds.back()) +
            (is_generated(terrain) && !terrain.is_water() ? similarity(terrain, wanted) : 0));
      }
    }
    return TerrainId(std::ranges::upper_bound(odds, random.below(odds.back())) - odds.begin());
  }

  /// The best water terrain for this depth, or an empty id if the ruleset has no water.
  TerrainId water(int depth, bool fresh) const {
    const TerrainId best = std::ranges::min(copy_of(rules_.terrains.ids()), {}, [&](TerrainId id) {
      const Terrain& terrain = rules_.terrains[id];
      return std::tuple(!terrain.is_water(), !is_generated(terrain),
                        terrain.flags.contains(TerrainFlag::frozen),
                        terrain.flags.contains(TerrainFlag::fresh_water) != fresh,
                        std::abs(terrain.properties[TerrainProperty::ocean_depth] - depth));
    });
    return rules_.terrains[best].is_water() ? best : TerrainId();
  }

 private:
  static bool is_generated(const Terrain& terrain) {
    return !terrain.flags.contains(TerrainFlag::not_generated);
  }

  /// The cosine of the two property vectors, to the eighth power, in 100,000ths. Never 0.
  static int similarity(const Terrain& terrain, const TerrainProperties& wanted) {
    const auto dot = [](const TerrainProperties& a, const TerrainProperties& b) {
      return std::inner_product(a.values.begin(), a.values.end(), b.values.begin(), 0.0,
                                std::plus(), [](double x, double y) { return x * y; });
    };
    const double overlap = std::max(0.0, dot(terrain.properties, wanted));
    const double squared =
        overlap * overlap /
        std::max(1.0, dot(terrain.properties, terrain.properties) * dot(wanted, wanted));
    return 1 + static_cast<int>(100'000 * squared * squared * squared * squared);
  }

  const Ruleset& rules_;
  /// A cache: for each set of wanted properties, the cumulative weights of the terrains.
  std::map<decltype(TerrainProperties::values), std::vector<int>> odds_;
};

/// Steps from each tile to the nearest of `sources`; the size of the map where there is none.
IdVector<TileId, int> distances_from(const MapGrid& grid, std::vector<TileId> sources) {
  IdVector<TileId, int> steps(static_cast<std::size_t>(grid.size()), grid.size());
  for (const TileId source : sources) {
    steps[source] = 0;
  }
  for (std::size_t next = 0; next < sources.size(); ++next) {
    const TileId tile = sources[next];
    for (const TileId near : grid.neighbours(tile)) {
      if (steps[near] > steps[tile] + 1) {
        steps[near] = steps[tile] + 1;
        sources.push_back(near);
      }
    }
  }
  return steps;
}

/// Generates the land, terrains and rivers of a map.
class MapGenerator {
 public:
  explicit MapGenerator(Game& game)
      : game_(game),
        grid_(game.grid()),
        random_(game.state.seed, "map"),
        terrain_picker_(game.rules()) {}

  void run() {
    raise_land();
    choose_land_terrains();
    choose_water_terrains();
    add_rivers();
    if (setting(Setting::separatepoles) != 0) {
      separate_poles();
    }
  }

 private:
  int setting(Setting which) const { return game_.settings()[which]; }
  bool wraps(TopologyFlag axis) const { return grid_.topology().contains(axis); }

  /// The height to subtract near an edge where the map does not wrap, to keep continents away from
  /// it. At a pole, `flatpoles` scales it.
  double edge_penalty(TileId tile) const {
    const MapPosition at = grid_.position(tile);
    const auto nearness = [](int place, int length) {
      return std::max(0.0, 1 - std::min(place, length - 1 - place) / (0.1 * length + 1));
    };
    const double flatness =
        is_polar(grid_.tile_at({at.x, 2 * at.y < grid_.height() ? 0 : grid_.height() - 1}))
            ? setting(Setting::flatpoles) / 100.0
            : 1;
    return 0.3 *
           std::max(wraps(TopologyFlag::wrap_x) ? 0 : nearness(at.x, grid_.width()),
                    wraps(TopologyFlag::wrap_y) ? 0 : flatness * nearness(at.y, grid_.height()));
  }

  void raise_land() {
    height_ = make_noise(grid_, random_, std::clamp(std::sqrt(grid_.size()) / 3.5, 6.0, 24.0));
    for (const TileId tile : grid_.tiles()) {
      height_[tile] -= edge_penalty(tile);
    }
    const IdVector<TileId, int> ranks = percentiles(height_, copy_of(grid_.tiles()));
    const int sea_level = terrain_picker_.water(0, false) ? 100 - setting(Setting::landmass) : 0;
    const auto is_high = [&](TileId tile) { return ranks[tile] >= sea_level; };
    for (const TileId tile : grid_.tiles()) {
      const bool is_kept =
          setting(Setting::tinyisles) != 0 || std::ranges::any_of(grid_.neighbours(tile), is_high);
      (is_high(tile) && is_kept ? land_ : water_).push_back(tile);
    }
  }

  /// From 0 at a pole to 100 at the equator.
  double warmth_by_latitude(TileId tile) const {
    const auto [north, south] = game_.settings().latitudes();
    const double down = (grid_.position(tile).y + 0.5) / grid_.height();
    return 100 - std::abs(north + (south - north) * down) / 10;
  }

  bool is_polar(TileId tile) const { return warmth_by_latitude(tile) < polar_warmth; }

  /// Floods the polar land that touches other land.
  void separate_poles() {
    const TerrainId sea = terrain_picker_.water(10, false);
    const auto is_other_land = [&](TileId near) {
      return !is_polar(near) && !game_.world.terrain(near).is_water();
    };
    for (const TileId tile : land_) {
      if (sea && is_polar(tile) && std::ranges::any_of(grid_.neighbours(tile), is_other_land)) {
        for (const ExtraId river : copy_of(game_.world.ground(tile).extras)) {
          game_.world.set_extra(tile, river, false);
        }
        game_.world.set_terrain(tile, sea);
      }
    }
  }

  static TerrainProperties climate_of(double warmth) {
    TerrainProperties wanted;
    wanted[TerrainProperty::frozen] = warmth < polar_warmth ? 300 : 0;
    wanted[TerrainProperty::cold] = warmth < 24 ? 50 : 0;
    wanted[TerrainProperty::tropical] = warmth > 76 ? 40 : 0;
    wanted[TerrainProperty::temperate] = warmth < 14 ? 0
                                                     : 50 - wanted[TerrainProperty::cold] / 2 -
                                                           wanted[TerrainProperty::tropical] / 2;
    return wanted;
  }

  /// Adjusts the wanted properties. The three numbers are percentiles among the land tiles.
  void add_features(TerrainProperties& wanted, int ruggedness, int moisture, int woodedness) const {
    const int steep_pct = setting(Setting::steepness) * 2 / 3;
    moisture += (setting(Setting::wetness) - 50) / 2;
    if (ruggedness >= 100 - steep_pct) {
      wanted = {};
      wanted[TerrainProperty::mountainous] = 100;
      wanted[TerrainProperty::green] = ruggedness >= 100 - steep_pct / 3 ? 0 : 90;
    } else if (moisture < (wanted[TerrainProperty::tropical] > 0 ? 16 : 7) &&
               wanted[TerrainProperty::cold] == 0) {
      wanted[TerrainProperty::dry] = 100;
    } else if (moisture >= 95) {
      wanted[TerrainProperty::wet] = 100;
    } else if (woodedness + moisture / 4 >= 88) {
      wanted[TerrainProperty::foliage] = 70;
    } else if (moisture >= 42) {
      wanted[TerrainProperty::green] = 50;
    }
  }

  void choose_land_terrains() {
    NoiseField ridges = make_noise(grid_, random_, 7);
    for (const TileId tile : land_) {
      // Ranges run along the lines where the noise crosses its middle.
      ridges[tile] = 0.2 * height_[tile] - std::abs(ridges[tile] - 0.5) + 0.08 * random_.fraction();
    }
    const IdVector<TileId, int> ruggedness = percentiles(ridges, land_);
    const IdVector<TileId, int> moisture = percentiles(make_noise(grid_, random_, 7), land_);
    const IdVector<TileId, int> woodedness = percentiles(make_noise(grid_, random_, 3), land_);
    const NoiseField weather = make_noise(grid_, random_, 6);
    for (const TileId tile : land_) {
      const double warmth = warmth_by_latitude(tile) + 30 * (weather[tile] - 0.5) +
                            (setting(Setting::temperature) - 50) / 2.0;
      TerrainProperties wanted = climate_of(warmth);
      add_features(wanted, ruggedness[tile], moisture[tile], woodedness[tile]);
      game_.world.set_terrain(tile, terrain_picker_.land(wanted, random_));
    }
  }

  void choose_water_terrains() {
    if (water_.empty()) {
      return;
    }
    const std::array by_distance{terrain_picker_.water(10, false), terrain_picker_.water(40, false),
                                 terrain_picker_.water(70, false),
                                 terrain_picker_.water(100, false)};
    const IdVector<TileId, int> offshore = distances_from(grid_, land_);
    for (const TileId tile : water_) {
      game_.world.set_terrain(
          tile, by_distance[static_cast<std::size_t>(std::min(offshore[tile], 4) - 1)]);
    }
    const TerrainId lake = terrain_picker_.water(0, true);
    for (const TileId tile : water_) {
      const MapRegions& regions = game_.world.regions();
      if (regions.size(regions.number(tile)) <= game_.rules().landscape.lake_max_size) {
        game_.world.set_terrain(tile, lake);
      }
    }
  }

  /// The course from a spring to the sea or to another river. Empty if it gets stuck.
  std::vector<TileId> river_from(TileId spring, ExtraId river,
                                 const IdVector<TileId, int>& inland) {
    constexpr std::size_t longest = 40;
    std::vector<TileId> course;
    for (TileId tile = spring; tile && course.size() < longest;) {
      course.push_back(tile);
      std::pair<double, TileId> lowest{std::numeric_limits<double>::max(), {}};
      for (const TileId near : grid_.neighbours(tile)) {
        if (!grid_.share_edge(tile, near) || std::ranges::count(course, near) > 0) {
          continue;
        }
        if (inland[near] == 0 || game_.world.has_extra(near, river)) {
          return course;
        }
        if (inland[near] <= inland[tile] && is_native_to_tile(game_, river, near)) {
          lowest = std::min(lowest, {inland[near] + 1.5 * random_.fraction(), near});
        }
      }
      tile = lowest.second;
    }
    return {};
  }

  void add_rivers() {
    std::vector<ExtraId> kinds = copy_of(game_.rules().extras.ids());
    std::erase_if(kinds, [&](ExtraId id) {
      const Extra& extra = game_.rules().extras[id];
      return !extra.generated || !extra.road || !extra.road->flags.contains(RoadFlag::river);
    });
    const IdVector<TileId, int> inland = distances_from(grid_, water_);
    std::size_t wanted =
        kinds.empty()
            ? 0
            : land_.size() * static_cast<std::size_t>(30 + setting(Setting::wetness)) / 1000;
    for (std::size_t attempt = 0; attempt < land_.size() && wanted > 0; ++attempt) {
      const TileId spring = random_.pick(land_);
      const ExtraId river = random_.pick(kinds);
      const auto has_river = [&](TileId near) {
        return game_.world.ground(near).road_flags.contains(RoadFlag::river);
      };
      if (inland[spring] < 3 || !is_native_to_tile(game_, river, spring) ||
          std::ranges::any_of(grid_.within(spring, 2), has_river)) {
        continue;
      }
      for (const TileId tile : river_from(spring, river, inland)) {
        game_.world.set_extra(tile, river, true);
        wanted -= std::min<std::size_t>(wanted, 1);
      }
    }
  }

  Game& game_;
  const MapGrid& grid_;
  RandomStream random_;
  TerrainPicker terrain_picker_;
  NoiseField height_;
  std::vector<TileId> land_;
  std::vector<TileId> water_;
};

/// The resources that may be generated on the terrain, each as many times as its weight.
std::vector<ExtraId> weighted_resources(const Ruleset& rules, const Terrain& terrain) {
  std::vector<ExtraId> kinds;
  for (std::size_t i = 0; i < terrain.resources.size(); ++i) {
    const int weight = i < terrain.resource_weights.size() ? terrain.resource_weights[i] : 1;
    if (rules.extras[terrain.resources[i]].generated) {
      kinds.insert(kinds.end(), static_cast<std::size_t>(weight), terrain.resources[i]);
    }
  }
  return kinds;
}

bool is_near(const Game& game, TileId tile, auto&& test) {
  return test(tile) || std::ranges::any_of(game.grid().neighbours(tile), test);
}

}  // namespace

void generate_map(Game& game) {
  MapGenerator(game).run();
  scatter_resources(game);
  scatter_huts(game);
}

void scatter_resources(Game& game) {
  RandomStream random(game.state.seed, "resources");
  const auto has_resource = [&](TileId tile) {
    return static_cast<bool>(game.tile(tile).resource);
  };
  const auto is_land = [&](TileId tile) { return !game.world.terrain(tile).is_water(); };
  for (const TileId tile : game.grid().tiles()) {
    if (random.below(1000) >= game.settings()[Setting::specials] ||
        is_near(game, tile, has_resource) ||
        !(game.rules().landscape.ocean_resources || is_near(game, tile, is_land))) {
      continue;
    }
    const std::vector<ExtraId> kinds = weighted_resources(game.rules(), game.world.terrain(tile));
    if (!kinds.empty()) {
      game.world.set_extra(tile, random.pick(kinds), true);
    }
  }
}

void scatter_huts(Game& game) {
  RandomStream random(game.state.seed, "huts");
  std::vector<ExtraId> kinds = copy_of(game.tables().caused_by[ExtraCause::hut]);
  std::erase_if(kinds, [&](ExtraId id) { return !game.rules().extras[id].generated; });
  const auto has_hut = [&](TileId tile) {
    return game.world.ground(tile).extras.intersects(game.tables().huts);
  };
  int wanted = kinds.empty() ? 0 : game.grid().size() * game.settings()[Setting::huts] / 1000;
  for (int attempt = 0; attempt < 2 * game.grid().size() && wanted > 0; ++attempt) {
    const TileId tile(random.below(game.grid().size()));
    const ExtraId hut = random.pick(kinds);
    if (!game.world.terrain(tile).is_water() && is_native_to_tile(game, hut, tile) &&
        !is_near(game, tile, has_hut)) {
      game.world.set_extra(tile, hut, true);
      --wanted;
    }
  }
}

}  // namespace civrules::game
