#include "ai/production.hpp"

#include <algorithm>

#include "ai/arms.hpp"
#include "ai/campaign.hpp"
#include "ai/caravans.hpp"
#include "ai/ferries.hpp"
#include "ai/treasury.hpp"
#include "ai/valuation.hpp"
#include "mechanics/city/buildable.hpp"

namespace civrules::ai {
namespace {

constexpr int production_review_period = 10;
/// An item that takes this many turns is wanted half as much as one that is ready at once.
constexpr double patience = 30;

// How much units are wanted, as worth for each shield, like buildings: a good one returns 0.1.
constexpr double want_defender_in_danger = 2;
constexpr double want_first_guard = 0.5;
constexpr double want_founder = 0.35;
constexpr double want_first_ferry = 0.3;
constexpr double want_police = 0.25;
constexpr double want_worker = 0.22;
constexpr double want_colonist = 0.2;
constexpr double want_scout = 0.15;
constexpr double want_soldier_at_war = 0.15;
constexpr double want_better_guard = 0.06;
/// A war that an army of the usual size has not ended.
constexpr double want_reinforcement = 0.05;
constexpr double want_caravan = 0.045;
constexpr double want_agent = 0.04;
constexpr double want_soldier_at_peace = 0.03;
/// Turning shields into gold is what is left when nothing else is worth its upkeep.
constexpr double want_gold = 0.005;

/// How many tiles that would make a site there are for each city that fits.
constexpr int tiles_per_site = 9;
constexpr double army_per_town = 0.8;
constexpr int least_army = 3;
constexpr int soldiers_per_skirmisher = 3;
constexpr int longest_trade_journey = 20;
constexpr int towns_per_ferry = 4;
/// Expansion stops where the realm's size would leave fewer citizens content by nature.
constexpr int least_content = 2;
constexpr int gold_for_agents = 200;

/// Weighs everything that one town could build.
class Planner {
 public:
  Planner(const Seat& seat, const Realm& realm, Sites& sites, const Town& town)
      : seat_(seat),
        view_(seat.view),
        realm_(realm),
        sites_(sites),
        town_(town),
        figures_(realm.figures(town)),
        shields_(std::max(1, figures_.surplus[Output::shield])) {}

  BuildItem choose() {
    consider_guards();
    consider_founders();
    consider_workers();
    consider_ferries();
    consider_army();
    consider_buildings();
    consider_errands();
    return best_.choice ? best_.choice : best_type(seat_, Purpose::defend, town_.id);
  }

 private:
  double turns_for(BuildItem item) const {
    return std::max(0, view_.cost(town_.id, item) - view_.stock_after_change(town_.id, item)) /
           shields_;
  }

  void offer(BuildItem item, double want) {
    if (want > best_.score) {
      best_.offer(item, want / (1 + turns_for(item) / patience));
    }
  }

  void offer(Purpose purpose, double want) {
    if (want <= best_.score) {
      return;
    }
    const UnitTypeId type = best_type(seat_, purpose, town_.id);
    if (type && will_have_citizens_for(type) && (want >= want_first_guard || can_support(type))) {
      offer(BuildItem(type), want);
    }
  }

  /// By about the time that the shields are there.
  bool will_have_citizens_for(UnitTypeId type) const {
    const int lacking = seat_.rules.unit_types[type].pop_cost + 1 - town_.size;
    const int food_needed =
        lacking * view_.granary_size(town_.id) - view_.data(town_.id).food_stock;
    return lacking <= 0 || figures_.surplus[Output::food] * (turns_for(type) + 4) >= food_needed;
  }

  /// Whether a third of the town's shields would still be left, and some food.
  bool can_support(UnitTypeId type) const {
    const Outputs& upkeep = seat_.rules.unit_types[type].upkeep;
    const bool lacks_shields =
        3 * figures_.usage[Output::shield] > figures_.production[Output::shield];
    const bool lacks_gold = view_.data().rates.tax > view_.data().rates.science;
    return !(upkeep[Output::shield] > 0 && lacks_shields) &&
           !(upkeep[Output::gold] > 0 && lacks_gold) &&
           upkeep[Output::food] <= figures_.surplus[Output::food];
  }

