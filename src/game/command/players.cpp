#include "game/player/players.hpp"

#include <algorithm>
#include <array>

#include "engine/derived_facts.hpp"
#include "game/city/workers.hpp"
#include "game/command/handlers.hpp"
#include "game/map/placements.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/outcome/choices.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/government.hpp"
#include "game/player/policies.hpp"
#include "game/player/research.hpp"
#include "game/player/treaty.hpp"
#include "game/turn.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/map/placing.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/spaceship.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

std::optional<Refusal> check_other(const Game& game, PlayerId actor, PlayerId other) {
  return require(game.world.has(other) && other != actor, refusal::no_such_other_player);
}

void withdraw_proposal(Game& game, PlayerId from, PlayerId to) {
  std::erase_if(game.state.proposals,
                [&](const TreatyProposal& each) { return each.from == from && each.to == to; });
}

void advance_if_all_are_done(Game& game) {
  const auto is_awaited = [&](PlayerId id) {
    return game.player(id).alive && !game.player(id).is_barbarian() && !game.data(id).ended_turn;
  };
  if (std::ranges::none_of(game.world.players(), is_awaited)) {
    advance_turn(game);
  }
}

}  // namespace

std::optional<Refusal> check(const Game& game, PlayerId actor, const SetRates& order) {
  const std::array shares{order.rates.science, order.rates.tax, order.rates.luxury};
  const auto is_share = [](int share) { return share >= 0 && share <= 100 && share % 10 == 0; };
  if (!std::ranges::all_of(shares, is_share) || shares[0] + shares[1] + shares[2] != 100) {
    return refuse(refusal::bad_rates);
  }
  if (const int limit = max_rate(game, actor); std::ranges::max(shares) > limit) {
    return refuse(refusal::rate_too_high, limit);
  }
  return {};
}

void apply(Game& game, PlayerId actor, const SetRates& order) {
  game.data(actor).rates = order.rates;
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const SetResearch& order) {
  if (!game.rules().techs.contains(order.tech)) {
    return refuse(refusal::no_such_tech);
  }
  return refuse_if(research_obstacle(game, actor, order.tech), game, refusal::cannot_research,
                   order.tech);
}

void apply(Game& game, PlayerId actor, const SetResearch& order) {
  switch_research(game, actor, order.tech);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const SetGoal& order) {
  if (!order.tech) {
    return {};
  }
  if (!game.rules().techs.contains(order.tech)) {
    return refuse(refusal::no_such_tech);
  }
  const std::optional<Obstacle> obstacle =
      game.player(actor).techs.contains(order.tech)
          ? obstacle::tech_known
          : unless(is_reachable(game, actor, order.tech), obstacle::tech_unreachable);
  return refuse_if(obstacle, game, refusal::cannot_aim_for, order.tech);
}

void apply(Game& game, PlayerId actor, const SetGoal& order) {
  ResearchProgress& research = game.research(actor);
  research.goal = order.tech;
  const TechId step = next_step(game, actor, order.tech);
  const TechId target = game.player(actor).researching;
  const bool has_bulbs_to_lose = game.bulbs(actor) > 0 && !research.just_discovered;
  if (step &&
      (!target || !(has_bulbs_to_lose || techs_toward(game, actor, order.tech).contains(target)))) {
    switch_research(game, actor, step);
  }
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const ChangeGovernment& order) {
  const Ruleset& rules = game.rules();
  if (!rules.governments.contains(order.government)) {
    return refuse(refusal::no_such_government);
  }
  const Government& government = rules.governments[order.government];
  if (order.government == game.player(actor).government) {
    return refuse(game, refusal::same_government, government);
  }
  if (!can_adopt(game, actor, order.government)) {
    return refuse(game, refusal::government_needs, government, describe(rules, government.reqs));
  }
  return {};
}

void apply(Game& game, PlayerId actor, const ChangeGovernment& order) {
  start_revolution(game, actor, order.government);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const SetMultiplier& order) {
  if (!game.rules().multipliers.contains(order.multiplier)) {
    return refuse(refusal::no_such_policy);
  }
  const Multiplier& policy = game.rules().multipliers[order.multiplier];
  if (order.value < policy.start || order.value > policy.stop ||
      (order.value - policy.start) % std::max(policy.step, 1) != 0) {
    return refuse(game, refusal::bad_policy_value, policy, policy.start, policy.stop, policy.step);
  }
  return refuse_if(policy_obstacle(game, actor, order.multiplier), game, refusal::cannot_set_policy,
                   policy);
}

void apply(Game& game, PlayerId actor, const SetMultiplier& order) {
  game.data(actor).requested_multipliers[order.multiplier] = order.value;
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Propose& order) {
  const std::optional<Refusal> refused = check_other(game, actor, order.to);
  return refused ? refused
                 : refuse_if(treaty_obstacle(observer, {actor, order.to, order.clauses}, false),
                             game, refusal::cannot_propose);
}

