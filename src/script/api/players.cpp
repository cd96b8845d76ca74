// Players, but for their research.

#include "game/player/players.hpp"

#include "base/copy_of.hpp"
#include "engine/derived_facts.hpp"
#include "game/city/civil_war.hpp"
#include "game/player/ending.hpp"
#include "game/player/government.hpp"
#include "game/player/loot.hpp"
#include "game/player/research.hpp"
#include "game/player/score.hpp"
#include "game/setup_checks.hpp"
#include "mechanics/city/buildable.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

bool has_player_flag(const Game& game, PlayerId player, std::string_view name) {
  const std::optional<PlayerFlag> flag = parse_name<PlayerFlag>(name);
  return (flag == PlayerFlag::ai && game.player(player).ai) ||
         (flag == PlayerFlag::first_city && game.player(player).had_first_city);
}

void add_player_queries(ApiFunctions& api) {
  api.query("Player.is_alive", [](const Game& game, PlayerId id) { return game.player(id).alive; });
  api.query("Player.nation", [](const Game& game, PlayerId id) { return game.player(id).nation; });
  api.query("Player.government",
            [](const Game& game, PlayerId id) { return game.player(id).government; });
  api.query("Player.team", team_of);
  api.query("Player:gold", [](const Game& game, PlayerId id) { return game.player(id).gold; });
  api.query("Player:infrapoints",
            [](const Game& game, PlayerId id) { return game.data(id).infrastructure_points; });
  api.query("Player:culture",
            [](const Game& game, PlayerId id) { return culture_of(game.world, id); });
  api.query("Player:num_cities",
            [](const Game& game, PlayerId id) { return game.player(id).cities.size(); });
  api.query("Player:num_units",
            [](const Game& game, PlayerId id) { return game.player(id).units.size(); });
  api.query("Player:cities_iterate",
            [](const Game& game, PlayerId id) { return objects_of(game.player(id).cities); });
  api.query("Player:units_iterate",
            [](const Game& game, PlayerId id) { return objects_of(game.player(id).units); });
  api.query("Player:wonders_iterate",
            [](const Game& game, PlayerId id) { return objects_of(game.player(id).wonders); });
  api.query("Player:primary_capital",
            [](const Game& game, PlayerId id) { return capital_of(game.world, id); });
  api.query("Player:is_human", [](const Game& game, PlayerId id) { return !game.player(id).ai; });
  api.query("Player:has_flag", has_player_flag);
  api.query("Player:controlling_gui", [](const Game&) { return "None"; });
  api.query("Player:has_wonder", [](const Game& game, PlayerId id, BuildingId wonder) {
    return game.player(id).wonders.contains(wonder);
  });
  api.query("Player:can_upgrade", [](const Game& game, PlayerId id, UnitTypeId type) {
    return upgrade_of(game, id, type);
  });
  api.query("Player:can_build_direct", [](const Game& game, PlayerId id, ScriptObject item) {
    return !availability_obstacle(game, id,
                                  item.type == ScriptType::unit_type
                                      ? BuildItem(UnitTypeId(item.id))
                                      : BuildItem(BuildingId(item.id)));
  });
  api.query("server.civilization_score", game::score_of);
  api.query("Team:members_iterate", [](const Game& game, ScriptObject team) {
    std::vector<PlayerId> members = copy_of(game.world.players());
    std::erase_if(members, [&](PlayerId each) { return team_of(game, each) != team; });
    return objects_of(members);
  });
}

LeaderTrait trait_named(const Game& game, std::string_view name) {
  const std::optional<LeaderTrait> trait = parse_name<LeaderTrait>(name);
  if (!trait || (trait == LeaderTrait::builder && game.rules().dialect == Dialect::v3_0)) {
    throw ApiError("there is no trait \"{}\"", name);
  }
  return *trait;
}

template <int LeaderTraitRange::*Member>
int nation_trait(const Game& game, NationId nation, std::string_view name) {
  return game.rules().nations[nation].traits[trait_named(game, name)].*Member;
}

int base_trait(const Game& game, PlayerId player, std::string_view name) {
  const NationId nation = game.player(player).nation;
  return nation ? nation_trait<&LeaderTraitRange::usual>(game, nation, name)
                : LeaderTraitRange().usual;
}

