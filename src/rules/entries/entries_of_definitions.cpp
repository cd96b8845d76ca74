#include <algorithm>

#include <fmt/core.h>

#include "rules/entries/rule_entries.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

std::string factor_text(const Ruleset& rules, const DiscoveryFactor& factor) {
  using enum DiscoveryFactor::Op;
  if (!factor.operands.empty()) {
    return fmt::format("[{}] {}", factor.op == inverse ? "INV" : "SQ",
                       factor_text(rules, factor.operands.front()));
  }
  return fmt::format(
      "{} {}{}", factor.op == cell ? "cell" : "neighbourhood",
      factor.quantity ? rules.cell_quantities[factor.quantity].name : "",
      factor.scale == cell_unit ? "" : " / " + decimal_text(factor.scale, cell_unit));
}

std::string discovery_effect_text(const Ruleset& rules, const DiscoveryEffect& effect) {
  using enum DiscoveryEffect::Kind;
  constexpr auto verbs = name_list("add knowledge", "remove knowledge", "modify limit", "add",
                                   "remove", "modify", "apply");
  std::string text(verbs[index_of(effect.kind)]);
  if (effect.knowledge) {
    text += " " + rules.knowledges[effect.knowledge].name;
  } else if (effect.trait) {
    const CityTrait& trait = rules.traits[effect.trait];
    text += fmt::format(" {} {}", name_of(trait.kind), trait.name);
  } else if (effect.outcome) {
    const Outcome& outcome = rules.outcomes[effect.outcome];
    const std::string_view named = value_name(rules, outcome);
    text += fmt::format(" {} {}", name_of(outcome.kind),
                        !named.empty()            ? std::string(named)
                        : outcome.message.empty() ? describe(rules, outcome.amount)
                                                  : describe(rules, outcome.message));
  } else if (effect.kind == modify) {
    text += fmt::format(" {}", name_of(effect.modifier));
  }
  return effect.amount == 0 ? text : text + " " + decimal_text(effect.amount, knowledge_unit);
}

std::string city_name_text(const Ruleset& rules, const CityName& name) {
  std::string hints;
  for (const CitySiteHint& hint : name.hints) {
    hints += fmt::format("{}{}{}", hints.empty() ? "" : ", ", hint.present ? "" : "!",
                         hint.terrain ? rules.terrains[hint.terrain].name : "river");
  }
  return hints.empty() ? name.text : fmt::format("{} ({})", name.text, hints);
}

auto transformed(const auto& items, auto function) {
  std::vector<decltype(function(*items.begin()))> results(items.size());
  std::ranges::transform(items, results.begin(), function);
  return results;
}

/// Each overload of write() is for one kind of definition.
class DefinitionEntryWriter {
 public:
  DefinitionEntryWriter(RuleEntryWriter& out, Dialects versions)
      : out_(out),
        rules_(out.rules()),
        has_3_0_(versions.intersects(dialects::between(Dialect::v2_1, Dialect::v3_0))),
        has_3_2_(versions.intersects(dialects::mainline(Dialect::v3_2))) {}

  void write(const Tech& tech) {
    // The loader keeps only that the tech is out of reach.
    const bool is_never =
        tech.disabled && !rules_.techs[tech.req1].disabled && !rules_.techs[tech.req2].disabled;
    for (const auto& [key, needed] : {std::pair("req1", tech.req1), std::pair("req2", tech.req2)}) {
      out_(key, is_never && needed == tech_none ? "Never" : rules_.techs[needed].name);
    }
    if (tech.root_req) {
      out_("root_req", tech.root_req);
    }
    out_("research_reqs", tech.research_reqs);
    out_.flags("flags", tech.flags, rules_.tech_flags);
    out_("cost", tech.cost);
    out_("cost_pct", tech.cost_pct);
  }

