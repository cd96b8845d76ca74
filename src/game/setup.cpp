#include "game/setup.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "engine/map/native_tiles.hpp"
#include "game/city/founding.hpp"
#include "game/map/generator.hpp"
#include "game/map/start_positions.hpp"
#include "game/map/team_placement.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/outcome/outcomes.hpp"
#include "game/player/barbarians.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/government.hpp"
#include "game/player/nation_choice.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/scripts/signals.hpp"
#include "game/setup_checks.hpp"
#include "game/turn.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {
namespace {

constexpr int tiles_per_player = 500;

Result<MapGrid, Failure> grid_for(const Settings& settings, const NewGameOptions& options) {
  const auto is_set = [&](Setting setting) {
    return settings[setting] != info_of(setting).initial;
  };
  const auto sizing = settings.choice<MapSizing>(Setting::mapsize);
  const Topology topology = settings.topology();
  int width = options.width;
  int height = options.height;
  if (width == 0 && height == 0 &&
      (sizing == MapSizing::given || is_set(Setting::xsize) || is_set(Setting::ysize))) {
    width = settings[Setting::xsize];
    height = settings[Setting::ysize];
  } else if (width == 0 && height == 0) {
    const int players = static_cast<int>(options.players.size());
    int tiles = is_set(Setting::size) ? 1000 * settings[Setting::size]
                                      : tiles_per_player * std::max(players, 3);
    if (sizing == MapSizing::per_player) {
      tiles = std::max(players, 3) * settings[Setting::tilesperplayer] * 100 /
              settings[Setting::landmass];
    }
    tiles = std::clamp(tiles, 256, limits::map_tiles);
    // The rows of an isometric map are closer than its columns.
    width = static_cast<int>(std::sqrt(tiles * (topology.contains(TopologyFlag::iso) ? 0.7 : 1.5)));
    height = tiles / width / 2 * 2;
  }
  if (const std::optional<Refusal> refused =
          check_map_size(width, height, info_of(Setting::xsize).min)) {
    return Failure(refused->text);
  }
  if (!suits_height(topology, height)) {
    return Failure("This ruleset's map wraps from top to bottom, so its height must be even.");
  }
  return MapGrid(width, height, topology);
}

std::optional<Failure> check_player_setups(const Game& game, std::span<const PlayerSetup> setups) {
  constexpr std::size_t kept_for_newcomers = 12;
  if (setups.empty() || setups.size() > limits::players - kept_for_newcomers) {
    return Failure("A game needs from 1 to {} players.", limits::players - kept_for_newcomers);
  }
  for (const PlayerSetup& setup : setups) {
    if (setup.nation && !game.rules().nations.contains(setup.nation)) {
      return Failure("There is no such nation.");
    }
    if (setup.name.empty()) {
      continue;
    }
    if (std::ranges::count_if(setups, [&](const PlayerSetup& other) {
          return same_name(other.name, setup.name);
        }) > 1) {
      return Failure("Two players are named \"{}\".", printable(setup.name));
    }
    if (const std::optional<Refusal> refused = check_name(setup.name)) {
      return Failure(refused->text);
    }
  }
  return {};
}

void add_players(Game& game, std::span<const PlayerSetup> setups) {
  const std::vector<NationId> playable = free_nations(game);
  std::vector<NationId> left = playable;
  std::vector<NationId> present;
  for (const PlayerSetup& setup : setups) {
    if (setup.nation) {
      std::erase(left, setup.nation);
      present.push_back(setup.nation);
    }
  }
  for (const PlayerSetup& setup : setups) {
    // With more players than nations, some share one.
    left = left.empty() ? playable : left;
    NationId nation = setup.nation;
    if (!nation) {
      nation = pick_nation(game, left, present);
      std::erase(left, nation);
      present.push_back(nation);
    }
    add_player(game, {.nation = nation, .ai = setup.ai, .team = setup.team}, setup.name);
  }
  for (const PlayerId player : game.world.players()) {
    if (game.name(player).empty()) {
      game.data(player).name = name_for(game, game.player(player).nation);
    }
  }
}

/// Returns a start tile for each player, in order. The list is shorter if the map has no room.
std::vector<TileId> assign_starts(Game& game, std::span<const StartPosition> given) {
  std::vector<StartPosition> left = copy_of(given);
  game.state.random.start.shuffle(left);
  std::vector<TileId> starts;
  for (const PlayerId player : game.world.players()) {
    const NationId nation = game.player(player).nation;
    auto found = std::ranges::find_if(left, [&](const StartPosition& each) {
      return std::ranges::count(each.nations, nation) > 0;
    });
    if (found == left.end()) {
      found = std::ranges::find_if(left,
                                   [](const StartPosition& each) { return each.nations.empty(); });
    }
    const TileId tile = found == left.end() ? TileId() : found->tile;
    starts.push_back(tile);
    std::erase_if(left, [&](const StartPosition& each) { return each.tile == tile; });
  }
  std::vector<TileId> taken = starts;
  std::erase(taken, TileId());
  const std::string& letters = game.settings().start_units;
  const UnitTypeId first_unit =
      letters.empty() ? UnitTypeId()
                      : start_unit_type(game, game.world.players().front(), letters.front());
  std::vector<TileId> found =
      find_start_positions(game, static_cast<int>(starts.size() - taken.size()), taken, first_unit);
  for (TileId& start : starts) {
    if (!start && !found.empty()) {
      start = found.back();
      found.pop_back();
    }
  }
  std::erase(starts, TileId());
  if (std::ranges::all_of(given, [](const StartPosition& each) { return each.nations.empty(); })) {
    gather_teams(game, starts);
  }
  return starts;
}

void give_starting_assets(Game& game, PlayerId player) {
  const Nation& nation = game.rules().nations[game.player(player).nation];
  if (nation.init_government) {
    game.world.set_government(player, nation.init_government);
  }
  add_gold(game, player, game.settings()[Setting::gold]);
  game.data(player).infrastructure_points = game.settings()[Setting::infrapoints];
  give_initial_techs(game, player);
  for (int level = 0;
       game.world.research_holder(player) == player && level < game.settings()[Setting::techlevel];
       ++level) {
    set_tech(game, player, game.state.random.start.pick(researchable_techs(game, player)), true);
  }
  limit_rates(game, player);
  for (const PlayerId mate : game.world.players()) {
    if (mate != player && game.world.on_same_team(player, mate)) {
      set_relation(game, player, mate, DiplomaticState::team);
      game.world.details(player, mate).embassy = true;
      set_shared_vision(game, player, mate, true);
    }
  }
}

void place_start_unit(Game& game, PlayerId player, UnitTypeId type, TileId start, int dispersion) {
  const MapRegions& regions = game.world.regions();
  std::vector<TileId> nearby = copy_of(game.grid().within(start, dispersion));
  std::erase_if(nearby, [&](TileId tile) { return regions.number(tile) != regions.number(start); });
  for (const TileId tile :
       game.grid().within(game.state.random.start.pick(nearby), MapGrid::max_area_radius)) {
    if (can_exist_at(game.world, type, tile) && is_friendly(game, player, tile) &&
        has_room_for_unit(game)) {
      remove_huts(game, tile);
      create_unit(game, player, type, tile);
      reveal_around(game, player, tile, game.rules().start.vision_radius_sq);
      return;
    }
  }
}

void place_player(Game& game, PlayerId player, TileId start) {
  if (game.settings().is_on(Setting::startcity) && !site_obstacle(game, start) &&
      is_friendly(game, player, start)) {
    remove_huts(game, start);
    found_city(game, player, start);
  }
  const int dispersion = game.settings()[Setting::dispersion];
  for (const char letter : game.settings().start_units) {
    if (const UnitTypeId type = start_unit_type(game, player, letter)) {
      place_start_unit(game, player, type, start,
                       game.player(player).units.empty() ? 0 : dispersion);
    }
  }
  for (const UnitTypeId type : game.rules().nations[game.player(player).nation].init_units) {
    place_start_unit(game, player, type, start, dispersion);
  }
  if (game.settings().includes(Setting::revealmap, RevealMapOption::start)) {
    reveal_map(game, player);
  }
}

}  // namespace

