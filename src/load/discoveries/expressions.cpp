#include "load/discoveries/expressions.hpp"

#include <algorithm>

#include "load/declarations.hpp"
#include "load/discoveries/call_arguments.hpp"
#include "load/discoveries/cell_quantities.hpp"
#include "load/discoveries/discovery_words.hpp"
#include "load/outcomes/outcomes.hpp"
#include "rules/wording.hpp"

namespace civrules::load {
namespace {

using namespace discovery_words;
using enum NeighbourOperator::Quantifier;

void report_unknown(std::string_view noun, Token name, const auto& table,
                    std::vector<std::string_view> names, Report& report) {
  for (const auto& row : table) {
    names.push_back(row.name);
  }
  report.error(code::unknown_name, name.span, "no {} is named \"{}\"", noun, name.text).advice =
      suggestion(name.text, names);
}

CellQuantityId read_quantity(RulesetLoader& loader, const CellQueryInfo& reading,
                             DiscoveryCallArguments& arguments, const SectionOrigin& origin) {
  const auto name =
      reading.quantity.empty()
          ? arguments.identifier(reading.kind == CellQuantityKind::layer ? "a layer"
                                                                         : "a biome, type or trait")
          : Token{reading.quantity};
  return name ? find_cell_quantity(loader, reading.kind, *name, origin) : CellQuantityId();
}

CityKnowledgeId read_knowledge(const RulesetLoader& loader, DiscoveryCallArguments& arguments,
                               const SectionOrigin& origin) {
  const auto name = arguments.identifier("a knowledge");
  return CityKnowledgeId(
      name ? look_up(loader.rules, RequirementValueKind::knowledge, *name, *origin.report) : -1);
}

Condition among_neighbours(const NeighbourOperator& rule, int count, Condition test, Span span) {
  Condition others =
      rule.count == all
          ? Condition::negation(Condition::at_least(1, rule.among, Condition::negation(test), span))
          : Condition::at_least(count, rule.among, test, span);
  if (!rule.with_self) {
    return others;
  }
  std::vector<Condition> both{std::move(test), std::move(others)};
  return rule.count == all ? Condition::all(std::move(both), span)
                           : Condition::any(std::move(both), span);
}

class ConditionReader {
 public:
  ConditionReader(RulesetLoader& loader, const SectionOrigin& origin, ConditionUse usage)
      : loader_(loader), origin_(origin), report_(*origin.report), usage_(usage) {}

  Condition read(const Expression& expression) {
    switch (expression.kind) {
      case Expression::Kind::call: return read_call(expression);
      case Expression::Kind::prefix: return read_prefix(expression);
      case Expression::Kind::chain: break;
    }
    Condition chain{.op = same_name(expression.arguments[0].text, "OR") ? Op::any : Op::all,
                    .span = expression.span};
    for (const Expression& operand : expression.operands) {
      chain.operands.push_back(read(operand));
    }
    return chain;
  }

 private:
  /// Nesting is limited because each level multiplies the cost of an evaluation by the number of
  /// neighbours.
  static constexpr int max_neighbour_depth = 4;

  bool has_group(Token word) {
    if (among_cells_) {
      report_.error(code::bad_value, word.span,
                    "{} cannot stand inside an operator on cells, where there is no group",
                    word.text);
    }
    return !among_cells_;
  }

  std::optional<int> read_count(const Expression& prefix, bool is_wanted) {
    if (!is_wanted && !prefix.arguments.empty()) {
      report_.error(code::bad_value, prefix.arguments[0].span, "[{}] takes no number",
                    prefix.name.text);
      return std::nullopt;
    }
    DiscoveryCallArguments arguments(prefix, report_);
    const auto count = is_wanted ? arguments.number({"0", "8"}, 1) : 1;
    // Worlds takes 0 as 1.
    return arguments.finish() ? std::optional(std::max(1, static_cast<int>(count))) : std::nullopt;
  }

  Condition read_prefix(const Expression& prefix) {
    const Expression& operand = prefix.operands.front();
    if (same_name(prefix.name.text, "NOT")) {
      read_count(prefix, false);
      Condition negation = Condition::negation(read(operand));
      negation.span = prefix.span;
      return negation;
    }
    const auto* rule = std::ranges::find_if(
        neighbour_operators, [&](auto& one) { return same_name(one.name, prefix.name.text); });
    if (rule == neighbour_operators.end()) {
      report_unknown("operator on conditions", prefix.name, neighbour_operators, {"NOT"}, report_);
      return read(operand);
    }
    if (neighbour_depth_ == max_neighbour_depth) {
      report_.error(code::limit_exceeded, prefix.name.span,
                    "operators on neighbours nest deeper than the limit of {}",
                    max_neighbour_depth);
      return {};
    }
    const auto count = read_count(prefix, rule->count == at_least);
    ConditionReader inner = *this;
    inner.among_cells_ = rule->among == Op::neighbour_cells || !has_group(prefix.name);
    ++inner.neighbour_depth_;
    return among_neighbours(*rule, count.value_or(1), inner.read(operand), prefix.span);
  }

