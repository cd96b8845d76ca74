#include "engine/map/grid.hpp"

#include <algorithm>

#include <boost/test/unit_test.hpp>

using namespace civrules;

namespace {

std::vector<Topology> every_topology() {
  std::vector<Topology> all;
  for (unsigned bits = 0; bits < 16; ++bits) {
    Topology& topology = all.emplace_back();
    for (const TopologyFlag flag : values_of<TopologyFlag>()) {
      topology.set(flag, (bits >> index_of(flag) & 1U) != 0);
    }
  }
  return all;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_city_covers_21_squares_or_19_hexes) {
  BOOST_TEST(MapGrid(20, 20, {}).area_of(5) == 21);
  BOOST_TEST(MapGrid(20, 20, {TopologyFlag::iso, TopologyFlag::hex}).area_of(5) == 19);
}

BOOST_AUTO_TEST_CASE(only_a_wrapping_edge_has_neighbours_beyond_it) {
  const MapGrid grid(10, 10, {TopologyFlag::wrap_x});
  BOOST_TEST(grid.neighbours(TileId(0)).size() == 5U);
  BOOST_TEST(grid.step(TileId(0), Direction::west).value() == 9);
  BOOST_TEST(!grid.step(TileId(0), Direction::north));
}

BOOST_AUTO_TEST_CASE(neighbours_and_distances_agree_on_every_topology) {
  for (const Topology topology : every_topology()) {
    const MapGrid grid(8, 12, topology);
    for (const TileId from : grid.tiles()) {
      for (const TileId to : grid.tiles()) {
        const bool adjacent = std::ranges::count(grid.neighbours(from), to) > 0;
        BOOST_REQUIRE_EQUAL(adjacent, grid.step_distance(from, to) == 1);
        BOOST_REQUIRE(grid.tile_at(grid.position(from), grid.offset(from, to)) == to);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(an_area_has_the_tiles_within_its_distance_at_an_edge_and_away_from_one) {
  const auto sorted = [](const TileArea& area) {
    std::vector<TileId> tiles;
    std::ranges::copy(area, std::back_inserter(tiles));
    std::ranges::sort(tiles);
    return tiles;
  };
  for (const Topology topology : every_topology()) {
    const MapGrid grid(11, 18, topology);
    for (const TileId centre : grid.tiles()) {
      std::vector<TileId> near;
      std::vector<TileId> worked;
      for (const TileId tile : grid.tiles()) {
        near.insert(near.end(), grid.step_distance(centre, tile) <= 3 ? 1 : 0, tile);
        worked.insert(worked.end(), grid.squared_distance(centre, tile) <= 5 ? 1 : 0, tile);
      }
      BOOST_REQUIRE(sorted(grid.within(centre, 3)) == near);
      BOOST_REQUIRE(sorted(grid.within_squared(centre, 5)) == worked);
    }
  }
}

BOOST_AUTO_TEST_CASE(positions_are_exact_at_the_end_of_the_largest_maps) {
  for (const int width : {1, 1999, 2'047'999}) {
    const MapGrid grid(width, 2'048'000 / width, {});
    BOOST_TEST(
        (grid.position(TileId(grid.size() - 1)) == MapPosition{width - 1, grid.height() - 1}));
    BOOST_TEST((grid.position(TileId(grid.size() - width)) == MapPosition{0, grid.height() - 1}));
  }
}