  void consider_guards() {
    const int guards = town_.guards + town_.guards_coming;
    if (town_.threat > 0 && town_.guards < realm_.guards_wanted(town_)) {
      offer(town_.guards == 0 ? Purpose::police : Purpose::defend, want_defender_in_danger);
    } else if (guards < realm_.guards_wanted(town_)) {
      offer(Purpose::police, guards == 0 ? want_first_guard : want_police);
    } else if (const UnitTypeId type = best_type(seat_, Purpose::defend, town_.id);
               type && town_.guards > 0 && seat_.lore.units[type].defense >= 2 * town_.best_guard) {
      offer(Purpose::defend, want_better_guard * (is_at_war() ? 2 : 1));
    }
  }

  /// One that waits or works nearby would have taken any site that can be reached.
  bool has_founder_to_spare() const {
    const auto is_spare = [&](UnitId unit) {
      return seat_.lore_of(unit).job == Job::founder && !seat_.destination(unit) &&
             !view_.unit(unit).transport &&
             seat_.distance(seat_.tile_of(unit), town_.tile) <= Sites::land_reach / 2;
    };
    return std::ranges::any_of(realm_.units[Job::founder], is_spare) ||
           std::ranges::any_of(realm_.units[Job::worker], is_spare);
  }

  void consider_founders() {
    const bool is_overgrown = realm_.content_size < least_content &&
                              realm_.content_size < view_.effect(EffectType::city_unhappy_size);
    if (is_overgrown || want_founder <= best_.score) {
      return;
    }
    // Those who are under way have claimed their sites already.
    int rivals = 0;
    for (const Town& other : realm_.towns) {
      const UnitTypeId type = view_.data(other.id).production.unit;
      if (other.id != town_.id && other.region == town_.region && type &&
          seat_.lore.units[type].job == Job::founder) {
        ++rivals;
      }
    }
    const int enough = 1 + tiles_per_site * rivals;
    if (!has_founder_to_spare() && sites_.count_near(town_.tile, enough) == enough) {
      offer(Purpose::found, want_founder);
    } else if (realm_.count(Job::founder) <= realm_.count(Job::ferry) &&
               realm_.count(Job::ferry) > 0 && realm_.sea_at(town_.tile) != 0 &&
               sites_.has_colony(realm_, town_.tile)) {
      offer(Purpose::found, want_colonist);
    }
  }

  void consider_workers() {
    const auto towns =
        static_cast<int>(std::ranges::count(realm_.towns, town_.region, &Town::region));
    int workers = realm_.in_training[Job::worker];
    for (const UnitId worker : realm_.units[Job::worker]) {
      if (view_.region(seat_.tile_of(worker)) == town_.region) {
        if (seat_.is_out_of_work(worker)) {
          return;
        }
        ++workers;
      }
    }
    const double wanted = workers_per_town * towns;
    if (workers + 0.5 < wanted) {
      offer(Purpose::work, want_worker * (1 - workers / wanted / 2));
    }
  }

  void consider_ferries() {
    const int ferries = realm_.count(Job::ferry);
    if (want_first_ferry <= best_.score || realm_.sea_at(town_.tile) == 0) {
      return;
    }
    const UnitTypeId type = best_type(seat_, Purpose::carry, town_.id);
    const bool opens_the_sea = type && !keeps_to_coast(seat_.rules.unit_types[type]) &&
                               !realm_.sails_open_sea && realm_.in_training[Job::ferry] == 0;
    if (ferries == 0 || opens_the_sea) {
      offer(Purpose::carry, want_first_ferry);
    } else if (ferries <= realm_.town_count() / towns_per_ferry &&
               static_cast<int>(waiting_passengers(seat_, realm_).size()) > ferries) {
      offer(Purpose::carry, want_colonist);
    }
  }

  bool is_at_war() {
    if (!at_war_) {
      at_war_ = bool(target_from(seat_, town_.tile));
    }
    return *at_war_;
  }

  /// Attackers who are weaker than the guards that they would meet only cost upkeep.
  bool has_arms_for_war() const {
    const UnitTypeId attacker = best_type(seat_, Purpose::attack, town_.id);
    const UnitTypeId defender = best_type(seat_, Purpose::defend, town_.id);
    return attacker &&
           (!defender || seat_.lore.units[attacker].attack >= seat_.lore.units[defender].defense);
  }

