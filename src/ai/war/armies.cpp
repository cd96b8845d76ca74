#include "ai/war/armies.hpp"

#include <algorithm>

#include "ai/units/landings.hpp"
#include "ai/units/return_to_city.hpp"
#include "ai/war/campaigns.hpp"
#include "ai/war/field_works.hpp"
#include "ai/war/strikes.hpp"

namespace civrules::ai {
namespace {

constexpr int campaign_review_period = 2;
/// An army this large sets out whatever the odds, as waiting would only cost upkeep.
constexpr int full_army = 22;
/// An army that has set out goes on while it has this share of the force that it wanted.
constexpr double share_to_go_on = 0.5;
/// An airlift or a paradrop is kept for a journey of at least so many steps.
constexpr int shortest_flight = 4;

// What a tile beside the target is worth to the besiegers, in steps.
constexpr double steps_per_defense_pct = 0.02;
constexpr double steps_for_company = 0.5;
/// One lost fight can destroy a whole stack.
constexpr double steps_for_crowd = 1.5;
constexpr int largest_stack = 8;
/// Soldiers up to so many steps further from the target than the base is count as gathered.
constexpr int depth_of_front = 1;
/// A soldier that beats less of a defender than this gets a berth only as an escort.
constexpr double least_kills_to_sail = 0.3;
constexpr int passengers_per_escort = 3;

/// Moves the soldiers of one campaign.
class CampaignLeader {
 public:
  CampaignLeader(const ActingPlayer& player, const EmpireSurvey& empire, Campaign campaign,
                 bool is_due)
      : player_(player),
        view_(player.view),
        empire_(empire),
        campaign_(std::move(campaign)),
        target_(campaign_.target()),
        is_due_(is_due) {
    std::erase_if(campaign_.soldiers, [&](UnitId unit) { return !view_.owns(unit); });
  }

  void lead() {
    if (!campaign_.march) {
      gather_in_port();
      launch_convoy();
      return;
    }
    const bool advances = view_.is_enemy(campaign_.owner) && has_gathered();
    const bool has_help_coming =
        campaign_.siege.kills(campaign_.soldiers) >= share_to_go_on * campaign_.siege.needed();
    // The slow go first, so that the fast can keep to their pace.
    std::ranges::stable_sort(campaign_.soldiers, {},
                             [&](UnitId unit) { return view_.type_of(unit).move_rate; });
    for (const UnitId unit : campaign_.soldiers) {
      if (!view_.owns(unit)) {
        continue;
      }
      if (steps_from_target(unit) == 1 && (advances || has_help_coming)) {
        besiege(unit);
      } else if (advances && is_at_the_front(unit)) {
        advance(unit);
      } else if (!is_in_the_field(unit) || !pillage(player_, unit)) {
        go_to_base(unit);
      }
    }
  }

 private:
  int steps_from_target(UnitId unit) const { return campaign_.steps_from(player_.tile_of(unit)); }

  bool is_in_the_field(UnitId unit) const { return !player_.own_city_at(player_.tile_of(unit)); }

  bool is_enough(std::span<const UnitId> soldiers, double share) const {
    return std::ssize(soldiers) >= full_army ||
           campaign_.siege.kills(soldiers) >= share * campaign_.siege.needed();
  }

  bool is_at_the_front(UnitId unit) const {
    return campaign_.base == nullptr ||
           steps_from_target(unit) <= campaign_.steps_from(campaign_.base->tile) + depth_of_front;
  }

  /// Whether the soldiers at the base, or nearer to the target, are enough to take it.
  bool has_gathered() const {
    if (campaign_.base == nullptr || campaign_.siege.defenders() == 0) {
      return true;
    }
    std::vector<UnitId> near = campaign_.soldiers;
    std::erase_if(near, [&](UnitId unit) { return !is_at_the_front(unit); });
    const auto ahead = std::ranges::count_if(near, [&](UnitId unit) {
      return steps_from_target(unit) < campaign_.steps_from(campaign_.base->tile);
    });
    return is_enough(near, 2 * ahead > std::ssize(near) ? share_to_go_on : 1);
  }