  Condition read_call(const Expression& call) {
    DiscoveryCallArguments arguments(call, report_);
    const DiscoveryCallSubject subject =
        call.name.text == "has" ? DiscoveryCallSubject::self : arguments.subject();
    const std::optional<Requirement> test = read_test(call, arguments);
    if (!test || !arguments.finish()) {
      return {};
    }
    Condition atom = Condition::atom(*test, call.span);
    if (subject == DiscoveryCallSubject::self) {
      return atom;
    }
    const Op among =
        call.name.text.starts_with("cell") ? Op::neighbour_cells : Op::neighbour_groups;
    return among_neighbours({"", among, any, subject == DiscoveryCallSubject::self_or_neighbour}, 1,
                            std::move(atom), call.span);
  }

  std::optional<Requirement> read_test(const Expression& call, DiscoveryCallArguments& arguments) {
    const std::string_view name = call.name.text;
    if (name == "has") {
      const auto type = arguments.text("a requirement type and a name, as in has: Tech, Writing");
      const auto value = arguments.text("a name after the requirement type");
      const auto range = arguments.empty() ? std::nullopt : arguments.text("a range");
      return value ? read_requirement(loader_, {*type, *value, range, false, call.span}, origin_,
                                      usage_)
                   : std::nullopt;
    }
    if (name == "group_has_knowledge" || name == "group_population") {
      return has_group(call.name) ? read_group_test(name, arguments) : std::nullopt;
    }
    const auto* reading = std::ranges::find(cell_conditions, name, &CellQueryInfo::name);
    if (reading == cell_conditions.end()) {
      report_unknown("condition", call.name, cell_conditions,
                     {"has", "group_has_knowledge", "group_population"}, report_);
      return std::nullopt;
    }
    return read_cell_test(*reading, arguments);
  }

  std::optional<Requirement> read_group_test(std::string_view name,
                                             DiscoveryCallArguments& arguments) {
    if (name == "group_population") {
      const auto people = static_cast<std::int32_t>(arguments.number({"1", "2147483647"}, 1));
      return Requirement{
          .kind = RequirementKind::population, .range = Range::city, .value = people};
    }
    const CityKnowledgeId knowledge = read_knowledge(loader_, arguments, origin_);
    Requirement test = requirement_of(RequirementKind::knowledge, knowledge, Range::city);
    test.comparison = Comparison::at_least;
    test.threshold = arguments.number({"0.01", "10000", "0.01"}, knowledge_unit);
    return knowledge ? std::optional(test) : std::nullopt;
  }

  std::optional<Requirement> read_cell_test(const CellQueryInfo& reading,
                                            DiscoveryCallArguments& arguments) {
    const CellQuantityId quantity = read_quantity(loader_, reading, arguments, origin_);
    if (!quantity) {
      return std::nullopt;
    }
    if (reading.kind == CellQuantityKind::biome && reading.interval.max.empty()) {
      return requirement_of(RequirementKind::main_biome, quantity, Range::tile);
    }
    const std::string layer_max =
        decimal_text(loader_.rules.cell_quantities[quantity].max.value_or(0), cell_unit);
    Requirement test = requirement_of(RequirementKind::cell, quantity, Range::tile);
    test.comparison = Comparison::at_least;
    test.threshold = arguments.number(
        reading.kind == CellQuantityKind::layer ? DecimalRange{"0", layer_max} : reading.interval,
        cell_unit);
    return test;
  }

