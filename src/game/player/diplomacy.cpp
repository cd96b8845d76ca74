#include "game/player/diplomacy.hpp"

#include <algorithm>
#include <utility>

#include "game/city/workers.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/player/relations.hpp"

namespace civrules::game {
namespace {

constexpr int truce_turns = 16;
constexpr int grievance_turns = 2;
constexpr int international_outrage = 1000;
constexpr int most_betrayals = 1000;

DiplomaticState state_of(const Game& game, PlayerId a, PlayerId b) {
  return game.world.stance(a, b).state;
}

void tell_both(Game& game, PlayerId a, PlayerId b, const NewsKind<PlayerId>& kind) {
  tell(game, a, {}, kind, b);
  tell(game, b, {}, kind, a);
}

/// Displaces the guest's units that share a tile with non-allies. A unit stays if it is in one of
/// the guest's cities, or carries units of `host`, which may be empty.
void send_away(Game& game, PlayerId guest, PlayerId host) {
  for (const UnitId id : copy_of(game.player(guest).units)) {
    if (!game.world.has(id)) {
      continue;
    }
    const Unit& unit = game.unit(id);
    const CityId city = game.tile(unit.tile).city;
    const bool is_at_home = city && game.city(city).owner == guest;
    const bool carries_host =
        std::ranges::any_of(unit.cargo, [&](UnitId each) { return game.unit(each).owner == host; });
    if (!is_at_home && !carries_host) {
      separate_from_strangers(game, id);
    }
  }
}

void end_alliance(Game& game, PlayerId player, PlayerId other) {
  set_relation(game, player, other, DiplomaticState::armistice);
  tell_both(game, player, other, news::alliance_ended);
}

/// Makes each player allied with both sides of a new war leave one or both alliances. `declared`
/// means that `a` declared the war.
void divide_allies(Game& game, PlayerId a, PlayerId b, bool declared) {
  for (const PlayerId third : living_players(game)) {
    if (third == a || third == b || !game.world.allied(third, a) || !game.world.allied(third, b)) {
      continue;
    }
    const bool sides_with_a = game.world.on_same_team(third, a);
    const bool sides_with_b = game.world.on_same_team(third, b) || (declared && !sides_with_a);
    if (!sides_with_a) {
      end_alliance(game, third, a);
    }
    if (!sides_with_b) {
      end_alliance(game, third, b);
    }
  }
}

void disband_trespassers(Game& game, PlayerId player, PlayerId host) {
  for (const UnitId id : copy_of(game.player(player).units)) {
    if (game.world.has(id) && game.tile(game.unit(id).tile).owner == host &&
        !game.world.terrain(game.unit(id).tile).open_borders &&
        !game.world.type_of(id).flags.contains(UnitFlag::non_mil)) {
      tell_owner(game, news::unit_disbanded_by_peace, id, host);
      lose_unit(game, id, UnitLossReason::armistice);
    }
  }
}

void advance_truce_timer(Game& game, PlayerId a, PlayerId b) {
  const DiplomaticState state = state_of(game, a, b);
  if (state != DiplomaticState::cease_fire && state != DiplomaticState::armistice) {
    return;
  }
  game.data(b).relation_records[a].turns_left = --game.data(a).relation_records[b].turns_left;
  if (game.data(a).relation_records[b].turns_left > 0) {
    return;
  }
  if (state == DiplomaticState::armistice) {
    set_relation(game, a, b, DiplomaticState::peace);
    tell_both(game, a, b, news::peace_began);
    disband_trespassers(game, a, b);
    disband_trespassers(game, b, a);
  } else {
    set_relation(game, a, b, DiplomaticState::war);
    tell_both(game, a, b, news::cease_fire_ended);
    divide_allies(game, a, b, false);
  }
}

}  // namespace

void set_relation(Game& game, PlayerId a, PlayerId b, DiplomaticState state) {
  const bool were_allied = game.world.allied(a, b);
  const bool were_at_war = at_war(game, a, b);
  if ((state_of(game, a, b) == DiplomaticState::war) != (state == DiplomaticState::war)) {
    game.data(a).relation_records[b].war_changed_turn = game.turn();
    game.data(b).relation_records[a].war_changed_turn = game.turn();
  }
  game.world.set_diplomatic_state(a, b, state);
  const int turns =
      state == DiplomaticState::cease_fire || state == DiplomaticState::armistice ? truce_turns : 0;
  game.data(a).relation_records[b].turns_left = turns;
  game.data(b).relation_records[a].turns_left = turns;
  if (were_allied && !game.world.allied(a, b)) {
    send_away(game, a, b);
    send_away(game, b, a);
    // A ship that carried the other side's units has stayed so far, and may now be among them.
    send_away(game, a, {});
  }
  if (state == DiplomaticState::war && !were_at_war) {
    review_workers(game, a);
    review_workers(game, b);
  }
}

void set_at_war_with_all(Game& game, PlayerId player) {
  for (const PlayerId other : game.world.players()) {
    if (other != player) {
      set_relation(game, player, other, DiplomaticState::war);
    }
  }
}

void make_contact(Game& game, PlayerId a, PlayerId b) {
  if (a == b || !game.player(a).alive || !game.player(b).alive) {
    return;
  }
  if (game.effect(EffectType::no_diplomacy, a) <= 0 &&
      game.effect(EffectType::no_diplomacy, b) <= 0) {
    game.world.details(a, b).contact_turns = game.settings()[Setting::contactturns];
    game.world.details(b, a).contact_turns = game.settings()[Setting::contactturns];
  }
  if (state_of(game, a, b) != DiplomaticState::never_met) {
    return;
  }
  const bool share_an_ally = std::ranges::any_of(game.world.players(), [&](PlayerId third) {
    return game.player(third).alive && game.world.allied(a, third) && game.world.allied(b, third);
  });
  set_relation(game, a, b,
               share_an_ally ? DiplomaticState::peace : game.rules().diplomacy.first_contact_state);
  tell_both(game, a, b, news::first_contact);
  for (const auto& [player, other] : {std::pair(a, b), std::pair(b, a)}) {
    game.data(player).relation_records[other].first_contact_turn = game.turn();
    game.fire(Event::first_contact, {.player = player, .other_player = other});
  }
}

void meet_neighbours(Game& game, PlayerId player, TileId tile) {
  const auto meet_at = [&](TileId near) {
    if (const CityId city = game.tile(near).city) {
      make_contact(game, player, game.city(city).owner);
    }
    for (const UnitId unit : game.world.units_by_owner(near)) {
      make_contact(game, player, game.unit(unit).owner);
    }
  };
  meet_at(tile);
  std::ranges::for_each(game.grid().neighbours(tile), meet_at);
}

std::optional<Obstacle> cancel_obstacle(const Game& game, PlayerId player, PlayerId other) {
  if (at_war(game, player, other)) {
    return obstacle::no_treaty;
  }
  if (state_of(game, player, other) == DiplomaticState::team) {
    return obstacle::team_mates;
  }
  return unless(game.effect(EffectType::has_senate, player) <= 0 ||
                    game.effect(EffectType::no_anarchy, player) > 0 ||
                    game.world.stance(player, other).grievance_turns > 0,
                obstacle::senate_forbids);
}

void cancel_treaty(Game& game, PlayerId player, PlayerId other) {
  // A grievance excuses only one step toward war.
  game.world.details(player, other).grievance_turns = 0;
  if (state_of(game, player, other) == DiplomaticState::alliance) {
    end_alliance(game, player, other);
    return;
  }
  set_relation(game, player, other, DiplomaticState::war);

  tell(game, player, {}, news::war_declared, other);
  tell(game, other, {}, news::war_declared_on_you, player);
  game.fire(Event::war_declared, {.player = player, .other_player = other});
  divide_allies(game, player, other, true);
}

void note_broken_treaty(Game& game, PlayerId breaker, PlayerId victim) {
  if (game.world.stance(breaker, victim).grievance_turns == 0) {
    RelationRecord& record = game.data(victim).relation_records[breaker];
    record.betrayals = std::min(record.betrayals, most_betrayals - 1) + 1;
    record.betrayal_turn = game.turn();
  }
}

void give_grievances(Game& game, EffectType effect, PlayerId offender, PlayerId victim, TileId tile,
                     ActionId action, UnitTypeId actor_type) {
  const int gravity = game.effect(effect, {.player = offender,
                                           .other_player = victim,
                                           .city = game.tile(tile).city,
                                           .tile = tile,
                                           .unit_type = actor_type,
                                           .action = action});
  if (gravity < 1) {
    return;
  }
  for (const PlayerId other : game.world.players()) {
    if (other != offender && (other == victim || gravity >= international_outrage)) {
      game.world.details(other, offender).grievance_turns = grievance_turns;
      tell(game, other, {}, news::cause_for_war, offender);
    }
  }
}

void advance_diplomatic_timers(Game& game) {
  const std::vector<PlayerId> players = living_players(game);
  for (const PlayerId a : players) {
    for (const PlayerId b : players) {
      if (state_of(game, a, b) == DiplomaticState::never_met ||
          game.data(a).relation_records[b].first_contact_turn == game.turn()) {
        continue;
      }
      DiplomaticStanceDetails& stance = game.world.details(a, b);
      stance.grievance_turns = std::max(0, stance.grievance_turns - 1);
      stance.contact_turns = std::max(0, stance.contact_turns - 1);
      if (a < b) {
        advance_truce_timer(game, a, b);
      }
    }
  }
  std::erase_if(game.state.proposals,
                [&](const TreatyProposal& each) { return each.turn < game.turn(); });
}

}  // namespace civrules::game