  void go_to_base(UnitId unit) {
    if (campaign_.base == nullptr) {
      rest(unit);
      return;
    }
    const TileId base = campaign_.base->tile;
    const TileId present = player_.destination(unit);
    // A soldier far behind keeps to a road that leads about the right way.
    const bool is_on_course =
        present && !is_at_the_front(unit) &&
        2 * campaign_.steps_from(present) < steps_from_target(unit) + campaign_.steps_from(base);
    if (!is_on_course) {
      go_to(unit, base);
    }
  }

  /// Tries an airlift or a paradrop before the march.
  bool fly(UnitId unit, TileId goal) const {
    if (is_in_the_field(unit) || !player_.is_ready(unit) ||
        player_.distance(player_.tile_of(unit), goal) < shortest_flight) {
      return false;
    }
    return (player_.own_city_at(goal) && player_.act(unit, Action::airlift_unit, {goal})) ||
           (view_.type_of(unit).paradrop_range > 0 && view_.sees(goal) &&
            player_.act(unit, Action::paradrop_unit, {goal}));
  }

  /// False if it finds no path.
  bool go_to(UnitId unit, TileId goal) {
    const TileId here = player_.tile_of(unit);
    const TileId present = player_.destination(unit);
    if (here == goal) {
      rest(unit);
      return true;
    }
    if (present == goal || (!is_due_ && view_.unit(unit).activity != Activity::idle)) {
      return true;
    }
    // A failed path search is the slowest kind, and would fail again from an adjacent tile.
    const bool is_cut_off = std::ranges::any_of(cut_off_, [&](const auto& failed) {
      return failed.second == goal && player_.distance(failed.first, here) <= 1;
    });
    if (!is_cut_off && (fly(unit, goal) || player_.send(unit, goal))) {
      return true;
    }
    cut_off_.emplace_back(here, goal);
    rest(unit);
    return false;
  }

  void rest(UnitId unit) const {
    if (view_.owns(unit) && !is_at_field_work(player_, unit)) {
      player_.fortify(unit);
    }
  }

  void besiege(UnitId unit) const {
    if (!build_fort(player_, empire_, unit)) {
      rest(unit);
    }
  }

  /// The tile beside the target that is near, easy to defend and held by comrades.
  TileId siege_tile(UnitId unit) const {
    if (const TileId present = player_.destination(unit);
        present && player_.distance(present, target_) == 1 && !view_.has_stranger(present)) {
      return present;
    }
    BestChoice<TileId> best{std::numeric_limits<double>::lowest(), target_};
    for (const TileId tile : view_.grid().neighbours(target_)) {
      const TerrainWithExtras* ground = view_.ground(tile);
      if (ground == nullptr || !ground->native_to.contains(view_.type_of(unit).unit_class) ||
          view_.has_stranger(tile)) {
        continue;
      }
      const auto comrades = std::ranges::count_if(campaign_.soldiers, [&](UnitId other) {
        return view_.owns(other) &&
               (player_.tile_of(other) == tile || player_.destination(other) == tile);
      });
      best.offer(tile,
                 steps_per_defense_pct * player_.rules.terrains[ground->terrain].defense_bonus +
                     (comrades > 0 && comrades < largest_stack ? steps_for_company : 0) -
                     (comrades >= largest_stack ? steps_for_crowd : 0) -
                     player_.distance(player_.tile_of(unit), tile));
    }
    return best.choice;
  }

  void advance(UnitId unit) {
    BestChoice<UnitId> pacemaker;
    for (const UnitId other : campaign_.soldiers) {
      if (view_.owns(other) && view_.type_of(other).move_rate < view_.type_of(unit).move_rate) {
        pacemaker.offer(other, -steps_from_target(other));
      }
    }
    const bool keeps_pace = pacemaker.choice && steps_from_target(pacemaker.choice) > 2 &&
                            steps_from_target(unit) <= steps_from_target(pacemaker.choice) + 2 &&
                            campaign_.siege.defenders() > 0;
    if (!go_to(unit, keeps_pace ? player_.tile_of(pacemaker.choice) : siege_tile(unit)) &&
        view_.owns(unit)) {
      if (!go_to(unit, target_)) {
        break_through(player_, empire_, unit);
      }
    }
  }

