#include "ai/assessment/effect_worth.hpp"

#include <algorithm>

#include "ai/assessment/rough_prices.hpp"
#include "ai/assessment/valuation.hpp"

namespace civrules::ai {
namespace {

/// The shares of trade that go to gold, luxury and science over a whole game. Today's rates would
/// make a market look useless just because taxes are low.
constexpr EnumArray<OutputType, double, count_of<OutputType>> trade_share{
    {0, 0, 0, 0.3, 0.1, 0.75}};
/// The share of a tile's output that a penalty on rich tiles takes, with the improvements that it
/// makes pointless.
constexpr double penalty_share = 0.09;
constexpr double next_citizen_share = 0.7;
/// What defences are worth with no foe in sight, and other things of war with no war in mind.
constexpr double calm_share = 0.08;
constexpr double peace_share = 0.3;
/// The share of a city's shields that a veteran level adds.
constexpr double veterans_share = 0.15;
constexpr double soldiers_abroad_at_war = 0.8;

// A point of culture, and the spaceship as a share of all that the empire yields.
constexpr double culture_for_score = 0.02;
constexpr double culture_as_race = 0.4;
constexpr double culture_as_aim = 1.5;
constexpr double spaceship_as_race = 0.03;
constexpr double spaceship_as_aim = 0.3;

/// Estimates the worth of effects to one city.
class EffectAppraiser {
 public:
  EffectAppraiser(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
                  bool is_in_force)
      : player_(player),
        view_(player.view),
        empire_(empire),
        city_(city),
        figures_(empire.figures(city)),
        context_(player.view.context(city.id)),
        is_in_force_(is_in_force) {
    // Effects on units are judged by what they do for, or against, a plain soldier.
    if (const auto& soldiers = player.analysis.types_in[UnitCategory::soldier]; !soldiers.empty()) {
      context_.unit_type = soldiers.front();
    }
  }

  /// What the effect brings this city alone.
  double local(const GrantedEffect& effect, double value) const {
    if (const std::optional<double> worth = on_tiles(effect, value)) {
      return *worth;
    }
    if (effect.type == EffectType::tile_workable) {
      return value > 0 ? on_closed_tiles(effect) : 0;
    }
    double worth = on_mood(effect.type, value) + on_growth(effect.type, value) +
                   on_military(effect.type, value) + roughly_for_city(effect, value);
    for (const OutputType output : effect.outputs) {
      worth += on_output(effect.type, value, output) * output_worth[output];
    }
    return worth != 0 && view_.may_hold(effect.other_requirements, context_) ? worth : 0;
  }

  /// What it brings the player, however many cities there are.
  double national(const GrantedEffect& effect, double value) const {
    if (effect.type == EffectType::victory) {
      // Each of its requirements is a step toward it, whether or not the others hold yet.
      return value > 0 ? worth_of_victory(player_, empire_) : 0;
    }
    const double worth = share_of_empire(effect.type, value) * empire_worth(empire_);
    return worth != 0 && view_.may_hold(effect.other_requirements, context_) ? worth : 0;
  }

 private:
  /// What the city makes of the output, before bonuses.
  double amount(OutputType output) const {
    return figures_.base[output] + trade_share[output] * figures_.production[OutputType::trade];
  }

  /// Nothing if the effect is not one on tiles.
  std::optional<double> on_tiles(const GrantedEffect& effect, double value) const {
    const bool adds = effect.type == EffectType::output_add_tile;
    const bool scales = effect.type == EffectType::output_per_tile;
    if (!adds && !scales && effect.type != EffectType::output_inc_tile) {
      return std::nullopt;
    }
    double worth = 0;
    Context context = context_;
    for (const TileId tile : view_.grid().within_squared(city_.tile, radius_sq())) {
      context.tile = tile;
      if (view_.worked_by(tile) != city_.id ||
          !view_.may_hold(effect.other_requirements, context)) {
        continue;
      }
      const OutputAmounts yield = adds ? OutputAmounts() : view_.output(city_.id, tile);
      for (const OutputType output : effect.outputs) {
        const double gain = scales ? yield[output] / 100.0 : (adds || yield[output] > 0 ? 1 : 0);
        worth += gain * value * output_worth[output];
      }
    }
    return worth;
  }

