#include "ai/strategy.hpp"

#include <algorithm>
#include <limits>

#include "ai/acting_player.hpp"
#include "ai/best_choice.hpp"

namespace civrules::ai {
namespace {

using game::GameEndReason;

/// So many techs double what a citizen counts for in a war.
constexpr double techs_to_double_power = 20;
/// Cities grow out of sight, so a rival's are taken to be at least this share of one's own in size.
constexpr double least_size_share = 0.7;
/// The share of its power that a third nation adds to a war against a common foe.
constexpr double helper_share = 0.7;

// In steps.
constexpr int sea_crossing = 12;
constexpr int furthest_victim = 56;
/// A victim so far away is wanted half as much.
constexpr double distance_to_halve_appeal = 7;

/// A player starts no war until it has this many cities, or this many turns have passed.
constexpr int cities_before_war = 8;
constexpr int turns_before_war = 62;
/// A war that has won no city for so many turns is given up, for the second number of turns.
constexpr int turns_of_patience = 45;
constexpr int turns_of_rest = 15;
constexpr int turns_of_momentum = 20;
constexpr int turns_of_distrust = 40;

// What makes a rival more appealing as a victim, as factors.
constexpr double most_advantage = 3;
constexpr double war_appeal = 2.5;
constexpr double momentum_appeal = 1.4;
constexpr double allys_foe_appeal = 1.4;
constexpr double betrayer_appeal = 1.3;
constexpr double front_runner_appeal = 3;

/// The power, as a multiple of the strongest rival's, with which it aims at conquest.
constexpr double conquerors_lead = 1.0;
/// The same for its side against all the others together, with which it stakes everything on that.
constexpr double dominant_lead = 1.15;
/// It then also attacks every rival that has less than this share of its own power.
constexpr double weak_rival_share = 0.5;
/// Each player's boldness is fixed, and within this many percent of the usual.
constexpr int boldness_spread_pct = 20;

double boldness_of(const ActingPlayer& player) {
  return 1 + (player.stable_random(0, 2 * boldness_spread_pct + 1) - boldness_spread_pct) / 100.0;
}

double power_of(double cities, double mean_size, int techs) {
  return cities * (1 + mean_size) * (1 + techs / techs_to_double_power);
}

double mean_city_size(const game::View& view) {
  double citizens = 0;
  for (const CityId city : view.player().cities) {
    citizens += view.city(city).size;
  }
  return citizens / std::max<double>(1, static_cast<double>(view.player().cities.size()));
}

/// The sums over one rival's known cities.
struct KnownLands {
  double cities = 0;
  double citizens = 0;
  std::optional<int> distance;
};

IdVector<PlayerId, KnownLands> known_lands(const ActingPlayer& player) {
  const game::View& view = player.view;
  const MapGrid& grid = view.grid();
  std::vector<std::pair<MapPosition, int>> homes;
  for (const CityId city : view.player().cities) {
    homes.emplace_back(grid.position(view.city(city).tile), view.region(view.city(city).tile));
  }
  IdVector<PlayerId, KnownLands> lands(view.player().stances.size());
  for (const KnownCity& city : view.data().known_cities) {
    if (city.owner == view.me()) {
      continue;
    }
    KnownLands& its = lands[city.owner];
    ++its.cities;
    its.citizens += city.size;
    const int region = view.region(city);
    const MapPosition place = grid.position(city.tile);
    int nearest = its.distance.value_or(std::numeric_limits<int>::max());
    for (const auto& [home, home_region] : homes) {
      nearest = std::min(nearest, grid.step_distance(grid.offset(home, place)) +
                                      (home_region == region ? 0 : sea_crossing));
    }
    its.distance = homes.empty() ? std::nullopt : std::optional(nearest);
  }
  return lands;
}

Rival assess(const ActingPlayer& player, PlayerId other, const KnownLands& lands,
             double own_mean_size) {
  const Player& self = player.view.player();
  const double mean_size =
      std::max(lands.citizens / std::max(1.0, lands.cities), least_size_share * own_mean_size);
  Rival rival{.id = other, .distance = lands.distance};
  const std::optional<game::EmbassyReport> report = player.view.embassy_report(other);
  if (!report) {
    const double unseen = std::max(0.0, static_cast<double>(self.cities.size()) - lands.cities) / 3;
    rival.cities = lands.cities + unseen;
    rival.power = power_of(rival.cities, mean_size, self.techs.size());
    return rival;
  }
  rival.cities = report->cities;
  rival.power = power_of(rival.cities, mean_size, report->techs.size());
  rival.techs = report->techs;
  for (const PlayerId third : report->relations.ids()) {
    const DiplomaticState state = report->relations[third];
    if (third != other && state == DiplomaticState::war) {
      rival.foes.push_back(third);
    } else if (third != other && state >= DiplomaticState::alliance) {
      rival.allies.push_back(third);
    }
  }
  return rival;
}

/// Whether a war has gone on for long without a gain, or has only just been ended.
bool needs_rest(const ActingPlayer& player, PlayerId other) {
  const game::RelationRecord& record = player.view.data().relation_records[other];
  if (player.view.relation(other) != DiplomaticState::war) {
    return record.war_changed_turn > record.first_contact_turn + turns_of_rest &&
           player.turn() - record.war_changed_turn < turns_of_rest;
  }
  return fruitless_turns(player, other) % (turns_of_patience + turns_of_rest) >= turns_of_patience;
}

/// Above 0 if the rival is worth a war.
double appeal_of(const ActingPlayer& player, const Strategy& strategy, const Rival& rival) {
  const game::View& view = player.view;
  const bool must_be_stopped = rival.id == strategy.front_runner;
  if (rival.distance.value_or(furthest_victim) >= furthest_victim ||
      (!must_be_stopped && needs_rest(player, rival.id))) {
    return 0;
  }
  double our_side = strategy.power;
  bool fights_an_ally = false;
  for (const Rival& third : strategy.rivals) {
    if (std::ranges::count(third.foes, rival.id) + std::ranges::count(rival.foes, third.id) > 0) {
      our_side += helper_share * third.power;
      fights_an_ally = fights_an_ally || view.is_ally(third.id);
    }
  }
  const double advantage = our_side / std::max(1.0, rival.power);
  const bool has_momentum = is_beating(player, rival.id);
  if (!must_be_stopped && !has_momentum &&
      advantage * boldness_of(player) < *player.skill.least_advantage) {
    return 0;
  }
  const auto factor = [](bool applies, double by) { return applies ? by : 1; };
  return std::min(advantage, most_advantage) / (1 + *rival.distance / distance_to_halve_appeal) *
         factor(player.is_foe(rival.id), war_appeal) * factor(has_momentum, momentum_appeal) *
         factor(fights_an_ally, allys_foe_appeal) *
         factor(distrusts(player, rival.id), betrayer_appeal) *
         factor(must_be_stopped, front_runner_appeal);
}

PlayerId choose_victim(const ActingPlayer& player, const Strategy& strategy) {
  const game::View& view = player.view;
  const bool is_young =
      std::ssize(view.player().cities) < cities_before_war && player.turn() < turns_before_war;
  if (!player.skill.least_advantage || (is_young && !strategy.front_runner)) {
    return {};
  }
  // Where allies cannot win together, the last of them must fight it out.
  const bool turns_on_allies = !view.settings().includes(Setting::victories, VictoryKind::allied) &&
                               std::ranges::all_of(strategy.rivals, [&](const Rival& each) {
                                 return view.is_ally(each.id);
                               });
  BestChoice<PlayerId> best{0};
  for (const Rival& rival : strategy.rivals) {
    if (view.relation(rival.id) != DiplomaticState::team &&
        (turns_on_allies || !view.is_ally(rival.id))) {
      best.offer(rival.id, appeal_of(player, strategy, rival));
    }
  }
  return best.choice;
}

int own_percent(const game::VictoryRace& race, PlayerId me) {
  const auto own = std::ranges::find(race.standings, me, &game::VictoryStanding::player);
  return own == race.standings.end() ? 0 : own->percent.value_or(0);
}

void find_front_runner(const ActingPlayer& player, std::span<const game::VictoryRace> races,
                       Strategy& strategy) {
  // A launched ship is ahead of any that is still being built.
  constexpr int launch_bonus = 100;
  constexpr int percent_of_last_step = 65;
  BestChoice<std::pair<PlayerId, GameEndReason>> nearest;
  for (const game::VictoryRace& race : races) {
    for (const game::VictoryStanding& standing : race.standings) {
      const int percent = standing.percent.value_or(0) + (standing.arrival_year ? launch_bonus : 0);
      if (standing.is_near && strategy.rival(standing.player) != nullptr &&
          !player.view.is_ally(standing.player) && percent >= own_percent(race, player.view.me())) {
        nearest.offer({standing.player, race.kind}, percent);
      }
    }
  }
  strategy.must_hurry = nearest.score > percent_of_last_step;
  std::tie(strategy.front_runner, strategy.front_runners_race) = nearest.choice;
}

/// Conquest for the strongest side while it has somebody to fight, and else the race in which the
/// player has come furthest.
GameEndReason choose_aim(const ActingPlayer& player, std::span<const game::VictoryRace> races,
                         const Strategy& strategy) {
  double our_side = strategy.power;
  double strongest = 0;
  for (const Rival& rival : strategy.rivals) {
    if (player.view.is_ally(rival.id)) {
      our_side += helper_share * rival.power;
    } else {
      strongest = std::max(strongest, rival.power);
    }
  }
  if (strategy.victim && our_side * boldness_of(player) >= conquerors_lead * strongest) {
    return GameEndReason::conquest;
  }
  BestChoice<GameEndReason> furthest{-1, GameEndReason::last_turn};
  for (const game::VictoryRace& race : races) {
    if (race.kind != GameEndReason::conquest && race.kind != GameEndReason::last_turn) {
      furthest.offer(race.kind, own_percent(race, player.view.me()));
    }
  }
  return furthest.choice;
}

bool outweighs_the_rest(const ActingPlayer& player, const Strategy& strategy) {
  const bool allies_win = player.view.settings().includes(Setting::victories, VictoryKind::allied);
  double lead = strategy.power;
  for (const Rival& rival : strategy.rivals) {
    lead +=
        allies_win && player.view.is_ally(rival.id) ? rival.power : -dominant_lead * rival.power;
  }
  return lead > 0;
}

}  // namespace

Strategy::Strategy(const ActingPlayer& player) {
  const game::View& view = player.view;
  if (view.player().is_barbarian()) {
    return;
  }
  const double mean_size = mean_city_size(view);
  power = power_of(static_cast<double>(view.player().cities.size()), mean_size,
                   view.player().techs.size());
  const IdVector<PlayerId, KnownLands> lands = known_lands(player);
  for (const PlayerId other : view.player().stances.ids()) {
    const bool is_known =
        view.relation(other) != DiplomaticState::never_met || lands[other].cities > 0;
    if (other != view.me() && is_known && !view.is_barbarian(other) && view.is_alive(other)) {
      rivals.push_back(assess(player, other, lands[other], mean_size));
    }
  }
  const std::vector<game::VictoryRace> races = view.victory_races();
  find_front_runner(player, races, *this);
  victim = choose_victim(player, *this);
  aim = choose_aim(player, races, *this);
  is_dominant = aims_at_conquest() && outweighs_the_rest(player, *this);
  for (const Rival& each : rivals) {
    if (is_dominant && !view.is_ally(each.id) && each.power < weak_rival_share * power &&
        appeal_of(player, *this, each) > 0) {
      further_victims.push_back(each.id);
    }
  }
}

const Rival* Strategy::rival(PlayerId id) const {
  const auto found = std::ranges::lower_bound(rivals, id, {}, &Rival::id);
  return found != rivals.end() && found->id == id ? &*found : nullptr;
}

bool distrusts(const ActingPlayer& player, PlayerId other) {
  const game::RelationRecord& record = player.view.data().relation_records[other];
  return record.betrayals > 1 ||
         (record.betrayals > 0 && player.turn() - record.betrayal_turn < turns_of_distrust);
}

int fruitless_turns(const ActingPlayer& player, PlayerId other) {
  const game::RelationRecord& record = player.view.data().relation_records[other];
  return player.view.relation(other) == DiplomaticState::war
             ? player.turn() - std::max(record.war_changed_turn, record.conquest_turn)
             : 0;
}

bool is_beating(const ActingPlayer& player, PlayerId other) {
  const int taken = player.view.data().relation_records[other].conquest_turn;
  return taken > 0 && player.turn() - taken < turns_of_momentum && player.is_foe(other);
}

}  // namespace civrules::ai
