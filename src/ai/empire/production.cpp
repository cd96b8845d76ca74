#include "ai/empire/production.hpp"

#include <algorithm>

#include "ai/assessment/appraiser.hpp"
#include "ai/assessment/quests.hpp"
#include "ai/units/caravans.hpp"
#include "ai/units/ferries.hpp"
#include "ai/war/recruiting.hpp"
#include "mechanics/city/buildable.hpp"

namespace civrules::ai {
namespace {

constexpr int production_review_period = 10;
/// An item that takes this many turns is wanted half as much as one that is ready at once.
constexpr double turns_to_halve_want = 30;

// How much units are wanted, as worth for each shield, like buildings: a good one returns 0.1.
constexpr double want_defender_in_danger = 2;
constexpr double want_first_guard = 0.4;
constexpr double want_founder = 0.35;
constexpr double want_ferry = 0.3;
constexpr double want_quest_unit = 0.3;
constexpr double want_police = 0.25;
constexpr double want_worker = 0.27;
constexpr double want_colonist = 0.2;
constexpr double want_scout = 0.15;
constexpr double want_better_guard = 0.03;
constexpr double want_caravan = 0.055;
/// Turning shields into gold is what is left when nothing else is worth its upkeep.
constexpr double want_gold = 0.005;

/// How many tiles that would make a site there are for each city that fits.
constexpr int tiles_per_site = 6;
constexpr int longest_trade_journey = 20;
constexpr int cities_per_ferry = 3;
/// Expansion stops where the empire's size would leave fewer citizens content by nature.
constexpr int least_content = 2;
/// A great wonder is left to a city that has this share of the best one's shields.
constexpr double least_wonder_pace = 0.6;
/// A quest is worth a unit if it pays this share of the unit's price, as the unit has other uses.
constexpr double least_quest_share = 0.3;

/// Weighs everything that one city could build.
class ProductionChooser {
 public:
  ProductionChooser(const ActingPlayer& player, const EmpireSurvey& empire,
                    CitySiteEvaluator& sites, const SurveyedCity& city)
      : player_(player),
        view_(player.view),
        empire_(empire),
        sites_(sites),
        city_(city),
        figures_(empire.figures(city)),
        appraiser_(player, empire),
        shields_(std::max(1, figures_.surplus[OutputType::shield])) {}

  BuildItem choose() {
    consider_guards();
    consider_founders();
    consider_workers();
    consider_ferries();
    consider_army();
    consider_units_of_rules();
    consider_buildings();
    consider_other_civilians();
    return best_.choice ? best_.choice : best_type(UnitPurpose::defend);
  }

 private:
  double turns_for(BuildItem item) const {
    return std::max(0, view_.cost(city_.id, item) - view_.stock_after_change(city_.id, item)) /
           shields_;
  }

  double worth_of_events(UnitTypeId type) {
    std::optional<double>& known = event_worths_.grow_to(type);
    known = known ? *known : appraiser_.worth_of(type, city_);
    return *known;
  }

  /// What a type's events bring counts as a lower price, and what they cost as a higher one.
  UnitTypeId best_type(UnitPurpose purpose) {
    return best_unit_type(player_, purpose, city_.id, [&](UnitTypeId type) {
      const double price = std::max(1, player_.rules.unit_types[type].build_cost);
      return price / std::max(price / 4, price - horizon_turns * worth_of_events(type));
    });
  }

  void offer(BuildItem item, double want) {
    if (want > best_.score) {
      best_.offer(item, want / (1 + turns_for(item) / turns_to_halve_want));
    }
  }

  void offer(UnitPurpose purpose, double want) {
    if (want <= best_.score) {
      return;
    }
    const UnitTypeId type = best_type(purpose);
    if (type && will_have_citizens_for(type) && (want >= want_first_guard || can_support(type))) {
      offer(BuildItem(type),
            want + worth_of_events(type) / std::max(1, view_.cost(city_.id, type)));
    }
  }

