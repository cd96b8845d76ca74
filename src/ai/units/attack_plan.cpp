#include "ai/units/attack_plan.hpp"

#include <algorithm>

#include "ai/assessment/unit_types.hpp"
#include "ai/units/tactics.hpp"

namespace civrules::ai {
namespace {

constexpr int campaign_review_period = 3;
// A distance in steps, and the adjustments that are made to it.
constexpr int furthest_target = 24;
constexpr int crossing_penalty = 8;
/// A city of one citizen is destroyed, not taken.
constexpr int size_one_penalty = 4;
/// An army keeps to a siege that it has begun.
constexpr int siege_bonus = 3;

/// How many targets are tried, best first, to find one that the army can reach.
constexpr std::size_t most_tries = 3;
/// How many turns a path may take beyond one for each step of the direct distance.
constexpr int longest_detour = 4;

/// How much more than the estimated force is gathered, to allow for losses on the way.
constexpr double force_margin = 1.3;
/// An army this large marches whatever the odds, as waiting would only cost upkeep.
constexpr int full_army = 8;

/// A plan to attack one enemy city.
struct AttackPlan {
  TileId target;
  /// The city where the army gathers. Null if the player has none on the army's continent.
  const SurveyedCity* rally = nullptr;
  bool overseas = false;
  bool is_besieged = false;
  /// Higher is better.
  int score = 0;
};

/// The distance to the city in steps, plus penalties for a sea crossing and for size 1.
int weighted_distance(const ActingPlayer& player, const KnownCity& city, TileId from) {
  const bool overseas = player.view.region(city.tile) != player.view.region(from);
  return player.distance(from, city.tile) + (overseas ? crossing_penalty : 0) +
         (city.size == 1 ? size_one_penalty : 0);
}

/// The enemy cities within range of the army, best first.
std::vector<AttackPlan> possible_campaigns(const ActingPlayer& player, const EmpireSurvey& empire,
                                           std::span<const UnitId> army) {
  const game::View& view = player.view;
  const TileId army_tile = player.tile_of(army.front());
  const int region = view.region(army_tile);
  std::vector<AttackPlan> campaigns;
  for (const KnownCity& city : view.data().known_cities) {
    if (!player.is_foe(city.owner)) {
      continue;
    }
    const bool overseas = view.region(city.tile) != region;
    const SurveyedCity* rally = empire.nearest_city(city.tile, [&](const SurveyedCity& own) {
      return own.region == region && (!overseas || empire.sea_at(own.tile) != 0);
    });
    if (overseas && rally == nullptr) {
      continue;
    }
    const int score = -weighted_distance(player, city, rally != nullptr ? rally->tile : army_tile);
    if (score + siege_bonus <= -furthest_target) {
      continue;
    }
    const bool is_besieged = std::ranges::any_of(
        army, [&](UnitId unit) { return player.distance(player.tile_of(unit), city.tile) == 1; });
    campaigns.push_back(
        {city.tile, rally, overseas, is_besieged, score + (is_besieged ? siege_bonus : 0)});
  }
  std::ranges::stable_sort(campaigns, std::greater(), &AttackPlan::score);
  return campaigns;
}

AttackPlan plan_campaign(const ActingPlayer& player, const EmpireSurvey& empire,
                         std::span<const UnitId> army) {
  const Unit& soldier = player.view.unit(army.front());
  const bool can_sail =
      empire.count(UnitCategory::ferry) > 0 || best_unit_type(player, UnitPurpose::carry);
  std::size_t tries = 0;
  for (const AttackPlan& campaign : possible_campaigns(player, empire, army)) {
    const TileId start = campaign.rally != nullptr ? campaign.rally->tile : soldier.tile;
    if (campaign.overseas
            ? can_sail
            : campaign.is_besieged ||
                  player.has_path(soldier.type, start, campaign.target,
                                  player.distance(start, campaign.target) + longest_detour)) {
      return campaign;
    }
    if (++tries == most_tries) {
      break;
    }
  }
  return {};
}

/// Whether the soldiers at the rally city, or nearer to the target, are enough to take it.
bool has_gathered(const ActingPlayer& player, const AttackPlan& campaign,
                  std::span<const UnitId> army) {
  if (campaign.rally == nullptr) {
    return true;
  }
  const int front = player.distance(campaign.rally->tile, campaign.target);
  double force = 0;
  int count = 0;
  for (const UnitId unit : army) {
    if (player.destination(unit) == campaign.target ||
        player.distance(player.tile_of(unit), campaign.target) <= front) {
      force += force_of(player, unit);
      ++count;
    }
  }
  return count >= full_army ||
         force > force_margin * force_to_take(player, army.front(), campaign.target);
}

/// Sends the unit to the rally city or the target. False if it finds no path.
bool march(const ActingPlayer& player, const AttackPlan& campaign, UnitId unit, bool gathered) {
  const TileId here = player.tile_of(unit);
  if (campaign.overseas && gathered && here == campaign.rally->tile) {
    player.stand_sentry(unit);
    return true;
  }
  const bool advances = gathered && !campaign.overseas;
  const bool is_beside_target = player.distance(here, campaign.target) == 1 && !campaign.overseas;
  const TileId goal = advances ? campaign.target : campaign.rally->tile;
  const bool is_there = is_beside_target || here == goal;
  if (!is_there && player.send(unit, goal)) {
    return true;
  }
  player.fortify(unit);
  return is_there;
}

}  // namespace

TileId best_target_city(const ActingPlayer& player, TileId from) {
  BestChoice<TileId> best{-furthest_target - crossing_penalty};
  for (const KnownCity& city : player.view.data().known_cities) {
    if (player.is_foe(city.owner)) {
      best.offer(city.tile, -weighted_distance(player, city, from));
    }
  }
  return best.choice;
}

bool lead_army(const ActingPlayer& player, const EmpireSurvey& empire,
               std::span<const UnitId> army) {
  // All resting soldiers are reviewed in the same turn, so that they set out together.
  const bool is_due = player.is_due(player.view.me(), campaign_review_period);
  const auto awaits_orders = [&](UnitId unit) {
    return player.is_ready(unit) && !player.has_order(unit) &&
           (is_due || player.view.unit(unit).activity == Activity::idle);
  };
  if (std::ranges::none_of(army, awaits_orders)) {
    return true;
  }
  const AttackPlan campaign = plan_campaign(player, empire, army);
  if (!campaign.target) {
    return false;
  }
  const bool gathered = has_gathered(player, campaign, army);
  // A failed path search is the slowest kind, and would fail again from an adjacent tile.
  std::vector<TileId> cut_off;
  for (const UnitId unit : army) {
    if (!awaits_orders(unit)) {
      continue;
    }
    const TileId here = player.tile_of(unit);
    if (std::ranges::any_of(cut_off,
                            [&](TileId tile) { return player.distance(tile, here) <= 1; })) {
      player.fortify(unit);
    } else if (!march(player, campaign, unit, gathered)) {
      cut_off.push_back(here);
    }
  }
  return true;
}

}  // namespace civrules::ai
