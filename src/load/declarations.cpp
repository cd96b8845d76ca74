#include "load/declarations.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "load/dialects/later_actions.hpp"
#include "load/dialects/vocabulary.hpp"
#include "rules/wording.hpp"

namespace civrules::load {
namespace {

using enum Dialect;

/// The limit for definitions whose number is not bounded by the size of a bit set.
constexpr std::size_t default_capacity = 4096;

/// Freeciv truncates names to fit its buffers. We do the same, but never in the middle of a UTF-8
/// character.
std::string truncate_name(std::string_view name, ReadMode mode) {
  const std::size_t room = mode.dialect <= v2_2 ? 31 : 47;
  if (!mode.stock || name.size() <= room) {
    return std::string(name);
  }
  name = name.substr(0, room);
  for (int spare = 0; spare < 3 && !is_utf8(name); ++spare) {
    name.remove_suffix(1);
  }
  return std::string(name);
}

std::optional<NamedDefinition> read_names(const FieldReader& fields) {
  const auto name = fields.required_string("name");
  if (!name) {
    return std::nullopt;
  }
  const std::string_view shown = without_qualifier(name->text);
  const auto rule_name = fields.string("rule_name");
  NamedDefinition named{truncate_name(rule_name ? rule_name->text : shown, fields.mode()),
                        truncate_name(shown, fields.mode()), "", fields.span()};
  if (named.name.empty()) {
    fields.report().error(code::bad_value, name->span, "a name cannot be empty");
    return std::nullopt;
  }
  for (const Token paragraph : fields.strings("helptext")) {
    named.help.append(named.help.empty() ? "" : "\n\n").append(without_qualifier(paragraph.text));
  }
  return named;
}

/// The limits on one kind of definition, and what messages call that kind.
struct CatalogLimits {
  std::string_view noun;
  /// How many civrules can hold.
  std::size_t capacity = default_capacity;
  /// How many Freeciv 3.0 can, if that is fewer.
  std::size_t stock_capacity = default_capacity;
  /// How many of the catalog's entries are placeholders, such as the tech "None". They do not count
  /// against `capacity`.
  std::size_t placeholders = 0;
  bool names_must_differ = false;
};

bool has_room(std::size_t count, const CatalogLimits& family, const FieldReader& section) {
  const bool is_stock_limit = section.mode().is({v3_0}) && family.stock_capacity < family.capacity;
  const std::size_t limit = is_stock_limit ? family.stock_capacity : family.capacity;
  count -= is_stock_limit ? 0 : family.placeholders;
  const auto& faults = section.report().diagnostics();
  if (count >= limit && (faults.empty() || faults.back().code != code::limit_exceeded)) {
    section.report().error(code::limit_exceeded, section.span(),
                           "this {} is one too many: {} has room for {}", family.noun,
                           is_stock_limit ? "Freeciv 3.0" : "civrules", limit);
  }
  return count < limit;
}

/// Freeciv lets most definitions share a name, and then finds only the first. Returns whether the
/// second is refused.
bool report_duplicate_name(const NamedDefinition& first, const CatalogLimits& family,
                           const FieldReader& section) {
  const bool refused = family.names_must_differ || !section.mode().stock;
  Diagnostic& fault = section.report().add(
      refused ? Severity::error : Severity::warning, code::duplicate, section.span_of("name"),
      fmt::format("another {} is already named \"{}\"", family.noun, first.name));
  if (section.origin().plugin) {
    fault.hint("to replace it, list its section under \"disable\" in plugin.ini");
  }
  if (first.span.file) {
    fault.also(first.span, "the first is here");
  }
  return refused;
}

template <class Definition>
void declare(TopicSection& section, DefinitionCatalog<Definition>& catalog,
             const CatalogLimits& family) {
  std::optional<NamedDefinition> named = read_names(section);
  if (!named || !has_room(catalog.size(), family, section)) {
    return;
  }
  const auto duplicate = catalog.find(named->name);
  if (duplicate && report_duplicate_name(catalog[duplicate], family, section)) {
    return;
  }
  Definition definition;
  static_cast<NamedDefinition&>(definition) = std::move(*named);
  section.id = catalog.add(std::move(definition)).value();
  for (const std::string_view key : {"rule_name", "name"}) {
    const syntax::SectionEntry* entry = section.record().peek(key);
    if (entry != nullptr &&
        without_qualifier(entry->value().text) == catalog[Id<Definition>(section.id)].name) {
      note_name(family.noun, section.id, entry->value().token(), section.report(),
                NameRole::definition);
    }
  }
}

template <class Definition>
void declare_all(RulesetLoader& loader, SectionTopic topic, DefinitionCatalog<Definition>& catalog,
                 const CatalogLimits& family) {
  for (TopicSection& section : loader.sections(topic)) {
    declare(section, catalog, family);
  }
}

void declare_events(RulesetLoader& loader) {
  std::vector<std::string_view> names;
  for (const TopicSection& section : loader.sections(SectionTopic::event)) {
    names.push_back(without_qualifier(section.record().string("name").value_or("")));
  }
  loader.rules.events = built_in_events(names);
  declare_all(loader, SectionTopic::event, loader.rules.events, {"event"});
}

/// A resource, base or road section either names its extra or, in older dialects, defines the extra
/// itself.
void declare_extras(RulesetLoader& loader) {
  constexpr CatalogLimits family{"extra", limits::extras, 128};
  DefinitionCatalog<Extra>& extras = loader.rules.extras;
  declare_all(loader, SectionTopic::extra, extras, family);
  for (const SectionTopic topic :
       {SectionTopic::base, SectionTopic::road, SectionTopic::resource}) {
    for (TopicSection& section : loader.sections(topic)) {
      if (!section.has("extra") && (section.has("name") || section.mode().is_up_to(v2_5))) {
        declare(section, extras, family);
      } else if (const auto name = section.required_string("extra")) {
        section.id = look_up(loader.rules, RequirementValueKind::extra, *name, section.report());
      }
      if (section.id >= 0 && topic == SectionTopic::resource) {
        extras[ExtraId(section.id)].resource.emplace();
      }
    }
  }
}

/// A ruleset may redefine one of the knowledges that Worlds has built in.
void declare_knowledges(RulesetLoader& loader) {
  DefinitionCatalog<CityKnowledge>& knowledges = loader.rules.knowledges;
  std::size_t built_in = 0;
  for (TopicSection& section : loader.sections(SectionTopic::knowledge)) {
    const CityKnowledgeId known = knowledges.find(section.record().string("name").value_or(""));
    if (known && known.index() < built_in) {
      section.id = known.value();
    } else {
      declare(section, knowledges, {"knowledge", 256});
      built_in += section.origin().implied ? 1 : 0;
    }
  }
}

template <class Flag>
void add_flag(FlagNames<Flag>& flags, Token name, Report& report, std::string_view help = {}) {
  const std::string_view plain = without_qualifier(name.text);
  const std::optional<Flag> flag = flags.find(plain) ? flags.find(plain) : flags.add(plain);
  if (!flag) {
    report.error(code::limit_exceeded, name.span, "this flag is one more than the limit of {}",
                 limits::flags);
  } else if (!help.empty()) {
    flags.set_help(*flag, without_qualifier(help));
  }
}

void add_flag(Ruleset& rules, RequirementValueKind family, Token name, Report& report,
              std::string_view help = {}) {
  switch (family) {
    case RequirementValueKind::tech_flag: return add_flag(rules.tech_flags, name, report, help);
    case RequirementValueKind::building_flag:
      return add_flag(rules.building_flags, name, report, help);
    case RequirementValueKind::terrain_flag:
      return add_flag(rules.terrain_flags, name, report, help);
    case RequirementValueKind::extra_flag: return add_flag(rules.extra_flags, name, report, help);
    case RequirementValueKind::road_flag: return add_flag(rules.road_flags, name, report, help);
    case RequirementValueKind::base_flag: return add_flag(rules.base_flags, name, report, help);
    case RequirementValueKind::unit_class_flag:
      return add_flag(rules.unit_class_flags, name, report, help);
    default: return add_flag(rules.unit_flags, name, report, help);
  }
}

/// The file and the table of `[control]` in which a ruleset declares its own flags of one family.
struct FlagTableLocation {
  RequirementValueKind family;
  RulesetPart part;
  std::string_view table;
};

/// Three files each have a table named `flags`. A plugin's file with any other name must use the
/// longer table names, such as `unit_flags`.
constexpr auto flag_tables = std::to_array<FlagTableLocation>({
    {RequirementValueKind::unit_flag, RulesetPart::units, "flags"},
    {RequirementValueKind::terrain_flag, RulesetPart::terrain, "flags"},
    {RequirementValueKind::tech_flag, RulesetPart::techs, "flags"},
    {RequirementValueKind::unit_flag, RulesetPart::units, "unit_flags"},
    {RequirementValueKind::terrain_flag, RulesetPart::terrain, "terrain_flags"},
    {RequirementValueKind::tech_flag, RulesetPart::techs, "tech_flags"},
    {RequirementValueKind::unit_class_flag, RulesetPart::units, "class_flags"},
    {RequirementValueKind::extra_flag, RulesetPart::terrain, "extra_flags"},
    {RequirementValueKind::building_flag, RulesetPart::buildings, "building_flags"},
});

void declare_flags(RulesetLoader& loader) {
  for (const auto& [family, part, table] : flag_tables) {
    const PluginFileScope scope =
        table == "flags" ? PluginFileScope::file_of_that_name : PluginFileScope::any_file;
    for (const FieldReader& control : loader.named_sections(part, "control", scope)) {
      for (const FieldReader& row : control.rows(table)) {
        const syntax::EntryValue* help = row.value("helptxt");
        if (const auto name = row.string("name")) {
          add_flag(loader.rules, family, *name, row.report(), help != nullptr ? help->text : "");
          note_name(family, find_value(loader.rules, family, name->text).value_or(-1), *name,
                    row.report(), NameRole::definition);
        }
      }
    }
  }
  for (const FieldReader& old : loader.named_sections(RulesetPart::units, "flags")) {
    for (const Token name : old.strings("names")) {
      add_flag(loader.rules.unit_flags, name, old.report());
    }
  }
}

bool is_flag_family(RequirementValueKind kind) {
  using enum RequirementValueKind;
  return BitSet<RequirementValueKind>{tech_flag, building_flag, terrain_flag, extra_flag,
                                      road_flag, base_flag,     unit_flag,    unit_class_flag}
      .contains(kind);
}

/// Whether to take an unknown name for one that is built into the dialect. `is_listed` says that
/// our tables have it for some dialect other than 3.0.
bool accept_as_built_in(Token name, std::string_view noun, bool is_listed,
                        std::span<const std::string_view> known, const SectionOrigin& origin) {
  if (is_listed || !origin.mode.may_have_unlisted_names()) {
    return is_listed && !origin.mode.is({v3_0});
  }
  const std::string hint = wants_hints(*origin.report) ? suggestion(name.text, known) : "";
  origin.report
      ->warning(
          code::unknown_name, name.span,
          "civrules does not know the {} \"{}\", so only the ruleset's own rules can act on it",
          noun, name.text)
      .advice = hint;
  return true;
}

/// The built-in actions start with their names in 3.0.
void give_actions_their_names(Ruleset& rules, ReadMode mode) {
  // The development of 3.1 began with the old name, and we cannot tell when a file is from.
  const bool keeps_old_names = mode.development && mode.dialect == v3_1;
  for (const DialectSpecificName& term : names_of_kind(RequirementValueKind::action)) {
    const ActionId action = rules.actions.find(term.our_name);
    if (mode.is(term.dialects) && keeps_old_names) {
      rules.actions.add_alias(term.name, action);
    } else if (mode.is(term.dialects)) {
      rules.actions.rename(action, term.name);
    }
  }
}

}  // namespace

void declare_names(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  give_actions_their_names(rules, loader.mode());
  rules.techs.add({{"None", "None"}});
  declare_flags(loader);
  declare_all(loader, SectionTopic::tech, rules.techs, {"tech", limits::techs, 200, 1});
  declare_all(loader, SectionTopic::building, rules.buildings,
              {"building", limits::buildings, 200});
  declare_all(loader, SectionTopic::unit_class, rules.unit_classes,
              {"unit class", limits::unit_classes});
  declare_all(loader, SectionTopic::unit_type, rules.unit_types,
              {"unit type", default_capacity, 200});
  declare_all(loader, SectionTopic::terrain, rules.terrains, {"terrain", 255, 96});
  declare_extras(loader);
  declare_all(loader, SectionTopic::government, rules.governments, {"government"});
  declare_all(loader, SectionTopic::multiplier, rules.multipliers,
              {multiplier_noun, default_capacity, 15});
  declare_all(loader, SectionTopic::specialist, rules.specialists, {"specialist", 64});
  declare_all(loader, SectionTopic::style, rules.styles, {"style"});
  declare_all(loader, SectionTopic::nation_group, rules.nation_groups, {"nation group"});
  declare_all(loader, SectionTopic::nation, rules.nations,
              {.noun = "nation", .names_must_differ = true});
  declare_all(loader, SectionTopic::goods, rules.goods, {"kind of goods", 64});
  declare_all(loader, SectionTopic::disaster, rules.disasters, {"disaster"});
  declare_all(loader, SectionTopic::achievement, rules.achievements,
              {"achievement", limits::achievements});
  declare_all(loader, SectionTopic::counter, rules.counters, {"counter", 256});
  declare_events(loader);
  declare_knowledges(loader);
}

void count_against_limit(std::size_t& count, std::size_t limit, std::string_view things, Span span,
                         const SectionOrigin& origin) {
  const bool is_automatic = origin.plugin && origin.rules->plugins[origin.plugin].automatic;
  if (!origin.mode.tolerant && !is_automatic && ++count == limit + 1) {
    origin.report->error(code::limit_exceeded, span, "there are more {} than the limit of {}",
                         things, limit);
  }
}

RuleVariableId find_or_declare_variable(RulesetLoader& loader, Token name,
                                        const SectionOrigin& origin) {
  DefinitionCatalog<RuleVariable>& variables = loader.rules.variables;
  const std::string text(trim(name.text));
  const auto noted = [&](RuleVariableId id) {
    note_name(RequirementValueKind::variable, id.value(), name, *origin.report);
    return id;
  };
  if (const RuleVariableId known = variables.find(text)) {
    return noted(known);
  }
  if (text.empty() || text.starts_with('?') || text.find_first_of("<>=!{}") != std::string::npos) {
    origin.report->error(code::bad_value, name.span, "\"{}\" cannot be the name of a variable",
                         text);
    return {};
  }
  count_against_limit(loader.variable_count, limits::variables, "variables", name.span, origin);
  return noted(variables.add({{text, text, "", name.span}}));
}

CityTraitId find_or_declare_trait(RulesetLoader& loader, CityTrait::Kind kind, Token name,
                                  const SectionOrigin& origin) {
  const auto noted = [&](CityTraitId id) {
    note_name(RequirementValueKind::trait, id.value(), name, *origin.report);
    return id;
  };
  if (const CityTraitId known = find_trait(loader.rules, kind, name.text)) {
    return noted(known);
  }
  if (loader.rules.traits.size() == default_capacity) {
    origin.report->error(code::limit_exceeded, name.span,
                         "there are more skills, activities and properties than the limit of {}",
                         default_capacity);
    return {};
  }
  const std::string text(name.text);
  return noted(loader.rules.traits.add({{text, text, "", name.span}, kind}));
}

void declare_if_built_in(RulesetLoader& loader, RequirementValueKind kind, Token name,
                         const SectionOrigin& origin) {
  Ruleset& rules = loader.rules;
  const bool is_action =
      kind == RequirementValueKind::action && rules.actions.size() < default_capacity;
  if ((!is_action && !is_flag_family(kind)) || find_value(rules, kind, name.text)) {
    return;
  }
  const std::optional<ActionType> action =
      is_action ? later_action(name.text, rules.dialect) : std::nullopt;
  const bool is_listed = action || is_flag_of_another_dialect(kind, name.text);
  if (is_action && !action && origin.mode.has_known_server()) {
    return;
  }
  if (!accept_as_built_in(name, noun_of(kind), is_listed, value_names(rules, kind), origin)) {
    return;
  }
  if (is_action) {
    const std::string text(name.text);
    rules.actions.add(action.value_or(ActionType{{text, text}}));
  } else {
    add_flag(rules, kind, name, *origin.report);
  }
}

int declare_and_look_up(RulesetLoader& loader, RequirementValueKind kind, Token name,
                        const SectionOrigin& origin) {
  declare_if_built_in(loader, kind, name, origin);
  return look_up(loader.rules, kind, name, *origin.report);
}

Flags<UnitRole> read_roles(RulesetLoader& loader, const FieldReader& fields) {
  FlagNames<UnitRole>& known = loader.rules.unit_roles;
  Flags<UnitRole> roles;
  for (const Token name : fields.strings("roles")) {
    if (!known.find(name.text) &&
        accept_as_built_in(name, "role", is_role_of_another_dialect(name.text), known.names(),
                           fields.origin())) {
      add_flag(known, name, fields.report());
    }
    if (const auto role = fields.choice("roles", name, known.names())) {
      roles.insert(static_cast<UnitRole>(*role));
    }
  }
  return roles;
}

}  // namespace civrules::load
