#include "rules/wording.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "rules/definition_kinds.hpp"

namespace civrules {
namespace {

template <class Enum>
std::vector<std::string_view> enum_names() {
  return {names_of<Enum>.begin(), names_of<Enum>.end()};
}

std::vector<std::string_view> row_names(const auto& rows) {
  std::vector<std::string_view> names;
  for (const auto& row : rows) {
    names.emplace_back(row.name);
  }
  return names;
}

std::string with_comparison(std::string_view name, const Requirement& requirement,
                            std::int64_t unit) {
  return fmt::format("{} {} {}", name, name_of(requirement.comparison),
                     decimal_text(requirement.threshold, unit));
}

std::string describe_operand(const Ruleset& rules, const Condition& operand) {
  const std::string text = describe(rules, operand);
  return operand.operands.size() > 1 ? "(" + text + ")" : text;
}

std::string describe_chain(const Ruleset& rules, const Condition& chain,
                           std::string_view separator) {
  std::string text;
  for (const Condition& operand : chain.operands) {
    text += (text.empty() ? "" : std::string(separator)) + describe_operand(rules, operand);
  }
  return text;
}

/// How tightly the formula's operator binds. Higher for what has no operator between its operands.
int precedence_of(const Formula& formula) {
  switch (formula.op) {
    case Formula::Op::add:
    case Formula::Op::subtract: return 1;
    case Formula::Op::multiply:
    case Formula::Op::divide: return 2;
    default: return 3;
  }
}

std::string infix_text(const Ruleset& rules, const Formula& formula, char sign) {
  const auto side = [&](const Formula& operand, int least) {
    const std::string text = describe(rules, operand);
    return precedence_of(operand) < least ? "(" + text + ")" : text;
  };
  return fmt::format("{} {} {}", side(formula.operands.front(), precedence_of(formula)), sign,
                     side(formula.operands.back(), precedence_of(formula) + 1));
}

std::string call_text(const Ruleset& rules, const Formula& formula, std::string_view function) {
  std::string operands;
  for (const Formula& operand : formula.operands) {
    operands += (operands.empty() ? "" : ", ") + describe(rules, operand);
  }
  return fmt::format("{}({})", function, operands);
}

template <class IdType, class Rule>
IdVector<IdType, std::string> section_names(const Ruleset& rules,
                                            const IdVector<IdType, Rule>& all) {
  std::map<std::string_view, int> uses;
  for (const Rule& rule : all) {
    ++uses[rule.section];
  }
  IdVector<IdType, std::string> names;
  for (const Rule& rule : all) {
    names.add(uses[rule.section] > 1 ? qualified_name(rules, rule) : rule.section);
  }
  return names;
}

}  // namespace

std::vector<std::string_view> value_names(const Ruleset& rules, RequirementValueKind kind) {
  switch (kind) {
    case RequirementValueKind::nothing:
    case RequirementValueKind::number: return {};
    case RequirementValueKind::tech: return rules.techs.names();
    case RequirementValueKind::government: return rules.governments.names();
    case RequirementValueKind::achievement: return rules.achievements.names();
    case RequirementValueKind::style: return rules.styles.names();
    case RequirementValueKind::nation: return rules.nations.names();
    case RequirementValueKind::nation_group: return rules.nation_groups.names();
    case RequirementValueKind::building: return rules.buildings.names();
    case RequirementValueKind::goods: return rules.goods.names();
    case RequirementValueKind::counter: return rules.counters.names();
    case RequirementValueKind::terrain: return rules.terrains.names();
    case RequirementValueKind::extra: return rules.extras.names();
    case RequirementValueKind::unit_type: return rules.unit_types.names();
    case RequirementValueKind::unit_class: return rules.unit_classes.names();
    case RequirementValueKind::action: return rules.actions.names();
    case RequirementValueKind::specialist: return rules.specialists.names();
    case RequirementValueKind::event: return rules.events.names();
    case RequirementValueKind::disaster: return rules.disasters.names();
    case RequirementValueKind::variable: return rules.variables.names();
    case RequirementValueKind::discovery: return rules.discoveries.names();
    case RequirementValueKind::knowledge: return rules.knowledges.names();
    case RequirementValueKind::tech_flag: return rules.tech_flags.names();
    case RequirementValueKind::building_flag: return rules.building_flags.names();
    case RequirementValueKind::terrain_flag: return rules.terrain_flags.names();
    case RequirementValueKind::extra_flag: return rules.extra_flags.names();
    case RequirementValueKind::road_flag: return rules.road_flags.names();
    case RequirementValueKind::base_flag: return rules.base_flags.names();
    case RequirementValueKind::unit_flag: return rules.unit_flags.names();
    case RequirementValueKind::unit_class_flag: return rules.unit_class_flags.names();
    case RequirementValueKind::ai_level: return enum_names<AiLevel>();
    case RequirementValueKind::player_flag: return enum_names<PlayerFlag>();
    case RequirementValueKind::player_state: return enum_names<PlayerState>();
    case RequirementValueKind::relation: return enum_names<DiplomaticRelation>();
    case RequirementValueKind::genus: return enum_names<BuildingGenus>();
    case RequirementValueKind::city_status: return enum_names<CityStatus>();
    case RequirementValueKind::terrain_class: return enum_names<TerrainClass>();
    case RequirementValueKind::terrain_alteration: return enum_names<TerrainAlteration>();
    case RequirementValueKind::city_tile: return enum_names<CityTileProperty>();
    case RequirementValueKind::tile_relation: return enum_names<TileRelation>();
    case RequirementValueKind::unit_state: return enum_names<UnitState>();
    case RequirementValueKind::activity: return enum_names<Activity>();
    case RequirementValueKind::output: return enum_names<OutputType>();
    case RequirementValueKind::vision_layer: return enum_names<VisionLayer>();
    case RequirementValueKind::intelligence: return enum_names<IntelligenceKind>();
    case RequirementValueKind::topology: return enum_names<TopologyFlag>();
    case RequirementValueKind::reason: return enum_names<EventReason>();
    case RequirementValueKind::formula: return row_names(rules.compared_formulas);
    case RequirementValueKind::setting: return row_names(setting_table());
    case RequirementValueKind::effect_type: return row_names(effect_types());
    case RequirementValueKind::trait: return row_names(rules.traits);
    case RequirementValueKind::cell_quantity: return row_names(rules.cell_quantities);
  }
  return {};
}

std::string value_text(const Ruleset& rules, const Requirement& requirement) {
  const RequirementValueKind kind = info_of(requirement.kind).value;
  if (kind == RequirementValueKind::nothing || kind == RequirementValueKind::number) {
    return kind == RequirementValueKind::number ? std::to_string(requirement.value) : "";
  }
  if (kind == RequirementValueKind::formula) {
    const ComparedFormula& sides = rules.compared_formulas[requirement.as<ComparedFormulaId>()];
    return fmt::format("{} {} {}", sides.name, name_of(requirement.comparison),
                       sides.right ? sides.right_text : std::to_string(requirement.threshold));
  }
  const std::string_view name = value_names(rules, kind).at(requirement.as<std::size_t>());
  if (requirement.comparison == Comparison::not_equal && requirement.threshold == 0) {
    return std::string(name);
  }
  switch (kind) {
    case RequirementValueKind::knowledge: return with_comparison(name, requirement, knowledge_unit);
    case RequirementValueKind::cell_quantity: return with_comparison(name, requirement, cell_unit);
    default: return with_comparison(name, requirement, 1);
  }
}

std::string describe(const Ruleset& rules, const Requirement& requirement) {
  return fmt::format("{} \"{}\" ({}{})", name_of(requirement.kind), value_text(rules, requirement),
                     name_of(requirement.range), requirement.survives ? ", ever" : "");
}

std::string describe(const Ruleset& rules, const Condition& condition) {
  using Op = Condition::Op;
  switch (condition.op) {
    case Op::all:
      return condition.operands.empty() ? "always" : describe_chain(rules, condition, " and ");
    case Op::any:
      return condition.operands.empty() ? "never" : describe_chain(rules, condition, " or ");
    case Op::negation: return "not " + describe_operand(rules, condition.operand());
    case Op::certainly: return describe_operand(rules, condition.operand());
    case Op::neighbour_cells:
    case Op::neighbour_groups:
      return fmt::format("at least {} of the neighbouring {}: {}", condition.count,
                         condition.op == Op::neighbour_cells ? "tiles" : "cities",
                         describe_operand(rules, condition.operand()));
    case Op::atom: return describe(rules, condition.requirement);
  }
  return {};
}

std::string describe(const Ruleset& rules, const Formula& formula) {
  using Op = Formula::Op;
  switch (formula.op) {
    case Op::number: return std::to_string(formula.number);
    case Op::variable:
      return fmt::format("{}({})", info_of(formula).name,
                         rules.variables[RuleVariableId(formula.number)].name);
    case Op::count:
      return fmt::format("{}({})", info_of(formula).name,
                         rules.targets[EventTargetId(formula.number)].section);
    case Op::add: return infix_text(rules, formula, '+');
    case Op::subtract: return infix_text(rules, formula, '-');
    case Op::multiply: return infix_text(rules, formula, '*');
    case Op::divide: return infix_text(rules, formula, '/');
    case Op::min: return call_text(rules, formula, "min");
    case Op::max: return call_text(rules, formula, "max");
    case Op::random: return call_text(rules, formula, "rand");
    default: return std::string(info_of(formula).name);
  }
}

std::string describe(const Ruleset& rules, const MessageTemplate& message) {
  std::string text;
  for (const MessageSegment& segment : message) {
    text += segment.text;
    if (segment.placeholder) {
      text += fmt::format("{{{}{}}}", name_of(*segment.placeholder),
                          segment.variable ? ":" + rules.variables[segment.variable].name : "");
    }
  }
  return text;
}

const NamedDefinition* thing_named(const Ruleset& rules, const Outcome& outcome) {
  const DefinitionRef thing = definition_named_by(outcome);
  return thing ? &definition_of(rules, thing) : nullptr;
}

std::string_view value_name(const Ruleset& rules, const Outcome& outcome) {
  if (outcome.kind == OutcomeKind::set_relation) {
    return name_of(static_cast<DiplomaticState>(outcome.named));
  }
  if (outcome.kind == OutcomeKind::choice) {
    return rules.choices[outcome.as<EventChoiceId>()].section;
  }
  const NamedDefinition* thing = thing_named(rules, outcome);
  return thing != nullptr ? std::string_view(thing->name) : "";
}

std::string qualified_name(const Ruleset& rules, PluginId plugin, std::string_view section) {
  return plugin ? fmt::format("{}:{}", rules.plugins[plugin].name, section) : std::string(section);
}

IdVector<EventEffectId, std::string> event_effect_names(const Ruleset& rules) {
  return section_names(rules, rules.event_effects);
}

IdVector<ChoiceOptionId, std::string> option_names(const Ruleset& rules) {
  return section_names(rules, rules.options);
}

std::string decimal_text(std::int64_t value, std::int64_t unit) {
  std::string text = fmt::format("{}{}", value < 0 && value > -unit ? "-" : "", value / unit);
  if (const std::int64_t fraction = std::abs(value % unit); fraction != 0) {
    text += "." + std::to_string(unit + fraction).substr(1);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text;
}

}  // namespace civrules