  void consider_army() {
    const double wanted = least_army + army_per_town * realm_.town_count();
    const int army = realm_.count(Job::soldier) - realm_.town_count();
    if (want_soldier_at_war <= best_.score || army >= 2 * wanted || !has_arms_for_war()) {
      return;
    }
    const bool skirmishes =
        (realm_.count(Job::soldier) + town_.id.value()) % soldiers_per_skirmisher == 0;
    if (is_at_war()) {
      offer(skirmishes ? Purpose::skirmish : Purpose::attack,
            army < wanted ? want_soldier_at_war * (1 - std::max(0, army) / wanted / 2)
                          : want_reinforcement);
    } else if (army < wanted / 3) {
      offer(Purpose::skirmish, want_soldier_at_peace);
    }
  }

  bool can_trade() const {
    const UnitTypeId type = best_type(seat_, Purpose::trade, town_.id);
    const Town* partner = type ? trade_partner(seat_, realm_, town_) : nullptr;
    return partner != nullptr &&
           seat_.has_way(type, town_.tile, partner->tile, longest_trade_journey);
  }

  void consider_errands() {
    if (realm_.count(Job::scout) == 0 && realm_.town_count() <= 2) {
      offer(Purpose::scout, want_scout);
    }
    if (want_caravan > best_.score && realm_.count(Job::caravan) <= realm_.town_count() / 3 &&
        can_trade()) {
      offer(Purpose::trade, want_caravan);
    }
    if (want_agent > best_.score && realm_.count(Job::agent) == 0 &&
        spare_gold(seat_, realm_) > gold_for_agents && is_at_war()) {
      offer(Purpose::spy, want_agent);
    }
  }

  bool is_under_way_elsewhere(BuildingId wonder) const {
    return std::ranges::any_of(realm_.towns, [&](const Town& other) {
      return other.id != town_.id && view_.data(other.id).production.building == wonder;
    });
  }

  void consider_buildings() {
    if (best_.score >= want_police) {
      return;
    }
    for (const BuildingId id : seat_.rules.buildings.ids()) {
      if (!view_.player().techs.includes(seat_.lore.techs_for[id]) ||
          view_.player().wonders.contains(id) || !view_.can_build(town_.id, id)) {
        continue;
      }
      if (turns_shields_to_gold(seat_.rules, id)) {
        best_.offer(id, want_gold);
      } else if (!seat_.rules.buildings[id].is_wonder() || !is_under_way_elsewhere(id)) {
        offer(id, worth_of(seat_, realm_, town_, id) / view_.cost(town_.id, id));
      }
    }
  }

  const Seat& seat_;
  const game::View& view_;
  const Realm& realm_;
  Sites& sites_;
  const Town& town_;
  const CityFigures& figures_;
  double shields_;
  std::optional<bool> at_war_;
  Best<BuildItem> best_{0};
};

bool needs_choice(const Seat& seat, const Realm& realm, const Town& town) {
  const game::View& view = seat.view;
  const game::CityData& data = view.data(town.id);
  const BuildItem item = data.production;
  if (data.did_buy) {
    return false;
  }
  if (!item || data.turn_last_built + 1 >= seat.turn()) {
    return true;
  }
  const bool trains_soldier = item.unit && seat.lore.units[item.unit].job == Job::soldier;
  if (town.threat > 0 && !trains_soldier && town.guards < realm.guards_wanted(town)) {
    return true;
  }
  return seat.is_due(town.id, production_review_period) &&
         (data.shield_stock == 0 || data.shield_stock >= view.cost(town.id, item) ||
          !view.can_build(town.id, item));
}

}  // namespace

BuildItem best_product(const Seat& seat, const Realm& realm, Sites& sites, const Town& town) {
  return Planner(seat, realm, sites, town).choose();
}

void choose_production(const Seat& seat, Realm& realm, Sites& sites) {
  const auto tally = [&](BuildItem item, int change) {
    if (item.unit) {
      realm.in_training[seat.lore.units[item.unit].job] += change;
    }
  };
  for (const Town& town : realm.towns) {
    if (!needs_choice(seat, realm, town)) {
      continue;
    }
    const BuildItem present = seat.view.data(town.id).production;
    tally(present, -1);
    const BuildItem item = best_product(seat, realm, sites, town);
    const bool changed = item && item != present && seat.give(game::SetProduction{town.id, item});
    tally(changed ? item : present, 1);
  }
}

}  // namespace civrules::ai
