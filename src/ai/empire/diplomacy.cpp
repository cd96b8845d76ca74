#include "ai/empire/diplomacy.hpp"

#include <algorithm>

#include "ai/assessment/appraiser.hpp"
#include "ai/best_choice.hpp"
#include "ai/empire/attitudes.hpp"
#include "ai/war/recruiting.hpp"

namespace civrules::ai {
namespace {

using game::TreatyClause;
using game::TreatyClauseKind;

constexpr int diplomacy_review_period = 10;
/// Human players get proposals less often, so as not to pester them.
constexpr int asking_period = 30;
constexpr int reviews_per_map_swap = 4;
/// A map with so many cities is not swapped evenly. Otherwise everybody would come to know all of a
/// large world, and every decision would take the longer for it.
constexpr std::size_t cities_on_large_map = 80;
constexpr int war_review_period = 3;
constexpr int soldiers_to_declare_war = 8;

// In gold.
constexpr int worth_of_peace = 50;
constexpr int worth_of_city_per_citizen = 400;
constexpr int worth_of_map = 20;
constexpr int worth_of_vision = 60;
constexpr int unacceptable = -1'000'000;
/// A tech that is received must be worth this share of one that is given, since both sides gain by
/// a nearly even swap.
constexpr double fair_share = 0.7;

/// The tech's list price, whoever gives it and whether or not the player knows it.
double worth_of_tech(const ActingPlayer& player, TechId tech) {
  return player.rules.techs.contains(tech) ? player.view.tables().techs[tech].list_price : 0;
}

bool has_large_map(const ActingPlayer& player) {
  return player.view.data().known_cities.size() >= cities_on_large_map;
}

/// What the tech's events would cost the player, in gold. Never above 0.
double harm_of_tech(const ActingPlayer& player, TechId tech) {
  if (!player.rules.techs.contains(tech) || player.analysis.techs[tech].events.empty() ||
      player.view.player().cities.empty()) {
    return 0;
  }
  const EmpireSurvey empire(player);
  return std::min(0.0, horizon_turns * Appraiser(player, empire).worth_of_events(tech));
}

/// What a pact is worth to the player, or a gift to whoever gets it.
double worth_of_clause(const ActingPlayer& player, const TreatyClause& clause, PlayerId other) {
  const bool gives = clause.giver == player.view.me();
  switch (clause.kind) {
    case TreatyClauseKind::cease_fire:
    case TreatyClauseKind::peace:
      return wants_peace_with(player, other) ? worth_of_peace : -worth_of_city_per_citizen;
    case TreatyClauseKind::alliance:
      return wants_alliance_with(player, other) ? worth_of_peace : unacceptable;
    case TreatyClauseKind::tech:
      if (!gives) {
        return worth_of_tech(player, TechId(clause.value)) +
               harm_of_tech(player, TechId(clause.value));
      }
      return !would_help(player, other) ? -unacceptable
                                        : worth_of_tech(player, TechId(clause.value));
    case TreatyClauseKind::gold: return clause.value;
    case TreatyClauseKind::city: return gives ? -unacceptable : worth_of_city_per_citizen;
    case TreatyClauseKind::world_map:
    case TreatyClauseKind::sea_map: return (gives && has_large_map(player) ? 2 : 1) * worth_of_map;
    case TreatyClauseKind::vision: return worth_of_vision;
    case TreatyClauseKind::embassy: return 0;
    case TreatyClauseKind::shared_tiles: return gives ? worth_of_city_per_citizen : 0;
  }
  return 0;
}

bool is_acceptable(const ActingPlayer& player, const game::TreatyProposal& proposal) {
  double balance = 0;
  for (const TreatyClause& clause : proposal.clauses) {
    const double worth = worth_of_clause(player, clause, proposal.from);
    // Gold counts in full, or another player could profit by swapping less gold for more.
    const double share = clause.kind == TreatyClauseKind::tech ? fair_share : 1;
    balance += !clause.is_pact() && clause.giver == player.view.me() ? -share * worth : worth;
  }
  return balance >= 0;
}

bool propose(const ActingPlayer& player, PlayerId other, std::vector<TreatyClause> clauses) {
  const game::Command command = game::Propose{other, std::move(clauses)};
  return !player.view.check(command) && player.submit(command);
}

void offer_embassies(const ActingPlayer& player, const game::KnownPlayer& rival) {
  std::vector<TreatyClause> clauses{{TreatyClauseKind::embassy, rival.id}};
  if (!rival.its_stance.embassy) {
    clauses.push_back({TreatyClauseKind::embassy, player.view.me()});
  }
  propose(player, rival.id, std::move(clauses));
}

/// Proposes to swap the two techs that are nearest in price, among those that each side could
/// research next.
void offer_tech_swap(const ActingPlayer& player, const game::KnownPlayer& rival) {
  const TechSet& ours = player.view.player().techs;
  const TechSet& theirs = rival.intelligence->techs;
  const auto is_next_for = [&](const TechSet& known, TechId tech) {
    return (player.view.tables().techs[tech].closure - known).size() == 1;
  };
  BestChoice<std::pair<TechId, TechId>> fairest{fair_share};
  for (const TechId got : theirs - ours) {
    if (!is_next_for(ours, got) || got == player.view.player().researching ||
        harm_of_tech(player, got) < 0) {
      continue;
    }
    for (const TechId given : ours - theirs) {
      const auto [low, high] =
          std::minmax({worth_of_tech(player, got), worth_of_tech(player, given)});
      if (high > 0 && is_next_for(theirs, given)) {
        fairest.offer({got, given}, low / high);
      }
    }
  }
  const auto [got, given] = fairest.choice;
  if (got) {
    propose(player, rival.id,
            {{TreatyClauseKind::tech, rival.id, got.value()},
             {TreatyClauseKind::tech, player.view.me(), given.value()}});
  }
}

void offer_map_swap(const ActingPlayer& player, PlayerId other) {
  propose(player, other,
          {{TreatyClauseKind::world_map, other}, {TreatyClauseKind::world_map, player.view.me()}});
}

void negotiate_with(const ActingPlayer& player, PlayerId other, bool is_new) {
  const game::View& view = player.view;
  const game::KnownPlayer rival = view.known_player(other);
  if (!rival.can_negotiate ||
      !(rival.identity.ai || is_new || player.is_due(view.me(), asking_period))) {
    return;
  }
  if (rival.stance.state <= DiplomaticState::cease_fire) {
    if (wants_peace_with(player, other)) {
      propose(player, other, {{TreatyClauseKind::peace, view.me()}});
    }
  } else if (!rival.intelligence) {
    offer_embassies(player, rival);
  } else if (wants_alliance_with(player, other) &&
             propose(player, other, {{TreatyClauseKind::alliance, view.me()}})) {
    return;
  } else if (player.skill.is_enterprising && would_help(player, other)) {
    const int review = player.turn() / diplomacy_review_period + other.value();
    if (review % reviews_per_map_swap == 0 && !has_large_map(player)) {
      offer_map_swap(player, other);
    } else {
      offer_tech_swap(player, rival);
    }
  }
}

/// A senate that forbids the war is dissolved by a revolution.
void declare_war(const ActingPlayer& player, PlayerId other) {
  const game::View& view = player.view;
  const game::CancelTreaty cancel{other};
  if (view.check(cancel) && view.effect(EffectType::has_senate) > 0) {
    player.submit(game::ChangeGovernment{player.rules.revolution_government});
  }
  if (!view.check(cancel)) {
    player.submit(cancel);
  }
}

/// A cease-fire or an armistice is honoured, unless the victim is about to win the game.
void open_hostilities(const ActingPlayer& player) {
  const Strategy& strategy = player.strategy();
  for (const Rival& rival : strategy.rivals) {
    if (!strategy.is_victim(rival.id) || player.view.is_enemy(rival.id)) {
      continue;
    }
    if (rival.id == strategy.front_runner ||
        (player.view.relation(rival.id) >= DiplomaticState::peace &&
         spare_soldiers(EmpireSurvey(player)) >= soldiers_to_declare_war)) {
      declare_war(player, rival.id);
    }
  }
}

}  // namespace

void conduct_diplomacy(const ActingPlayer& player) {
  const game::View& view = player.view;
  for (const game::TreatyProposal& proposal : view.proposals()) {
    if (proposal.to == view.me()) {
      const game::Answer yes{proposal.from, true};
      player.submit(
          game::Answer{proposal.from, is_acceptable(player, proposal) && !view.check(yes)});
    }
  }
  const bool is_due = player.is_due(view.me(), diplomacy_review_period);
  for (const PlayerId other : view.player().stances.ids()) {
    if (other == view.me() || view.relation(other) == DiplomaticState::never_met) {
      continue;
    }
    const bool is_new = view.relation(other) == DiplomaticState::war && !player.is_foe(other);
    if (is_due || is_new) {
      negotiate_with(player, other, is_new);
    }
  }
  if (player.is_due(view.me(), war_review_period)) {
    open_hostilities(player);
  }
}

}  // namespace civrules::ai
