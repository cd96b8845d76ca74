#include "load/name_lookup.hpp"

#include <algorithm>

#include "load/dialects/vocabulary.hpp"
#include "rules/wording.hpp"

namespace civrules::load {
namespace {

constexpr auto nouns = name_list(
    "value", "tech", "tech flag", "number", "government", "achievement", "style", "AI level",
    "nation", "nation group", "player flag", "player state", "diplomatic relation", "building",
    "genus", "building flag", "city status", "kind of goods", "counter", "terrain", "terrain class",
    "terrain flag", "terrain alteration", "extra", "extra flag", "road flag", "base flag",
    "CityTile test", "tile relation", "unit type", "unit type flag", "unit class",
    "unit class flag", "unit state", "activity", "action", "output type", "specialist",
    "vision layer", "kind of intelligence", "topology flag", "setting", "event", "disaster",
    "reason", "variable", "formula", "effect type", "discovery", "knowledge",
    "skill, activity or property", "cell quantity");
static_assert(nouns.size() == index_of(RequirementValueKind::cell_quantity) + 1);

/// The kinds that are named most often are found through a hash index, and the rest by a linear
/// search.
int position_in(const Ruleset& rules, RequirementValueKind kind, std::string_view name) {
  switch (kind) {
    case RequirementValueKind::tech: return rules.techs.find(name).value();
    case RequirementValueKind::government: return rules.governments.find(name).value();
    case RequirementValueKind::nation: return rules.nations.find(name).value();
    case RequirementValueKind::building: return rules.buildings.find(name).value();
    case RequirementValueKind::terrain: return rules.terrains.find(name).value();
    case RequirementValueKind::extra: return rules.extras.find(name).value();
    case RequirementValueKind::unit_type: return rules.unit_types.find(name).value();
    case RequirementValueKind::unit_class: return rules.unit_classes.find(name).value();
    case RequirementValueKind::action: return rules.actions.find(name).value();
    case RequirementValueKind::event: return rules.events.find(name).value();
    case RequirementValueKind::variable: return rules.variables.find(name).value();
    case RequirementValueKind::discovery: return rules.discoveries.find(name).value();
    case RequirementValueKind::knowledge: return rules.knowledges.find(name).value();
    default: break;
  }
  const auto index = index_of_name(value_names(rules, kind), name);
  return index ? static_cast<int>(*index) : -1;
}

}  // namespace

std::string_view without_qualifier(std::string_view name) {
  const std::size_t colon = name.starts_with('?') ? name.find(':') : std::string_view::npos;
  return colon == std::string_view::npos ? name : name.substr(colon + 1);
}

std::string_view noun_of(RequirementValueKind kind) {
  return nouns[index_of(kind)];
}

std::optional<int> find_value(const Ruleset& rules, RequirementValueKind kind,
                              std::string_view name) {
  constexpr std::string_view long_form = "_knowledge";
  name = without_qualifier(name);
  // From 3.1 a release of Freeciv, which lacks this level, reads it as the nearest that it has.
  if (kind == RequirementValueKind::ai_level && same_name(name, name_of(AiLevel::experimental)) &&
      dialects::mainline(Dialect::v3_1).contains(rules.dialect)) {
    return static_cast<int>(AiLevel::hard);
  }
  int position = position_in(rules, kind, name);
  if (position < 0 && kind == RequirementValueKind::knowledge && name.ends_with(long_form)) {
    position = position_in(rules, kind, name.substr(0, name.size() - long_form.size()));
  }
  if (const DialectSpecificName* term =
          position < 0 ? find_dialect_specific_name(kind, name) : nullptr;
      term != nullptr && !term->our_name.empty()) {
    position = position_in(rules, kind, term->our_name);
  }
  return position < 0 ? std::nullopt : std::optional(position);
}

void note_name(std::string_view noun, int id, syntax::Token name, Report& report, NameRole role) {
  report.note_name({noun, id, name.span, role}, trim(without_qualifier(name.text)));
}

int look_up(const Ruleset& rules, RequirementValueKind kind, syntax::Token name, Report& report) {
  if (const auto value = find_value(rules, kind, name.text)) {
    note_name(kind, *value, name, report);
    return *value;
  }
  const std::string hint = wants_hints(report) ? choices(name.text, value_names(rules, kind)) : "";
  report.error(code::unknown_name, name.span, "no {} is named \"{}\"", noun_of(kind), name.text)
      .advice = hint;
  return -1;
}

int look_up_or_none(const Ruleset& rules, RequirementValueKind kind, syntax::Token name,
                    ReadMode mode, Report& report) {
  if (!mode.is_up_to(Dialect::v2_4) || find_value(rules, kind, name.text)) {
    return look_up(rules, kind, name, report);
  }
  const std::string hint = wants_hints(report) ? choices(name.text, value_names(rules, kind)) : "";
  report
      .warning(code::unknown_name, name.span, "no {} is named \"{}\", so version {} takes none",
               noun_of(kind), name.text, name_of(mode.dialect))
      .advice = hint;
  return -1;
}

ExtraId find_resource(const Ruleset& rules, std::string_view name) {
  const auto found = std::ranges::find_if(rules.extras, [&](const Extra& extra) {
    return extra.resource && same_name(extra.name, without_qualifier(name));
  });
  return found == rules.extras.end() ? ExtraId() : ExtraId(found - rules.extras.begin());
}

CityTraitId find_trait(const Ruleset& rules, CityTrait::Kind kind, std::string_view name) {
  const auto found = std::ranges::find_if(rules.traits, [&](const CityTrait& trait) {
    return trait.kind == kind && trait.name == name;
  });
  return found == rules.traits.end() ? CityTraitId() : CityTraitId(found - rules.traits.begin());
}

CityTrait::Kind trait_kind_of(RequirementKind kind) {
  switch (kind) {
    case RequirementKind::group_skill: return CityTrait::Kind::skill;
    case RequirementKind::group_activity: return CityTrait::Kind::activity;
    default: return CityTrait::Kind::property;
  }
}

}  // namespace civrules::load