UnitTypeId start_unit_type(const Game& game, PlayerId player, char letter) {
  const std::optional<UnitRole> role = start_unit_role(letter);
  std::vector<UnitTypeId> types =
      role ? types_with(game.rules(), *role) : std::vector<UnitTypeId>();
  std::erase_if(types, [&](UnitTypeId type) { return has_unique(game, player, type); });
  const auto first = std::ranges::min_element(
      types, {}, [&](UnitTypeId type) { return !can_build(game, player, type); });
  return first == types.end() ? UnitTypeId() : *first;
}

void make_map(Game& game, const MapGrid& grid, TerrainId terrain) {
  game.world.make_map(grid, terrain);
  game.state.claims.resize(static_cast<std::size_t>(grid.size()));
}

std::optional<Failure> start_game(Game& game, std::span<const PlayerSetup> setups,
                                  std::span<const StartPosition> given, bool is_map_generated) {
  if (std::optional<Failure> failure = check_player_setups(game, setups)) {
    return failure;
  }
  add_players(game, setups);
  if (is_map_generated) {
    signal_between_steps(game, ScriptSignal::map_generated);
    game.fire(Event::map_generated, {});
    apply_pending_outcomes(game);
  }
  const std::vector<PlayerId> players = copy_of(game.world.players());
  const std::vector<TileId> starts = assign_starts(game, given);
  if (starts.size() < players.size()) {
    return Failure("The map has room for only {} of the {} players.", starts.size(),
                   players.size());
  }
  for (const PlayerId player : players) {
    give_starting_assets(game, player);
  }
  for (std::size_t i = 0; i < players.size(); ++i) {
    place_player(game, players[i], starts[i]);
    if (!game.data(players[i]).has_started) {
      return Failure(
          "The players would start with nothing: no unit type has a role that startunits \"{}\" "
          "asks for and suits the land.",
          printable(game.settings().start_units));
    }
  }
  place_animals(game);
  for (const PlayerId player : players) {
    game.fire(Event::game_start, World::context(player));
  }
  apply_pending_outcomes(game);
  begin_turn(game);
  return {};
}

