#include <algorithm>
#include <set>

#include "load/checks/server_checks.hpp"
#include "load/steps.hpp"

// Reports the entries over which Freeciv 3.0 to 3.2 refuse a ruleset, although civrules does not
// need them or reads them more leniently.

namespace civrules::load {
namespace {

void expect_choice(const FieldReader& fields, std::string_view key,
                   std::span<const std::string_view> names) {
  if (const auto name = fields.required_string(key)) {
    fields.choice(key, *name, names);
  }
}

void check_veteran_levels(const FieldReader& fields) {
  const std::size_t levels = fields.record().values("veteran_names").size();
  if (levels == 0) {
    return;
  }
  for (const std::string_view key : veteran_columns(fields.mode().dialect)) {
    if (fields.expect_key(key, syntax::EntryValue::Kind::integer) &&
        fields.record().values(key).size() != levels) {
      fields.report()
          .error(code::bad_value, fields.span_of(key),
                 "\"{}\" needs one number for each of the {} veteran levels", key, levels)
          .also(fields.span_of("veteran_names"), "the levels are named here");
    }
  }
}

void check_unit_type(const FieldReader& fields) {
  check_veteran_levels(fields);
  if (fields.record().integer("transport_cap") > 0 && fields.strings("cargo").empty()) {
    fields.report()
        .error(code::incomplete_rules, fields.span_of("transport_cap"),
               "a transport needs \"cargo\"")
        .hint("list the unit classes that it carries");
  }
  if (fields.record().integer("transport_cap").value_or(1) <= 0 &&
      !fields.strings("cargo").empty()) {
    fields.report()
        .error(code::incomplete_rules, fields.span_of("cargo"),
               "\"cargo\" needs a \"transport_cap\" above 0")
        .also(fields.span_of("transport_cap"), "it is set here");
  }
  if (fields.has("tech_req") && fields.record().string("tech_req") == "Never") {
    fields.report()
        .error(code::bad_value, fields.span_of("tech_req"), "\"tech_req\" cannot be \"Never\"")
        .hint("the flag NoBuild keeps a unit type from being built");
  }
}

/// Whether `tech` is a prerequisite of `goal`, however far back.
bool leads_to(const Ruleset& rules, TechId tech, TechId goal) {
  std::set<TechId> seen;
  std::vector<TechId> pending{goal};
  while (!pending.empty()) {
    const Tech& next = rules.techs[pending.back()];
    pending.pop_back();
    for (const TechId req : {next.req1, next.req2}) {
      if (req && seen.insert(req).second) {
        pending.push_back(req);
      }
    }
  }
  return seen.contains(tech);
}

void check_tech(const TopicSection& section) {
  if (!section.mode().stock || section.id < 0) {
    return;
  }
  const bool is_first_never = section.record().string("req1") == "Never";
  if (is_first_never != (section.record().string("req2") == "Never")) {
    section.report()
        .error(code::bad_value, section.span_of(is_first_never ? "req1" : "req2"),
               "\"Never\" must be both prerequisites, or neither")
        .also(section.span_of(is_first_never ? "req2" : "req1"), "the other is here");
  }
  const Ruleset& rules = *section.origin().rules;
  const TechId id(section.id);
  if (const TechId root = rules.techs[id].root_req;
      root && root != id && leads_to(rules, id, root)) {
    section.report().error(code::self_reference, section.span_of("root_req"),
                           "the tech \"{}\" requires itself, by way of \"{}\"",
                           rules.techs[id].name, rules.techs[root].name);
  }
}

void check_government(const FieldReader& fields) {
  fields.list<GovernmentId>("ai_better");
  for (const std::string_view key : name_list("ruler_male_title", "ruler_female_title")) {
    const auto title = fields.required_string(key);
    if (title && title->text.find("%s") == std::string_view::npos) {
      fields.report().error(code::bad_value, title->span,
                            "a ruler's title needs a %s for the name");
    }
  }
}

void check_achievement(const FieldReader& fields) {
  fields.expect_key("type", syntax::EntryValue::Kind::string);
  fields.expect_key("first_msg", syntax::EntryValue::Kind::string);
}

void check_extra(const FieldReader& fields) {
  expect_choice(fields, "category", name_list("Infra", "Natural", "Nuisance", "Bonus", "Resource"));
}

void check_base(const FieldReader& fields) {
  expect_choice(fields, "gui_type", name_list("Fortress", "Airbase", "Other"));
}

void check_road(const FieldReader& fields) {
  if (fields.has("compat_special")) {
    expect_choice(fields, "compat_special", name_list("Road", "Railroad", "River", "None"));
  }
}

/// An extra that has a `[base_*]` or `[road_*]` section must list the matching cause.
void check_causes(RulesetLoader& loader, SectionTopic topic, ExtraCause cause) {
  const auto& extras = loader.sections(SectionTopic::extra);
  for (const TopicSection& second : loader.sections(topic)) {
    const auto extra = std::ranges::find(extras, second.id, &TopicSection::id);
    if (second.mode().stock && extra != extras.end() &&
        !extra->terms<ExtraCause>("causes").contains(cause)) {
      loader.report
          .error(code::incomplete_rules, extra->span_of("causes"),
                 "this extra needs \"{}\" among its causes", name_of(cause))
          .also(second.span(), "because of this section");
    }
  }
}

void check_colours(const FieldReader& fields) {
  for (const std::string_view key : name_list("background.r", "background.g", "background.b")) {
    fields.expect_key(key, syntax::EntryValue::Kind::integer);
  }
}

void check_research(const FieldReader& fields) {
  fields.expect_key("free_tech_method", syntax::EntryValue::Kind::string);
}

void check_parameters(const FieldReader& fields) {
  for (const std::string_view key : name_list("move_fragments", "igter_cost")) {
    if (fields.record().integer(key).value_or(1) < 1) {
      fields.report().error(code::bad_value, fields.span_of(key), "\"{}\" must be at least 1", key);
    }
  }
}

}  // namespace

void check_stock_entries(RulesetLoader& loader) {
  using Check = void (*)(const FieldReader&);
  const auto check_own = [](const auto& sections, Check check) {
    for (const FieldReader& fields : sections) {
      if (fields.mode().stock) {
        check(fields);
      }
    }
  };
  const auto named = [&](RulesetPart part, std::string_view name) {
    return loader.named_sections(part, name, PluginFileScope::file_of_that_name);
  };
  std::ranges::for_each(loader.sections(SectionTopic::tech), check_tech);
  check_own(loader.sections(SectionTopic::unit_type), check_unit_type);
  check_own(loader.sections(SectionTopic::government), check_government);
  check_own(loader.sections(SectionTopic::achievement), check_achievement);
  check_own(loader.sections(SectionTopic::extra), check_extra);
  check_own(loader.sections(SectionTopic::base), check_base);
  check_own(loader.sections(SectionTopic::road), check_road);
  check_own(named(RulesetPart::units, "veteran_system"), check_veteran_levels);
  check_own(named(RulesetPart::game, "playercolors"), check_colours);
  check_own(named(RulesetPart::game, "research"), check_research);
  check_own(named(RulesetPart::terrain, "parameters"), check_parameters);
  check_causes(loader, SectionTopic::base, ExtraCause::base);
  check_causes(loader, SectionTopic::road, ExtraCause::road);
}

}  // namespace civrules::load