  void write(const UnitType& type) {
    out_("class", type.unit_class);
    write_prerequisites(type);
    out_("obsolete_by", type.obsolete_by);
    out_("convert_to", type.convert_to);
    out_("convert_time", type.convert_time);
    out_("build_cost", type.build_cost);
    out_("pop_cost", type.pop_cost);
    out_("city_size", type.city_size);
    out_("city_slots", type.city_slots);
    out_.outputs("uk_", "", type.upkeep);
    out_("uk_happy", type.happy_cost);
    write_combat(type);
    write_movement(type);
    // The loader keeps these flags and their later forms in step.
    Flags<UnitFlag> flags = type.flags - Flags<UnitFlag>{UnitFlag::partial_invis};
    if (rules_.unit_flags.is_set("Workers", flags)) {
      flags.erase(UnitFlag::settlers);
    }
    out_.flags("flags", flags, rules_.unit_flags);
    out_.flags("roles", type.roles, rules_.unit_roles);
    if (type.veteran_levels != rules_.veteran_levels) {
      write_veteran_levels(type.veteran_levels, out_);
    }
  }

  void write(const UnitClass& unit_class) {
    out_("min_speed", unit_class.min_speed);
    out_("hp_loss_pct", unit_class.hp_loss_pct);
    out_("non_native_def_pct", unit_class.non_native_def_pct);
    // From 3.1 these follow from the enablers.
    const Flags<UnitClassFlag> derived{UnitClassFlag::can_fortify, UnitClassFlag::can_pillage};
    out_.flags("flags", has_3_0_ ? unit_class.flags : unit_class.flags - derived,
               rules_.unit_class_flags);
    if (has_3_0_) {
      out_("hut_behavior", unit_class.hut_behavior);
    }
  }

  void write(const Building& building) {
    out_("genus", building.genus);
    out_("reqs", building.reqs);
    out_("obsolete_by", building.obsolete_by);
    out_("build_cost", building.build_cost);
    out_("upkeep", building.upkeep);
    out_("sabotage", building.sabotage);
    out_.flags("flags", building.flags, rules_.building_flags);
  }

  void write(const Multiplier& policy) {
    out_("start", policy.start);
    out_("stop", policy.stop);
    out_("step", policy.step);
    out_("default", policy.initial);
    out_("offset", policy.offset);
    out_("factor", policy.factor);
    out_("reqs", policy.reqs);
    out_("minimum_turns", policy.minimum_turns);
  }

  void write(const Terrain& terrain) {
    out_("identifier", std::string(1, terrain.identifier));
    out_("class", terrain.terrain_class);
    out_("movement_cost", terrain.movement_cost);
    out_("defense_bonus", terrain.defense_bonus);
    out_.outputs("", "", terrain.output);
    out_.outputs("road_", "_incr_pct", terrain.road_output_pct);
    write_resources(terrain);
    out_.set("native_to", terrain.native_to);
    out_.flags("flags", terrain.flags, rules_.terrain_flags);
    out_("animal", terrain.animal);
    write_work(terrain);
    out_("warmer_wetter_result", terrain.warmer_wetter);
    out_("warmer_drier_result", terrain.warmer_drier);
    out_("cooler_wetter_result", terrain.cooler_wetter);
    out_("cooler_drier_result", terrain.cooler_drier);
    for (const TerrainProperty property : values_of<TerrainProperty>()) {
      out_(fmt::format("property_{}", name_of(property)), terrain.properties[property]);
    }
    out_("color", fmt::format("#{:06x}", terrain.colour));
    write_cell(terrain.cell);
  }