  /// The worth of making tiles workable: better tiles for some citizens, and work for specialists.
  double on_closed_tiles(const GrantedEffect& effect) const {
    int opened = 0;
    Context context = context_;
    for (const TileId tile : view_.grid().within_squared(city_.tile, radius_sq())) {
      context.tile = tile;
      if (view_.sees(tile) && view_.effect(EffectType::tile_workable, context) <= 0 &&
          view_.may_hold(effect.other_requirements, context)) {
        ++opened;
      }
    }
    return std::min(opened, 1 + empire_.specialists(city_)) * citizen_worth / 2;
  }

  /// In points of the output.
  double on_output(EffectType type, double value, OutputType output) const {
    switch (type) {
      case EffectType::output_bonus:
      case EffectType::output_bonus_2: return amount(output) * value / 100;
      case EffectType::output_bonus_absolute: return value;
      case EffectType::specialist_output: return value * empire_.specialists(city_) / 2;
      case EffectType::output_waste: return -figures_.base[output] * value / 100;
      case EffectType::output_waste_by_distance:
      case EffectType::output_waste_by_rel_distance:
        return -figures_.base[output] * value * distance_from_centre() / 10000;
      case EffectType::output_waste_pct: return figures_.waste[output] * value / 100;
      case EffectType::output_tile_punish_pct: return -figures_.base[output] * value / 100;
      case EffectType::output_penalty_tile:
        return value > 0 ? -figures_.base[output] * penalty_share : 0;
      case EffectType::unit_upkeep_free_per_city: return std::min(value, unit_upkeep(output));
      case EffectType::upkeep_factor: return -value * unit_upkeep(output);
      case EffectType::upkeep_pct: return -value / 100 * unit_upkeep(output);
      case EffectType::surplus_waste_pct:
        return -std::max(0, figures_.surplus[output]) * value / 100;
      default: return 0;
    }
  }

  double on_mood(EffectType type, double value) const {
    switch (type) {
      case EffectType::make_content:
      case EffectType::force_content:
      case EffectType::make_happy:
      case EffectType::city_unhappy_size: return std::min(value, unrest()) * citizen_worth;
      case EffectType::no_unhappy: return unrest() * citizen_worth;
      case EffectType::martial_law_each:
      case EffectType::martial_law_by_unit:
        return std::min<double>(value * city_.guards, empire_.discontented(city_)) * citizen_worth;
      case EffectType::unhappy_factor: return -value * soldiers_abroad() * citizen_worth;
      case EffectType::make_content_mil: return std::min(value, soldiers_abroad()) * citizen_worth;
      case EffectType::empire_size_base:
        return empire_.city_count() > value && city_.size >= empire_.content_size
                   ? -citizen_worth / 2
                   : 0;
      default: return 0;
    }
  }

  double on_growth(EffectType type, double value) const {
    const double spare_food = std::max(0, figures_.surplus[OutputType::food]);
    const double growth = spare_food * output_worth[OutputType::food];
    switch (type) {
      case EffectType::growth_food: return view_.can_grow(city_.id) ? growth * value / 80 : 0;
      case EffectType::size_adj:
      case EffectType::size_unlimit:
        return value > 0 && growth > 0 && !view_.can_grow(city_.id) ? growth + 2 * citizen_worth
                                                                    : 0;
      case EffectType::health_pct: return player_.rules.illness.on ? city_.size * value / 200 : 0;
      case EffectType::pollu_prod_pct:
      case EffectType::pollu_pop_pct: return -figures_.pollution * value / 120;
      case EffectType::upkeep_free: return std::min<double>(value, figures_.gold_upkeep) / 2;
      case EffectType::history:
      case EffectType::performance: return value * culture_worth();
      default: return 0;
    }
  }

  double on_military(EffectType type, double value) const {
    switch (type) {
      case EffectType::defend_bonus:
        // Walls protect the city's output, from a danger that is slight until enemies are seen.
        return std::min(value, 200.0) / 100 * city_.size * (city_.threat > 0 ? 1.0 : calm_share);
      case EffectType::veteran_build:
        return value * figures_.surplus[OutputType::shield] * veterans_share;
      default: return 0;
    }
  }

  double share_of_empire(EffectType type, double value) const {
    switch (type) {
      case EffectType::give_imm_tech: return 0.04 * value;
      case EffectType::tech_parasite:
      case EffectType::tech_parasite_pct_max: return value > 0 ? 0.08 : 0;
      case EffectType::irrig_possible:
      case EffectType::mining_possible: return value > 0 ? 0.03 : 0;
      case EffectType::max_rates: return 0.0005 * (value - 100);
      case EffectType::upgrade_unit:
      case EffectType::have_embassies: return value > 0 ? 0.02 : 0;
      case EffectType::revolution_unhappiness: return value > 0 ? -0.03 : 0;
      case EffectType::enable_space:
      case EffectType::ss_structural:
      case EffectType::ss_component:
      case EffectType::ss_module: return spaceship_share();
      case EffectType::national_history:
      case EffectType::national_performance: return value * culture_worth() / empire_worth(empire_);
      default: {
        const RoughPrice price = rough_price(type);
        return price.basis == RoughPrice::Basis::empire ? price.of(value) : 0;
      }
    }
  }

