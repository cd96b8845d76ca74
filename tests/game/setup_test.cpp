// The keys and settings that steer a new game's nations, map and start positions.

#include <algorithm>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>

#include "command/hearth.hpp"
#include "game/map/generator.hpp"
#include "game/player/nation_choice.hpp"
#include "mechanics/fog/observer.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

using SettingValues = std::vector<std::pair<std::string, std::string>>;

std::shared_ptr<const Ruleset> edited_hearth(const auto& change) {
  auto rules = std::make_shared<Ruleset>(*hearth());
  change(*rules);
  return rules;
}

Game started(std::uint64_t seed, const SettingValues& settings,
             std::vector<PlayerSetup> players = std::vector<PlayerSetup>(4),
             std::shared_ptr<const Ruleset> rules = hearth()) {
  auto game = new_game(std::move(rules),
                       {.seed = seed, .players = std::move(players), .settings = settings});
  BOOST_TEST_REQUIRE(bool(game), (game ? "" : game.error().reason));
  return std::move(*game);
}

Game staged(std::shared_ptr<const Ruleset> rules, const std::vector<std::string>& lines) {
  Game game = *empty_game(std::move(rules), 1);
  for (const std::string& line : lines) {
    run_command(line, game);
  }
  return game;
}

TileId start_of(const Game& game, PlayerId player) {
  return game.unit(game.player(player).units.front()).tile;
}

/// The numbers of players on the landmasses that have any.
std::multiset<int> players_by_landmass(const Game& game) {
  std::map<int, int> counts;
  for (const PlayerId player : game.world.players()) {
    ++counts[game.world.regions().number(start_of(game, player))];
  }
  std::multiset<int> numbers;
  for (const auto& [landmass, count] : counts) {
    numbers.insert(count);
  }
  return numbers;
}

/// The nations, by number, that come up in many picks among the first four when the fifth is there.
std::set<int> nations_picked(const auto& change) {
  Game game = staged(edited_hearth(change), {});
  std::set<int> picked;
  for (int pick = 0; pick < 40; ++pick) {
    picked.insert(pick_nation(game, {NationId(0), NationId(1), NationId(2), NationId(3)},
                              std::array{NationId(4)})
                      .value());
  }
  return picked;
}

bool is_land(const Game& game, TileId tile) {
  return !game.world.terrain(tile).is_water();
}

const SettingValues many_islands{{"landmass", "22"}, {"xsize", "60"}, {"ysize", "40"}};

SettingValues with(SettingValues settings, const std::string& name, const std::string& value) {
  settings.emplace_back(name, value);
  return settings;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_nation_is_not_picked_beside_one_that_either_conflicts_with) {
  BOOST_TEST((nations_picked([](Ruleset& /*rules*/) {}) == std::set{0, 1, 2, 3}));
  BOOST_TEST((nations_picked([](Ruleset& rules) {
                rules.nations[NationId(0)].conflicts = {NationId(4)};
                rules.nations[NationId(4)].conflicts = {NationId(2)};
              }) == std::set{1, 3}));
}

BOOST_AUTO_TEST_CASE(nations_come_from_the_nation_set) {
  BOOST_TEST((nations_picked([](Ruleset& rules) {
                rules.settings.nation_set = "few";
                rules.nations[NationId(1)].sets.emplace_back("few");
              }) == std::set{1}));
}

BOOST_AUTO_TEST_CASE(a_group_with_a_match_draws_its_nations) {
  BOOST_TEST((nations_picked([](Ruleset& rules) {
                rules.nation_groups[NationGroupId(1)].match = 1000;
                rules.nations[NationId(2)].groups = {NationGroupId(1)};
                rules.nations[NationId(4)].groups = {NationGroupId(1)};
              }) == std::set{2}));
}

BOOST_AUTO_TEST_CASE(startpos_says_how_many_share_a_landmass) {
  const auto shares = [](const std::string& placement) {
    // This seed's map has five landmasses with room.
    return players_by_landmass(
        started(6, with(many_islands, "startpos", placement), std::vector<PlayerSetup>(5)));
  };
  BOOST_TEST((shares("SINGLE") == std::multiset{1, 1, 1, 1, 1}));
  BOOST_TEST((shares("2or3") == std::multiset{2, 3}));
  BOOST_TEST((shares("ALL") == std::multiset{5}));
}

