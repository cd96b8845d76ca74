#include "ai/valuation.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// What a citizen at work yields, and so what it is worth to keep one content.
constexpr double citizen_worth = 4.5;
/// The shares of trade that go to gold, luxury and science over a whole game. Today's rates would
/// make a market look useless just because taxes are low.
constexpr EnumArray<Output, double, count_of<Output>> trade_share{{0, 0, 0, 0.3, 0.1, 0.65}};
/// The share of a tile's output that a penalty on rich tiles takes, with the improvements that it
/// makes pointless.
constexpr double penalty_share = 0.09;
/// A wonder is judged by the town that builds it, which is better than most.
constexpr double other_town_share = 0.6;
/// A victory is worth this many times all that the realm yields.
constexpr double victory_factor = 6;
constexpr double next_citizen_share = 0.7;
constexpr std::size_t sample_size = 3;

/// Prices effects for one town.
class Appraiser {
 public:
  /// With `is_in_force` the town has the perks already, so they are judged by what their loss would
  /// cost.
  Appraiser(const Seat& seat, const Realm& realm, const Town& town, bool is_in_force = false)
      : seat_(seat),
        view_(seat.view),
        realm_(realm),
        town_(town),
        figures_(realm.figures(town)),
        context_(seat.view.context(town.id)),
        is_in_force_(is_in_force) {
    // Effects on units are judged by what they do for, or against, a plain soldier.
    if (const auto& soldiers = seat.lore.types_for[Job::soldier]; !soldiers.empty()) {
      context_.unit_type = soldiers.front();
    }
  }

  /// What the perk brings this town alone.
  double local(const Perk& perk) const {
    if (const std::optional<double> worth = on_tiles(perk)) {
      return *worth;
    }
    if (perk.type == EffectType::tile_workable) {
      return perk.value > 0 ? on_closed_tiles(perk) : 0;
    }
    double worth = on_mood(perk.type, perk.value) + on_growth(perk.type, perk.value) +
                   on_arms(perk.type, perk.value);
    for (const Output output : perk.outputs) {
      worth += on_output(perk.type, perk.value, output) * output_worth[output];
    }
    return worth != 0 && view_.may_hold(perk.rest, context_) ? worth : 0;
  }

  /// What it brings the player, however many towns there are.
  double national(const Perk& perk) const {
    if (perk.type == EffectType::victory) {
      // Each of its requirements is a step toward it, whether or not the others hold yet.
      return perk.value > 0 ? victory_factor * realm_worth(realm_) : 0;
    }
    const double worth = share_of_realm(perk.type, perk.value) * realm_worth(realm_);
    return worth != 0 && view_.may_hold(perk.rest, context_) ? worth : 0;
  }

 private:
  /// What the town makes of the output, before bonuses.
  double amount(Output output) const {
    return figures_.base[output] + trade_share[output] * figures_.production[Output::trade];
  }

  /// Nothing if the effect is not one on tiles.
  std::optional<double> on_tiles(const Perk& perk) const {
    const bool adds = perk.type == EffectType::output_add_tile;
    const bool scales = perk.type == EffectType::output_per_tile;
    if (!adds && !scales && perk.type != EffectType::output_inc_tile) {
      return std::nullopt;
    }
    double worth = 0;
    Context context = context_;
    for (const TileId tile : view_.grid().within_squared(town_.tile, radius_sq())) {
      context.tile = tile;
      if (view_.worked_by(tile) != town_.id || !view_.may_hold(perk.rest, context)) {
        continue;
      }
      const Outputs yield = adds ? Outputs() : view_.output(town_.id, tile);
      for (const Output output : perk.outputs) {
        const double gain = scales ? yield[output] / 100.0 : (adds || yield[output] > 0 ? 1 : 0);
        worth += gain * perk.value * output_worth[output];
      }
    }
    return worth;
  }

  /// Land that cannot be worked yet is a better choice for some citizens, and work for the idle.
  double on_closed_tiles(const Perk& perk) const {
    int opened = 0;
    Context context = context_;
    for (const TileId tile : view_.grid().within_squared(town_.tile, radius_sq())) {
      context.tile = tile;
      if (view_.sees(tile) && view_.effect(EffectType::tile_workable, context) <= 0 &&
          view_.may_hold(perk.rest, context)) {
        ++opened;
      }
    }
    return std::min(opened, 1 + realm_.specialists(town_)) * citizen_worth / 2;
  }

  /// In points of the output.
  double on_output(EffectType type, double value, Output output) const {
    switch (type) {
      case EffectType::output_bonus:
      case EffectType::output_bonus_2: return amount(output) * value / 100;
      case EffectType::output_bonus_absolute: return value;
      case EffectType::specialist_output: return value * realm_.specialists(town_) / 2;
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
        return std::min<double>(value * town_.guards, realm_.restless(town_)) * citizen_worth;
      case EffectType::unhappy_factor: return -value * soldiers_abroad() * citizen_worth;
      case EffectType::make_content_mil: return std::min(value, soldiers_abroad()) * citizen_worth;
      case EffectType::empire_size_base:
        return realm_.town_count() > value && town_.size >= realm_.content_size ? -citizen_worth / 2
                                                                                : 0;
      default: return 0;
    }
  }

