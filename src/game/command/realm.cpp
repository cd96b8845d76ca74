#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "game/command/handlers.hpp"
#include "game/map/vision.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/government.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/player/treaty.hpp"
#include "game/turn.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/spaceship.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

Verdict check_other(const Game& game, PlayerId actor, PlayerId other) {
  return require(game.world.has(other) && other != actor, "There is no such other player.");
}

void withdraw_proposal(Game& game, PlayerId from, PlayerId to) {
  std::erase_if(game.state.proposals,
                [&](const Proposal& each) { return each.from == from && each.to == to; });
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

Verdict check(const Game& game, PlayerId actor, const SetRates& order) {
  const std::array shares{order.rates.science, order.rates.tax, order.rates.luxury};
  const auto is_share = [](int share) { return share >= 0 && share <= 100 && share % 10 == 0; };
  if (!std::ranges::all_of(shares, is_share) || shares[0] + shares[1] + shares[2] != 100) {
    return refuse("The rates are multiples of 10 that add up to 100.");
  }
  if (const int limit = max_rate(game, actor); std::ranges::max(shares) > limit) {
    return refuse("Your government allows no rate above {}.", limit);
  }
  return {};
}

void apply(Game& game, PlayerId actor, const SetRates& order) {
  game.data(actor).rates = order.rates;
}

Verdict check(const Game& game, PlayerId actor, const SetResearch& order) {
  if (!game.rules().techs.contains(order.tech)) {
    return refuse("There is no such tech.");
  }
  if (is_researchable(game, actor, order.tech)) {
    return {};
  }
  const bool is_known = order.tech != future_tech && game.player(actor).techs.contains(order.tech);
  return cannot("You", fmt::format("research {}", tech_name(game.rules(), order.tech)),
                is_known ? "you know it already" : "you lack what leads to it; make it your goal");
}

void apply(Game& game, PlayerId actor, const SetResearch& order) {
  switch_research(game, actor, order.tech);
}

Verdict check(const Game& game, PlayerId actor, const SetGoal& order) {
  if (!order.tech) {
    return {};
  }
  if (!game.rules().techs.contains(order.tech)) {
    return refuse("There is no such tech.");
  }
  const Obstacle obstacle =
      game.player(actor).techs.contains(order.tech)
          ? "you know it already"
          : unless(is_reachable(game, actor, order.tech), "no research leads there");
  return cannot("You", fmt::format("aim for {}", tech_name(game.rules(), order.tech)), obstacle);
}

void apply(Game& game, PlayerId actor, const SetGoal& order) {
  Research& research = game.research(actor);
  research.goal = order.tech;
  const TechId step = next_step(game, actor, order.tech);
  const TechId target = game.player(actor).researching;
  const bool has_bulbs_to_lose = research.bulbs > 0 && !research.just_discovered;
  if (step &&
      (!target || !(has_bulbs_to_lose || techs_toward(game, actor, order.tech).contains(target)))) {
    switch_research(game, actor, step);
  }
}

Verdict check(const Game& game, PlayerId actor, const ChangeGovernment& order) {
  const Ruleset& rules = game.rules();
  if (!rules.governments.contains(order.government)) {
    return refuse("There is no such government.");
  }
  const Government& government = rules.governments[order.government];
  if (order.government == game.player(actor).government) {
    return refuse("Your government is {} already.", government.display_name);
  }
  if (!can_adopt(game, actor, order.government)) {
    return refuse("{} needs {}.", government.display_name, describe(rules, government.reqs));
  }
  return {};
}

void apply(Game& game, PlayerId actor, const ChangeGovernment& order) {
  start_revolution(game, actor, order.government);
}

Verdict check(const Game& game, PlayerId /*actor*/, const SetMultiplier& order) {
  if (!game.rules().multipliers.contains(order.multiplier)) {
    return refuse("There is no such policy.");
  }
  const Multiplier& policy = game.rules().multipliers[order.multiplier];
  if (order.value < policy.start || order.value > policy.stop ||
      (order.value - policy.start) % std::max(policy.step, 1) != 0) {
    return refuse("{} goes from {} to {} in steps of {}.", policy.display_name, policy.start,
                  policy.stop, policy.step);
  }
  return {};
}

void apply(Game& game, PlayerId actor, const SetMultiplier& order) {
  game.data(actor).requested_multipliers[order.multiplier] = order.value;
}

Verdict check(const Game& game, const Observer& observer, PlayerId actor, const Propose& order) {
  const Verdict verdict = check_other(game, actor, order.to);
  return verdict ? verdict
                 : cannot("You", "propose that",
                          treaty_obstacle(observer, {actor, order.to, order.clauses}, false));
}

void apply(Game& game, PlayerId actor, const Propose& order) {
  withdraw_proposal(game, actor, order.to);
  game.state.proposals.push_back({actor, order.to, order.clauses, game.turn()});
  std::vector<std::string> terms;
  for (const Clause& clause : order.clauses) {
    terms.push_back(describe(game, clause));
  }
  game.tell(order.to, News::politics, {}, "The {} propose a treaty: {}.", game.name(actor),
            fmt::join(terms, "; "));
}

Verdict check(const Game& game, const Observer& observer, PlayerId actor, const Answer& order) {
  const Proposal* proposal = find_proposal(game, order.from, actor);
  if (proposal == nullptr) {
    return refuse("They have proposed nothing.");
  }
  return order.accept ? cannot("You", "sign that", treaty_obstacle(observer, *proposal, true))
                      : Verdict();
}

void apply(Game& game, PlayerId actor, const Answer& order) {
  const Proposal treaty = *find_proposal(game, order.from, actor);
  withdraw_proposal(game, order.from, actor);
  game.tell(order.from, News::politics, {}, "The {} have {} your proposal.", game.name(actor),
            order.accept ? "accepted" : "declined");
  if (order.accept) {
    enact_treaty(game, treaty);
  }
}

void fail(Game& game, PlayerId actor, const Answer& order) {
  withdraw_proposal(game, order.from, actor);
  game.tell(order.from, News::politics, {},
            "The {} have accepted your proposal, but its terms can no longer be met.",
            game.name(actor));
}

Verdict check(const Game& game, PlayerId actor, const CancelTreaty& order) {
  const Verdict verdict = check_other(game, actor, order.with);
  return verdict ? verdict
                 : cannot("You", "break with them", cancel_obstacle(game, actor, order.with));
}

void apply(Game& game, PlayerId actor, const CancelTreaty& order) {
  cancel_treaty(game, actor, order.with);
}

Verdict check(const Game& game, PlayerId actor, const WithdrawVision& order) {
  const Verdict verdict = check_other(game, actor, order.from);
  return verdict ? verdict
                 : require(game.world.stance(actor, order.from).gives_vision,
                           "You share no vision with them.");
}

void apply(Game& game, PlayerId actor, const WithdrawVision& order) {
  set_shared_vision(game, actor, order.from, false);
  game.tell(order.from, News::politics, {}, "The {} no longer share their vision.",
            game.name(actor));
}

Verdict check(const Game& game, PlayerId actor, const LaunchSpaceship& /*order*/) {
  const Spaceship& ship = game.data(actor).spaceship;
  if (ship.arrival_year) {
    return refuse("Your spaceship is on its way already.");
  }
  if (!can_fly(ship.parts)) {
    using enum ShipPart;
    return refuse(
        "A spaceship needs {} structurals, {} components and {} modules. Yours has {}, {} and {}.",
        smallest_ship[structural], smallest_ship[component], smallest_ship[module],
        ship.parts[structural], ship.parts[component], ship.parts[module]);
  }
  return {};
}

void apply(Game& game, PlayerId actor, const LaunchSpaceship& /*order*/) {
  Spaceship& ship = game.data(actor).spaceship;
  const int years = flight_years(ship.parts);
  ship.arrival_year = saturating_add(game, game.world.date().year, years);
  game.tell_everyone(News::world, fmt::format("The {} have launched a spaceship, due in {} years.",
                                              game.name(actor), years));
}

void apply(Game& game, PlayerId actor, const Surrender& /*order*/) {
  game.data(actor).doomed = true;
  eliminate_players(game);
}

Verdict check(const Game& game, PlayerId actor, const EndTurn& /*order*/) {
  return require(!game.data(actor).ended_turn, "You have ended this turn already.");
}

void apply(Game& game, PlayerId actor, const EndTurn& /*order*/) {
  game.data(actor).ended_turn = true;
  if (!game.player(actor).is_barbarian()) {
    advance_if_all_are_done(game);
  }
}

}  // namespace civrules::game
