#include "load/loader.hpp"

#include <algorithm>
#include <set>

#include "load/recognition.hpp"
#include "load/stock_plugins.hpp"
#include "load/vocabulary.hpp"

namespace civrules::load {
namespace {

using enum Dialect;
using dialects::between, dialects::mainline, dialects::since;

struct Prefix {
  std::string_view text;
  SectionTopic topic;
  /// The file in which it counts for Freeciv. Nothing: we take it in any.
  std::optional<Part> part;
  Dialects dialects = dialects::all;
};

constexpr auto prefixes = std::to_array<Prefix>({
    {"effect_", SectionTopic::effect},
    {"nation", SectionTopic::nation, Part::nations},
    {"ngroup", SectionTopic::nation_group, Part::nations},
    {"advance_", SectionTopic::tech, Part::techs},
    {"techclass_", SectionTopic::tech_class, Part::techs, since(v3_0)},
    {"building_", SectionTopic::building, Part::buildings},
    {"unit_", SectionTopic::unit_type, Part::units},
    {"unitclass_", SectionTopic::unit_class, Part::units, since(v2_2)},
    {"terrain_", SectionTopic::terrain, Part::terrain},
    {"extra_", SectionTopic::extra, Part::terrain, since(v2_6)},
    {"resource_", SectionTopic::resource, Part::terrain},
    {"base_", SectionTopic::base, Part::terrain, since(v2_2)},
    {"road_", SectionTopic::road, Part::terrain, since(v2_5)},
    {"government_", SectionTopic::government, Part::governments},
    {"multiplier_", SectionTopic::multiplier, Part::governments, since(v2_6)},
    {"specialist_", SectionTopic::specialist, Part::cities},
    {"style_", SectionTopic::style, Part::styles},
    {"citystyle_", SectionTopic::city_style, Part::styles},
    {"citystyle_", SectionTopic::style, Part::cities, between(v2_1, v2_5)},
    {"musicstyle_", SectionTopic::music_style, Part::styles},
    {"goods_", SectionTopic::goods, Part::game, since(v3_0)},
    {"disaster_", SectionTopic::disaster, Part::game, since(v2_5)},
    {"achievement_", SectionTopic::achievement, Part::game, since(v2_6)},
    {"counter_", SectionTopic::counter, Part::game, mainline(v3_1)},
    {"clause_", SectionTopic::clause, Part::game, since(v3_1)},
    {"actionenabler_", SectionTopic::enabler, Part::game, since(v2_6)},
    {"actionenabler_", SectionTopic::enabler, Part::actions},
    {"enabler_", SectionTopic::enabler, Part::actions},
    {"action_", SectionTopic::action, Part::actions},
    {"outcome_", SectionTopic::outcome},
    {"units_", SectionTopic::units},
    {"cities_", SectionTopic::cities},
    {"amend_", SectionTopic::amendment},
    {"event_", SectionTopic::event},
    {"knowledge_", SectionTopic::knowledge},
    {"discovery_biome_", SectionTopic::biome},
    {"discovery_layer_", SectionTopic::layer},
    {"discovery_cell_", SectionTopic::cell},
});

/// Such a section is lost on Freeciv in any case, so how it is laid out does not matter.
bool is_addition(const syntax::Section& section) {
  const auto topic = topic_of(section.name, {}, {});
  return topic > SectionTopic::effect || section.name == "discovery_settings" ||
         (topic == SectionTopic::effect && !event_of(section).empty());
}

void report_liberties(const Document& document, Manner manner, Report& report) {
  using LibertyKind = syntax::Liberty::Kind;
  const syntax::SectionFile& file = document.syntax;
  if (!manner.stock || file.liberties.empty()) {
    return;
  }
  std::set<std::string_view> additions;
  for (const syntax::Section& section : file.sections) {
    if (is_addition(section)) {
      additions.insert(section.name);
    }
  }
  for (const syntax::Liberty& liberty : file.liberties) {
    const bool suits_fork =
        liberty.kind != LibertyKind::indented_header && manner.is(dialects::fork);
    if (suits_fork || !wants_hints(report)) {
      continue;
    }
    if (liberty.kind == LibertyKind::byte_order_mark) {
      note_addition("a file with a byte order mark, or in UTF-16,", "refuses it", liberty.span,
                    manner, report);
    } else if (additions.contains(liberty.section)) {
      continue;
    } else if (liberty.kind == LibertyKind::indented_header) {
      note_addition("an indented section header", "refuses it", liberty.span, manner, report);
    } else {
      note_addition("a last line without its line feed", "drops the line", liberty.span, manner,
                    report);
    }
  }
}

std::string hint_for_disable(std::string_view name, std::span<const Package> packages) {
  const std::size_t colon = name.find(':');
  const auto owner = std::ranges::find_if(packages, [&](const Package& package) {
    return colon == std::string_view::npos ? package.role == Package::Role::ruleset
                                           : package.name == name.substr(0, colon);
  });
  if (owner == packages.end()) {
    return "no such plugin is loaded; list it under \"requires\"";
  }
  std::vector<std::string_view> known;
  for (const Document& document : owner->documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      known.push_back(section.name);
    }
  }
  return suggestion(name.substr(colon + 1), known);
}

}  // namespace

