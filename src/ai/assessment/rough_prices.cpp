#include "ai/assessment/rough_prices.hpp"

namespace civrules::ai {

// It has no default, so that the compiler asks for the price of each new type.
// NOLINTNEXTLINE(readability-function-size)
RoughPrice rough_price(EffectType type) {
  using Basis = RoughPrice::Basis;
  using enum EffectType;
  switch (type) {
    case capital_city:
    case gov_center: return {Basis::city, 1, 1};
    case city_radius_sq: return {Basis::city, 0.5, 5};
    case max_trade_routes:
    case city_build_slots:
    case popcost_free:
    case unit_slots: return {Basis::city, 0.5, 2};
    case infra_points: return {Basis::city, 0.5, 10};
    case impr_upkeep_reduction: return {Basis::city, 1, 10};
    case city_vision_radius_sq:
    case unit_vision_radius_sq: return {Basis::city, 0.03, 0.6};
    case traderoute_pct:
    case irrigation_pct:
    case mining_pct: return {Basis::city, 0.02, 4};
    case growth_surplus_pct:
    case shrink_food:
    case migration_pct:
    case border_strength_pct:
    case veteran_work:
    case culture_pct:
    case unit_shield_value_pct: return {Basis::city, 0.005, 1};
    case building_buy_cost_pct:
    case unit_buy_cost_pct: return {Basis::city, -0.01, 2};
    case upgrade_price_pct:
    case pollu_pop_pct_2:
    case pollu_trade_pct: return {Basis::city, -0.003, 0.5};
    case trade_revenue_bonus:
    case trade_revenue_exponent: return {Basis::city, 0.0005, 1};
    case activity_time: return {Basis::city, -0.05, 0.5};
    case tile_claimable:
    case transform_possible:
    case irrig_tf_possible:
    case mining_tf_possible:
    case happiness_to_gold: return {Basis::city, 0.1, 0.1};
    case shield_to_gold_factor:
    case shield_to_gold_pct: return {Basis::city, 0.001, 0.2};
    case building_build_cost_pct:
    case unit_build_cost_pct: return {Basis::citizen, -0.012, 1.2};
    case output_inc_tile_celebrate: return {Basis::citizen, 0.1, 1};
    case rapture_grow: return {Basis::citizen, 0.1, 0.1};
    case enemy_citizen_unhappy_pct:
    case per_citizen_unhappy_pct: return {Basis::citizen, -0.002, 0.5};
    case surplus_waste_pct_by_rel_distance: return {Basis::citizen, -0.0005, 0.5};

    case attack_bonus: return {Basis::war, 0.05, 10};
    case fortify_defense_bonus: return {Basis::war, 0.015, 3};
    case move_bonus:
    case make_content_mil_per: return {Basis::war, 1, 3};
    case airlift:
    case unit_recover: return {Basis::war, 0.5, 1.5};
    case hp_regen:
    case hp_regen_2:
    case hp_regen_min:
    case min_hp_pct:
    case heal_unit_pct:
    case veteran_combat:
    case bombard_limit_pct:
    case conquest_tech_pct: return {Basis::war, 0.005, 0.5};
    case unit_no_lose_pop:
    case no_incite:
    case unbribable_units:
    case fanatics:
    case inspire_partisans: return {Basis::war, 0.3, 0.3};
    case spy_resistant:
    case building_saboteur_resistant:
    case action_resist_pct:
    case action_odds_pct:
    case incite_cost_pct:
    case unit_bribe_cost_pct:
    case nuke_proof:
    case nuke_improvement_pct:
    case nuke_infrastructure_pct:
    case maps_stolen_pct: return {Basis::war, 0.002, 0.3};
    case stealings_ignore:
    case combat_rounds:
    case nuke_blast_radius_1_sq:
    case action_success_target_move_cost:
    case martial_law_max:
    case civil_war_city_bonus: return {Basis::war, 0.05, 0.2};
    case action_success_actor_move_cost:
    case illegal_action_move_cost:
    case illegal_action_hp_cost:
    case unit_reachable:
    case casus_belli_caught:
    case casus_belli_success:
    case casus_belli_complete: return {Basis::war, -0.05, 0.2};
    case max_stolen_gold_pm:
    case thiefs_share_pm: return {Basis::war, -0.0005, 0.3};
    case retire_pct: return {Basis::war, -0.1, 5};

    case tech_cost_factor: return {Basis::empire, -0.15, 0.5};
    case any_government:
    case tech_leakage: return {Basis::empire, 0.03, 0.03};
    case no_anarchy:
    case reveal_map:
    case reveal_cities:
    case have_contacts:
    case border_vision:
    case enable_nuke:
    case not_tech_source: return {Basis::empire, 0.01, 0.01};
    case tech_upkeep_free: return {Basis::empire, 0.002, 0.05};
    case empire_size_step:
    case empire_size_mod: return {Basis::empire, 0.0005, 0.01};
    case has_senate:
    case no_diplomacy:
    case revolution_when_unhappy: return {Basis::empire, -0.01, 0.01};
    case civil_war_chance: return {Basis::empire, -0.0001, 0.01};

    // These are the same for everybody.
    case turn_years:
    case turn_fragments:
    case slow_down_timeline:
    // These are for graphics, or for what the game does not do.
    case city_image:
    case visible_walls:
    case gain_ai_love:
    case wonder_visible:
    case nation_intelligence:
    case no_sink_deep:
    // Only a script knows what these mean.
    case user_effect_1:
    case user_effect_2:
    case user_effect_3:
    case user_effect_4: return {Basis::nothing};

    case tech_parasite:
    case enable_space:
    case specialist_output:
    case output_bonus:
    case output_bonus_2:
    case output_add_tile:
    case output_inc_tile:
    case output_per_tile:
    case output_waste_pct:
    case force_content:
    case give_imm_tech:
    case growth_food:
    case health_pct:
    case have_embassies:
    case make_content:
    case make_content_mil:
    case make_happy:
    case pollu_pop_pct:
    case pollu_prod_pct:
    case size_adj:
    case size_unlimit:
    case ss_structural:
    case ss_component:
    case ss_module:
    case upgrade_unit:
    case upkeep_free:
    case no_unhappy:
    case veteran_build:
    case defend_bonus:
    case empire_size_base:
    case max_rates:
    case martial_law_each:
    case revolution_unhappiness:
    case unhappy_factor:
    case upkeep_factor:
    case unit_upkeep_free_per_city:
    case output_waste:
    case output_waste_by_distance:
    case output_penalty_tile:
    case city_unhappy_size:
    case tile_workable:
    case irrig_possible:
    case mining_possible:
    case output_tile_punish_pct:
    case victory:
    case performance:
    case history:
    case national_performance:
    case national_history:
    case output_waste_by_rel_distance:
    case output_bonus_absolute:
    case tech_parasite_pct_max:
    case martial_law_by_unit:
    case surplus_waste_pct:
    case upkeep_pct: break;
  }
  return {Basis::formula};
}

}  // namespace civrules::ai
