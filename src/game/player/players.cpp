#include "game/player/players.hpp"

#include <utility>

#include <fmt/core.h>

#include "game/city/civil_war.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/map/borders.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/barbarians.hpp"
#include "game/player/loot.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/caps.hpp"

namespace civrules::game {
namespace {

bool is_finished(const Game& game, PlayerId id) {
  const Player& player = game.player(id);
  const bool has_nothing = player.cities.empty() && player.units.empty();
  return player.alive &&
         (game.data(id).pending_elimination || (has_nothing && game.data(id).has_started));
}

void dispose_of_cities(Game& game, PlayerId player) {
  const auto cities = [&] { return game.player(player).cities; };
  for (const CityId city : cities()) {
    const PlayerId founder = game.city(city).founder;
    if (founder != player && game.player(founder).alive &&
        !game.data(founder).pending_elimination) {
      transfer_city(game, city, founder,
                    {.unit_range = 3, .raze = true, .reason = CityTransferReason::back_to_founder});
    }
  }
  if (game.rules().combat.game_loss_brings_civil_war && cities().size() >= 4) {
    start_civil_war(game, player);
  }
  const bool to_barbarians = game.rules().combat.game_loss_brings_barbarians && !cities().empty() &&
                             !game.player(player).is_barbarian();
  const PlayerId heir =
      to_barbarians ? find_or_add_barbarians(game, BarbarianKind::land) : PlayerId();
  for (const CityId city : cities()) {
    if (heir) {
      transfer_city(game, city, heir,
                    {.unit_range = any_distance, .reason = CityTransferReason::to_barbarians});
    } else {
      remove_city(game, city);
    }
  }
}

void eliminate(Game& game, PlayerId player) {
  // Scripts give nothing to such a player, so the loops below end.
  game.data(player).pending_elimination = true;
  if (const PlayerId victor = std::exchange(game.data(player).defeated_by, {});
      victor && victor != player && game.rules().combat.game_loss_brings_loot &&
      game.player(victor).alive) {
    loot_player(game, victor, player);
  }
  for (const PlayerId other : game.world.players()) {
    if (game.world.stance(player, other).gives_vision) {
      set_shared_vision(game, player, other, false);
    }
  }
  dispose_of_cities(game, player);
  while (!game.player(player).units.empty()) {
    remove_unit(game, game.player(player).units.front(), UnitLossReason::player_died);
  }
  for (const VisionSource& base : copy_of(game.state.base_vision)) {
    if (base.owner == player) {
      set_extras_owner(game, base.tile, {});
    }
  }
  game.data(player).pending_elimination = false;
  // Barbarians wait to be called on again.
  if (game.player(player).is_barbarian()) {
    game.data(player).has_started = false;
    return;
  }
  PlayerIdentity identity = game.player(player);
  identity.alive = false;
  game.world.set_identity(player, identity);
  game.data(player).spaceship = {};
  std::erase_if(game.state.proposals, [&](const TreatyProposal& each) {
    return each.from == player || each.to == player;
  });
  if (game.settings().includes(Setting::revealmap, RevealMapOption::dead)) {
    reveal_map(game, player);
  }
  tell_everyone(game, news::player_eliminated, player);
}

}  // namespace

PlayerId add_player(Game& game, const PlayerIdentity& identity, std::string name, PlayerId id) {
  PlayerIdentity filled = identity;
  const Nation* nation = identity.nation ? &game.rules().nations[identity.nation] : nullptr;
  if (nation != nullptr && !filled.style) {
    filled.style = nation->style;
  }
  id = game.world.add_player(filled, id);
  game.state.players.grow_to(id) =
      PlayerData{.name = std::move(name), .requested_multipliers = game.player(id).multipliers};
  game.vision_receivers.grow_to(id) = {id};

  const bool pooled = game.settings().is_on(Setting::team_pooled_research);
  for (const PlayerId other : game.world.players()) {
    game.data(other).relation_records.resize(game.state.players.size());
    if (pooled && other != id && game.world.on_same_team(id, other)) {
      game.world.details(id).research_holder = game.world.research_holder(other);
    }
  }
  return id;
}

std::vector<NationId> free_nations(const Game& game) {
  std::vector<NationId> nations = copy_of(game.rules().nations.ids());
  std::erase_if(nations, [&](NationId id) {
    const Nation& nation = game.rules().nations[id];
    return !nation.playable || nation.barbarian != BarbarianKind::none;
  });
  for (const PlayerId player : game.world.players()) {
    std::erase(nations, game.player(player).nation);
  }
  return nations;
}

std::string name_for(const Game& game, NationId nation) {
  const Nation& people = game.rules().nations[nation];
  const std::string& plural = people.plural.empty() ? people.display_name : people.plural;
  std::string name = plural;
  for (int number = 2; find_player(game, name); ++number) {
    name = fmt::format("{} {}", plural, number);
  }
  return name;
}

std::vector<PlayerId> living_players(const Game& game) {
  std::vector<PlayerId> players = copy_of(game.world.players());
  std::erase_if(players, [&](PlayerId id) { return !game.player(id).alive; });
  return players;
}

void add_gold(Game& game, PlayerId player, int amount) {
  int& gold = game.world.details(player).gold;
  gold = saturating_add(game, gold, amount);
}

void eliminate_players(Game& game) {
  for (const PlayerId player : living_players(game)) {
    if (is_finished(game, player)) {
      eliminate(game, player);
    }
  }
}

}  // namespace civrules::game
