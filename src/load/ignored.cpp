#include <algorithm>

#include "load/steps.hpp"

namespace civrules::load {
namespace {

/// Names are between spaces, and a `*` at either end of one stands for anything.
struct Ignored {
  std::string_view sections;
  std::string_view keys;
};

constexpr auto ignored = std::to_array<Ignored>({
    {"datafile ruledit extraui tileset soundset musicset playercolors teams default_traits "
     "compatibility "
     "wonder_visibility world_peace nset* ueff_* clause_*",
     "*"},
    {"*", "graphic* sound* *_gfx *_gfx_alt *_gfx_alt2 helptext comment*"},
    {"about", "version capabilities alt_dir"},
    {"options", "popup_tech_help may_*"},
    {"civstyle",
     "civil_war_bonus_* output_granularity airlift_* homeless_gold_upkeep hut_overflight "
     "initial_diplomatic_state nuke_contamination tech_cost_double_year min_dist_bw_cities"},
    {"combat_rules",
     "killstack nuke_* only_real_fight_makes_veteran combat_odds_scaled_veterancy "
     "damage_reduces_bombard_rate low_firepower_*"},
    {"actions",
     "ui_name_* quiet_actions *_blocked_by *_range *_forced_actions *_consuming_always "
     "*_target_kind escape_city diplchance_initial_odds steal_maps_reveals_all_cities"},
    {"action_*", "*"},
    {"auto_attack", "attack_actions"},
    {"research", "min_tech_cost tech_upkeep_free"},
    {"culture", "migration_pml history_interest_pml"},
    {"trade", "min_trade_route_val reveal_trade_partner"},
    {"citizen", "ubuilder_nationality"},
    {"parameters",
     "pop_report_zeroes min_start_native_area river_* rail_* road_superhighway_trade_bonus "
     "fortress_defense_bonus"},
    {"goods_*", "replace_priority"},
    {"advance_*", "bonus_message"},
    {"techclass_*", "name rule_name cost_pct"},
    {"building_*", "replaced_by"},
    {"government_*", "ruler_* ai_better"},
    {"multiplier_*", "minimum_turns"},
    {"citystyle_* musicstyle_*", "name rule_name citizens_* replaced_by music_*"},
    {"nation*",
     "translation_domain legend flag flag_alt ruler_titles conflicts_with civilwar_nations color.* "
     "trait_* leaders leader_sex"},
    {"ngroup*", "match hidden"},
    {"unit_*", "tp_defense vision_range"},
    {"unitclass_*", "move_type"},
    {"veteran_system", "veteran_highseas_loss_pct"},
    {"terrain_*", "rail_time airbase_time fortress_time"},
    {"extra_*", "category infracost bridged_over no_aggr_near_city"},
    {"base_* road_*", "gui_type compat_special vision_subs_sq hidden_by"},
});

bool matches(std::string_view name, std::string_view patterns) {
  return std::ranges::any_of(split(patterns, ' '), [&](std::string_view pattern) {
    if (pattern.ends_with('*')) {
      return name.starts_with(pattern.substr(0, pattern.size() - 1));
    }
    return pattern.starts_with('*') ? name.ends_with(pattern.substr(1)) : name == pattern;
  });
}

void mark(const syntax::Section& section, const Ignored& rule) {
  section.read = section.read || rule.sections != "*";
  for (const syntax::Entry& entry : section.entries) {
    if (matches(entry.key.text, rule.keys)) {
      section.values(entry.key.text);
    }
  }
  for (const syntax::Table& table : section.tables) {
    if (matches(table.name.text, rule.keys)) {
      mark_as_read(table);
    }
  }
}

}  // namespace

void mark_ignored(const syntax::SectionFile& file) {
  for (const syntax::Section& section : file.sections) {
    for (const Ignored& rule : ignored) {
      if (matches(section.name, rule.sections)) {
        mark(section, rule);
      }
    }
  }
}

}  // namespace civrules::load
