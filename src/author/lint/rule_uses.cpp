#include "author/lint/rule_uses.hpp"

#include <fmt/core.h>

namespace civrules::author::lint {
namespace {

constexpr ContextSlots city_slots{ContextSlot::player, ContextSlot::city, ContextSlot::tile};
constexpr ContextSlots actor_slots =
    city_slots | ContextSlots{ContextSlot::other_player, ContextSlot::unit, ContextSlot::unit_type};

/// The contexts of 3.3 and Freeciv21 are unverified, so there we allow for a unit and an action
/// wherever there is a unit type.
ContextSlots slots_of(const Effect& effect, Dialect dialect) {
  ContextSlots slots = info_of(effect.type).context;
  if (dialect > Dialect::v3_2 && slots.contains(ContextSlot::unit_type)) {
    slots |= ContextSlots{ContextSlot::unit, ContextSlot::action};
  } else if (dialect > Dialect::v3_0 && slots.contains(ContextSlot::unit)) {
    slots.insert(ContextSlot::action);
  }
  return effect.plugin ? slots : slots - slots_unknown_to(dialect, effect.type);
}

/// Whether the context's city is sure to be its player's. With a unit, the city is the one on the
/// unit's tile. With two players, it may belong to either.
bool is_own_city(ContextSlots slots) {
  return !slots.intersects({ContextSlot::unit, ContextSlot::unit_type, ContextSlot::other_player});
}

void add_effects(const Ruleset& rules, std::vector<ConditionInContext>& uses) {
  using enum EffectType;
  for (const Effect& effect : rules.effects) {
    if (effect.section.empty()) {
      continue;
    }
    const ContextSlots slots = slots_of(effect, rules.dialect);
    const bool is_construction = effect.type == give_imm_tech || effect.type == ss_structural ||
                                 effect.type == ss_component || effect.type == ss_module;
    uses.push_back(
        {&effect.condition, effect.span, "this effect never applies",
         AvailableContext{std::string(name_of(effect.type)), slots},
         is_construction ? ConditionRole::construction : ConditionRole::plain,
         is_own_city(slots) && effect.type != spy_resistant && effect.type != inspire_partisans});
  }
  for (const EventEffect& effect : rules.event_effects) {
    const AvailableContext context = context_of_effect(rules, effect);
    uses.push_back({&effect.condition, effect.span, "this effect never fires", context,
                    ConditionRole::plain, is_own_city(context.slots)});
  }
}

/// For a city target, `unit_type` and `building` are what the city is producing.
std::optional<AvailableContext> target_context(const Ruleset& rules, const ActionType& action) {
  if (rules.dialect > Dialect::v3_0 || !action.acts_as) {
    return std::nullopt;
  }
  const std::string name = fmt::format("the target of {}", action.name);
  switch (action.target) {
    case ActionTarget::city:
      return AvailableContext{
          name, city_slots | ContextSlots{ContextSlot::other_player, ContextSlot::building,
                                          ContextSlot::unit_type}};
    case ActionTarget::unit:
    case ActionTarget::stack: return AvailableContext{name, actor_slots};
    case ActionTarget::extras:
    case ActionTarget::tile:
      return AvailableContext{name, city_slots | ContextSlots{ContextSlot::other_player}};
    case ActionTarget::self: return AvailableContext{name, {ContextSlot::other_player}};
  }
  return std::nullopt;
}

void add_enablers(const Ruleset& rules, std::vector<ConditionInContext>& uses) {
  const AvailableContext actor{
      "the actor of an action",
      rules.dialect > Dialect::v3_0
          ? actor_slots | ContextSlots{ContextSlot::other_tile, ContextSlot::activity}
          : actor_slots};
  for (const ActionEnabler& enabler : rules.enablers) {
    if (enabler.section.empty()) {
      continue;
    }
    const std::string consequence = "this enabler never applies";
    uses.push_back({&enabler.actor, enabler.span, consequence, actor, ConditionRole::enabler});
    uses.push_back({&enabler.target, enabler.span, consequence,
                    target_context(rules, rules.actions[enabler.action]), ConditionRole::enabler});
  }
  for (const ActionType& type : rules.actions) {
    uses.push_back(
        {&type.amendments, type.span, fmt::format("{} is never possible", type.name), actor});
  }
}

void add_definitions(const Ruleset& rules, std::vector<ConditionInContext>& uses) {
  const auto add = [&](const NamedDefinition& thing, const Condition& condition,
                       std::string_view consequence, std::optional<AvailableContext> context,
                       ConditionRole role = ConditionRole::plain) {
    if (!condition.operands.empty()) {
      const bool owns_city = context && !context->slots.contains(ContextSlot::unit);
      uses.push_back({&condition, thing.span, fmt::format("\"{}\" {}", thing.name, consequence),
                      std::move(context), role, owns_city});
    }
  };
  for (const Tech& tech : rules.techs) {
    add(tech, tech.research_reqs, "can never be researched",
        AvailableContext{"research", {ContextSlot::player}});
  }
  for (const Building& type : rules.buildings) {
    add(type, type.reqs, "can never be built",
        AvailableContext{"the choice of what to build", city_slots});
    add(type, type.obsolete_by, "never becomes obsolete",
        AvailableContext{"obsolescence", city_slots | ContextSlots{ContextSlot::building}},
        ConditionRole::any_row);
  }
  for (const UnitType& type : rules.unit_types) {
    add(type, type.reqs, "can never be built",
        AvailableContext{"the choice of what to build",
                         city_slots | ContextSlots{ContextSlot::unit_type}});
  }
  for (const Government& form : rules.governments) {
    add(form, form.reqs, "can never be chosen",
        AvailableContext{"the choice of a government", {ContextSlot::player}});
  }
  for (const Specialist& kind : rules.specialists) {
    add(kind, kind.reqs, "can never be chosen",
        AvailableContext{"the choice of a specialist", {ContextSlot::player, ContextSlot::city}},
        ConditionRole::lenient);
  }
  for (const Disaster& disaster : rules.disasters) {
    add(disaster, disaster.reqs, "never strikes", AvailableContext{"a disaster", city_slots},
        ConditionRole::lenient);
  }
  for (const Goods& goods : rules.goods) {
    add(goods, goods.reqs, "is never traded", std::nullopt);
  }
  // Later versions give these conditions a larger context.
  const auto work = rules.dialect <= Dialect::v3_0
                        ? std::optional(AvailableContext{"work on a tile", actor_slots})
                        : std::nullopt;
  // The tile's owner is the other player.
  const auto nature =
      rules.dialect <= Dialect::v3_2
          ? std::optional(AvailableContext{"an extra's coming or going by itself",
                                           {ContextSlot::tile, ContextSlot::other_player}})
          : std::nullopt;
  for (const Extra& kind : rules.extras) {
    add(kind, kind.reqs, "can never be built", work,
        kind.flags.contains(ExtraFlag::native_tile) ? ConditionRole::native_extra
                                                    : ConditionRole::plain);
    add(kind, kind.removal_reqs, "can never be removed", work);
    add(kind, kind.appearance_reqs, "never appears", nature);
    add(kind, kind.disappearance_reqs, "never disappears", nature);
    if (kind.road) {
      add(kind, kind.road->first_reqs, "can never be started", std::nullopt);
    }
  }
  for (const Discovery& discovery : rules.discoveries) {
    add(discovery, discovery.gain, "is never discovered", discovery_context());
    add(discovery, discovery.hold, "is lost as soon as it is gained", discovery_context());
    add(discovery, discovery.spread, "never spreads", discovery_context());
  }
}

/// The ranges at which outcomes set the variable for some turns.
Ranges ranges_with_turns(const Ruleset& rules, RuleVariableId variable) {
  Ranges ranges;
  for (const Outcome& outcome : rules.outcomes) {
    if (outcome.turns && outcome.as<RuleVariableId>() == variable) {
      ranges.insert(outcome.range);
    }
  }
  return ranges;
}

}  // namespace

std::vector<ConditionInContext> condition_uses_of(const Ruleset& rules) {
  std::vector<ConditionInContext> uses;
  add_effects(rules, uses);
  add_enablers(rules, uses);
  add_definitions(rules, uses);
  return uses;
}

AvailableContext context_of_effect(const Ruleset& rules, const EventEffect& effect) {
  const EventType& event = rules.events[effect.event];
  AvailableContext context{"the event " + event.name, event.parts, event.topic, event.reasons};
  if (effect.event != id_of(Event::variable_expired)) {
    return context;
  }
  for (const ConditionLiteral& row : literals(effect.condition)) {
    const Requirement& test = row.requirement();
    if (!row.present || test.kind != RequirementKind::variable || test.range != Range::local) {
      continue;
    }
    const Ranges ranges = ranges_with_turns(rules, test.as<RuleVariableId>());
    if (!ranges.empty() && !ranges.contains(Range::city)) {
      const bool has_player = ranges.contains(Range::player);
      context.name = fmt::format("the expiry of a {} variable", has_player ? "Player" : "World");
      context.slots = {ContextSlot::topic};
      context.slots.set(ContextSlot::player, has_player);
    }
  }
  return context;
}

AvailableContext discovery_context() {
  return {"a discovery", city_slots};
}

}  // namespace civrules::author::lint
