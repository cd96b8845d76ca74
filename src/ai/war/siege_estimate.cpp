#include "ai/war/siege_estimate.hpp"

#include <algorithm>

#include "ai/assessment/unit_types.hpp"
#include "ai/best_choice.hpp"

namespace civrules::ai {
namespace {

/// How many defenders a city is taken to hold: this many, and one more for so many citizens.
constexpr double least_defenders = 1.1;
constexpr double citizens_per_defender = 12;
/// An army wants to beat so many times that, and more for each city that could send help.
constexpr double force_margin = 1.4;
constexpr double margin_per_city = 0.1;
constexpr double field_army_per_city = 0.2;
constexpr double most_helping_cities = 14;
/// A war that goes on for longer without a gain shows that the foe was underrated. The estimates
/// then grow by this share in each turn, for so many turns.
constexpr int turns_to_win_a_city = 10;
constexpr double growth_per_setback = 0.05;
constexpr int most_setback_turns = 20;
/// Of the force that is needed, for a city that was empty when last seen.
constexpr double empty_city_share = 0.7;
/// An attacker this many times as strong as a defender is counted on to beat it.
constexpr double sure_ratio = 1.2;
constexpr double useless_ratio = 0.15;
constexpr double share_of_rounds_won = 0.35;
/// No bombardment is counted on to leave the defenders less of their hit points than this.
constexpr double least_health = 0.15;

// In steps.
constexpr int furthest_target = 50;
constexpr int crossing_penalty = 8;
/// For each citizen that a city has fewer than this, since an assault would destroy it.
constexpr double small_city_penalty = 4;
constexpr int least_size_to_survive = 4;
constexpr double side_war_penalty = 3;
/// A spaceship is lost with its capital.
constexpr double spaceport_bonus = 20;

/// The wounds that weak attackers give are mostly wasted, as a fresh defender meets the next.
double kills_at(double ratio) {
  return std::clamp((ratio - useless_ratio) / (sure_ratio - useless_ratio), 0.0, 1.0);
}

UnitTypeId usual_defender(const ActingPlayer& player, PlayerId owner) {
  const Rival* rival = player.strategy().rival(owner);
  const TechSet& techs =
      rival != nullptr && rival->techs ? *rival->techs : player.view.player().techs;
  BestChoice<UnitTypeId> best{0};
  for (const UnitTypeId id : player.analysis.types_in[UnitCategory::soldier]) {
    const UnitType& type = player.rules.unit_types[id];
    if (type.tech_req && techs.contains(type.tech_req) && !type.government_req &&
        !type.flags.intersects({UnitFlag::no_build, UnitFlag::barbarian_only})) {
      best.offer(id, merit_of(player, id, UnitPurpose::defend));
    }
  }
  return best.choice;
}

bool is_capital(const ActingPlayer& player, const KnownCity& city) {
  return std::ranges::any_of(city.buildings, [&](BuildingId building) {
    return std::ranges::count(player.analysis.buildings[building].effects, EffectType::capital_city,
                              &GrantedEffect::type) > 0;
  });
}

}  // namespace

SiegeEstimate::SiegeEstimate(const ActingPlayer& player, const KnownCity& city)
    : player_(&player),
      tile_(city.tile),
      defender_{.owner = city.owner, .type = usual_defender(player, city.owner), .tile = city.tile},
      defenders_(least_defenders + city.size / citizens_per_defender) {
  const Rival* rival = player.strategy().rival(city.owner);
  const double help = std::min(most_helping_cities, rival != nullptr ? rival->cities : 0);
  needed_ = (force_margin + margin_per_city * help) * defenders_ + field_army_per_city * help;
  if (rival != nullptr) {
    const int setbacks = std::clamp(fruitless_turns(player, city.owner) - turns_to_win_a_city, 0,
                                    most_setback_turns);
    needed_ *= 1 + growth_per_setback * setbacks;
    defenders_ *= 1 + growth_per_setback * setbacks;
  }
  if (!city.occupied) {
    needed_ *= empty_city_share;
    defenders_ = player.view.sees(city.tile) ? 0 : defenders_;
  }
}

double SiegeEstimate::ratio(UnitTypeId type) const {
  const auto known = std::ranges::find(ratios_, type, &std::pair<UnitTypeId, double>::first);
  if (known != ratios_.end()) {
    return known->second;
  }
  if (!player_->can_attack_on(type, tile_)) {
    return 0;
  }
  Combatant defender = defender_;
  defender.type = defender.type ? defender.type : type;
  // With one hit point each, the odds are quick to work out.
  const CombatOdds odds = player_->view.odds({.owner = player_->view.me(),
                                              .type = type,
                                              .tile = tile_,
                                              .moves = player_->rules.movement.fragments},
                                             defender);
  const auto strength = [&](UnitTypeId of, double power, int firepower) {
    return power * firepower * player_->rules.unit_types[of].hit_points;
  };
  const double ratio =
      strength(type, odds.attack_power, odds.attacker_firepower) /
      std::max(1.0, strength(defender.type, odds.defense_power, odds.defender_firepower));
  return ratios_.emplace_back(type, ratio).second;
}

double SiegeEstimate::ratio(UnitId unit) const {
  const Unit& facts = player_->view.unit(unit);
  return ratio(facts.type) * player_->health_of(unit) *
         player_->view.type_of(unit).veteran_levels[facts.veteran].power_pct / 100;
}

double SiegeEstimate::kills(UnitTypeId type) const {
  return player_->analysis.units[type].only_wounds ? 0 : kills_at(ratio(type));
}

double SiegeEstimate::kills(UnitId unit) const {
  return player_->profile_of(unit).only_wounds ? 0 : kills_at(ratio(unit));
}

double SiegeEstimate::health_left(std::span<const UnitId> units) const {
  double wounds = 0;
  for (const UnitId unit : units) {
    if (player_->profile_of(unit).only_wounds && ratio(unit) > 0 &&
        !kills_citizens(*player_, player_->view.unit(unit).type)) {
      const UnitType& type = player_->view.type_of(unit);
      wounds += share_of_rounds_won * type.bombard_rate * type.firepower;
    }
  }
  const int hit_points = defender_.type ? player_->rules.unit_types[defender_.type].hit_points : 1;
  return std::max(least_health, 1 - wounds / hit_points);
}

double SiegeEstimate::kills(std::span<const UnitId> units) const {
  const double health = health_left(units);
  double sum = 0;
  for (const UnitId unit : units) {
    sum += player_->profile_of(unit).only_wounds ? 0 : kills_at(ratio(unit) / health);
  }
  return sum;
}

double reluctance_to_attack(const ActingPlayer& player, const KnownCity& city) {
  const Strategy& strategy = player.strategy();
  double steps = small_city_penalty * std::max(0, least_size_to_survive - city.size) +
                 (strategy.is_victim(city.owner) ? 0 : side_war_penalty);
  if (city.owner == strategy.front_runner) {
    // What wins a game is most likely being built in a large city.
    steps -= strategy.front_runners_race == game::GameEndReason::space_race
                 ? (is_capital(player, city) ? spaceport_bonus : 0)
                 : city.size / 2.0;
  }
  return steps;
}

const KnownCity* best_target_city(const ActingPlayer& player, TileId from) {
  const game::View& view = player.view;
  BestChoice<const KnownCity*> best{-furthest_target - crossing_penalty};
  for (const KnownCity& city : view.data().known_cities) {
    if (player.is_target(city.owner)) {
      const bool is_overseas = view.region(from) > 0 && view.region(city) != view.region(from);
      best.offer(&city, -player.distance(from, city.tile) - (is_overseas ? crossing_penalty : 0) -
                            reluctance_to_attack(player, city));
    }
  }
  return best.choice;
}

}  // namespace civrules::ai
