#include "rules/definition_kinds.hpp"

#include <algorithm>

namespace civrules {
namespace {

using Value = RequirementValueKind;

constexpr auto kinds = std::to_array<DefinitionKindInfo>({
    {"tech", "techs", Value::tech},
    {"unit", "units", Value::unit_type},
    {"class of unit", "classes", Value::unit_class},
    {"building", "buildings", Value::building},
    {"government", "governments", Value::government},
    {"policy", "policies", Value::nothing},
    {"terrain", "terrains", Value::terrain},
    {"extra", "extras", Value::extra},
    {"specialist", "specialists", Value::specialist},
    {"action", "actions", Value::action},
    {"event", "events", Value::event},
    {"variable", "variables", Value::variable},
    {"discovery", "discoveries", Value::discovery},
    {"knowledge", "knowledges", Value::knowledge},
    {"achievement", "achievements", Value::achievement},
    {"disaster", "disasters", Value::disaster},
    {"kind of goods", "goods", Value::goods},
    {"counter", "counters", Value::counter},
    {"nation", "nations", Value::nation},
    {"group of nations", "groups", Value::nation_group},
    {"style", "styles", Value::style},
});
static_assert(kinds.size() == count_of<DefinitionKind>);

}  // namespace

const DefinitionKindInfo& info_of(DefinitionKind kind) {
  return kinds[index_of(kind)];
}

std::optional<DefinitionKind> definition_kind_of(RequirementValueKind value) {
  const auto* found = std::ranges::find(kinds, value, &DefinitionKindInfo::value);
  return found == kinds.end() || value == Value::nothing
             ? std::nullopt
             : std::optional(static_cast<DefinitionKind>(found - kinds.begin()));
}

const NamedDefinition& definition_of(const Ruleset& rules, DefinitionRef thing) {
  const NamedDefinition* found = &rules;
  visit_definition(rules, thing, [&](const NamedDefinition& each, auto /*id*/) { found = &each; });
  return *found;
}

std::vector<DefinitionRef> all_of_kind(const Ruleset& rules, DefinitionKind kind) {
  std::vector<DefinitionRef> all;
  for_each_catalog([&](DefinitionKind each, auto member) {
    if (each == kind) {
      std::ranges::copy((rules.*member).ids(), std::back_inserter(all));
    }
  });
  std::erase(all, DefinitionRef(tech_none));
  return all;
}

DefinitionRef definition_named_by(const Requirement& requirement) {
  const auto kind = definition_kind_of(info_of(requirement.kind).value);
  return kind ? DefinitionRef(*kind, requirement.value) : DefinitionRef();
}

DefinitionRef definition_named_by(const Outcome& outcome) {
  switch (info_of(outcome.kind).value) {
    case OutcomeValue::tech_or_count: return outcome.as<TechId>();
    case OutcomeValue::variable: return outcome.as<RuleVariableId>();
    case OutcomeValue::building: return outcome.as<BuildingId>();
    case OutcomeValue::extra: return outcome.as<ExtraId>();
    case OutcomeValue::terrain: return outcome.as<TerrainId>();
    case OutcomeValue::discovery: return outcome.as<DiscoveryId>();
    case OutcomeValue::event: return outcome.as<EventId>();
    case OutcomeValue::nothing:
    case OutcomeValue::amount:
    case OutcomeValue::units_section:
    case OutcomeValue::cities_section:
    case OutcomeValue::relation:
    case OutcomeValue::choice_section:
    case OutcomeValue::label:
    case OutcomeValue::text: break;
  }
  return {};
}

}  // namespace civrules