  void write(const Extra& extra) {
    out_.set("causes", extra.causes);
    out_.set("rmcauses", extra.removal_causes);
    out_("reqs", extra.reqs);
    out_("rmreqs", extra.removal_reqs);
    out_("appearance_reqs", extra.appearance_reqs);
    out_("disappearance_reqs", extra.disappearance_reqs);
    out_("appearance_chance", extra.appearance_chance);
    out_("disappearance_chance", extra.disappearance_chance);
    out_("buildable", extra.buildable);
    out_("generated", extra.generated);
    out_("build_time", extra.build_time);
    out_("build_time_factor", extra.build_time_factor);
    out_("removal_time", extra.removal_time);
    out_("removal_time_factor", extra.removal_time_factor);
    out_("defense_bonus", extra.defense_bonus);
    out_("unit_seen", std::string_view(extra.hides_units ? "Hidden" : "Normal"));
    out_("infracost", extra.infrastructure_cost);
    out_("no_aggr_near_city", extra.no_aggression_range);
    out_("visibility_req", extra.visibility_req);
    out_.set("native_to", extra.native_to);
    out_.set("conflicts", extra.conflicts);
    // `no_aggr_near_city` says the same.
    Flags<ExtraFlag> flags = extra.flags;
    if (const auto peaceful = rules_.extra_flags.find(name_of(BaseFlag::no_aggressive))) {
      flags.erase(*peaceful);
    }
    out_.flags("flags", flags, rules_.extra_flags);
    write_roles(extra);
    write_cell(extra.cell);
  }

  void write(const ActionType& action) {
    out_("target_kind", action.target);
    out_("min_range", action.min_distance);
    out_("max_range", action.max_distance);
    out_("consuming_always", action.spends_actor);
    out_.set("blocked_by", action.blocked_by);
    out_.list("post_success_forced_actions", action.follow_ups);
    out_("diplchance_initial_odds", action.base_odds == BaseOdds::diplchance);
    out_("reqs", action.amendments);
  }

  void write(const EventType& event) {
    std::vector<std::string_view> parts;
    for (const auto& [slot, name] : {std::pair(ContextSlot::other_player, "other_player"),
                                     {ContextSlot::city, "city"},
                                     {ContextSlot::unit, "unit"},
                                     {ContextSlot::tile, "tile"}}) {
      if (event.parts.contains(slot)) {
        parts.emplace_back(name);
      }
    }
    out_.set("parts", parts);
  }

  void write(const Discovery& discovery) {
    const auto effect_text = [&](const auto& each) { return discovery_effect_text(rules_, each); };
    out_("gainConditions", discovery.gain);
    out_("holdConditions", discovery.hold);
    out_.list("gainEffects", transformed(discovery.gain_effects, effect_text));
    out_.list("lossEffects", transformed(discovery.loss_effects, effect_text));
    out_("eventTimeToTrigger", discovery.days);
    write_factors("eventTimeToTriggerFactors", discovery.factors);
    out_("spreadChance", discovery.spread_pct);
    out_("spreadConditions", discovery.spread);
    out_.set("drivesOut", discovery.drives_out);
    out_.set("keptOutBy", discovery.kept_out_by);
    out_("gainText", discovery.gain_text);
    out_("lossText", discovery.loss_text);
  }

  void write(const CityKnowledge& knowledge) {
    constexpr auto formulas = name_list("water", "farmland", "population", "");
    out_("formula", formulas[index_of(knowledge.drive)]);
    write_factors("drive", knowledge.factors);
    out_("drive_pct", knowledge.drive_pct);
    out_("days", knowledge.days);
    out_("initial", decimal_text(knowledge.initial_value, knowledge_unit));
    out_("limit", decimal_text(knowledge.base_limit, knowledge_unit));
  }

  void write(const Achievement& achievement) {
    out_("type", achievement.kind);
    out_("unique", achievement.unique);
    out_("value", achievement.value);
    out_("culture", achievement.culture);
    out_("first_msg", achievement.first_message);
    out_("cons_msg", achievement.later_message);
  }

  void write(const Disaster& disaster) {
    out_("reqs", disaster.reqs);
    out_("frequency", disaster.frequency);
    out_.set("effects", disaster.damage);
  }

  void write(const Goods& goods) {
    out_("reqs", goods.reqs);
    out_("from_pct", goods.from_pct);
    out_("to_pct", goods.to_pct);
    out_("onetime_pct", goods.onetime_pct);
    out_.set("flags", goods.flags);
  }

  void write(const CityCounter& counter) {
    out_("type", counter.kind);
    out_("def", counter.initial);
    out_("checkpoint", counter.checkpoint);
  }