Result<Game, Failure> new_game(std::shared_ptr<const Ruleset> rules,
                               const NewGameOptions& options) {
  if (const std::optional<Failure> failure = unfit_for_play(*rules)) {
    return *failure;
  }
  Game game(std::move(rules), options.seed);
  Settings settings = game.settings();
  for (const auto& [name, value] : options.settings) {
    if (const std::optional<Refusal> refused = apply_setting(settings, name, value)) {
      return Failure(refused->text);
    }
  }
  game.world.set_settings(settings);
  if (const std::optional<Failure> failure = check_player_setups(game, options.players)) {
    return *failure;
  }
  const Result<MapGrid, Failure> grid = grid_for(settings, options);
  if (!grid) {
    return grid.error();
  }
  if (options.prepare) {
    options.prepare(game);
  }
  make_map(game, *grid, TerrainId(0));
  generate_map(game);
  if (const std::optional<Failure> failure = start_game(game, options.players, {}, true)) {
    return *failure;
  }
  return game;
}

Result<Game, Failure> empty_game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed) {
  if (const std::optional<Failure> failure = unfit_for_play(*rules)) {
    return *failure;
  }
  Game game(std::move(rules), seed);
  game.state.checks_standard_endings = false;
  Settings settings = game.settings();
  settings.set(Setting::disasters, 0);
  settings.set(Setting::barbarians, static_cast<int>(BarbarianRate::huts_only));
  settings.set(Setting::onsetbarbs, 1);
  game.world.set_settings(settings);
  return game;
}

}  // namespace civrules::game
