#include <algorithm>

#include "load/declarations.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

// Reads the `[amend_*]` sections, which add requirements to things that are defined elsewhere.

namespace civrules::load {
namespace {

/// Amending a built-in action also amends its variants in later dialects.
std::vector<Condition*> amended_actions(Ruleset& rules, ActionId named) {
  std::vector<Condition*> targets;
  for (const ActionId id : rules.actions.ids()) {
    const auto model = rules.actions[id].acts_as;
    if (id == named || (model && id_of(*model) == named)) {
      targets.push_back(&rules.actions[id].amendments);
    }
  }
  return targets;
}

std::vector<Condition*> amended_conditions(Ruleset& rules, RequirementValueKind kind, int id) {
  switch (kind) {
    case RequirementValueKind::unit_type: return {&rules.unit_types[UnitTypeId(id)].reqs};
    case RequirementValueKind::building: return {&rules.buildings[BuildingId(id)].reqs};
    case RequirementValueKind::government: return {&rules.governments[GovernmentId(id)].reqs};
    default: return amended_actions(rules, ActionId(id));
  }
}

void read_amendment(RulesetLoader& loader, const FieldReader& fields) {
  constexpr std::array<std::pair<std::string_view, RequirementValueKind>, 4> subjects{
      {{"unit", RequirementValueKind::unit_type},
       {"building", RequirementValueKind::building},
       {"government", RequirementValueKind::government},
       {"action", RequirementValueKind::action}}};
  const Condition more = read_requirements(loader, fields);
  const auto is_given = [&](const auto& subject) { return fields.has(subject.first); };
  if (std::ranges::count_if(subjects, is_given) != 1) {
    fields.report().error(code::missing_key, fields.span(),
                          "[{}] must name one unit, building, government or action",
                          fields.section_name());
    return;
  }
  const auto [key, kind] = *std::ranges::find_if(subjects, is_given);
  const auto name = fields.required_string(key);
  if (const int id = name ? declare_and_look_up(loader, kind, *name, fields.origin()) : -1;
      id >= 0) {
    for (Condition* condition : amended_conditions(loader.rules, kind, id)) {
      add_to(*condition, more);
    }
  }
}

}  // namespace

void read_amendments(RulesetLoader& loader) {
  for (const TopicSection& section : loader.sections(SectionTopic::amendment)) {
    read_amendment(loader, section);
  }
}

}  // namespace civrules::load