  /// Whether the city will be large enough for the unit by about the time that it has the shields.
  bool will_have_citizens_for(UnitTypeId type) const {
    const int lacking = player_.rules.unit_types[type].pop_cost + 1 - city_.size;
    const int food_needed =
        lacking * view_.granary_size(city_.id) - view_.city(city_.id).food_stock;
    return lacking <= 0 ||
           figures_.surplus[OutputType::food] * (turns_for(type) + 4) >= food_needed;
  }

  /// Whether a third of the city's shields would still be left, and some food.
  bool can_support(UnitTypeId type) const {
    const OutputAmounts& upkeep = player_.rules.unit_types[type].upkeep;
    const bool lacks_shields =
        3 * figures_.usage[OutputType::shield] > figures_.production[OutputType::shield];
    const bool lacks_gold = view_.data().rates.tax > view_.data().rates.science;
    return !(upkeep[OutputType::shield] > 0 && lacks_shields) &&
           !(upkeep[OutputType::gold] > 0 && lacks_gold) &&
           upkeep[OutputType::food] <= figures_.surplus[OutputType::food];
  }

  void consider_guards() {
    const int guards = city_.guards + city_.guards_coming;
    if (city_.threat > 0 && city_.guards < empire_.guards_wanted(city_)) {
      offer(city_.guards == 0 ? UnitPurpose::police : UnitPurpose::defend, want_defender_in_danger);
    } else if (guards < empire_.guards_wanted(city_)) {
      offer(UnitPurpose::police, guards == 0 ? want_first_guard : want_police);
    } else if (const UnitTypeId type = best_unit_type(player_, UnitPurpose::defend, city_.id);
               type && city_.guards > 0 &&
               player_.analysis.units[type].defense >= 2 * city_.best_defense) {
      offer(UnitPurpose::defend,
            want_better_guard * (player_.strategy().victim || !empire_.foes.empty() ? 2 : 1));
    }
  }

  /// Whether a founder waits or works nearby. If so, no reachable site is left, or it would have
  /// gone there.
  bool has_founder_to_spare() const {
    const auto is_spare = [&](UnitId unit) {
      return player_.profile_of(unit).category == UnitCategory::founder &&
             !player_.destination(unit) && !view_.unit(unit).transport &&
             player_.distance(player_.tile_of(unit), city_.tile) <=
                 CitySiteEvaluator::land_reach / 2;
    };
    return std::ranges::any_of(empire_.units[UnitCategory::founder], is_spare) ||
           std::ranges::any_of(empire_.units[UnitCategory::worker], is_spare);
  }

  void consider_founders() {
    const bool is_overgrown = empire_.content_size < least_content &&
                              empire_.content_size < view_.effect(EffectType::city_unhappy_size);
    if (is_overgrown || want_founder <= best_.score ||
        empire_.count(UnitCategory::founder) >= player_.skill.most_founders ||
        quest_prize_for(player_, empire_, city_, Formula::Op::size) > 0) {
      return;
    }
    // Count only founders in production: those under way have already claimed their sites.
    int founders_in_production = 0;
    for (const SurveyedCity& other : empire_.cities) {
      const UnitTypeId type = view_.data(other.id).production.unit;
      if (other.id != city_.id && other.region == city_.region && type &&
          player_.analysis.units[type].category == UnitCategory::founder) {
        ++founders_in_production;
      }
    }
    const int enough = 1 + tiles_per_site * founders_in_production;
    if (!has_founder_to_spare() && sites_.count_near(city_.tile, enough) == enough) {
      offer(UnitPurpose::found, want_founder);
    } else if (empire_.count(UnitCategory::founder) <= empire_.count(UnitCategory::ferry) &&
               empire_.count(UnitCategory::ferry) > 0 && empire_.sea_at(city_.tile) != 0 &&
               sites_.has_overseas_site(empire_, city_.tile)) {
      offer(UnitPurpose::found, want_colonist);
    }
  }

