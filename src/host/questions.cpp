#include "host/questions.hpp"

#include <cmath>

#include "base/utf8.hpp"
#include "engine/conditions/explain.hpp"
#include "engine/events/formula_value.hpp"
#include "host/legality.hpp"
#include "host/prepared_context.hpp"
#include "load/load.hpp"
#include "rules/wording.hpp"

namespace civrules::host {
namespace {

/// A definition, and the context in which to test its requirements.
struct DefinitionQuery {
  const HostDefinition& definition;
  Context context;
};

/// Puts the definition itself into the context, since its requirements can name it at range Local.
DefinitionQuery definition_query(const HostState& state, HostNameKind kind, std::string_view name,
                                 const HostContext& host_context) {
  const int position = state.host_rules->find(kind, name);
  DefinitionQuery query{state.host_rules->list(kind)[position], resolve(state, host_context)};
  if (!query.definition.requirements) {
    throw HostError(HostErrorKind::bad_argument, "no {} has requirements", name_of(kind));
  }
  switch (kind) {
    case HostNameKind::building: query.context.building = BuildingId(position); break;
    case HostNameKind::unit_type: query.context.unit_type = UnitTypeId(position); break;
    case HostNameKind::specialist: query.context.specialist = SpecialistId(position); break;
    case HostNameKind::extra: query.context.extra = ExtraId(position); break;
    default: break;
  }
  state.require(query.definition.needs, query.context, query.definition.name);
  return query;
}

ActionContexts action_query(const HostState& state, ActionId action,
                            const HostContext& host_context, const HostContext& target) {
  ActionContexts contexts = resolve(state, host_context, target);
  // As in legality(), the target of an action that has no range is where the actor is.
  if (Context& aim = contexts.target; !aim.tile && !aim.city && !aim.unit && !aim.player &&
                                      contexts.actor.unit &&
                                      state.rules().actions[action].max_distance == 0 &&
                                      state.rules().actions[action].target != ActionTarget::self) {
    aim.tile = contexts.actor.tile;
    aim.city = contexts.actor.city;
    aim.player = aim.tile ? state.tile(aim.tile).owner : PlayerId();
    aim.player = aim.city ? state.city(aim.city).owner : aim.player;
    contexts.actor.other_player =
        contexts.actor.other_player ? contexts.actor.other_player : aim.player;
  }
  const auto& [of_actor, of_target] = state.host_rules->needs().of(action);
  state.require(of_actor, contexts.actor, state.rules().actions[action].name);
  state.require(of_target, contexts.target, state.rules().actions[action].name);
  return contexts;
}

/// What the game has against the order, apart from the requirements that allows() tests itself.
std::optional<Obstacle> further_obstacle(const HostState& state, HostNameKind kind, int position,
                                         const HostContext& host_context,
                                         const HostContext& target) {
  const std::optional<Obstacle> found = known_obstacle(state, kind, position, host_context, target);
  // The game counts an undecided requirement as unmet.
  return found == obstacle::requirements_unmet ? std::nullopt : found;
}

void add_obstacles(RuleExplanation& explanation, const std::vector<UnmetCondition>& reasons,
                   std::string_view side = {}) {
  for (const UnmetCondition& reason : reasons) {
    explanation.value = 0;
    explanation.obstacles.push_back(std::string(side) + printable(reason.text));
  }
}

RuleExplanation explanation_for(const HostRules& host_rules, const auto& rule, int value) {
  return {printable(qualified_name(host_rules.rules(), rule)), host_rules.place(rule.span), value};
}

std::vector<RuleExplanation> why_effect(const HostState& state, EffectType type,
                                        const Context& context) {
  state.require_facts(type, context);
  std::vector<RuleExplanation> explanations;
  for (const EffectContribution& share : explain_effect(state.world, type, context)) {
    const Effect& rule = state.world.rules().effects[share.effect];
    add_obstacles(explanations.emplace_back(explanation_for(*state.host_rules, rule, share.value)),
                  share.obstacles);
  }
  return explanations;
}

std::vector<RuleExplanation> why_event(const HostState& state, EventId event,
                                       const Context& context) {
  state.require(state.host_rules->needs().of(event), context, state.rules().events[event].name);
  const auto& effects = state.world.rules().event_effects;
  std::vector<RuleExplanation> explanations;
  for (const EventEffectId id : effects.ids()) {
    if (effects[id].event == event) {
      const auto chance = std::lround(state.events.chance_to_fire(state.world, id, context) * 1e6);
      explanations.push_back(
          explanation_for(*state.host_rules, effects[id], static_cast<int>(chance)));
      add_obstacles(explanations.back(), why_not(state.world, effects[id].condition, context));
      if (!state.events.once.allows(state.world.rules(), id, context)) {
        explanations.back().obstacles.emplace_back("is held back by its \"once\"");
      }
    }
  }
  return explanations;
}

std::vector<RuleExplanation> why_action(const HostState& state, ActionId action,
                                        const ActionContexts& contexts) {
  const World& world = state.world;
  const std::vector<UnmetCondition> amended =
      why_not(world, world.rules().actions[action].amendments, contexts.actor);
  std::vector<RuleExplanation> explanations;
  for (const ActionEnabler& enabler : world.rules().enablers) {
    if (enabler.action == action) {
      RuleExplanation& explanation =
          explanations.emplace_back(explanation_for(*state.host_rules, enabler, 1));
      add_obstacles(explanation, why_not(world, enabler.actor, contexts.actor), "the actor ");
      add_obstacles(explanation, amended, "the actor ");
      add_obstacles(explanation, why_not(world, enabler.target, contexts.target), "the target ");
    }
  }
  return explanations;
}

std::vector<RuleExplanation> why_definition(const HostState& state, const DefinitionQuery& query) {
  const auto& [definition, context] = query;
  RuleExplanation explanation{printable(definition.name), state.host_rules->place(definition.span),
                              1};
  add_obstacles(explanation, why_not(state.world, *definition.requirements, context));
  return {explanation};
}

}  // namespace

int effect(const HostState& state, std::string_view type, const HostContext& host_context) {
  const auto known = static_cast<EffectType>(state.host_rules->find(HostNameKind::effect, type));
  return checked_effect(state, known, resolve(state, host_context));
}

Truth allows(const HostState& state, HostNameKind kind, std::string_view name,
             const HostContext& host_context, const HostContext& target) {
  const int position = state.host_rules->find(kind, name);
  Truth truth = Truth::no;
  if (kind == HostNameKind::action) {
    const ActionId action(position);
    const ActionContexts contexts = action_query(state, action, host_context, target);
    truth = truth_of(is_whole_order(state, action, contexts) ||
                     state.world.enables(action, contexts.actor, contexts.target));
  } else {
    const DefinitionQuery query = definition_query(state, kind, name, host_context);
    truth = evaluate(state.world, *query.definition.requirements, query.context);
  }
  return truth == Truth::no || further_obstacle(state, kind, position, host_context, target)
             ? Truth::no
             : truth;
}

Truth test(const HostState& state, std::string_view type, std::string_view name,
           std::string_view range, const HostContext& host_context) {
  const auto or_throw = [](const auto& resolved) {
    if (!resolved) {
      throw HostError(HostErrorKind::unknown_name, "{}", resolved.error());
    }
    return *resolved;
  };
  const World& world = state.world;
  const Context context = resolve(state, host_context);
  const RuleNeeds& needs = state.host_rules->needs();
  if (find_requirement_kind(type) == RequirementKind::formula) {
    const FormulaComparison asked = or_throw(load::resolve_comparison(world.rules(), name));
    RuleReader reader(world.rules());
    reader.read(asked.sides, {});
    state.require(needs.of(reader), context, "the formula");
    return compare(world, asked.sides, asked.comparison, asked.threshold, context);
  }
  const Requirement asked = or_throw(load::resolve_requirement(world.rules(), type, name, range));
  state.require(needs.of(Condition::atom(asked, {})), context, type);
  return evaluate(world, asked, context);
}

std::vector<RuleExplanation> why(const HostState& state, HostNameKind kind, std::string_view name,
                                 const HostContext& host_context, const HostContext& target) {
  const int position = state.host_rules->find(kind, name);
  if (kind == HostNameKind::effect) {
    return why_effect(state, static_cast<EffectType>(position), resolve(state, host_context));
  }
  if (kind == HostNameKind::event) {
    return why_event(state, EventId(position), resolve(state, host_context, EventId(position)));
  }
  const ActionId action(position);
  std::vector<RuleExplanation> explanations =
      kind == HostNameKind::action
          ? why_action(state, action, action_query(state, action, host_context, target))
          : why_definition(state, definition_query(state, kind, name, host_context));
  for (RuleExplanation& explanation : explanations) {
    if (!explanation.obstacles.empty()) {
      continue;
    }
    if (const auto obstacle = further_obstacle(state, kind, position, host_context, target)) {
      explanation.value = 0;
      explanation.obstacles.emplace_back(obstacle->english);
    }
  }
  return explanations;
}

}  // namespace civrules::host