  void write(const Nation& nation) {
    out_("plural", nation.plural);
    out_.set("groups", nation.groups);
    out_.set("sets", nation.sets);
    out_.set("leaders", nation.leaders);
    out_.list("cities", transformed(nation.city_names, [&](const CityName& name) {
                return city_name_text(rules_, name);
              }));
    out_.set("conflicts_with", nation.conflicts);
    out_.set("civilwar_nations", nation.civil_war_nations);
    out_("style", nation.style);
    out_("is_playable", nation.playable);
    out_("barbarian_type", nation.barbarian);
    out_("init_government", nation.init_government);
    out_.set("init_techs", nation.init_techs);
    out_.set("init_buildings", nation.init_buildings);
    out_.list("init_units", nation.init_units);
    for (const LeaderTrait trait : values_of<LeaderTrait>()) {
      const std::string prefix = "trait_" + lower_case(name_of(trait));
      out_(prefix + "_min", nation.traits[trait].least);
      out_(prefix + "_max", nation.traits[trait].most);
      out_(prefix + "_default", nation.traits[trait].usual);
    }
  }

  void write(const NationGroup& group) { out_("match", group.match); }

  /// The other kinds have only requirements, or nothing but a name.
  void write(const auto& definition) {
    if constexpr (requires { definition.reqs; }) {
      out_("reqs", definition.reqs);
    }
  }

 private:
  void write_prerequisites(const UnitType& type) {
    if (!has_3_2_) {
      out_("tech_req", type.tech_req ? rules_.techs[type.tech_req].name : "Never");
      out_("impr_req", type.building_req);
      out_("gov_req", type.government_req);
    }
    out_("reqs", has_3_2_ ? prerequisites_of(type) : type.reqs);
  }

  void write_combat(const UnitType& type) {
    out_("attack", type.attack);
    out_("defense", type.defense);
    out_("hitpoints", type.hit_points);
    out_("firepower", type.firepower);
    out_("bombard_rate", type.bombard_rate);
    std::vector<std::string> bonuses = transformed(type.bonuses, [&](const CombatBonus& bonus) {
      return fmt::format("{} {} against {}", name_of(bonus.kind), bonus.value,
                         rules_.unit_flags[bonus.flag]);
    });
    std::ranges::sort(bonuses);
    out_.list("bonuses", bonuses);
    out_.set("targets", type.targets);
    out_("tp_defense", type.transported_defence);
  }

  void write_movement(const UnitType& type) {
    out_("move_rate", type.move_rate);
    out_("fuel", type.fuel);
    out_("vision_radius_sq", type.vision_radius_sq);
    out_("vision_layer", type.vision_layer);
    out_("paratroopers_range", type.paradrop_range);
    out_("paratroopers_mr_req", type.paradrop_moves_needed);
    out_("paratroopers_mr_sub", type.paradrop_moves_spent);
    out_("transport_cap", type.transport_capacity);
    out_.set("cargo", type.cargo);
    out_.set("embarks", type.embarks);
    out_.set("disembarks", type.disembarks);
  }

  void write_resources(const Terrain& terrain) {
    std::vector<std::string> weights;
    for (std::size_t i = 0; i < std::min(terrain.resources.size(), terrain.resource_weights.size());
         ++i) {
      if (terrain.resource_weights[i] != 1) {
        weights.push_back(fmt::format("{} {}", rules_.extras[terrain.resources[i]].name,
                                      terrain.resource_weights[i]));
      }
    }
    out_.set("resources", terrain.resources);
    out_.set("resource_freq", weights);
  }