  void consider_workers() {
    const auto cities =
        static_cast<int>(std::ranges::count(empire_.cities, city_.region, &SurveyedCity::region));
    int workers = empire_.in_production[UnitCategory::worker];
    for (const UnitId worker : empire_.units[UnitCategory::worker]) {
      if (view_.region(player_.tile_of(worker)) == city_.region) {
        if (player_.is_out_of_work(worker)) {
          return;
        }
        ++workers;
      }
    }
    const double wanted = player_.skill.workers_per_city * cities;
    if (workers + 0.5 < wanted) {
      offer(UnitPurpose::work, want_worker * (1 - workers / wanted / 2));
    }
  }

  void consider_ferries() {
    const int ferries = empire_.count(UnitCategory::ferry);
    if (want_ferry <= best_.score || empire_.sea_at(city_.tile) == 0) {
      return;
    }
    const UnitTypeId type = best_unit_type(player_, UnitPurpose::carry, city_.id);
    const bool opens_the_sea = type && !keeps_to_coast(player_.rules.unit_types[type]) &&
                               !empire_.sails_open_sea &&
                               empire_.in_production[UnitCategory::ferry] == 0;
    const auto lacks_berths = [&] {
      return type && ferries <= 1 + empire_.city_count() / cities_per_ferry &&
             berths_lacking(player_, empire_) >
                 empire_.in_production[UnitCategory::ferry] *
                     player_.rules.unit_types[type].transport_capacity;
    };
    if (ferries == 0 || opens_the_sea || lacks_berths()) {
      offer(UnitPurpose::carry, want_ferry);
    }
  }

  void consider_army() {
    if (greatest_war_want > best_.score) {
      for (const auto& [purpose, want] : war_wants(player_, empire_, city_)) {
        offer(purpose, want);
      }
    }
  }

  /// Whether one more unit of the type would bring the quest nearer to its goal.
  bool counts_toward(const OpenQuest& quest, UnitTypeId type) const {
    if (quest.is_for(Formula::Op::cities)) {
      return player_.analysis.units[type].category == UnitCategory::founder &&
             sites_.count_near(city_.tile, 1) > 0;
    }
    if (!quest.is_for(Formula::Op::count)) {
      return quest.is_for(Formula::Op::units);
    }
    const EventTarget& target = player_.rules.targets[EventTargetId(quest.measure->number)];
    bool is_by_type = target.kind == TargetKind::unit && !target.within;
    for_each_atom(target.condition, [&](const Condition& atom) {
      is_by_type = is_by_type && atom.requirement.kind != RequirementKind::formula;
    });
    return is_by_type && view_.may_hold(target.condition, {.unit_type = type});
  }

  /// Units that are wanted for their events or for a quest, whatever else they are good for.
  void consider_units_of_rules() {
    const std::vector<OpenQuest> quests = open_quests(player_, empire_, city_);
    for (const UnitTypeId type : player_.rules.unit_types.ids()) {
      if ((quests.empty() && player_.analysis.unit_types[type].events.empty()) ||
          !view_.can_build(city_.id, type) || !will_have_citizens_for(type) || !can_support(type)) {
        continue;
      }
      const double cost = std::max(1, view_.cost(city_.id, type));
      double want =
          (worth_of_events(type) - worth_of(player_.rules.unit_types[type].upkeep)) / cost;
      for (const OpenQuest& quest : quests) {
        if (quest.prize_per_point() >= least_quest_share * cost &&
            turns_for(type) < quest.turns_left && counts_toward(quest, type)) {
          want = std::max(want, want_quest_unit + quest.prize_per_point() / horizon_turns / cost);
        }
      }
      offer(type, want);
    }
  }

  bool can_trade() const {
    const UnitTypeId type = best_unit_type(player_, UnitPurpose::trade, city_.id);
    const SurveyedCity* partner = type ? trade_partner(player_, empire_, city_) : nullptr;
    return partner != nullptr &&
           player_.has_path(type, city_.tile, partner->tile, longest_trade_journey);
  }

