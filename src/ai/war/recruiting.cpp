#include "ai/war/recruiting.hpp"

#include <algorithm>

#include "ai/war/siege_estimate.hpp"

namespace civrules::ai {
namespace {

constexpr double want_soldier_at_war = 0.13;
constexpr double want_soldier_of_conqueror = 0.22;
/// For more soldiers, once the army has its usual size and the war goes on.
constexpr double want_reinforcement = 0.05;
constexpr double want_soldier_at_peace = 0.03;
/// A ship, an aircraft or an agent that is called for comes before one more soldier.
constexpr double support_factor = 1.2;

constexpr double least_army = 4;
constexpr double army_per_city = 1.25;
constexpr double conquerors_army_factor = 1.7;
constexpr double dominant_army_factor = 5;
/// Of every so many soldiers, one is built to shield the others and one to fight in the field.
constexpr int soldiers_per_escort = 4;
/// Attackers that beat less of a defender than this only cost upkeep.
constexpr double least_useful_kills = 0.2;
constexpr double kills_without_bombardment = 0.6;

/// How many soldiers there are for each warship, aircraft or missile at most.
constexpr int soldiers_per_support = 6;
/// Such a unit must do this share of what a soldier does for its shields. It can be less than 1,
/// since they come to the fight sooner.
constexpr double least_support_merit = 0.7;
/// An agent is used up by its first deed, so only one in so many orders is for the next.
constexpr int orders_per_agent = 4;
constexpr int techs_worth_stealing = 3;
/// In how many assaults a unit is used that its attack does not use up.
constexpr double assaults_per_unit = 2.5;

/// Weighs a city's part in the war against one target.
class Recruiter {
 public:
  Recruiter(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
            const KnownCity& target)
      : player_(player),
        empire_(empire),
        city_(city),
        target_(target),
        siege_(player, target),
        attacker_(best_unit_type(player, UnitPurpose::attack, city.id)),
        army_(spare_soldiers(empire) + empire.in_production[UnitCategory::soldier]) {}

  std::vector<UnitWant> wants(double army_wanted) const {
    const double want = want_for_army(army_wanted);
    std::vector<UnitWant> all;
    if (const std::optional<UnitPurpose> purpose = next_soldier()) {
      all.push_back({*purpose, want});
    }
    if (!player_.skill.uses_all_arms) {
      return all;
    }
    const auto add_if = [&](bool is_called_for, UnitPurpose purpose) {
      if (is_called_for) {
        all.push_back({purpose, support_factor * std::max(want, want_reinforcement)});
      }
    };
    add_if(needs_warship(), UnitPurpose::sea_fight);
    add_if(lacks(UnitCategory::aircraft) && beats_soldiers(UnitPurpose::air_strike),
           UnitPurpose::air_strike);
    add_if(lacks(UnitCategory::missile) && beats_soldiers(UnitPurpose::missile_strike),
           UnitPurpose::missile_strike);
    add_if(needs_agent(), UnitPurpose::spy);
    return all;
  }

 private:
  std::optional<UnitPurpose> next_soldier() const {
    if (!attacker_) {
      return std::nullopt;
    }
    const int place = (army_ + city_.id.value()) % soldiers_per_escort;
    const double kills = siege_.kills(attacker_);
    if (kills < kills_without_bombardment && siege_.ratio(attacker_) > 0 &&
        best_unit_type(player_, UnitPurpose::bombard, city_.id)) {
      return place % 2 == 0 ? UnitPurpose::attack : UnitPurpose::bombard;
    }
    if (kills < least_useful_kills) {
      return std::nullopt;
    }
    return place == 0 ? UnitPurpose::defend
                      : (place == 1 ? UnitPurpose::skirmish : UnitPurpose::attack);
  }

  double want_for_army(double wanted) const {
    const Strategy& strategy = player_.strategy();
    const bool goes_all_out = strategy.aims_at_conquest() || target_.owner == strategy.front_runner;
    wanted *=
        strategy.is_dominant ? dominant_army_factor : (goes_all_out ? conquerors_army_factor : 1);
    if (army_ >= wanted) {
      return army_ < 2 * wanted ? want_reinforcement : 0;
    }
    return (goes_all_out ? want_soldier_of_conqueror : want_soldier_at_war) *
           (1 - std::max(0, army_) / wanted / 2);
  }

  bool lacks(UnitCategory category) const {
    return empire_.count(category) < army_ / soldiers_per_support;
  }

  /// Whether the best type for the purpose would do about as much to the target as soldiers.
  bool beats_soldiers(UnitPurpose purpose) const {
    const UnitTypeId type = best_unit_type(player_, purpose, city_.id);
    if (!type || player_.analysis.units[type].is_nuclear) {
      return type && empire_.count(UnitCategory::missile) == 0;
    }
    const auto merit = [&](UnitTypeId of) {
      const bool is_spent = player_.analysis.units[of].category == UnitCategory::missile;
      // One that is no match for a defender dies in its first assault too.
      const double assaults = is_spent || siege_.kills(of) < 1 ? 1 : assaults_per_unit;
      return siege_.kills(of) * assaults / std::max(1, player_.rules.unit_types[of].build_cost);
    };
    return merit(type) > (attacker_ ? least_support_merit * merit(attacker_) : 0);
  }

  bool needs_warship() const {
    const int sea = empire_.sea_at(city_.tile);
    if (sea == 0) {
      return false;
    }
    const auto foes_ships = std::ranges::count_if(empire_.foes, [&](const game::SeenUnit& foe) {
      return player_.view.region(foe.tile) == sea;
    });
    return empire_.count(UnitCategory::warship) < foes_ships ||
           (lacks(UnitCategory::warship) && empire_.sea_at(target_.tile) == sea &&
            beats_soldiers(UnitPurpose::sea_fight));
  }

  /// For techs to steal, an embassy to open, or defences that soldiers can hardly break.
  bool needs_agent() const {
    const Rival* rival = player_.strategy().rival(target_.owner);
    if (rival == nullptr || player_.view.region(target_.tile) != city_.region ||
        empire_.count(UnitCategory::agent) > 0 || !player_.is_due(city_.id, orders_per_agent)) {
      return false;
    }
    return !rival->techs ||
           (*rival->techs - player_.view.player().techs).size() >= techs_worth_stealing ||
           (attacker_ && siege_.ratio(attacker_) < 1 && army_ >= soldiers_per_support);
  }

  const ActingPlayer& player_;
  const EmpireSurvey& empire_;
  const SurveyedCity& city_;
  const KnownCity& target_;
  SiegeEstimate siege_;
  UnitTypeId attacker_;
  int army_;
};

}  // namespace

static_assert(support_factor * want_soldier_of_conqueror <= greatest_war_want);

int spare_soldiers(const EmpireSurvey& empire) {
  int guards = 0;
  for (const SurveyedCity& city : empire.cities) {
    guards += std::min(city.guards, empire.guards_wanted(city));
  }
  return static_cast<int>(empire.units[UnitCategory::soldier].size()) - guards;
}

std::vector<UnitWant> war_wants(const ActingPlayer& player, const EmpireSurvey& empire,
                                const SurveyedCity& city) {
  const double wanted =
      (least_army + army_per_city * empire.city_count()) * player.skill.army_factor;
  if (const KnownCity* target = best_target_city(player, city.tile)) {
    return Recruiter(player, empire, city, *target).wants(wanted);
  }
  if (spare_soldiers(empire) + empire.in_production[UnitCategory::soldier] < wanted / 4) {
    return {{UnitPurpose::skirmish, want_soldier_at_peace}};
  }
  return {};
}

}  // namespace civrules::ai
