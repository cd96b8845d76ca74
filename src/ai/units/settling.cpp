#include "ai/units/settling.hpp"

#include <algorithm>
#include <limits>

#include "ai/assessment/unit_types.hpp"
#include "ai/units/civilians.hpp"
#include "ai/units/return_to_city.hpp"

namespace civrules::ai {
namespace {

constexpr int site_review_period = 8;
constexpr int longest_walk = 12;
/// How many turns beyond the first acceptable site the search goes on.
constexpr int longest_further_look = 3;
/// What each turn of walking takes from a site's worth.
constexpr double discount_per_turn = 0.1;
/// Each turn of walking counts this many times for a player who has no city, and so no output.
constexpr int first_city_haste = 3;
/// The age at which a founder stops waiting for a ferry.
constexpr int longest_wait = 40;

bool settle(const ActingPlayer& player, CitySiteEvaluator& sites, UnitId founder) {
  // Counting is much quicker than a search that finds nothing.
  const bool may_have_site =
      player.view.player().cities.empty() || sites.count_near(player.tile_of(founder), 1) > 0;
  const TileId site = may_have_site ? best_site(player, sites, founder) : TileId();
  if (!site) {
    return false;
  }
  sites.claim(site);
  if (player.tile_of(founder) == site && !player.is_ready(founder)) {
    return player.submit(game::SetActivity{founder, {}});
  }
  const bool sent = player.send(founder, site);
  const bool is_there = player.is_ready(founder) && player.tile_of(founder) == site;
  return (is_there && player.act(founder, Action::found_city)) || sent;
}

bool await_ferry(const ActingPlayer& player, const EmpireSurvey& empire, CitySiteEvaluator& sites,
                 UnitId founder) {
  const TileId here = player.tile_of(founder);
  if (player.turn() - player.view.unit(founder).turn_born > longest_wait ||
      (empire.count(UnitCategory::ferry) == 0 && !best_unit_type(player, UnitPurpose::carry))) {
    return false;
  }
  const int region = player.view.region(here);
  const SurveyedCity* port = empire.nearest_city(here, [&](const SurveyedCity& city) {
    return city.region == region && empire.sea_at(city.tile) != 0 &&
           sites.has_overseas_site(empire, city.tile);
  });
  if (port != nullptr && port->tile == here) {
    player.stand_sentry(founder);
    return true;
  }
  return port != nullptr && player.send(founder, port->tile);
}

/// Adds the founder to the nearest city that can grow, and that either is on its tile or has no
/// discontented citizens.
bool join_a_city(const ActingPlayer& player, const EmpireSurvey& empire, UnitId founder) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(founder);
  if (!view.tables().unit_types[view.unit(founder).type].may_do.contains(Action::join_city)) {
    return false;
  }
  const SurveyedCity* home = empire.nearest_city(here, [&](const SurveyedCity& city) {
    return city.region == view.region(here) && view.owns(city.id) && view.can_grow(city.id) &&
           (city.tile == here || empire.discontented(city) == 0);
  });
  return home != nullptr && (home->tile == here ? player.act(founder, Action::join_city, {here})
                                                : player.send(founder, home->tile));
}

void find_other_use(const ActingPlayer& player, const EmpireSurvey& empire, UnitId founder) {
  if (empire.cities.empty()) {
    player.explore(founder);
    return;
  }
  const bool can_work = player.view.type_of(founder).flags.contains(UnitFlag::settlers);
  const bool is_needed = can_work && empire.count(UnitCategory::worker) <
                                         player.skill.workers_per_city * empire.city_count();
  if (!is_needed && join_a_city(player, empire, founder)) {
    return;
  }
  if (can_work) {
    player.submit(game::AutoWork{founder});
  } else {
    return_to_city(player, empire, founder);
  }
}

/// Between two tasks, a founder that improves terrain checks whether a site has come free.
void review_working_founder(const ActingPlayer& player, const EmpireSurvey& empire,
                            CitySiteEvaluator& sites, UnitId founder) {
  const bool is_jobless = player.is_out_of_work(founder);
  if (!is_jobless && player.view.unit(founder).activity != Activity::idle) {
    return;
  }
  if (!settle(player, sites, founder) && is_jobless && player.is_ready(founder)) {
    join_a_city(player, empire, founder);
  }
}

}  // namespace

double discounted_site_worth(double site_worth, int turns) {
  return site_worth / (1 + discount_per_turn * turns);
}

TileId best_site(const ActingPlayer& player, CitySiteEvaluator& sites, UnitId founder) {
  const game::View& view = player.view;
  const int haste = view.player().cities.empty() ? first_city_haste : 1;
  game::PathRequest walker = view.path_request(founder);
  walker.max_turns = longest_walk;
  const int rate = std::max(1, walker.rate);

  BestChoice<TileId> best{0};
  int last_turn = std::numeric_limits<int>::max();
  game::PathSearch search = view.search(walker);
  while (const TileId tile = search.next()) {
    const int turns = haste * ((search.cost(tile) + rate - 1) / rate);
    if (discounted_site_worth(CitySiteEvaluator::excellent, turns) <= best.score ||
        search.turns(tile) > last_turn) {
      break;
    }
    const double worth = discounted_site_worth(sites.worth(tile), turns);
    if (worth > best.score && !search.is_hostile(tile) &&
        (tile != walker.start || walker.moves == 0 || view.can_act(founder, Action::found_city))) {
      best.offer(tile, worth);
      last_turn = std::min(last_turn, search.turns(tile) + longest_further_look);
    }
  }
  return best.choice;
}

void direct_founders(const ActingPlayer& player, const EmpireSurvey& empire,
                     CitySiteEvaluator& sites) {
  for (const UnitId founder : empire.units[UnitCategory::founder]) {
    // One that explores has always used its moves by now.
    const bool is_roaming = player.view.owns(founder) &&
                            player.view.data(founder).order == game::StandingOrder::explore;
    if (!(is_roaming || player.is_ready(founder)) || player.view.unit(founder).transport ||
        takes_shelter(player, empire, founder)) {
      continue;
    }
    if ((is_roaming || player.needs_review(founder, site_review_period)) &&
        !settle(player, sites, founder) && player.is_ready(founder) &&
        !await_ferry(player, empire, sites, founder)) {
      find_other_use(player, empire, founder);
    }
  }
  for (const UnitId worker : empire.units[UnitCategory::worker]) {
    if (player.is_due(worker, site_review_period) && player.is_ready(worker) &&
        player.profile_of(worker).category == UnitCategory::founder) {
      review_working_founder(player, empire, sites, worker);
    }
  }
}

}  // namespace civrules::ai