  void consider_other_civilians() {
    if (empire_.count(UnitCategory::scout) == 0 && empire_.city_count() <= 2) {
      offer(UnitPurpose::scout, want_scout);
    }
    if (want_caravan > best_.score &&
        empire_.count(UnitCategory::caravan) <= empire_.city_count() / 3 && can_trade()) {
      offer(UnitPurpose::trade, want_caravan);
    }
  }

  /// Not if another city is building the wonder, or would be much quicker.
  bool is_the_place_for(BuildingId wonder) const {
    const bool is_great = player_.rules.buildings[wonder].genus == BuildingGenus::great_wonder;
    return std::ranges::none_of(empire_.cities, [&](const SurveyedCity& other) {
      return other.id != city_.id &&
             (view_.data(other.id).production.building == wonder ||
              (is_great && other.size >= city_.size &&
               least_wonder_pace * empire_.figures(other).surplus[OutputType::shield] > shields_));
    });
  }

  void consider_buildings() {
    if (city_.threat > 0 && city_.guards == 0 && best_.choice) {
      return;
    }
    for (const BuildingId id : player_.rules.buildings.ids()) {
      if (!view_.player().techs.includes(player_.analysis.required_techs[id]) ||
          view_.player().wonders.contains(id) || !view_.can_build(city_.id, id)) {
        continue;
      }
      if (converts_shields(player_.rules, id)) {
        best_.offer(id, want_gold);
        continue;
      }
      const double want = appraiser_.worth_of(id, city_) *
                          player_.misjudgement(~std::uint64_t{id.index()}) /
                          std::max(1, view_.cost(city_.id, id));
      if (want > best_.score &&
          (!player_.rules.buildings[id].is_wonder() || is_the_place_for(id))) {
        offer(id, want);
      }
    }
  }

  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  CitySiteEvaluator& sites_;
  const SurveyedCity& city_;
  const CityFigures& figures_;
  Appraiser appraiser_;
  IdVector<UnitTypeId, std::optional<double>> event_worths_;
  double shields_;
  BestChoice<BuildItem> best_{0};
};

bool needs_choice(const ActingPlayer& player, const EmpireSurvey& empire,
                  const SurveyedCity& city) {
  const game::View& view = player.view;
  const game::CityData& data = view.data(city.id);
  const BuildItem item = data.production;
  if (data.did_buy) {
    return false;
  }
  if (!item || data.turn_last_built + 1 >= player.turn()) {
    return true;
  }
  const bool trains_soldier =
      item.unit && player.analysis.units[item.unit].category == UnitCategory::soldier;
  if (city.threat > 0 && !trains_soldier && city.guards < empire.guards_wanted(city)) {
    return true;
  }
  return player.is_due(city.id, production_review_period) &&
         (view.city(city.id).shield_stock == 0 ||
          view.city(city.id).shield_stock >= view.cost(city.id, item) ||
          !view.can_build(city.id, item));
}

}  // namespace

BuildItem best_product(const ActingPlayer& player, const EmpireSurvey& empire,
                       CitySiteEvaluator& sites, const SurveyedCity& city) {
  return ProductionChooser(player, empire, sites, city).choose();
}

void choose_production(const ActingPlayer& player, EmpireSurvey& empire, CitySiteEvaluator& sites) {
  const auto tally = [&](BuildItem item, int change) {
    if (item.unit) {
      empire.in_production[player.analysis.units[item.unit].category] += change;
    }
  };
  for (const SurveyedCity& city : empire.cities) {
    if (!needs_choice(player, empire, city)) {
      continue;
    }
    const BuildItem present = player.view.data(city.id).production;
    tally(present, -1);
    const BuildItem item = best_product(player, empire, sites, city);
    const bool changed =
        item && item != present && player.submit(game::SetProduction{city.id, item});
    tally(changed ? item : present, 1);
  }
}

}  // namespace civrules::ai
