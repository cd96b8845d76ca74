#include <algorithm>

#include <fmt/core.h>

#include "load/checks/server_checks.hpp"

// Reports sections that a ruleset lacks or has too many of.

namespace civrules::load {
namespace {

using enum Dialect;

constexpr std::size_t any_count = 100'000;

struct SectionCount {
  RulesetPart part;
  /// As `own_sections` takes it.
  std::string_view section;
  std::size_t least = 1;
  std::size_t most = any_count;
  Dialects dialects = dialects::all;
};

constexpr auto section_counts = std::to_array<SectionCount>({
    {RulesetPart::game, "research"},
    {RulesetPart::game, "playercolors"},
    {RulesetPart::game, "goods_", 1, 25},
    {RulesetPart::game, "disaster_", 0, 10},
    {RulesetPart::game, "counter_", 0, 20},
    {RulesetPart::techs, "advance_"},
    {RulesetPart::buildings, "building_", 1, 200},
    {RulesetPart::units, "veteran_system"},
    {RulesetPart::units, "unitclass_"},
    {RulesetPart::units, "unit_"},
    {RulesetPart::terrain, "terrain_"},
    {RulesetPart::governments, "government_"},
    {RulesetPart::governments, "multiplier_", 0, 50, {v3_2}},
    {RulesetPart::cities, "specialist_", 1, 19, dialects::mainline(v3_1)},
    {RulesetPart::styles, "style_"},
    {RulesetPart::nations, "nation_"},
});

/// A section that Freeciv can do without, although hardly any author means it to.
struct UsualSection {
  RulesetPart part;
  std::string_view section;
  Dialects dialects;
  std::string_view consequence;
};

constexpr auto usual_sections = std::to_array<UsualSection>({
    {RulesetPart::cities, "missing_unit_upkeep", dialects::all,
     "no unit is disbanded when its city runs out of shields"},
    {RulesetPart::game, "clause_", dialects::mainline(v3_1), "no treaty can have any clause"},
});

Span file_of(const RulesetLoader& loader, RulesetPart part) {
  const RulesDocument* document = loader.ruleset_package().find(part);
  return document != nullptr ? Span{document->file} : Span();
}

std::string header_of(std::string_view section) {
  return fmt::format("[{}{}]", section, section.ends_with('_') ? "*" : "");
}

void check_counts(RulesetLoader& loader) {
  const Dialect version = loader.rules.dialect;
  for (const SectionCount& rule : section_counts) {
    if (!rule.dialects.contains(version)) {
      continue;
    }
    const std::vector<FieldReader> sections = own_sections(loader, rule.part, rule.section);
    if (sections.size() < rule.least) {
      loader.report.error(code::incomplete_rules, file_of(loader, rule.part),
                          "Freeciv {} needs a section {} in this file", name_of(version),
                          header_of(rule.section));
    } else if (sections.size() > rule.most) {
      loader.report.error(code::limit_exceeded, sections[rule.most].span(),
                          "this section is one too many: Freeciv {} has room for {}",
                          name_of(version), rule.most);
    }
  }
  for (const UsualSection& usual : usual_sections) {
    if (usual.dialects.contains(version) &&
        own_sections(loader, usual.part, usual.section).empty()) {
      loader.report.warning(code::incomplete_rules, file_of(loader, usual.part),
                            "this file has no {}, so {}", header_of(usual.section),
                            usual.consequence);
    }
  }
}

/// From 3.1 on every file must give the same format.
void check_formats(const RulesetLoader& loader) {
  const RulesPackage& ruleset = loader.ruleset_package();
  const syntax::EntryValue* first = nullptr;
  for (const RulesDocument& document : ruleset.documents) {
    const syntax::Section* header = document.part ? document.syntax.find("datafile") : nullptr;
    if (header == nullptr) {
      continue;
    }
    const FieldReader fields(*header, loader.origin_of(ruleset));
    if (!fields.expect_key("format_version", syntax::EntryValue::Kind::integer)) {
      continue;
    }
    const syntax::EntryValue* format = fields.value("format_version");
    first = first != nullptr ? first : format;
    if (format->number != first->number) {
      loader.report
          .error(code::unsupported_version, format->span,
                 "every file of a ruleset must have the same \"format_version\"")
          .also(first->span, "another is here");
    }
  }
  // Given a lower format, 3.2 does not open the file of the actions.
  if (first != nullptr && loader.rules.dialect == v3_2 && first->number < format_version_of(v3_2)) {
    loader.report.error(code::unsupported_version, first->span,
                        "Freeciv 3.2 needs a \"format_version\" of at least {}",
                        format_version_of(v3_2));
  }
}

/// An extra with the cause Base, Road or Resource needs a section of that kind too, and the
/// reverse.
void check_extra_sections(RulesetLoader& loader, SectionTopic topic, ExtraCause cause) {
  const std::vector<TopicSection>& seconds = loader.sections(topic);
  for (const TopicSection& extra : loader.sections(SectionTopic::extra)) {
    const auto second = std::ranges::find(seconds, extra.id, &TopicSection::id);
    const bool has_cause = std::ranges::any_of(
        extra.strings("causes"), [&](Token name) { return same_name(name.text, name_of(cause)); });
    if (!extra.mode().stock || has_cause == (second != seconds.end())) {
      continue;
    }
    if (has_cause) {
      loader.report.error(code::incomplete_rules, extra.span_of("causes"),
                          "the cause {} needs a section [{}_*] that names this extra",
                          name_of(cause), lower_case(name_of(cause)));
    } else if (cause == ExtraCause::resource && second->mode().stock) {
      // check_stock_entries() reports this for a base or a road.
      loader.report
          .error(code::incomplete_rules, extra.span_of("causes"),
                 "this extra needs \"{}\" among its causes", name_of(cause))
          .also(second->span(), "because of this section");
    }
  }
}

void check_default_specialist(RulesetLoader& loader) {
  const std::vector<FieldReader> sections =
      own_sections(loader, RulesetPart::cities, "specialist_");
  if (!sections.empty() && std::ranges::none_of(sections, [](const FieldReader& fields) {
        return fields.rows("reqs").empty();
      })) {
    loader.report.error(code::incomplete_rules, sections.front().span(),
                        "at least one specialist must have no requirements");
  }
}

void expect_effect(RulesetLoader& loader, EffectType type) {
  if (std::ranges::none_of(loader.rules.effects, [&](const Effect& effect) {
        return effect.type == type && !effect.section.empty();
      })) {
    loader.report.error(code::incomplete_rules, file_of(loader, RulesetPart::effects),
                        "Freeciv {} needs an effect of the type {}", name_of(loader.rules.dialect),
                        name_of(type));
  }
}

/// Each `[ueff_*]` tells Freeciv's computer players what a user effect is worth.
void check_user_effect(const FieldReader& fields) {
  for (const std::string_view key : name_list("type", "ai_valued_as")) {
    const auto name = fields.required_string(key);
    const int found = name ? look_up(*fields.origin().rules, RequirementValueKind::effect_type,
                                     *name, fields.report())
                           : -1;
    if (found >= 0 &&
        name_of(static_cast<EffectType>(found)).starts_with("User_Effect") != (key == "type")) {
      fields.report().error(code::bad_value, name->span, "\"{}\" {} be a user effect", key,
                            key == "type" ? "must" : "cannot");
    }
  }
}

}  // namespace

void check_stock_sections(RulesetLoader& loader) {
  check_counts(loader);
  check_extra_sections(loader, SectionTopic::base, ExtraCause::base);
  check_extra_sections(loader, SectionTopic::road, ExtraCause::road);
  check_extra_sections(loader, SectionTopic::resource, ExtraCause::resource);
  check_default_specialist(loader);
  if (loader.rules.dialect >= v3_1) {
    check_formats(loader);
    expect_effect(loader, EffectType::city_vision_radius_sq);
  }
  if (loader.rules.dialect >= v3_2) {
    expect_effect(loader, EffectType::max_rates);
    const RulesPackage& ruleset = loader.ruleset_package();
    for (const syntax::Section& section : ruleset.find(RulesetPart::effects)->syntax.sections) {
      if (section.name.starts_with("ueff_")) {
        check_user_effect({section, loader.origin_of(ruleset)});
      }
    }
  }
}

}  // namespace civrules::load
