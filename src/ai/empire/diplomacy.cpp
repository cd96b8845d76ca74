#include "ai/empire/diplomacy.hpp"

#include <algorithm>

#include "ai/best_choice.hpp"
#include "base/hash.hpp"

namespace civrules::ai {
namespace {

using game::TreatyClause;
using game::TreatyClauseKind;

constexpr int diplomacy_review_period = 10;
/// Human players get proposals less often, so as not to pester them.
constexpr int asking_period = 30;

/// A mood toward a neighbour lasts this many turns: long enough to raise an army and use it.
constexpr int mood_turns = 45;
/// Each player has a fixed chance of a warlike mood between these, in percent.
constexpr int least_war_chance = 20;
constexpr int most_war_chance = 60;
/// A player wants no war until it has this many cities, or this many turns have passed.
constexpr int cities_before_war = 7;
constexpr int turns_before_war = 70;
/// Two players are neighbours if they have cities within this many steps of each other.
constexpr int neighbour_distance = 14;

// In gold.
constexpr int worth_of_peace = 50;
constexpr int worth_of_city_per_citizen = 400;
constexpr int worth_of_map = 20;
constexpr int worth_of_vision = 60;
constexpr int unacceptable = -1'000'000;
/// A tech that is received must be worth this share of one that is given, since both sides gain by
/// a nearly even swap.
constexpr double fair_share = 0.7;

/// Whether the player is in a warlike mood toward `other`, and `other` is a neighbour who does not
/// look much stronger.
bool wants_war_with(const ActingPlayer& player, PlayerId other) {
  const game::View& view = player.view;
  const std::vector<CityId>& own = view.player().cities;
  const int own_count = static_cast<int>(own.size());
  const int war_chance =
      least_war_chance + player.stable_random(0, most_war_chance - least_war_chance);
  const int mood_number = (player.turn() + player.stable_random(1, mood_turns)) / mood_turns;
  if ((own_count < cities_before_war && player.turn() < turns_before_war) ||
      player.stable_random(mix(other.index(), static_cast<std::uint64_t>(mood_number)), 100) >=
          war_chance) {
    return false;
  }
  int its_count = 0;
  bool is_near = false;
  for (const KnownCity& city : view.data().known_cities) {
    if (city.owner == other) {
      ++its_count;
      is_near = is_near || std::ranges::any_of(own, [&](CityId id) {
                  return player.distance(view.city(id).tile, city.tile) <= neighbour_distance;
                });
    }
  }
  return is_near && 2 * its_count <= 3 * own_count;
}

bool shares_a_foe(const ActingPlayer& player, PlayerId other) {
  const game::KnownPlayer rival = player.view.known_player(other);
  const std::vector<PlayerId> others = player.view.others();
  return rival.intelligence && std::ranges::any_of(others, [&](PlayerId third) {
           const PlayerIdentity identity = player.view.known_player(third).identity;
           return player.is_foe(third) && identity.alive &&
                  identity.barbarian == BarbarianKind::none &&
                  rival.intelligence->relations[third] == DiplomaticState::war;
         });
}

/// The tech's list price, whoever gives it and whether or not the player knows it.
double worth_of_tech(const ActingPlayer& player, TechId tech) {
  return player.rules.techs.contains(tech) ? player.view.tables().techs[tech].list_price : 0;
}

/// What a pact is worth to the player, or a gift to whoever gets it.
double worth_of_clause(const ActingPlayer& player, const TreatyClause& clause, PlayerId other) {
  const bool gives = clause.giver == player.view.me();
  switch (clause.kind) {
    case TreatyClauseKind::cease_fire:
    case TreatyClauseKind::peace:
      return wants_war_with(player, other) ? -worth_of_city_per_citizen : worth_of_peace;
    case TreatyClauseKind::alliance:
      return !wants_war_with(player, other) && shares_a_foe(player, other) ? 0 : unacceptable;
    case TreatyClauseKind::tech: return worth_of_tech(player, TechId(clause.value));
    case TreatyClauseKind::gold: return clause.value;
    case TreatyClauseKind::city: return gives ? -unacceptable : worth_of_city_per_citizen;
    case TreatyClauseKind::world_map:
    case TreatyClauseKind::sea_map: return worth_of_map;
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

void propose(const ActingPlayer& player, PlayerId other, std::vector<TreatyClause> clauses) {
  const game::Command command = game::Propose{other, std::move(clauses)};
  if (!player.view.check(command)) {
    player.submit(command);
  }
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
    if (!is_next_for(ours, got) || got == player.view.player().researching) {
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
  if (const auto [got, given] = fairest.choice; got) {
    propose(player, rival.id,
            {{TreatyClauseKind::tech, rival.id, got.value()},
             {TreatyClauseKind::tech, player.view.me(), given.value()}});
  }
}

void negotiate_with(const ActingPlayer& player, PlayerId other, bool is_new) {
  const game::View& view = player.view;
  const game::KnownPlayer rival = view.known_player(other);
  const DiplomaticState state = rival.stance.state;
  if (!rival.identity.alive || rival.identity.barbarian != BarbarianKind::none) {
    return;
  }
  if (!view.is_ally(other) && wants_war_with(player, other)) {
    // A cease-fire or an armistice is honoured. Only a peace is cancelled.
    if (state == DiplomaticState::peace && !view.check(game::CancelTreaty{other})) {
      player.submit(game::CancelTreaty{other});
    }
    return;
  }
  if (!rival.can_negotiate ||
      !(rival.identity.ai || is_new || player.is_due(view.me(), asking_period))) {
    return;
  }
  if (state <= DiplomaticState::cease_fire) {
    propose(player, other, {{TreatyClauseKind::peace, view.me()}});
  } else if (rival.intelligence) {
    offer_tech_swap(player, rival);
  } else {
    offer_embassies(player, rival);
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
}

}  // namespace civrules::ai