int trait_change(const Game& game, PlayerId player, std::string_view name) {
  const LeaderTrait trait = trait_named(game, name);
  for (const game::LeaderTraitChange& each : game.scripts.state->trait_changes) {
    if (each.player == player && each.trait == trait) {
      return each.change;
    }
  }
  return 0;
}

bool change_trait(Game& game, PlayerId player, std::string_view name, int change) {
  const game::LeaderTraitChange next{
      player, trait_named(game, name),
      saturating_add(game, trait_change(game, player, name), change)};
  std::erase_if(game.scripts.state->trait_changes, [&](const game::LeaderTraitChange& each) {
    return each.player == player && each.trait == next.trait;
  });
  game.scripts.state->trait_changes.push_back(next);
  return true;
}

void add_trait_functions(ApiFunctions& api) {
  api.query("Nation_Type:trait_min", nation_trait<&LeaderTraitRange::least>);
  api.query("Nation_Type:trait_max", nation_trait<&LeaderTraitRange::most>);
  api.query("Nation_Type:trait_default", nation_trait<&LeaderTraitRange::usual>);
  api.query("Player:trait_base", base_trait);
  api.query("Player:trait_current_mod", trait_change);
  api.query("Player:trait", [](const Game& game, PlayerId player, std::string_view name) {
    return std::int64_t{base_trait(game, player, name)} + trait_change(game, player, name);
  });
  api.edit("edit.trait_mod", change_trait);
}

PlayerId create_player(ApiCall& call, const std::string& name, NationId wanted) {
  Game& game = call.game;
  const std::vector<NationId> free = free_nations(game);
  if (call.must_wait() || game::check_name(name) || find_player(game, name) || free.empty() ||
      game.state.players.size() >= limits::players ||
      (wanted && std::ranges::count(free, wanted) == 0)) {
    return {};
  }
  const NationId nation = wanted ? wanted : game.scripts.state->random.pick(free);
  const PlayerId player = add_player(game, {.nation = nation, .ai = AiLevel::normal}, name);
  if (const GovernmentId government = game.rules().nations[nation].init_government) {
    game.world.set_government(player, government);
  }
  give_initial_techs(game, player);
  limit_rates(game, player);
  return player;
}

PlayerId civil_war(ApiCall& call, PlayerId player, int chance) {
  Game& game = call.game;
  if (chance < 0 || chance > 100) {
    throw ApiError("the chance must be from 0 to 100");
  }
  if (call.must_wait() || game.player(player).cities.size() < 2) {
    return {};
  }
  call.cost = std::int64_t{100} * game.grid().size();
  const bool splits = draw(game, 100) < (chance > 0 ? chance : civil_war_chance(game, player));
  return splits ? start_civil_war(game, player) : PlayerId();
}

void lose_game(ApiCall& call, PlayerId player, PlayerId looter) {
  Game& game = call.game;
  if (call.must_wait() || !game.player(player).alive) {
    return;
  }
  game.data(player).pending_elimination = true;
  if (looter && looter != player && can_receive(game, looter)) {
    call.cost = std::int64_t{100} * game.grid().size();
    loot_player(game, looter, player);
  }
}

}  // namespace

void add_player_functions(ApiFunctions& api) {
  add_player_queries(api);
  add_trait_functions(api);
  api.edit("edit.change_gold", [](Game& game, PlayerId player, int amount) {
    game.world.details(player).gold =
        std::max(0, saturating_add(game, game.player(player).gold, amount));
  });
  api.edit("edit.change_infrapoints", [](Game& game, PlayerId player, int amount) {
    int& points = game.data(player).infrastructure_points;
    points = std::max(0, saturating_add(game, points, amount));
  });
  api.edit("edit.add_player_history", [](Game& game, PlayerId player, int amount) {
    int& history = game.world.details(player).history;
    history = saturating_add(game, history, amount);
  });
  api.edit("edit.player_victory", game::declare_winner);
  api.edit("edit.player_lose", lose_game);
  api.edit("Player:lose", lose_game);
  api.edit("edit.create_player", create_player);
  api.edit("edit.civil_war", civil_war);
}

}  // namespace civrules::script
