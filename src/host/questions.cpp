#include "host/questions.hpp"

#include <cmath>

#include "engine/explain.hpp"
#include "host/prepared_context.hpp"
#include "rules/wording.hpp"

namespace civrules::host {
namespace {

/// A definition, and the context in which to test its requirements.
struct Inquiry {
  const Definition& definition;
  Context context;
};

/// Puts the definition itself into the context, since its requirements can name it at range Local.
Inquiry inquire(const State& state, Kind kind, std::string_view name, const Situation& situation) {
  const int position = state.book->find(kind, name);
  Inquiry inquiry{state.book->list(kind)[position], resolve(state, situation)};
  if (!inquiry.definition.needs) {
    throw Error(Fault::bad_argument, "no {} has requirements", name_of(kind));
  }
  switch (kind) {
    case Kind::building: inquiry.context.building = BuildingId(position); break;
    case Kind::unit_type: inquiry.context.unit_type = UnitTypeId(position); break;
    case Kind::specialist: inquiry.context.specialist = SpecialistId(position); break;
    case Kind::extra: inquiry.context.extra = ExtraId(position); break;
    default: break;
  }
  return inquiry;
}

void add_obstacles(Finding& finding, const std::vector<UnmetCondition>& reasons,
                   std::string_view side = {}) {
  for (const UnmetCondition& reason : reasons) {
    finding.value = 0;
    finding.obstacles.push_back(std::string(side) + printable(reason.text));
  }
}

Finding finding_for(const Rulebook& book, const auto& rule, int value) {
  return {printable(qualified_name(book.rules(), rule.plugin, rule.section)), book.place(rule.span),
          value};
}

std::vector<Finding> why_effect(const State& state, EffectType type, const Context& context) {
  std::vector<Finding> findings;
  for (const EffectShare& share : explain_effect(state.world, type, context)) {
    const Effect& rule = state.world.rules().effects[share.effect];
    add_obstacles(findings.emplace_back(finding_for(*state.book, rule, share.value)),
                  share.obstacles);
  }
  return findings;
}

std::vector<Finding> why_event(const State& state, EventId event, const Context& context) {
  const auto& effects = state.world.rules().event_effects;
  std::vector<Finding> findings;
  for (const EventEffectId id : effects.ids()) {
    if (effects[id].event == event) {
      const auto chance = std::lround(chance_to_fire(state.world, id, context) * 1e6);
      findings.push_back(finding_for(*state.book, effects[id], static_cast<int>(chance)));
      add_obstacles(findings.back(), why_not(state.world, effects[id].condition, context));
    }
  }
  return findings;
}

std::vector<Finding> why_action(const State& state, ActionId action, const Sides& sides) {
  const World& world = state.world;
  const std::vector<UnmetCondition> amended =
      why_not(world, world.rules().actions[action].amendments, sides.actor);
  std::vector<Finding> findings;
  for (const Enabler& enabler : world.rules().enablers) {
    if (enabler.action == action) {
      Finding& finding = findings.emplace_back(finding_for(*state.book, enabler, 1));
      add_obstacles(finding, why_not(world, enabler.actor, sides.actor), "the actor ");
      add_obstacles(finding, amended, "the actor ");
      add_obstacles(finding, why_not(world, enabler.target, sides.target), "the target ");
    }
  }
  return findings;
}

}  // namespace

int effect(const State& state, std::string_view type, const Situation& situation) {
  const auto known = static_cast<EffectType>(state.book->find(Kind::effect, type));
  return checked_effect(state.world, known, resolve(state, situation));
}

Truth allows(const State& state, Kind kind, std::string_view name, const Situation& situation,
             const Situation& target) {
  if (kind == Kind::action) {
    const ActionId action(state.book->find(kind, name));
    const Sides sides = resolve(state, situation, target);
    return state.world.enables(action, sides.actor, sides.target) ? Truth::yes : Truth::no;
  }
  const Inquiry inquiry = inquire(state, kind, name, situation);
  return evaluate(state.world, *inquiry.definition.needs, inquiry.context);
}

std::vector<Finding> why(const State& state, Kind kind, std::string_view name,
                         const Situation& situation, const Situation& target) {
  const int position = state.book->find(kind, name);
  switch (kind) {
    case Kind::effect:
      return why_effect(state, static_cast<EffectType>(position), resolve(state, situation));
    case Kind::event:
      return why_event(state, EventId(position), resolve(state, situation, EventId(position)));
    case Kind::action:
      return why_action(state, ActionId(position), resolve(state, situation, target));
    default: break;
  }
  const auto [definition, context] = inquire(state, kind, name, situation);
  Finding finding{printable(definition.name), state.book->place(definition.span), 1};
  add_obstacles(finding, why_not(state.world, *definition.needs, context));
  return {finding};
}

}  // namespace civrules::host
