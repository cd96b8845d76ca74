#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "rules/conditions/context_slots.hpp"
#include "rules/dialect.hpp"

namespace civrules {

/// What an effect modifies, such as Move_Bonus. It covers every dialect.
enum class EffectType : std::uint8_t {
  tech_parasite,
  airlift,
  any_government,
  capital_city,
  enable_nuke,
  enable_space,
  specialist_output,
  output_bonus,
  output_bonus_2,
  output_add_tile,
  output_inc_tile,
  output_per_tile,
  output_waste_pct,
  force_content,
  give_imm_tech,
  growth_food,
  health_pct,
  have_embassies,
  make_content,
  make_content_mil,
  make_content_mil_per,
  make_happy,
  no_anarchy,
  nuke_proof,
  pollu_pop_pct,
  pollu_pop_pct_2,
  pollu_prod_pct,
  reveal_cities,
  reveal_map,
  incite_cost_pct,
  size_adj,
  size_unlimit,
  ss_structural,
  ss_component,
  ss_module,
  spy_resistant,
  move_bonus,
  unit_no_lose_pop,
  unit_recover,
  upgrade_unit,
  upkeep_free,
  tech_upkeep_free,
  no_unhappy,
  veteran_build,
  veteran_combat,
  hp_regen,
  city_vision_radius_sq,
  unit_vision_radius_sq,
  defend_bonus,
  traderoute_pct,
  gain_ai_love,
  turn_years,
  slow_down_timeline,
  civil_war_chance,
  migration_pct,
  empire_size_base,
  empire_size_step,
  max_rates,
  martial_law_each,
  martial_law_max,
  rapture_grow,
  revolution_unhappiness,
  has_senate,
  inspire_partisans,
  happiness_to_gold,
  fanatics,
  no_diplomacy,
  trade_revenue_bonus,
  unhappy_factor,
  upkeep_factor,
  unit_upkeep_free_per_city,
  output_waste,
  output_waste_by_distance,
  output_penalty_tile,
  output_inc_tile_celebrate,
  city_unhappy_size,
  city_radius_sq,
  city_build_slots,
  upgrade_price_pct,
  visible_walls,
  tech_cost_factor,
  shield_to_gold_factor,
  tile_workable,
  city_image,
  irrig_possible,
  max_trade_routes,
  gov_center,
  transform_possible,
  mining_possible,
  irrig_tf_possible,
  mining_tf_possible,
  not_tech_source,
  enemy_citizen_unhappy_pct,
  irrigation_pct,
  mining_pct,
  output_tile_punish_pct,
  unit_bribe_cost_pct,
  victory,
  performance,
  history,
  national_performance,
  national_history,
  turn_fragments,
  max_stolen_gold_pm,
  thiefs_share_pm,
  retire_pct,
  illegal_action_move_cost,
  have_contacts,
  casus_belli_caught,
  casus_belli_success,
  action_odds_pct,
  border_vision,
  stealings_ignore,
  output_waste_by_rel_distance,
  building_saboteur_resistant,
  unit_slots,
  attack_bonus,
  conquest_tech_pct,
  combat_rounds,
  building_buy_cost_pct,
  unit_buy_cost_pct,
  building_build_cost_pct,
  unit_build_cost_pct,
  action_success_actor_move_cost,
  action_success_target_move_cost,
  infra_points,
  fortify_defense_bonus,
  maps_stolen_pct,
  unit_shield_value_pct,
  casus_belli_complete,
  illegal_action_hp_cost,
  popcost_free,
  nuke_improvement_pct,
  hp_regen_min,
  bombard_limit_pct,
  trade_revenue_exponent,
  wonder_visible,
  nation_intelligence,
  nuke_infrastructure_pct,
  growth_surplus_pct,
  pollu_trade_pct,
  per_citizen_unhappy_pct,
  unit_reachable,
  shrink_food,
  heal_unit_pct,
  nuke_blast_radius_1_sq,
  border_strength_pct,
  action_resist_pct,
  output_bonus_absolute,
  min_hp_pct,
  hp_regen_2,
  tech_parasite_pct_max,
  activity_time,
  user_effect_1,
  user_effect_2,
  user_effect_3,
  user_effect_4,
  veteran_work,
  civil_war_city_bonus,
  martial_law_by_unit,
  surplus_waste_pct,
  surplus_waste_pct_by_rel_distance,
  tech_leakage,
  impr_upkeep_reduction,
  culture_pct,
  tile_claimable,
  upkeep_pct,
  shield_to_gold_pct,
  no_incite,
  unbribable_units,
  revolution_when_unhappy,
  no_sink_deep,
  empire_size_mod,
};
inline constexpr std::size_t effect_type_count = index_of(EffectType::empire_size_mod) + 1;

/// As a move cost, it takes all that a unit has left.
inline constexpr int every_move = 65535;

/// One row of the table of effect types.
struct EffectTypeInfo {
  EffectType type;
  std::string_view name;
  Dialects dialects;
  /// The parts of the context that the game may fill in when it queries this type.
  ContextSlots context;
  /// In this text, "v" stands for the total of the effects.
  std::string_view help;
  /// One effect in a player's words. `{n}` is its value, `{+}` that with its sign and `{-}` the
  /// opposite; `{s}` makes a plural, `{moves}` is a cost in move fragments, and `{output}` is the
  /// output that it requires.
  std::string_view phrase;
};

std::span<const EffectTypeInfo> effect_types();
const EffectTypeInfo& info_of(EffectType type);
/// The parts of the type's context that only later versions than `dialect` fill in.
ContextSlots slots_unknown_to(Dialect dialect, EffectType type);
std::string_view name_of(EffectType type);
/// Finds a type by its name in any dialect, ignoring case.
std::optional<EffectType> find_effect_type(std::string_view name);

}  // namespace civrules
