#include "ai/war/campaigns.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "ai/assessment/unit_types.hpp"
#include "ai/units/landings.hpp"

namespace civrules::ai {
namespace {

/// How many of the nearest cities are weighed, by land and by sea.
constexpr int most_land_targets = 8;
constexpr int most_sea_targets = 3;
/// In steps.
constexpr int furthest_march = 45;
constexpr int furthest_crossing = 45;
/// How many steps' march it takes to raise the force that beats one more defender.
constexpr double steps_per_missing_kill = 4;
/// What tying up a soldier counts for, in steps.
constexpr double steps_per_soldier = 0.4;
/// How many steps further a soldier walks to join an army that has one soldier fewer.
constexpr double steps_per_comrade = 1;
/// With so many soldiers left over from the campaigns by land, half of them cross the sea.
constexpr int soldiers_for_second_front = 16;
/// The share of a defender that even the weakest soldier is thought to beat.
constexpr double least_kills = 0.1;

class CampaignPlanner {
 public:
  CampaignPlanner(const ActingPlayer& player, const EmpireSurvey& empire,
                  std::span<const UnitId> army)
      : player_(player),
        view_(player.view),
        empire_(empire),
        free_(army.begin(), army.end()),
        region_(view_.region(player.tile_of(army.front()))) {}

  std::vector<Campaign> plan() {
    std::vector<Campaign> campaigns = by_land();
    const bool can_spare_more = std::ssize(free_) >= soldiers_for_second_front &&
                                std::ssize(campaigns) < player_.skill.most_campaigns;
    std::optional<Campaign> crossing =
        campaigns.empty() || can_spare_more ? by_sea(!campaigns.empty()) : std::nullopt;
    if (crossing) {
      // The nearest to the port sail, unless no campaign by land needs the others.
      std::ranges::stable_sort(free_, {}, [&](UnitId unit) {
        return player_.distance(player_.tile_of(unit), crossing->base->tile);
      });
      const auto last = campaigns.empty() ? free_.end() : free_.begin() + std::ssize(free_) / 2;
      crossing->soldiers.assign(free_.begin(), last);
      free_.erase(free_.begin(), last);
    }
    for (const UnitId unit : free_) {
      reinforce_one(campaigns, unit);
    }
    if (crossing) {
      campaigns.push_back(std::move(*crossing));
    }
    return campaigns;
  }

 private:
  struct Candidate {
    Campaign campaign;
    double reluctance = 0;
  };

  int steps_to(UnitId unit, const Campaign& campaign) const {
    return campaign.steps_from(player_.tile_of(unit));
  }

  /// Adds the soldier to a campaign that is near, and not crowded already.
  void reinforce_one(std::span<Campaign> campaigns, UnitId unit) const {
    BestChoice<Campaign*> best;
    for (Campaign& campaign : campaigns) {
      if (const int steps = steps_to(unit, campaign); steps <= furthest_march) {
        best.offer(&campaign,
                   -steps - steps_per_comrade * static_cast<double>(campaign.soldiers.size()));
      }
    }
    if (best.choice != nullptr) {
      best.choice->soldiers.push_back(unit);
    }
  }

  /// The targets with the lowest `steps_of(city)`, which gives nothing for one that is ruled out.
  std::vector<Candidate> nearest_targets(std::size_t most, const auto& steps_of) const {
    std::vector<std::pair<double, const KnownCity*>> ranked;
    for (const KnownCity& city : view_.data().known_cities) {
      if (const std::optional<int> steps =
              player_.is_target(city.owner) ? steps_of(city) : std::nullopt) {
        ranked.emplace_back(*steps + reluctance_to_attack(player_, city), &city);
      }
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), most));
    std::vector<Candidate> candidates;
    for (const auto& [steps, city] : ranked) {
      candidates.push_back(
          {{SiegeEstimate(player_, *city), city->owner}, reluctance_to_attack(player_, *city)});
    }
    return candidates;
  }

  /// The nearest of the free soldiers that the siege needs: all that can come, if they are too few.
  std::vector<UnitId> enlist(const Campaign& campaign) const {
    std::vector<std::pair<int, UnitId>> nearest;
    for (const UnitId unit : free_) {
      if (const int steps = steps_to(unit, campaign); steps <= furthest_march) {
        nearest.emplace_back(steps, unit);
      }
    }
    std::ranges::sort(nearest);
    std::vector<UnitId> enlisted;
    double kills = 0;
    for (const auto& [steps, unit] : nearest) {
      // The last is one more than needed, to hold the city.
      enlisted.push_back(unit);
      if (kills >= campaign.siege.needed()) {
        break;
      }
      kills += campaign.siege.kills(unit);
    }
    return enlisted;
  }

  /// How long the city would take to fall, as steps of a march.
  double delay_of(const Candidate& candidate) const {
    const Campaign& campaign = candidate.campaign;
    double steps = 0;
    for (const UnitId unit : campaign.soldiers) {
      steps += steps_to(unit, campaign);
    }
    const auto count = static_cast<double>(campaign.soldiers.size());
    const double kills = campaign.siege.kills(campaign.soldiers);
    const double missing =
        std::max(0.0, campaign.siege.needed() - kills) / std::max(least_kills, kills / count);
    return steps / count + steps_per_missing_kill * missing + steps_per_soldier * count +
           candidate.reluctance;
  }

  /// The class that has most of the army's strength.
  UnitClassId main_class() const {
    IdVector<UnitClassId, double> strengths(player_.rules.unit_classes.size());
    BestChoice<UnitClassId> best;
    for (const UnitId unit : free_) {
      const UnitClassId its = view_.type_of(unit).unit_class;
      best.offer(its, strengths[its] += player_.profile_of(unit).attack);
    }
    return best.choice;
  }