std::optional<SectionTopic> topic_of(std::string_view section, std::optional<Part> part,
                                     Manner manner) {
  const auto* found = std::ranges::find_if(prefixes, [&](const Prefix& prefix) {
    return section.starts_with(prefix.text) &&
           (!manner.stock || !prefix.part || (prefix.part == part && manner.is(prefix.dialects)));
  });
  return found == prefixes.end() ? std::nullopt : std::optional(found->topic);
}

std::optional<Part> part_of(SectionTopic topic) {
  return std::ranges::find(prefixes, topic, &Prefix::topic)->part;
}

Manner manner_of(const syntax::Section& section, Manner of_file) {
  return of_file.stock && is_addition(section) ? of_file.unbound() : of_file;
}

std::string usual_section_name(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto* found = std::ranges::find_if(
      prefixes, [&](const Prefix& prefix) { return lower.starts_with(prefix.text); });
  return found == prefixes.end() ? lower
                                 : std::string(found->text).append(name.substr(found->text.size()));
}

std::string_view event_of(const syntax::Section& section) {
  for (const syntax::Table& table : section.tables) {
    for (const syntax::Record& row : table.rows) {
      const syntax::Entry* type = table.name.text == "reqs" ? row.peek("type") : nullptr;
      if (type != nullptr && same_name(type->value().text, name_of(RequirementKind::event))) {
        const syntax::Entry* name = row.peek("name");
        return name != nullptr && !name->value().text.empty() ? name->value().text : "?";
      }
    }
  }
  return {};
}

Loader::Loader(std::span<const Package> packages, Ruleset& ruleset, Report& faults,
               Scrutiny scrutiny)
    : rules(ruleset), report(faults), packages_(packages), scrutiny_(scrutiny) {
  for (const Prefix& prefix : prefixes) {
    Lexicon::add(lexicon_.prefixes, prefix.text);
  }
  unheard_.sources() = report.sources();
  for (const Package& package : packages) {
    for (const Token name : package.disabled) {
      disabled_.emplace(name.text, false);
    }
    if (package.role == Package::Role::plugin || package.role == Package::Role::stock_plugin) {
      rules.plugins.add({{package.name, package.name, package.description},
                         package.version,
                         package.role == Package::Role::stock_plugin});
    }
  }
  for (const Package& package : packages) {
    for (const Document& document : package.documents) {
      report_liberties(document, package.manner, report);
      index(package, document);
    }
    report_repeated_sections(package);
  }
  report_idle_disables();
}

const Package& Loader::ruleset_package() const {
  return *std::ranges::find(packages_, Package::Role::ruleset, &Package::role);
}

Origin Loader::origin_of(const Package& package) const {
  using enum Package::Role;
  const bool asked_for = package.role == ruleset || package.role == plugin;
  const bool is_plugin = package.role == plugin || package.role == stock_plugin;
  return {.rules = &rules,
          .report = asked_for ? &report : &unheard_,
          .manner = package.manner,
          .plugin = is_plugin ? rules.plugins.find(package.name) : PluginId(),
          .implied = package.role == built_in};
}

bool Loader::scrutinises(const Package& package, Manner manner) const {
  return (package.role == Package::Role::ruleset || package.role == Package::Role::plugin) &&
         (scrutiny_ == Scrutiny::all_sections || manner.is_strict());
}

bool Loader::is_disabled(const Package& package, std::string_view section) {
  if (disabled_.empty() || package.role == Package::Role::built_in) {
    return false;
  }
  const auto found = disabled_.find(package.qualified(section));
  if (found != disabled_.end()) {
    found->second = true;
  }
  return found != disabled_.end();
}

