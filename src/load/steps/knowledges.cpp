#include <algorithm>

#include "load/discoveries/expressions.hpp"
#include "load/steps.hpp"
#include "syntax/decimal.hpp"

// Reads the sections that go with discoveries: `[knowledge_*]` and `[discovery_settings]`.

namespace civrules::load {
namespace {

/// Reads a decimal number into `level`, in hundredths.
void read_level(const FieldReader& fields, std::string_view key, int least, int& level) {
  const syntax::EntryValue* value = fields.value(key);
  const auto number =
      value != nullptr ? syntax::parse_decimal(value->text, knowledge_unit) : std::nullopt;
  if (number && *number >= least * knowledge_unit && *number <= max_knowledge) {
    level = static_cast<int>(*number);
    fields.validate(syntax::is_exact_decimal(value->text, knowledge_unit), key,
                    "be no finer than a hundredth");
  } else if (value != nullptr) {
    fields.report().error(code::bad_value, value->span, "\"{}\" must be a number from {} to {}",
                          key, least, max_knowledge / knowledge_unit);
  }
}

void read_knowledge(RulesetLoader& loader, const FieldReader& fields, CityKnowledge& knowledge) {
  constexpr auto formulas = name_list("water", "farmland", "population");
  if (fields.has("drive")) {
    knowledge.drive = CityKnowledge::Drive::factors;
    knowledge.factors = read_factors(loader, fields, "drive");
  }
  if (const auto name = fields.string("formula")) {
    fields.validate(!fields.has("drive"), "formula", "be left out where there is a \"drive\"");
    knowledge.drive = static_cast<CityKnowledge::Drive>(
        fields.choice("formula", *name, formulas).value_or(index_of(knowledge.drive)));
  }
  fields.read("drive_pct", knowledge.drive_pct, non_negative);
  if (const auto days = fields.integer("days", {1, any_number.max})) {
    knowledge.days = *days;
  }
  read_level(fields, "initial", 0, knowledge.initial_value);
  knowledge.base_limit = std::max(knowledge.base_limit, knowledge.initial_value);
  read_level(fields, "limit", 1, knowledge.base_limit);
  fields.validate(knowledge.base_limit >= knowledge.initial_value, "limit",
                  "be at least \"initial\"");
}

void read_discovery_rules(const FieldReader& fields, Ruleset& rules) {
  DiscoveryRules& settings = rules.discovery;
  if (const auto days = fields.integer("days_per_turn", {0, any_number.max})) {
    settings.days_per_turn = *days;
  }
  fields.read("neighbor_distance", settings.neighbour_distance, {0, 100});
  fields.read("contact_pct", settings.contact_pct, percentage);
  fields.read("contact_share_pct", settings.contact_share_pct, percentage);
  if (const auto property = fields.string("polity_property")) {
    settings.polity = find_trait(rules, CityTrait::Kind::property, property->text);
    note_name(RequirementValueKind::trait, settings.polity.value(), *property, fields.report());
    fields.validate(settings.polity || property->text.empty(), "polity_property",
                    "name a property that some rule has");
  }
}

}  // namespace

void read_knowledges(RulesetLoader& loader) {
  loader.define(SectionTopic::knowledge, loader.rules.knowledges, read_knowledge);
}

void read_discovery_settings(RulesetLoader& loader) {
  for (const FieldReader& fields : loader.named_sections(std::nullopt, "discovery_settings")) {
    read_discovery_rules(fields, loader.rules);
  }
}

}  // namespace civrules::load