  /// The time of some work that cannot be done is 0, whatever is written.
  void write_work(const Terrain& terrain) {
    const auto time_of = [&](TerrainAlteration work, int time) {
      return terrain.alterations.contains(work) ? time : 0;
    };
    out_("irrigation_food_incr", terrain.irrigation_food);
    out_("irrigation_time", time_of(TerrainAlteration::irrigate, terrain.irrigation_time));
    out_("mining_shield_incr", terrain.mining_shields);
    out_("mining_time", time_of(TerrainAlteration::mine, terrain.mining_time));
    out_("road_time", terrain.road_time);
    out_("base_time", terrain.base_time);
    out_("pillage_time", terrain.pillage_time);
    out_("clean_pollution_time", terrain.clean_pollution_time);
    out_("clean_fallout_time", terrain.clean_fallout_time);
    out_("placing_time", terrain.placing_time);
    for (const auto& [name, change] : {std::pair("cultivate", terrain.cultivate),
                                       {"plant", terrain.plant},
                                       {"transform", terrain.transform}}) {
      out_(fmt::format("{}_result", name), change.result);
      out_(fmt::format("{}_time", name), change.result ? change.time : 0);
    }
  }

  /// The keys of the extra's `[road_*]`, `[base_*]` and `[resource_*]` sections.
  void write_roles(const Extra& extra) {
    if (const auto& road = extra.road) {
      out_("move_cost", road->move_cost);
      out_("move_mode", road->move_mode);
      out_.outputs("", "_incr_const", road->output_constant);
      out_.outputs("", "_incr", road->output_increment);
      out_.outputs("", "_bonus", road->output_bonus_pct);
      out_("first_reqs", road->first_reqs);
      out_.set("integrates", road->integrates);
      out_.flags("road_flags", road->flags, rules_.road_flags);
    }
    if (const auto& base = extra.base) {
      out_("border_sq", base->border_sq);
      out_("vision_main_sq", base->vision_main_sq);
      out_("vision_invis_sq", base->vision_stealth_sq);
      out_("vision_subs_sq", base->vision_subsurface_sq);
      out_.flags("base_flags", base->flags - Flags<BaseFlag>{BaseFlag::no_aggressive},
                 rules_.base_flags);
    }
    if (const auto& resource = extra.resource) {
      out_("identifier", std::string(1, resource->identifier));
      out_.outputs("", "", resource->output);
    }
  }

  void write_cell(const IdVector<CellQuantityId, std::int64_t>& cell) {
    std::vector<std::string> quantities;
    for (const CellQuantityId id : cell.ids()) {
      if (cell[id] != 0) {
        quantities.push_back(fmt::format("{} {}", rules_.cell_quantities[id].name,
                                         decimal_text(cell[id], cell_unit)));
      }
    }
    out_.set("cell", quantities);
  }

  void write_factors(const std::string& key, const std::vector<DiscoveryFactor>& factors) {
    std::vector<std::string> texts =
        transformed(factors, [&](const auto& factor) { return factor_text(rules_, factor); });
    std::ranges::sort(texts);
    out_.list(key, texts);
  }

  RuleEntryWriter& out_;
  const Ruleset& rules_;
  /// Whether a version up to 3.0 is among those asked for, and whether one from 3.2 on is.
  bool has_3_0_;
  bool has_3_2_;
};

}  // namespace

void write_veteran_levels(const std::vector<VeteranLevel>& levels, RuleEntryWriter& out) {
  const auto column = [&](const std::string& key, auto member) {
    out.list(key, transformed(levels, [&](const VeteranLevel& level) { return level.*member; }));
  };
  column("veteran_names", &VeteranLevel::name);
  column("veteran_power_fact", &VeteranLevel::power_pct);
  column("veteran_move_bonus", &VeteranLevel::move_bonus);
  column("veteran_base_raise_chance", &VeteranLevel::raise_chance);
  column("veteran_work_raise_chance", &VeteranLevel::work_raise_chance);
}

RuleEntries entries_of(const Ruleset& rules, DefinitionRef thing, Dialects versions) {
  RuleEntryWriter out(rules);
  visit_definition(rules, thing, [&](const auto& definition, auto /*id*/) {
    out("name", title_of(definition));
    DefinitionEntryWriter(out, versions).write(definition);
    out("helptext", definition.help);
  });
  return out.take();
}

}  // namespace civrules