  /// A soldier on sentry in a port is waiting for a ferry.
  void gather_in_port() {
    std::vector<UnitId> soldiers = campaign_.soldiers;
    std::ranges::stable_sort(soldiers, std::greater(),
                             [&](UnitId unit) { return player_.profile_of(unit).defense; });
    const auto is_attacker = [&](UnitId unit) {
      return campaign_.siege.kills(unit) >= least_kills_to_sail ||
             player_.profile_of(unit).only_wounds;
    };
    auto escorts = 1 + std::ranges::count_if(soldiers, is_attacker) / passengers_per_escort;
    // A force that is too small to sail must not keep the ferries from others.
    const bool may_sail = is_enough(soldiers, share_to_go_on) || has_foothold();
    for (const UnitId unit : soldiers) {
      if (!view_.owns(unit)) {
        continue;
      }
      if (!may_sail || (!is_attacker(unit) && escorts-- <= 0)) {
        stay_behind(unit);
      } else if (player_.tile_of(unit) == campaign_.base->tile) {
        player_.stand_sentry(unit);
      } else {
        go_to(unit, campaign_.base->tile);
      }
    }
  }

  void stay_behind(UnitId unit) const {
    if (view_.unit(unit).transport) {
      player_.submit(game::Unload{unit});
    }
    if (player_.is_ready(unit) && !player_.has_order(unit)) {
      return_to_city(player_, empire_, unit);
    }
  }

  bool has_foothold() const {
    const int region = view_.region(target_);
    return region != campaign_.base->region &&
           std::ranges::any_of(empire_.units[UnitCategory::soldier], [&](UnitId unit) {
             return view_.owns(unit) && view_.region(player_.tile_of(unit)) == region;
           });
  }

  /// The loaded ferries sail together, once their soldiers are enough or have comrades over there.
  void launch_convoy() const {
    std::vector<UnitId> aboard;
    std::vector<UnitId> ferries;
    for (const UnitId unit : campaign_.soldiers) {
      const UnitId ferry = view_.owns(unit) ? view_.unit(unit).transport : UnitId();
      if (ferry && view_.owns(ferry) && player_.tile_of(unit) == campaign_.base->tile) {
        aboard.push_back(unit);
        if (std::ranges::count(ferries, ferry) == 0) {
          ferries.push_back(ferry);
        }
      }
    }
    if (!view_.is_enemy(campaign_.owner) ||
        !(is_enough(aboard, 1) || (aboard.size() > 1 && has_foothold()))) {
      return;
    }
    for (const UnitId ferry : ferries) {
      if (view_.owns(ferry) && !view_.unit(ferry).cargo.empty()) {
        land_at(player_, ferry, best_attack_landing(player_, ferry, target_));
      }
    }
  }

  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  Campaign campaign_;
  TileId target_;
  /// Whether resting soldiers are reviewed. They all are in one turn, to set out together.
  bool is_due_;
  /// The start and the goal of each search that failed.
  std::vector<std::pair<TileId, TileId>> cut_off_;
};

}  // namespace

std::vector<UnitId> lead_army(const ActingPlayer& player, const EmpireSurvey& empire,
                              std::vector<UnitId> army) {
  const bool is_due = player.is_due(player.view.me(), campaign_review_period);
  if (!is_due &&
      std::ranges::none_of(army, [&](UnitId unit) { return player.view.needs_orders(unit); })) {
    return {};
  }
  for (Campaign& campaign : plan_campaigns(player, empire, army)) {
    std::erase_if(army,
                  [&](UnitId unit) { return std::ranges::count(campaign.soldiers, unit) > 0; });
    CampaignLeader(player, empire, std::move(campaign), is_due).lead();
  }
  return army;
}

}  // namespace civrules::ai