  RulesetLoader& loader_;
  const SectionOrigin& origin_;
  Report& report_;
  ConditionUse usage_;
  bool among_cells_ = false;
  int neighbour_depth_ = 0;
};

DiscoveryFactor to_plain_factor(RulesetLoader& loader, const Expression& call,
                                const SectionOrigin& origin) {
  const auto* reading = std::ranges::find(factors, call.name.text, &CellQueryInfo::name);
  if (reading == factors.end()) {
    report_unknown("factor", call.name, factors, {}, *origin.report);
    return {};
  }
  DiscoveryCallArguments arguments(call, *origin.report);
  DiscoveryFactor factor{.op = reading->op,
                         .quantity = read_quantity(loader, *reading, arguments, origin),
                         .span = call.span};
  if (!reading->interval.max.empty()) {
    factor.scale = arguments.number(reading->interval, cell_unit);
  }
  arguments.finish();
  return factor;
}

void read_operands(RulesetLoader& loader, const DiscoveryEffectInfo& row,
                   DiscoveryCallArguments& arguments, const SectionOrigin& origin,
                   DiscoveryEffect& effect) {
  if (row.kind == DiscoveryEffectKind::add_trait || row.kind == DiscoveryEffectKind::remove_trait) {
    const bool is_property = row.trait == CityTrait::Kind::property;
    if (const auto name = is_property ? arguments.identifier("a property", ":")
                                      : arguments.identifier("a skill or activity")) {
      effect.trait = find_or_declare_trait(loader, row.trait, *name, origin);
    }
  } else if (row.kind != DiscoveryEffectKind::modify) {
    effect.knowledge = read_knowledge(loader, arguments, origin);
  }
  if (!row.interval.max.empty()) {
    effect.amount = static_cast<int>(arguments.number(row.interval, knowledge_unit));
  }
}

}  // namespace

Condition to_condition(RulesetLoader& loader, const Expression& expression,
                       const SectionOrigin& origin, ConditionUse usage) {
  return ConditionReader(loader, origin, usage).read(expression);
}

DiscoveryFactor to_factor(RulesetLoader& loader, const Expression& expression,
                          const SectionOrigin& origin) {
  if (expression.kind == Expression::Kind::call) {
    return to_plain_factor(loader, expression, origin);
  }
  const bool is_prefix = expression.kind == Expression::Kind::prefix;
  const Token word = is_prefix ? expression.name : expression.arguments[0];
  const bool is_inverse = same_name(word.text, "INV");
  if (!is_prefix || !expression.arguments.empty() || (!is_inverse && !same_name(word.text, "SQ"))) {
    origin.report->error(code::unknown_name, word.span, "a factor takes only [INV] and [SQ]");
    return {};
  }
  return {.op = is_inverse ? DiscoveryFactor::Op::inverse : DiscoveryFactor::Op::square,
          .operands = {to_factor(loader, expression.operands[0], origin)},
          .span = expression.span};
}

std::optional<DiscoveryEffect> to_group_effect(RulesetLoader& loader, const Expression& expression,
                                               const SectionOrigin& origin,
                                               std::string_view discovery) {
  Report& report = *origin.report;
  if (expression.kind != Expression::Kind::call || expression.bracketed) {
    report.error(code::syntax, expression.span, "an effect takes no operators or brackets");
    return std::nullopt;
  }
  DiscoveryCallArguments arguments(expression, report);
  if (arguments.subject() != DiscoveryCallSubject::self) {
    report.error(code::bad_value, expression.arguments[0].span,
                 "an effect acts only on \"this\", the group itself");
  }
  // In Worlds this founded a polity, which a city already belongs to.
  if (expression.name.text == "form_polity_on_group") {
    arguments.identifier("a type of polity");
    arguments.finish();
    return std::nullopt;
  }
  const auto* row =
      std::ranges::find(group_effects, expression.name.text, &DiscoveryEffectInfo::name);
  if (row == group_effects.end()) {
    report_unknown("effect", expression.name, group_effects, {}, report);
    return std::nullopt;
  }
  DiscoveryEffect effect{.kind = row->kind, .modifier = row->modifier, .span = expression.span};
  if (row->kind != DiscoveryEffectKind::apply) {
    read_operands(loader, *row, arguments, origin, effect);
  } else if (const auto type = arguments.text("an outcome, as in apply: Gold, 50")) {
    const auto value = arguments.empty() ? std::nullopt : arguments.text("a value");
    effect.outcome =
        read_applied_outcome(loader, {*type, value, expression.span, discovery}, origin);
  }
  arguments.finish();
  return effect;
}

Condition read_condition(RulesetLoader& loader, const FieldReader& section,
                         const syntax::EntryValue& value, ConditionUse usage) {
  if (!value.is_string()) {
    section.report().error(code::wrong_type, value.span, "a condition must be a string in quotes");
  }
  if (!value.is_string() || trim(value.text).empty()) {
    return {};
  }
  const syntax::LocatedString text = section.text_of(value);
  const auto expression = syntax::parse_expression(text, text.chars(), section.report());
  return expression ? to_condition(loader, *expression, section.origin(), usage) : Condition{};
}

std::vector<DiscoveryFactor> read_factors(RulesetLoader& loader, const FieldReader& section,
                                          std::string_view key) {
  std::vector<DiscoveryFactor> product;
  for (const syntax::EntryValue& value : section.record().values(key)) {
    const syntax::LocatedString text = section.text_of(value);
    if (text.chars().empty()) {
      continue;
    }
    if (const auto expression = syntax::parse_expression(text, text.chars(), section.report())) {
      product.push_back(to_factor(loader, *expression, section.origin()));
    }
  }
  return product;
}

}  // namespace civrules::load