/// A built-in section may be for the dialects `from` one version `until` another, or for Freeciv21
/// rulesets that are `without_option`.
bool Loader::applies(const Package& package, const syntax::Section& section) const {
  if (package.role != Package::Role::built_in) {
    return true;
  }
  if (const auto option = section.string("without_option")) {
    return manner().is(dialects::fork) &&
           !has_option(ruleset_package().find(Part::effects)->syntax, *option);
  }
  const auto last = parse_name<Dialect>(section.string("until").value_or(""));
  const auto first = parse_name<Dialect>(section.string("from").value_or("")).value_or(v2_1);
  return !last || manner().is(between(first, *last));
}

void Loader::index(const Package& package, const Document& document) {
  Origin origin = origin_of(package);
  origin.flavour = document.syntax.flavour;
  for (const syntax::Section& section : document.syntax.sections) {
    const auto topic = topic_of(section.name, document.part, package.manner);
    origin.manner = manner_of(section, package.manner);
    origin.family =
        scrutinises(package, origin.manner) ? &lexicon_.family_of(section.name) : nullptr;
    if (is_disabled(package, section.name) || !applies(package, section)) {
      mark_as_read(section);
    } else if (!topic) {
      by_name_.emplace(section.name, NamedSection{{section, origin}, &section, document.part});
    } else {
      section.read = true;
      const Fields fields(section, origin);
      const bool is_ours = *topic >= SectionTopic::effect && is_addition(section);
      if (*topic == SectionTopic::effect && !is_ours && document.part != Part::effects) {
        note_addition("an effect outside effects.ruleset", "ignores it", section.span,
                      package.manner, report);
      } else if (*topic == SectionTopic::amendment) {
        note_addition("an amendment", "ignores it", section.span, package.manner, report);
      }
      by_topic_[*topic].push_back({fields, -1, is_ours && *topic == SectionTopic::effect});
    }
  }
}

void Loader::report_idle_disables() const {
  for (const Package& package : packages_) {
    for (const Token name : package.disabled) {
      // Whether a stock plugin is loaded depends on the ruleset and on the subcommand.
      const std::string_view owner = name.text.substr(0, name.text.find(':'));
      if (disabled_.at(name.text) || (is_stock_plugin(owner) && !rules.plugins.find(owner))) {
        continue;
      }
      report
          .add(is_stock_plugin(owner) ? Severity::warning : package.manner.severity(),
               code::unknown_name, name.span,
               fmt::format("there is no section [{}] to disable", name.text))
          .advice = wants_hints(report) ? hint_for_disable(name.text, packages_) : "";
    }
  }
}

/// Within one file, sections of one name are one section.
void Loader::report_repeated_sections(const Package& package) const {
  std::map<std::pair<std::string_view, std::string_view>, Span> seen;
  const auto note = [&](std::string_view section, Token key) {
    const auto [first, is_new] = seen.try_emplace({section, key.text}, key.span);
    if (!is_new) {
      report
          .error(code::duplicate, key.span, "[{}] {} in another file too", section,
                 key.text.empty() ? "is defined" : fmt::format("sets \"{}\"", key.text))
          .hint("rename or remove one of the two")
          .also(first->second, "the first is here");
    }
  };
  for (const Document& document : package.documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      // Each file may have its own header, and the lists of [options] add up.
      if (!manner_of(section, package.manner).is_strict() || section.name == "datafile" ||
          section.name == "options") {
        continue;
      }
      if (topic_of(section.name, {}, {})) {
        note(section.name, {"", section.span});
        continue;
      }
      for (const syntax::Entry& entry : section.entries) {
        note(section.name, entry.key);
      }
    }
  }
}

std::vector<Fields> Loader::named_sections(std::optional<Part> part, std::string_view name,
                                           Reach reach) const {
  Lexicon::add(lexicon_.sections, name);
  std::vector<Fields> found;
  for (auto [at, end] = by_name_.equal_range(name); at != end; ++at) {
    const NamedSection& named = at->second;
    if (!part || named.part == part || (reach == Reach::any_file && !named.fields.manner().stock)) {
      named.section->read = true;
      found.push_back(named.fields);
    }
  }
  return found;
}

void Loader::imply(EffectType type, int value, Condition condition, Span span) {
  rules.effects.add(
      {.span = span, .type = type, .value = value, .condition = std::move(condition)});
}

void mark_as_read(const syntax::Section& section) {
  section.read = true;
  for (const syntax::Entry& entry : section.entries) {
    section.values(entry.key.text);
  }
  for (const syntax::Table& table : section.tables) {
    mark_as_read(table);
  }
}

void mark_as_read(const syntax::Table& table) {
  table.read = true;
  for (const syntax::Record& row : table.rows) {
    for (const syntax::Entry& entry : row.entries) {
      row.values(entry.key.text);
    }
  }
}

}  // namespace civrules::load
