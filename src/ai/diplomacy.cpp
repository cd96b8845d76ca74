#include "ai/diplomacy.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace civrules::ai {
namespace {

using game::Clause;
using game::ClauseKind;

constexpr int diplomacy_review_period = 10;
/// People tire of being asked.
constexpr int asking_period = 30;

/// A mood toward a neighbour lasts this many turns: long enough to raise an army and use it.
constexpr int mood_turns = 45;
/// The chance of a warlike mood, in percent, is between these, by a player's temper.
constexpr int meekest = 20;
constexpr int fiercest = 60;
/// Until it has so many cities, or so many turns have passed, a realm has better things to do.
constexpr int cities_before_war = 7;
constexpr int turns_before_war = 70;
/// In steps between cities.
constexpr int neighbourhood = 14;

// In gold.
constexpr int worth_of_peace = 50;
constexpr int worth_of_city_per_citizen = 400;
constexpr int worth_of_map = 20;
constexpr int worth_of_vision = 60;
constexpr int out_of_the_question = -1'000'000;
/// What is got must be worth this share of what is given: both sides gain by a near swap.
constexpr double fair_share = 0.7;

/// Whether the player would rather fight the other: a neighbour who does not look much stronger,
/// while the mood lasts.
bool covets(const Seat& seat, PlayerId other) {
  const game::View& view = seat.view;
  const std::vector<CityId>& own = view.player().cities;
  const int own_count = static_cast<int>(own.size());
  const int temper = meekest + seat.whim(0, fiercest - meekest);
  const int era = (seat.turn() + seat.whim(1, mood_turns)) / mood_turns;
  if ((own_count < cities_before_war && seat.turn() < turns_before_war) ||
      seat.whim(mix(other.index(), static_cast<std::uint64_t>(era)), 100) >= temper) {
    return false;
  }
  int its_count = 0;
  bool is_near = false;
  for (const KnownCity& city : view.data().known_cities) {
    if (city.owner == other) {
      ++its_count;
      is_near = is_near || std::ranges::any_of(own, [&](CityId id) {
                  return seat.distance(view.city(id).tile, city.tile) <= neighbourhood;
                });
    }
  }
  return is_near && 2 * its_count <= 3 * own_count;
}

bool shares_a_foe(const Seat& seat, PlayerId other) {
  const game::Rival rival = seat.view.rival(other);
  const std::vector<PlayerId> others = seat.view.others();
  return rival.intelligence && std::ranges::any_of(others, [&](PlayerId third) {
           const PlayerIdentity identity = seat.view.rival(third).identity;
           return seat.is_foe(third) && identity.alive &&
                  identity.barbarian == BarbarianKind::none &&
                  rival.intelligence->relations[third] == DiplomaticState::war;
         });
}

/// The same whoever gives it, and whether or not the player knows it.
double worth_of_tech(const Seat& seat, TechId tech) {
  return seat.rules.techs.contains(tech) ? seat.view.tables().techs[tech].list_price : 0;
}

/// What a pact is worth to the player, or a gift to whoever gets it.
double worth_of(const Seat& seat, const Clause& clause, PlayerId other) {
  const bool gives = clause.giver == seat.view.me();
  switch (clause.kind) {
    case ClauseKind::cease_fire:
    case ClauseKind::peace:
      return covets(seat, other) ? -worth_of_city_per_citizen : worth_of_peace;
    case ClauseKind::alliance:
      return !covets(seat, other) && shares_a_foe(seat, other) ? 0 : out_of_the_question;
    case ClauseKind::tech: return worth_of_tech(seat, TechId(clause.value));
    case ClauseKind::gold: return clause.value;
    case ClauseKind::city: return gives ? -out_of_the_question : worth_of_city_per_citizen;
    case ClauseKind::world_map:
    case ClauseKind::sea_map: return worth_of_map;
    case ClauseKind::vision: return worth_of_vision;
    case ClauseKind::embassy: return 0;
  }
  return 0;
}

bool is_acceptable(const Seat& seat, const game::Proposal& proposal) {
  double balance = 0;
  for (const Clause& clause : proposal.clauses) {
    const double worth = worth_of(seat, clause, proposal.from);
    // Gold is given at its full worth, or it could be milked by swapping it for less.
    const double share = clause.kind == ClauseKind::tech ? fair_share : 1;
    balance += !clause.is_pact() && clause.giver == seat.view.me() ? -share * worth : worth;
  }
  return balance >= 0;
}

void propose(const Seat& seat, PlayerId other, std::vector<Clause> clauses) {
  const game::Command command = game::Propose{other, std::move(clauses)};
  if (!seat.view.check(command)) {
    seat.give(command);
  }
}

void offer_embassies(const Seat& seat, const game::Rival& rival) {
  std::vector<Clause> clauses{{ClauseKind::embassy, rival.id}};
  if (!rival.its_stance.embassy) {
    clauses.push_back({ClauseKind::embassy, seat.view.me()});
  }
  propose(seat, rival.id, std::move(clauses));
}

/// The two techs that are nearest in price, of those that each could research next.
void offer_swap(const Seat& seat, const game::Rival& rival) {
  const TechSet& ours = seat.view.player().techs;
  const TechSet& theirs = rival.intelligence->techs;
  const auto is_next_for = [&](const TechSet& known, TechId tech) {
    return (seat.view.tables().techs[tech].closure - known).size() == 1;
  };
  Best<std::pair<TechId, TechId>> fairest{fair_share};
  for (const TechId got : theirs - ours) {
    if (!is_next_for(ours, got) || got == seat.view.player().researching) {
      continue;
    }
    for (const TechId given : ours - theirs) {
      const auto [low, high] = std::minmax({worth_of_tech(seat, got), worth_of_tech(seat, given)});
      if (high > 0 && is_next_for(theirs, given)) {
        fairest.offer({got, given}, low / high);
      }
    }
  }
  if (const auto [got, given] = fairest.choice; got) {
    propose(seat, rival.id,
            {{ClauseKind::tech, rival.id, got.value()},
             {ClauseKind::tech, seat.view.me(), given.value()}});
  }
}

void deal_with(const Seat& seat, PlayerId other, bool is_new) {
  const game::View& view = seat.view;
  const game::Rival rival = view.rival(other);
  const DiplomaticState state = rival.stance.state;
  if (!rival.identity.alive || rival.identity.barbarian != BarbarianKind::none) {
    return;
  }
  if (!view.is_ally(other) && covets(seat, other)) {
    // A fresh treaty is honoured until it has become a peace.
    if (state == DiplomaticState::peace && !view.check(game::CancelTreaty{other})) {
      seat.give(game::CancelTreaty{other});
    }
    return;
  }
  if (!rival.can_negotiate ||
      !(rival.identity.ai || is_new || seat.is_due(view.me(), asking_period))) {
    return;
  }
  if (state <= DiplomaticState::cease_fire) {
    propose(seat, other, {{ClauseKind::peace, view.me()}});
  } else if (rival.intelligence) {
    offer_swap(seat, rival);
  } else {
    offer_embassies(seat, rival);
  }
}

}  // namespace

void conduct_diplomacy(const Seat& seat) {
  const game::View& view = seat.view;
  for (const game::Proposal& proposal : view.proposals()) {
    if (proposal.to == view.me()) {
      const game::Answer yes{proposal.from, true};
      seat.give(game::Answer{proposal.from, is_acceptable(seat, proposal) && !view.check(yes)});
    }
  }
  const bool is_due = seat.is_due(view.me(), diplomacy_review_period);
  for (const PlayerId other : view.player().stances.ids()) {
    if (other == view.me() || view.relation(other) == DiplomaticState::never_met) {
      continue;
    }
    const bool is_new = view.relation(other) == DiplomaticState::war && !seat.is_foe(other);
    if (is_due || is_new) {
      deal_with(seat, other, is_new);
    }
  }
}

}  // namespace civrules::ai