void apply(Game& game, PlayerId actor, const Propose& order) {
  withdraw_proposal(game, actor, order.to);
  game.state.proposals.push_back({actor, order.to, order.clauses, game.turn()});
  std::vector<Statement> terms;
  for (const TreatyClause& clause : order.clauses) {
    terms.push_back(describe(game, clause));
  }
  tell(game, order.to, {}, news::treaty_proposed, actor, terms);
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Answer& order) {
  const TreatyProposal* proposal = find_proposal(game, order.from, actor);
  if (proposal == nullptr) {
    return refuse(refusal::no_proposal);
  }
  return order.accept
             ? refuse_if(treaty_obstacle(observer, *proposal, true), game, refusal::cannot_sign)
             : std::nullopt;
}

void apply(Game& game, PlayerId actor, const Answer& order) {
  const TreatyProposal treaty = *find_proposal(game, order.from, actor);
  withdraw_proposal(game, order.from, actor);
  tell(game, order.from, {}, order.accept ? news::proposal_accepted : news::proposal_declined,
       actor);
  if (order.accept) {
    enact_treaty(game, treaty);
  }
}

void fail(Game& game, PlayerId actor, const Answer& order) {
  withdraw_proposal(game, order.from, actor);
  tell(game, order.from, {}, news::proposal_lapsed, actor);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const CancelTreaty& order) {
  const std::optional<Refusal> refused = check_other(game, actor, order.with);
  return refused ? refused
                 : refuse_if(cancel_obstacle(game, actor, order.with), game,
                             refusal::cannot_cancel_treaty);
}

void apply(Game& game, PlayerId actor, const CancelTreaty& order) {
  note_broken_treaty(game, actor, order.with);
  cancel_treaty(game, actor, order.with);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const WithdrawVision& order) {
  const std::optional<Refusal> refused = check_other(game, actor, order.from);
  return refused ? refused
                 : require(game.world.stance(actor, order.from).gives_vision,
                           refusal::no_shared_vision);
}

void apply(Game& game, PlayerId actor, const WithdrawVision& order) {
  set_shared_vision(game, actor, order.from, false);
  tell(game, order.from, {}, news::vision_withdrawn, actor);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const WithdrawTiles& order) {
  const std::optional<Refusal> refused = check_other(game, actor, order.from);
  return refused
             ? refused
             : require(game.world.stance(actor, order.from).gives_tiles, refusal::no_shared_tiles);
}

void apply(Game& game, PlayerId actor, const WithdrawTiles& order) {
  game.world.details(actor, order.from).gives_tiles = false;
  for (const CityId city : game.player(order.from).cities) {
    for (const TileId tile : worked_tiles(game, city)) {
      review_worker(game, tile);
    }
  }
  tell(game, order.from, {}, news::tiles_withdrawn, actor);
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const PlaceExtra& order) {
  if (!game.has(order.tile) || !game.rules().extras.contains(order.extra)) {
    return refuse(refusal::no_such_tile_terrain_or_extra);
  }
  const Extra& extra = game.rules().extras[order.extra];
  if (const std::optional<Obstacle> obstacle =
          placing_obstacle(observer, actor, order.extra, order.tile)) {
    return refuse(game, refusal::cannot_place, extra, *obstacle);
  }
  if (const int points = game.data(actor).infrastructure_points;
      points < extra.infrastructure_cost) {
    return refuse(game, refusal::too_few_infrastructure_points, extra, extra.infrastructure_cost,
                  points);
  }
  return {};
}

void apply(Game& game, PlayerId actor, const PlaceExtra& order) {
  start_placing(game, actor, order.extra, order.tile);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const Choose& order) {
  const DeferredOutcome* open = choice_for(game, actor, order);
  if (open == nullptr) {
    return refuse(refusal::no_such_option);
  }
  const std::string reason = why_closed(game, *open, order.option);
  return reason.empty() ? std::nullopt : std::optional(refuse(refusal::option_closed, reason));
}

void apply(Game& game, PlayerId actor, const Choose& order) {
  game.events.answer(game.world, choice_for(game, actor, order)->number, order.option);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const LaunchSpaceship& /*order*/) {
  const Spaceship& ship = game.data(actor).spaceship;
  if (ship.arrival_year) {
    return refuse(refusal::spaceship_launched_already);
  }
  if (!can_fly(ship.parts)) {
    using enum ShipPart;
    return refuse(refusal::spaceship_incomplete, smallest_ship[structural],
                  smallest_ship[component], smallest_ship[module], ship.parts[structural],
                  ship.parts[component], ship.parts[module]);
  }
  return require(static_cast<bool>(capital_of(game.world, actor)),
                 refusal::spaceship_needs_capital);
}

void apply(Game& game, PlayerId actor, const LaunchSpaceship& /*order*/) {
  Spaceship& ship = game.data(actor).spaceship;
  const int years = flight_years(ship.parts, game.settings()[Setting::spaceship_travel_pct]);
  ship.arrival_year = saturating_add(game, game.world.date().year, years);
  tell_everyone(game, news::spaceship_launched, actor, years);
}

void apply(Game& game, PlayerId actor, const Surrender& /*order*/) {
  game.data(actor).pending_elimination = true;
  eliminate_players(game);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const EndTurn& /*order*/) {
  return require(!game.data(actor).ended_turn, refusal::turn_ended_already);
}

void apply(Game& game, PlayerId actor, const EndTurn& /*order*/) {
  game.data(actor).ended_turn = true;
  if (!game.player(actor).is_barbarian()) {
    advance_if_all_are_done(game);
  }
}

}  // namespace civrules::game