  double on_growth(EffectType type, double value) const {
    const double spare_food = std::max(0, figures_.surplus[Output::food]);
    const double growth = spare_food * output_worth[Output::food];
    switch (type) {
      case EffectType::growth_food: return view_.can_grow(town_.id) ? growth * value / 80 : 0;
      case EffectType::size_adj:
      case EffectType::size_unlimit:
        return value > 0 && growth > 0 && !view_.can_grow(town_.id) ? growth + 2 * citizen_worth
                                                                    : 0;
      case EffectType::health_pct: return seat_.rules.illness.on ? town_.size * value / 200 : 0;
      case EffectType::pollu_prod_pct:
      case EffectType::pollu_pop_pct: return -figures_.pollution * value / 120;
      case EffectType::upkeep_free: return std::min<double>(value, figures_.gold_upkeep) / 2;
      case EffectType::history:
      case EffectType::performance:
        return view_.settings().includes(Setting::victories, VictoryKind::culture) ? value / 2 : 0;
      default: return 0;
    }
  }

  double on_arms(EffectType type, double value) const {
    switch (type) {
      case EffectType::defend_bonus:
        // Walls shield what a town yields, from a danger that is slight until foes are seen.
        return std::min(value, 200.0) / 100 * town_.size * (town_.threat > 0 ? 1.0 : 0.15);
      case EffectType::veteran_build: return value * figures_.surplus[Output::shield] / 5;
      default: return 0;
    }
  }

  double share_of_realm(EffectType type, double value) const {
    switch (type) {
      case EffectType::give_imm_tech: return 0.04 * value;
      case EffectType::tech_parasite: return value > 0 ? 0.08 : 0;
      case EffectType::irrig_possible:
      case EffectType::mining_possible: return value > 0 ? 0.03 : 0;
      case EffectType::max_rates: return 0.0005 * (value - 100);
      case EffectType::upgrade_unit:
      case EffectType::have_embassies: return value > 0 ? 0.02 : 0;
      case EffectType::revolution_unhappiness: return value > 0 ? -0.03 : 0;
      case EffectType::enable_space:
      case EffectType::ss_structural:
      case EffectType::ss_component:
      case EffectType::ss_module:
        return view_.settings().includes(Setting::victories, VictoryKind::space_race) ? 0.2 : 0;
      default: return 0;
    }
  }

  int radius_sq() const { return view_.city(town_.id).radius_sq; }

  /// The oldest town stands in for the seat of government.
  double distance_from_centre() const {
    return seat_.distance(town_.tile, realm_.towns.back().tile);
  }

  /// The citizens who are unhappy or kept from work, and part of the next to be born.
  double unrest() const {
    if (is_in_force_) {
      return std::max(0.0, town_.size - realm_.content_size + next_citizen_share);
    }
    const Mood& mood = figures_.mood;
    const bool at_the_limit = town_.size >= realm_.content_size &&
                              (town_.size == realm_.content_size || realm_.restless(town_) > 0);
    return mood.unhappy + mood.angry + realm_.specialists(town_) +
           (at_the_limit ? next_citizen_share : 0);
  }

  double unit_upkeep(Output output) const {
    int upkeep = 0;
    for (const UnitId unit : view_.city(town_.id).supported) {
      upkeep += view_.type_of(unit).upkeep[output];
    }
    return upkeep;
  }

  double soldiers_abroad() const {
    int count = 0;
    for (const UnitId unit : view_.city(town_.id).supported) {
      // In a game without borders, not even a city's own tile has an owner.
      if (const TileId tile = seat_.tile_of(unit);
          view_.owner(tile) != view_.me() && !seat_.own_city_at(tile)) {
        count += view_.type_of(unit).happy_cost;
      }
    }
    return count;
  }

  const Seat& seat_;
  const game::View& view_;
  const Realm& realm_;
  const Town& town_;
  const CityFigures& figures_;
  Context context_;
  bool is_in_force_;
};

}  // namespace

double worth_of(const Seat& seat, const Realm& realm, const Town& town,
                std::span<const Perk> perks) {
  const Appraiser appraiser(seat, realm, town);
  const double all_towns = 1 + other_town_share * (realm.town_count() - 1);
  double worth = 0;
  for (const Perk& perk : perks) {
    const double towns = perk.range >= Range::continent ? all_towns : 1;
    worth += appraiser.local(perk) * towns + appraiser.national(perk);
  }
  return worth;
}

double worth_of(const Seat& seat, const Realm& realm, const Town& town, BuildingId building) {
  return worth_of(seat, realm, town, seat.lore.buildings[building]) -
         seat.view.upkeep(town.id, building) * output_worth[Output::gold];
}

double worth_of(const Seat& seat, const Realm& realm, GovernmentId government) {
  const std::vector<const Town*> sample = sample_towns(realm);
  double worth = 0;
  for (const Town* town : sample) {
    const Appraiser appraiser(seat, realm, *town, government == seat.view.player().government);
    for (const Perk& perk : seat.lore.governments[government]) {
      worth += appraiser.local(perk) * realm.town_count() + appraiser.national(perk);
    }
  }
  return sample.empty() ? 0 : worth / static_cast<double>(sample.size());
}

std::vector<const Town*> sample_towns(const Realm& realm) {
  const std::size_t all = realm.towns.size();
  const std::size_t count = std::min(all, sample_size);
  std::vector<const Town*> sample;
  for (std::size_t i = 0; i < count; ++i) {
    // From the middle of each third, so that neither the capital nor a new village weighs much.
    sample.push_back(&realm.towns[all - 1 - (2 * i + 1) * all / (2 * count)]);
  }
  return sample;
}

double realm_worth(const Realm& realm) {
  return citizen_worth * (realm.citizens + realm.town_count());
}

}  // namespace civrules::ai
