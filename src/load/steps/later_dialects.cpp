#include <algorithm>

#include "load/dialects/detection.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"
#include "rules/conditions/definition_tests.hpp"
#include "rules/conditions/slots_read.hpp"

// Translates a ruleset for 3.1 or later, or for Freeciv21, into the rules of 3.0.

namespace civrules::load {
namespace {

using Kind = RequirementKind;

/// From 3.2 on a unit type has only `reqs`. This moves its first tech, building and government
/// requirement to `tech_req`, `building_req` and `government_req`.
void extract_prerequisites(UnitType& type) {
  std::erase_if(type.reqs.operands, [&](const Condition& row) {
    const Requirement& test = row.requirement;
    const auto extract = [&]<class IdType>(Kind kind, Range range, IdType& field, IdType unset) {
      const bool fits = row.op == Condition::Op::atom && test.kind == kind && test.range == range &&
                        !test.survives && field == unset;
      field = fits ? test.as<IdType>() : field;
      return fits;
    };
    return extract(Kind::tech, Range::player, type.tech_req, tech_none) ||
           extract(Kind::building, Range::city, type.building_req, BuildingId()) ||
           extract(Kind::government, Range::player, type.government_req, GovernmentId());
  });
}

/// The unit classes in which some type has an enabler for an action whose name starts with
/// `action`. Nothing if there is no such enabler at all.
std::optional<UnitClassSet> classes_that_may(const Ruleset& rules, std::string_view action) {
  std::optional<UnitClassSet> classes;
  for (const ActionEnabler& enabler : rules.enablers) {
    if (!same_name(rules.actions[enabler.action].name.substr(0, action.size()), action)) {
      continue;
    }
    classes = classes.value_or(UnitClassSet());
    const std::vector<ConditionLiteral> rows = literals(enabler.actor);
    for (const UnitTypeId id : rules.unit_types.ids()) {
      if (std::ranges::none_of(rows, [&](const ConditionLiteral& row) {
            return excludes_unit_type(rules, row, id);
          })) {
        classes->insert(rules.unit_types[id].unit_class);
      }
    }
  }
  return classes;
}

/// Derives the flags CanFortify and CanPillage, and `hut_behavior`, from the enablers that replaced
/// them.
void adapt_unit_classes(Ruleset& rules) {
  const UnitClassSet fortify = classes_that_may(rules, "Fortify").value_or(UnitClassSet());
  const UnitClassSet pillage = classes_that_may(rules, "Pillage").value_or(UnitClassSet());
  const UnitClassSet frighten = classes_that_may(rules, "Frighten Hut").value_or(UnitClassSet());
  const std::optional<UnitClassSet> enter = classes_that_may(rules, "Enter Hut");
  for (const UnitClassId id : rules.unit_classes.ids()) {
    UnitClass& unit_class = rules.unit_classes[id];
    if (fortify.contains(id)) {
      unit_class.flags.insert(UnitClassFlag::can_fortify);
    }
    if (pillage.contains(id)) {
      unit_class.flags.insert(UnitClassFlag::can_pillage);
    }
    if (rules.unit_class_flags.is_set("HutFrighten", unit_class.flags)) {
      unit_class.hut_behavior = HutBehavior::frighten;
    } else if (enter && !enter->contains(id)) {
      unit_class.hut_behavior =
          frighten.contains(id) ? HutBehavior::frighten : HutBehavior::nothing;
    }
  }
}

void adapt_unit_types(RulesetLoader& loader) {
  loader.define(SectionTopic::unit_type, loader.rules.unit_types,
                [&](const FieldReader& fields, UnitType& type) {
                  if (fields.mode().stock) {
                    extract_prerequisites(type);
                  }
                  if (loader.rules.unit_flags.is_set("Workers", type.flags)) {
                    type.flags.insert(UnitFlag::settlers);
                  }
                });
}

void adapt_extras(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  loader.define(SectionTopic::extra, rules.extras, [&](const FieldReader& fields, Extra& extra) {
    if (extra.base && (fields.integer("no_aggr_near_city").value_or(-1) >= 0 ||
                       rules.extra_flags.is_set(name_of(BaseFlag::no_aggressive), extra.flags))) {
      extra.base->flags.insert(BaseFlag::no_aggressive);
    }
    for (const ExtraId obstacle : fields.list<ExtraId>("bridged_over")) {
      if (extra.road && rules.extras[obstacle].road) {
        extra.road->flags.insert(RoadFlag::requires_bridge);
        rules.extras[obstacle].road->flags.insert(RoadFlag::prevents_other_roads);
      }
    }
  });
}

/// Keeps the rows that can be tested in the context of an effect of this type.
Condition rows_for(EffectType type, const Condition& condition) {
  Condition kept = Condition::all({}, condition.span);
  for (const Condition* part : conjuncts(condition)) {
    const ConditionLiteral row = as_literal(*part);
    const ContextSlots others =
        ContextSlots{ContextSlot::other_player, ContextSlot::unit, ContextSlot::unit_type} -
        info_of(type).context;
    if (row.atom == nullptr || !slots_read(row.requirement()).intersects(others)) {
      kept.operands.push_back(*part);
    }
  }
  return kept;
}

/// Derives five effects of 3.0 from the enablers that replaced them.
void imply_terrain_work(RulesetLoader& loader) {
  constexpr std::array<std::pair<std::string_view, EffectType>, 5> permissions{
      {{"Build Irrigation", EffectType::irrig_possible},
       {"Build Mine", EffectType::mining_possible},
       {"Cultivate", EffectType::irrig_tf_possible},
       {"Plant", EffectType::mining_tf_possible},
       {"Transform Terrain", EffectType::transform_possible}}};
  for (const auto& [action, type] : permissions) {
    for (const ActionEnabler& enabler : loader.rules.enablers) {
      if (enabler.action == loader.rules.actions.find(action)) {
        Condition both = rows_for(type, enabler.actor);
        add_to(both, rows_for(type, enabler.target));
        loader.add_implied_effect(type, 1, std::move(both), enabler.span);
      }
    }
  }
}

bool slows_landings(const Ruleset& rules, const Effect& effect) {
  const ActionId landing = rules.actions.find("Transport Disembark 2");
  return effect.type == EffectType::action_success_actor_move_cost && effect.value > 0 &&
         std::ranges::any_of(literals(effect.condition), [&](const ConditionLiteral& row) {
           return row.present &&
                  row.requirement() == requirement_of(Kind::action, landing, Range::local);
         });
}

void adapt_later_effects(RulesetLoader& loader) {
  using enum EffectType;
  Ruleset& rules = loader.rules;
  rules.movement.slow_invasions = std::ranges::any_of(
      rules.effects, [&](const Effect& effect) { return slows_landings(rules, effect); });
  for (const EffectId id : rules.effects.ids()) {
    const Effect& effect = rules.effects[id];
    if (effect.type == martial_law_by_unit) {
      loader.add_implied_effect(martial_law_each, effect.value,
                                rows_for(martial_law_each, effect.condition), effect.span);
    } else if (effect.type == upkeep_pct) {
      loader.add_implied_effect(upkeep_factor, effect.value / 100, effect.condition, effect.span);
    }
  }
  imply_terrain_work(loader);
}

/// Adds those of Freeciv21's built-in effects that depend on the ruleset.
void add_effects_of_the_fork(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const syntax::SectionFile& file = loader.ruleset_package().find(RulesetPart::effects)->syntax;
  if (!has_option(file, "HP_Regen_Min")) {
    Condition can_rest;
    for (const UnitClassId id : rules.unit_classes.ids()) {
      if (rules.unit_classes[id].hp_loss_pct > 0) {
        add_to(can_rest, Condition::negation(implied_row(Kind::unit_class, id, Range::local)));
      }
    }
    loader.add_implied_effect(EffectType::hp_regen, 10, can_rest);
    add_to(can_rest, implied_row(Kind::city_tile, CityTileProperty::center, Range::tile));
    loader.add_implied_effect(EffectType::hp_regen_min, 10, can_rest);
  }
  const bool has_layers = has_option(file, "Vision_Layer");
  for (Effect& effect : rules.effects) {
    const bool is_vision = effect.type == EffectType::city_vision_radius_sq ||
                           effect.type == EffectType::unit_vision_radius_sq;
    if (is_vision && !has_layers && !effect.section.empty()) {
      add_to(effect.condition,
             Condition::atom(requirement_of(Kind::vision_layer, VisionLayer::main, Range::local),
                             effect.span));
    }
  }
}

}  // namespace

void adapt_later_dialect(RulesetLoader& loader) {
  if (!loader.mode().is(dialects::since(Dialect::v3_1))) {
    return;
  }
  adapt_unit_types(loader);
  adapt_unit_classes(loader.rules);
  adapt_extras(loader);
  adapt_later_effects(loader);
  if (loader.mode().is(dialects::fork)) {
    add_effects_of_the_fork(loader);
  }
}

}  // namespace civrules::load
