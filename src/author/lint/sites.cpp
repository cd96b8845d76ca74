#include "author/lint/sites.hpp"

#include <set>

#include <fmt/core.h>

namespace civrules::author::lint {
namespace {

using enum Slot;
using Role = Site::Role;
using Sites = std::vector<Site>;

constexpr Slots of_city{player, city, tile};
constexpr Slots of_actor = of_city | Slots{other_player, unit, unit_type};

/// The city of a unit is the one on its tile, and in dealings between players it may be either's.
bool is_own_city(Slots slots) {
  return !slots.intersects({unit, unit_type, other_player});
}

Scope scope_of(const EventType& event) {
  return {"the event " + event.name, event.parts, event.topic};
}

Scope discovery_scope() {
  return {"a discovery", of_city};
}

/// The table of effect types has the contexts of 3.0, which later versions have added to.
Slots context_of(EffectType type, Dialect dialect) {
  const Slots known = info_of(type).context;
  const bool is_later = dialect > Dialect::v3_0 && known.contains(unit_type);
  return is_later ? known | Slots{unit, action} : known;
}

void add_effects(const Ruleset& rules, Sites& sites) {
  using enum EffectType;
  for (const Effect& effect : rules.effects) {
    if (effect.section.empty()) {
      continue;
    }
    const Slots slots = context_of(effect.type, rules.dialect);
    const bool is_construction = effect.type == give_imm_tech || effect.type == ss_structural ||
                                 effect.type == ss_component || effect.type == ss_module;
    sites.push_back(
        {&effect.condition, effect.span, "this effect never applies",
         Scope{std::string(name_of(effect.type)), slots},
         is_construction ? Role::construction : Role::plain,
         is_own_city(slots) && effect.type != spy_resistant && effect.type != inspire_partisans});
  }
  for (const EventEffect& effect : rules.event_effects) {
    const EventType& event = rules.events[effect.event];
    sites.push_back({&effect.condition, effect.span, "this effect never fires", scope_of(event),
                     Role::plain, is_own_city(event.parts)});
  }
}

/// Of a city or a tile, `unit_type` and `building` are what the city there is producing.
std::optional<Scope> target_scope(const Ruleset& rules, const ActionType& action) {
  if (rules.dialect > Dialect::v3_0 || !action.acts_as) {
    return std::nullopt;
  }
  const std::string name = fmt::format("the target of {}", action.name);
  switch (action.target) {
    case ActionTarget::city: return Scope{name, of_city | Slots{other_player, building, unit_type}};
    case ActionTarget::unit:
    case ActionTarget::stack: return Scope{name, of_actor};
    case ActionTarget::tile: return Scope{name, of_city | Slots{other_player}};
    case ActionTarget::self: return Scope{name, {other_player}};
  }
  return std::nullopt;
}

void add_enablers(const Ruleset& rules, Sites& sites) {
  const Scope actor{"the actor of an action", rules.dialect > Dialect::v3_0
                                                  ? of_actor | Slots{other_tile, activity}
                                                  : of_actor};
  for (const Enabler& enabler : rules.enablers) {
    if (enabler.section.empty()) {
      continue;
    }
    const std::string loss = "this enabler never applies";
    sites.push_back({&enabler.actor, enabler.span, loss, actor, Role::enabler});
    sites.push_back({&enabler.target, enabler.span, loss,
                     target_scope(rules, rules.actions[enabler.action]), Role::enabler});
  }
  for (const ActionType& type : rules.actions) {
    sites.push_back(
        {&type.amendments, type.span, fmt::format("{} is never possible", type.name), actor});
  }
}

void add_definitions(const Ruleset& rules, Sites& sites) {
  const auto add = [&](const Named& thing, const Condition& condition, std::string_view loss,
                       std::optional<Scope> scope, Role role = Role::plain) {
    if (!condition.operands.empty()) {
      const bool owns_city = scope && !scope->slots.contains(unit);
      sites.push_back({&condition, thing.span, fmt::format("\"{}\" {}", thing.name, loss),
                       std::move(scope), role, owns_city});
    }
  };
  for (const Tech& tech : rules.techs) {
    add(tech, tech.research_reqs, "can never be researched", Scope{"research", {player}});
  }
  for (const Building& type : rules.buildings) {
    add(type, type.reqs, "can never be built", Scope{"the choice of what to build", of_city});
    add(type, type.obsolete_by, "never becomes obsolete",
        Scope{"obsolescence", of_city | Slots{building}}, Role::alternatives);
  }
  for (const UnitType& type : rules.unit_types) {
    add(type, type.reqs, "can never be built",
        Scope{"the choice of what to build", of_city | Slots{unit_type}});
  }
  for (const Government& form : rules.governments) {
    add(form, form.reqs, "can never be chosen", Scope{"the choice of a government", {player}});
  }
  for (const Specialist& kind : rules.specialists) {
    add(kind, kind.reqs, "can never be chosen", Scope{"the choice of a specialist", {player, city}},
        Role::lenient);
  }
  for (const Disaster& disaster : rules.disasters) {
    add(disaster, disaster.reqs, "never strikes", Scope{"a disaster", of_city}, Role::lenient);
  }
  for (const Goods& goods : rules.goods) {
    add(goods, goods.reqs, "is never traded", std::nullopt);
  }
  // Later versions ask with more.
  const auto work = rules.dialect <= Dialect::v3_0
                        ? std::optional(Scope{"work on a tile", of_actor})
                        : std::nullopt;
  for (const Extra& kind : rules.extras) {
    add(kind, kind.reqs, "can never be built", work,
        kind.flags.contains(ExtraFlag::native_tile) ? Role::footing : Role::plain);
    add(kind, kind.removal_reqs, "can never be removed", work);
    add(kind, kind.appearance_reqs, "never appears", std::nullopt);
    add(kind, kind.disappearance_reqs, "never disappears", std::nullopt);
    if (kind.road) {
      add(kind, kind.road->first_reqs, "can never be started", std::nullopt);
    }
  }
  for (const Discovery& discovery : rules.discoveries) {
    add(discovery, discovery.gain, "is never discovered", discovery_scope());
    add(discovery, discovery.hold, "is lost as soon as it is gained", discovery_scope());
  }
}

}  // namespace

Sites sites_of(const Ruleset& rules) {
  Sites sites;
  add_effects(rules, sites);
  add_enablers(rules, sites);
  add_definitions(rules, sites);
  return sites;
}

std::vector<Occasion> occasions_of(const Ruleset& rules) {
  std::vector<Occasion> occasions;
  std::set<std::pair<OutcomeId, EventId>> seen;
  for (const EventEffect& effect : rules.event_effects) {
    for (OutcomeId id = effect.outcome; id && seen.emplace(id, effect.event).second;
         id = rules.outcomes[id].otherwise) {
      occasions.push_back({&rules.outcomes[id], scope_of(rules.events[effect.event])});
    }
  }
  for (const Discovery& discovery : rules.discoveries) {
    for_each_effect(discovery, [&](const GroupEffect& effect) {
      if (effect.outcome) {
        Scope scope = discovery_scope();
        scope.slots.insert(topic);
        occasions.push_back({&rules.outcomes[effect.outcome], std::move(scope)});
      }
    });
  }
  return occasions;
}

}  // namespace civrules::author::lint
