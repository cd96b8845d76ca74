#include "ai/campaign.hpp"

#include <algorithm>

#include "ai/arms.hpp"
#include "ai/tactics.hpp"

namespace civrules::ai {
namespace {

constexpr int campaign_review_period = 3;
// In steps, or what counts as much as so many.
constexpr int furthest_target = 24;
constexpr int crossing_penalty = 8;
/// A city of one citizen is destroyed, not taken.
constexpr int village_penalty = 4;
/// An army keeps to a siege that it has begun.
constexpr int siege_bonus = 3;

/// So many targets are tried, best first, for one that no border or mountain bars.
constexpr std::size_t most_tries = 3;
/// In turns.
constexpr int longest_detour = 4;

/// How much more than the force that should do is gathered, for losses on the way.
constexpr double margin = 1.3;
/// An army this large marches whatever the odds, as waiting would only cost upkeep.
constexpr int full_army = 8;

struct Campaign {
  TileId target;
  /// Null for an army that has no town on its land.
  const Town* rally = nullptr;
  bool overseas = false;
  bool is_besieged = false;
  /// Higher is better.
  int appeal = 0;
};

/// How far the city is for an army that starts there, with all that speaks against it.
int remoteness(const Seat& seat, const KnownCity& city, TileId from) {
  const bool overseas = seat.view.region(city.tile) != seat.view.region(from);
  return seat.distance(from, city.tile) + (overseas ? crossing_penalty : 0) +
         (city.size == 1 ? village_penalty : 0);
}

/// Best first.
std::vector<Campaign> possible_campaigns(const Seat& seat, const Realm& realm,
                                         std::span<const UnitId> army) {
  const game::View& view = seat.view;
  const TileId camp = seat.tile_of(army.front());
  const int region = view.region(camp);
  std::vector<Campaign> campaigns;
  for (const KnownCity& city : view.data().known_cities) {
    if (!seat.is_foe(city.owner)) {
      continue;
    }
    const bool overseas = view.region(city.tile) != region;
    const Town* rally = realm.nearest_town(city.tile, [&](const Town& town) {
      return town.region == region && (!overseas || realm.sea_at(town.tile) != 0);
    });
    if (overseas && rally == nullptr) {
      continue;
    }
    const int score = -remoteness(seat, city, rally != nullptr ? rally->tile : camp);
    if (score + siege_bonus <= -furthest_target) {
      continue;
    }
    const bool is_besieged = std::ranges::any_of(
        army, [&](UnitId unit) { return seat.distance(seat.tile_of(unit), city.tile) == 1; });
    campaigns.push_back(
        {city.tile, rally, overseas, is_besieged, score + (is_besieged ? siege_bonus : 0)});
  }
  std::ranges::stable_sort(campaigns, std::greater(), &Campaign::appeal);
  return campaigns;
}

Campaign plan_campaign(const Seat& seat, const Realm& realm, std::span<const UnitId> army) {
  const Unit& soldier = seat.view.unit(army.front());
  const bool can_sail = realm.count(Job::ferry) > 0 || best_type(seat, Purpose::carry);
  std::size_t tries = 0;
  for (const Campaign& campaign : possible_campaigns(seat, realm, army)) {
    const TileId start = campaign.rally != nullptr ? campaign.rally->tile : soldier.tile;
    if (campaign.overseas
            ? can_sail
            : campaign.is_besieged ||
                  seat.has_way(soldier.type, start, campaign.target,
                               seat.distance(start, campaign.target) + longest_detour)) {
      return campaign;
    }
    if (++tries == most_tries) {
      break;
    }
  }
  return {};
}

/// Whether those at the rally and beyond it are enough.
bool is_mustered(const Seat& seat, const Campaign& campaign, std::span<const UnitId> army) {
  if (campaign.rally == nullptr) {
    return true;
  }
  const int front = seat.distance(campaign.rally->tile, campaign.target);
  double force = 0;
  int count = 0;
  for (const UnitId unit : army) {
    if (seat.destination(unit) == campaign.target ||
        seat.distance(seat.tile_of(unit), campaign.target) <= front) {
      force += force_of(seat, unit);
      ++count;
    }
  }
  return count >= full_army || force > margin * force_to_take(seat, army.front(), campaign.target);
}

/// False if it knows of no way.
bool march(const Seat& seat, const Campaign& campaign, UnitId unit, bool mustered) {
  const TileId here = seat.tile_of(unit);
  if (campaign.overseas && mustered && here == campaign.rally->tile) {
    seat.stand_by(unit);
    return true;
  }
  const bool advances = mustered && !campaign.overseas;
  const bool is_at_the_gates = seat.distance(here, campaign.target) == 1 && !campaign.overseas;
  const TileId goal = advances ? campaign.target : campaign.rally->tile;
  const bool is_there = is_at_the_gates || here == goal;
  if (!is_there && seat.send(unit, goal)) {
    return true;
  }
  seat.dig_in(unit);
  return is_there;
}

}  // namespace

TileId target_from(const Seat& seat, TileId from) {
  Best<TileId> best{-furthest_target - crossing_penalty};
  for (const KnownCity& city : seat.view.data().known_cities) {
    if (seat.is_foe(city.owner)) {
      best.offer(city.tile, -remoteness(seat, city, from));
    }
  }
  return best.choice;
}

bool lead_army(const Seat& seat, const Realm& realm, std::span<const UnitId> army) {
  // All who rest are reviewed in the same turn, so that they set out together.
  const bool is_due = seat.is_due(seat.view.me(), campaign_review_period);
  const auto awaits_orders = [&](UnitId unit) {
    return seat.is_ready(unit) && !seat.has_order(unit) &&
           (is_due || seat.view.unit(unit).activity == Activity::idle);
  };
  if (std::ranges::none_of(army, awaits_orders)) {
    return true;
  }
  const Campaign campaign = plan_campaign(seat, realm, army);
  if (!campaign.target) {
    return false;
  }
  const bool mustered = is_mustered(seat, campaign, army);
  // A search that fails is the dearest, and would fail again from the same place.
  std::vector<TileId> cut_off;
  for (const UnitId unit : army) {
    if (!awaits_orders(unit)) {
      continue;
    }
    const TileId here = seat.tile_of(unit);
    if (std::ranges::any_of(cut_off, [&](TileId tile) { return seat.distance(tile, here) <= 1; })) {
      seat.dig_in(unit);
    } else if (!march(seat, campaign, unit, mustered)) {
      cut_off.push_back(here);
    }
  }
  return true;
}

}  // namespace civrules::ai