BOOST_AUTO_TEST_CASE(nobody_starts_on_less_than_the_least_native_area) {
  const auto smallest_area = [](int least) {
    const Game game =
        started(2, with(many_islands, "startpos", "SINGLE"), std::vector<PlayerSetup>(5),
                edited_hearth([&](Ruleset& rules) { rules.start.min_native_area = least; }));
    int smallest = game.grid().size();
    for (const PlayerId player : game.world.players()) {
      const MapRegions& regions = game.world.regions();
      smallest = std::min(smallest, regions.size(regions.number(start_of(game, player))));
    }
    return smallest;
  };
  const int unlimited = smallest_area(0);
  BOOST_TEST(smallest_area(unlimited) == unlimited);
  BOOST_TEST(smallest_area(unlimited + 1) > unlimited);
}

BOOST_AUTO_TEST_CASE(team_mates_start_together) {
  const std::vector<PlayerSetup> teams{{.team = 0}, {.team = 1}, {.team = 0}, {.team = 1}};
  const auto distances = [&](const std::string& placement) {
    int total = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const Game game = started(seed, {{"teamplacement", placement}}, teams);
      for (const int first : {0, 1}) {
        total += game.grid().step_distance(start_of(game, PlayerId(first)),
                                           start_of(game, PlayerId(first + 2)));
      }
    }
    return total;
  };
  BOOST_TEST(distances("CLOSEST") < distances("DISABLED"));
}

BOOST_AUTO_TEST_CASE(poles_are_flattened_and_separated_as_set) {
  struct PolarLand {
    int tiles = 0;
    int joined = 0;
  };
  // Of Hearth's 32 rows, the first and the last are polar.
  const auto polar_land = [](const std::string& flatness, const std::string& separate) {
    const Game game = started(1, {{"flatpoles", flatness}, {"separatepoles", separate}});
    PolarLand found;
    for (int x = 0; x < game.grid().width(); ++x) {
      for (const auto& [polar, next] : {std::pair(0, 1), std::pair(31, 30)}) {
        if (is_land(game, game.grid().tile_at({x, polar}))) {
          ++found.tiles;
          found.joined += is_land(game, game.grid().tile_at({x, next})) ? 1 : 0;
        }
      }
    }
    return found;
  };
  BOOST_TEST(polar_land("0", "FALSE").tiles > polar_land("100", "FALSE").tiles);
  BOOST_TEST(polar_land("0", "FALSE").joined > 0);
  BOOST_TEST(polar_land("0", "TRUE").joined == 0);
}

BOOST_AUTO_TEST_CASE(a_small_wonder_is_known_as_the_ruleset_says) {
  const auto is_known = [](WonderVisibility visibility, bool embassy) {
    Game game = staged(edited_hearth([&](Ruleset& rules) {
                         rules.diplomacy.small_wonder_visibility = visibility;
                       }),
                       {"map 20x10 Meadow", "player Ada", "player Bo", "city B Bo 9,5",
                        "give B Building \"High Hearth\""});
    game.world.details(PlayerId(0), PlayerId(1)).embassy = embassy;
    const Requirement has_wonder{.kind = RequirementKind::building,
                                 .range = Range::player,
                                 .value = game.rules().buildings.find("High Hearth").value()};
    return FogObserver(game, PlayerId(0))
               .evaluate(Condition::atom(has_wonder), World::context(PlayerId(1)),
                         FogAssumption::worst) == Truth::yes;
  };
  BOOST_TEST(is_known(WonderVisibility::always, false));
  BOOST_TEST(!is_known(WonderVisibility::embassy, false));
  BOOST_TEST(is_known(WonderVisibility::embassy, true));
  BOOST_TEST(!is_known(WonderVisibility::never, true));
}

BOOST_AUTO_TEST_CASE(a_setting_scales_the_flight_of_a_spaceship) {
  for (const auto& [pct, years] : {std::pair("100", 26), std::pair("300", 79)}) {
    Game game = staged(hearth(), {"map 20x10 Meadow", "player Ada", "city A Ada 2,2",
                                  "give A Building \"High Hearth\"",
                                  std::string("setting spaceship_travel_pct ") + pct});
    game.data(PlayerId(0)).spaceship.parts = {{8, 2, 3}};
    run_command("launch Ada", game);
    BOOST_TEST(game.data(PlayerId(0)).spaceship.arrival_year.value_or(0) ==
               game.world.date().year + years);
  }
}

BOOST_AUTO_TEST_CASE(resources_are_scattered_by_their_frequency) {
  const auto rules = edited_hearth([](Ruleset& edited) {
    edited.terrains[edited.terrains.find("Heath")].resource_weights = {1, 9};
  });
  Game game = staged(rules, {"map 50x50 Heath"});
  scatter_resources(game);
  const auto count = [&](std::string_view name) {
    return std::ranges::count_if(game.grid().tiles(), [&](TileId tile) {
      return game.tile(tile).resource == rules->extras.find(name);
    });
  };
  BOOST_TEST(count("Ponies") > 0);
  BOOST_TEST(count("Honey") > 5 * count("Ponies"));
}