  bool has_target_here() const {
    return std::ranges::any_of(view_.data().known_cities, [&](const KnownCity& city) {
      return view_.region(city) == region_ && player_.is_target(city.owner);
    });
  }

  /// Their marches are known only from where the soldiers stand.
  std::vector<Candidate> land_targets(MarchTerrain& terrain) const {
    std::vector<TileId> posts;
    for (const UnitId unit : free_) {
      posts.push_back(player_.tile_of(unit));
    }
    const MarchDistances from_army(terrain, posts, furthest_march);
    std::vector<Candidate> candidates =
        nearest_targets(most_land_targets, [&](const KnownCity& city) -> std::optional<int> {
          // A way may yet be found through the unknown tiles around it.
          const int unreached = furthest_march + player_.distance(posts.front(), city.tile);
          return view_.region(city) == region_
                     ? std::optional(from_army[city.tile].value_or(unreached))
                     : std::nullopt;
        });
    for (Candidate& each : candidates) {
      each.campaign.march.emplace(terrain, std::array{each.campaign.target()}, furthest_march,
                                  posts);
    }
    return candidates;
  }

  const SurveyedCity* base_for(const Campaign& campaign) const {
    BestChoice<const SurveyedCity*> nearest{-furthest_march};
    for (const SurveyedCity& city : empire_.cities) {
      nearest.offer(&city, -campaign.steps_from(city.tile));
    }
    return nearest.choice;
  }

  std::vector<Campaign> by_land() {
    if (!has_target_here()) {
      return {};
    }
    MarchTerrain terrain(player_, main_class());
    std::vector<Candidate> candidates = land_targets(terrain);
    std::vector<Campaign> campaigns;
    while (std::ssize(campaigns) < player_.skill.most_campaigns) {
      for (Candidate& each : candidates) {
        each.campaign.soldiers = enlist(each.campaign);
      }
      // Only the first campaign may wait for soldiers that are not built yet.
      std::erase_if(candidates, [&](const Candidate& each) {
        const Campaign& plan = each.campaign;
        return plan.soldiers.empty() ||
               (!campaigns.empty() && plan.siege.kills(plan.soldiers) < plan.siege.needed());
      });
      if (candidates.empty()) {
        break;
      }
      const auto best = std::ranges::min_element(
          candidates, {}, [&](const Candidate& each) { return delay_of(each); });
      Campaign& campaign = campaigns.emplace_back(std::move(best->campaign));
      candidates.erase(best);
      campaign.march.emplace(terrain, std::array{campaign.target()}, furthest_march);
      campaign.base = base_for(campaign);
      std::erase_if(free_,
                    [&](UnitId unit) { return std::ranges::count(campaign.soldiers, unit) > 0; });
    }
    return campaigns;
  }

  /// The mean steps to the tile of as many of the nearest free soldiers as make a convoy.
  double walk_to(TileId tile) const {
    std::vector<int> steps;
    for (const UnitId unit : free_) {
      steps.push_back(player_.distance(player_.tile_of(unit), tile));
    }
    std::ranges::sort(steps);
    steps.resize(std::min<std::size_t>(steps.size(), soldiers_for_second_front));
    return std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size());
  }

  UnitTypeId ferry_type() const {
    const std::vector<UnitId>& ferries = empire_.units[UnitCategory::ferry];
    const UnitTypeId best = best_unit_type(player_, UnitPurpose::carry);
    const auto owned = std::ranges::find_if(ferries, [&](UnitId each) { return view_.owns(each); });
    return best || owned == ferries.end() ? best : view_.unit(*owned).type;
  }

  /// With `other_lands_only`, no city on the army's own continent is a target.
  std::optional<Campaign> by_sea(bool other_lands_only) const {
    const UnitTypeId ferry = ferry_type();
    std::vector<const SurveyedCity*> ports;
    for (const SurveyedCity& city : empire_.cities) {
      if (ferry && city.region == region_ && empire_.sea_at(city.tile) != 0) {
        ports.push_back(&city);
      }
    }
    if (ports.empty()) {
      return {};
    }
    std::vector<double> walks;
    for (const SurveyedCity* port : ports) {
      walks.push_back(walk_to(port->tile));
    }
    const auto port_for = [&](TileId target) {
      BestChoice<const SurveyedCity*> best;
      for (std::size_t i = 0; i < ports.size(); ++i) {
        best.offer(ports[i], -player_.distance(ports[i]->tile, target) - walks[i]);
      }
      return best.choice;
    };
    for (Candidate& candidate : nearest_targets(most_sea_targets, [&](const KnownCity& city) {
           const int steps = player_.distance(port_for(city.tile)->tile, city.tile);
           const bool is_ruled_out = other_lands_only && view_.region(city) == region_;
           return steps <= furthest_crossing && !is_ruled_out ? std::optional(steps) : std::nullopt;
         })) {
      Campaign& campaign = candidate.campaign;
      campaign.base = port_for(campaign.target());
      if (!view_.is_enemy(campaign.owner) ||
          best_attack_landing(player_, view_.path_request(ferry, campaign.base->tile),
                              view_.unit(free_.front()).type, campaign.target())
              .shore) {
        return std::move(campaign);
      }
    }
    return {};
  }

  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  /// The soldiers that no campaign has yet.
  std::vector<UnitId> free_;
  int region_;
};

}  // namespace

std::vector<Campaign> plan_campaigns(const ActingPlayer& player, const EmpireSurvey& empire,
                                     std::span<const UnitId> army) {
  return CampaignPlanner(player, empire, army).plan();
}

}  // namespace civrules::ai