  double roughly_for_city(const GrantedEffect& effect, double value) const {
    const RoughPrice price = rough_price(effect.type);
    switch (price.basis) {
      case RoughPrice::Basis::city: return price.of(value);
      case RoughPrice::Basis::citizen: return price.of(value) * city_.size;
      case RoughPrice::Basis::war:
        return price.of(value) * (city_.threat > 0 || player_.strategy().victim ? 1 : peace_share);
      default: return 0;
    }
  }

  bool aims_at(game::GameEndReason race) const { return player_.strategy().aim == race; }

  double culture_worth() const {
    if (!view_.settings().includes(Setting::victories, VictoryKind::culture)) {
      return culture_for_score;
    }
    return aims_at(game::GameEndReason::culture) ? culture_as_aim : culture_as_race;
  }

  double spaceship_share() const {
    if (!view_.settings().includes(Setting::victories, VictoryKind::space_race) ||
        view_.data().spaceship.arrival_year) {
      return 0;
    }
    return aims_at(game::GameEndReason::space_race) ? spaceship_as_aim : spaceship_as_race;
  }

  int radius_sq() const { return view_.city(city_.id).radius_sq; }

  /// The oldest city stands in for the capital.
  double distance_from_centre() const {
    return player_.distance(city_.tile, empire_.cities.back().tile);
  }

  /// The citizens who are unhappy or kept from work, and part of the next to be born.
  double unrest() const {
    if (is_in_force_) {
      return std::max(0.0, city_.size - empire_.content_size + next_citizen_share);
    }
    const CitizenMoods& mood = figures_.mood;
    const bool at_the_limit =
        city_.size >= empire_.content_size &&
        (city_.size == empire_.content_size || empire_.discontented(city_) > 0);
    return mood.unhappy + mood.angry + empire_.specialists(city_) +
           (at_the_limit ? next_citizen_share : 0);
  }

  double unit_upkeep(OutputType output) const {
    int upkeep = 0;
    for (const UnitId unit : view_.city(city_.id).supported) {
      upkeep += view_.type_of(unit).upkeep[output];
    }
    return upkeep;
  }

  double soldiers_abroad() const {
    int count = 0;
    for (const UnitId unit : view_.city(city_.id).supported) {
      // In a game without borders, not even a city's own tile has an owner.
      if (const TileId tile = player_.tile_of(unit);
          view_.owner(tile) != view_.me() && !player_.own_city_at(tile)) {
        count += view_.type_of(unit).happy_cost;
      }
    }
    // An army that is at home today will be abroad tomorrow.
    return std::max<double>(count, player_.strategy().victim ? soldiers_abroad_at_war : 0);
  }

  const ActingPlayer& player_;
  const game::View& view_;
  const EmpireSurvey& empire_;
  const SurveyedCity& city_;
  const CityFigures& figures_;
  Context context_;
  bool is_in_force_;
};

double value_of(const ActingPlayer& player, const GrantedEffect& effect, const EffectTerms& terms) {
  if (!effect.policy) {
    return effect.value;
  }
  const Multiplier& policy = player.rules.multipliers[effect.policy];
  const double setting = player.view.player().multipliers[effect.policy];
  return (terms.policy_change ? *terms.policy_change : setting + policy.offset) * policy.factor *
         effect.value / 100;
}

}  // namespace

double worth_of(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
                std::span<const GrantedEffect> effects, const EffectTerms& terms) {
  if (effects.empty()) {
    return 0;
  }
  const EffectAppraiser appraiser(player, empire, city, terms.is_in_force);
  double worth = 0;
  for (const GrantedEffect& effect : effects) {
    if (terms.has_another && effect.type == EffectType::victory) {
      continue;
    }
    const double value = value_of(player, effect, terms);
    worth +=
        appraiser.local(effect, value) * (effect.range >= Range::continent ? terms.cities : 1) +
        appraiser.national(effect, value);
  }
  return worth;
}

}  // namespace civrules::ai
