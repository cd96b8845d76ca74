#include "load/loader.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "load/dialects/detection.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/packages/stock_plugins.hpp"

namespace civrules::load {
namespace {

using enum Dialect;
using dialects::between;

void report_syntax_extensions(const RulesDocument& document, ReadMode mode, Report& report) {
  using ExtensionKind = syntax::SyntaxExtension::Kind;
  const syntax::SectionFile& file = document.syntax;
  if (!mode.stock || file.extensions.empty()) {
    return;
  }
  std::set<std::string_view> extension_sections;
  for (const syntax::Section& section : file.sections) {
    if (is_extension_section(section)) {
      extension_sections.insert(section.name);
    }
  }
  for (const syntax::SyntaxExtension& extension : file.extensions) {
    const bool suits_fork =
        extension.kind != ExtensionKind::indented_header && mode.is(dialects::fork);
    if (suits_fork || !wants_hints(report)) {
      continue;
    }
    if (extension.kind == ExtensionKind::byte_order_mark) {
      warn_of_extension("a file with a byte order mark, or in UTF-16,", "refuses it",
                        extension.span, mode, report);
    } else if (extension_sections.contains(extension.section)) {
      continue;
    } else if (extension.kind == ExtensionKind::indented_header) {
      warn_of_extension("an indented section header", "refuses it", extension.span, mode, report);
    } else {
      warn_of_extension("a last line without its line feed", "drops the line", extension.span, mode,
                        report);
    }
  }
}

std::string hint_for_disable(std::string_view name, std::span<const RulesPackage> packages) {
  const std::size_t colon = name.find(':');
  const auto owner = std::ranges::find_if(packages, [&](const RulesPackage& package) {
    return colon == std::string_view::npos ? package.role == PackageRole::ruleset
                                           : package.name == name.substr(0, colon);
  });
  if (owner == packages.end()) {
    return "no such plugin is loaded; list it under \"requires\"";
  }
  std::vector<std::string_view> known;
  for (const RulesDocument& document : owner->documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      known.push_back(section.name);
    }
  }
  return suggestion(name.substr(colon + 1), known);
}

}  // namespace

RulesetLoader::RulesetLoader(std::span<const RulesPackage> packages, Ruleset& ruleset,
                             Report& faults, UnreadCheckScope unread_scope)
    : rules(ruleset), report(faults), packages_(packages), unread_scope_(unread_scope) {
  for (const std::string_view prefix : topic_prefixes()) {
    ExpectedNames::add(expected_names_.prefixes, prefix);
  }
  discarded_.sources() = report.sources();
  for (const RulesPackage& package : packages) {
    for (const Token name : package.disabled) {
      disabled_.emplace(name.text, false);
    }
    if (package.role == PackageRole::plugin || package.role == PackageRole::stock_plugin) {
      rules.plugins.add({{package.name, package.name, package.description},
                         package.version,
                         package.role == PackageRole::stock_plugin});
    }
  }
  for (const RulesPackage& package : packages) {
    for (const RulesDocument& document : package.documents) {
      report_syntax_extensions(document, package.mode, report);
      index(package, document);
    }
    report_repeated_sections(package);
  }
  report_unmatched_disables();
}

const RulesPackage& RulesetLoader::ruleset_package() const {
  return *std::ranges::find(packages_, PackageRole::ruleset, &RulesPackage::role);
}

SectionOrigin RulesetLoader::origin_of(const RulesPackage& package) const {
  using enum PackageRole;
  const bool asked_for = package.role == ruleset || package.role == plugin;
  const bool is_plugin = package.role == plugin || package.role == stock_plugin;
  return {.rules = &rules,
          .report = asked_for ? &report : &discarded_,
          .mode = package.mode,
          .plugin = is_plugin ? rules.plugins.find(package.name) : PluginId(),
          .implied = package.role == built_in};
}

bool RulesetLoader::reports_unread(const RulesPackage& package, ReadMode mode) const {
  return (package.role == PackageRole::ruleset || package.role == PackageRole::plugin) &&
         (unread_scope_ == UnreadCheckScope::all_sections || mode.is_strict());
}

bool RulesetLoader::is_disabled(const RulesPackage& package, std::string_view section) {
  if (disabled_.empty() || package.role == PackageRole::built_in) {
    return false;
  }
  const auto found = disabled_.find(package.qualified(section));
  if (found != disabled_.end()) {
    found->second = true;
  }
  return found != disabled_.end();
}

/// Whether a section applies to this ruleset. A built-in section may be limited to the dialects
/// `from` one version `until` another, or to Freeciv21 rulesets that are `without_option`.
bool RulesetLoader::applies(const RulesPackage& package, const syntax::Section& section) const {
  if (package.role != PackageRole::built_in) {
    return true;
  }
  if (const auto option = section.string("without_option")) {
    return mode().is(dialects::fork) &&
           !has_option(ruleset_package().find(RulesetPart::effects)->syntax, *option);
  }
  const auto last = parse_name<Dialect>(section.string("until").value_or(""));
  const auto first = parse_name<Dialect>(section.string("from").value_or("")).value_or(v2_1);
  return !last || mode().is(between(first, *last));
}

void RulesetLoader::index(const RulesPackage& package, const RulesDocument& document) {
  SectionOrigin origin = origin_of(package);
  origin.syntax_variant = document.syntax.syntax_variant;
  for (const syntax::Section& section : document.syntax.sections) {
    const auto topic = topic_of(section.name, document.part, package.mode);
    origin.mode = read_mode_of(section, package.mode);
    origin.is_about_hut = false;
    origin.family =
        reports_unread(package, origin.mode) ? &expected_names_.family_of(section.name) : nullptr;
    if (is_disabled(package, section.name) || !applies(package, section)) {
      mark_as_read(section);
    } else if (!topic) {
      by_name_.emplace(section.name, NamedSection{{section, origin}, &section, document.part});
    } else {
      section.read = true;
      const bool is_ours = *topic >= SectionTopic::effect && is_extension_section(section);
      const EventId event = is_ours ? rules.events.find(event_of(section)) : EventId();
      origin.is_about_hut = event && rules.events[event].topic == RequirementKind::extra;
      const FieldReader fields(section, origin);
      if (*topic == SectionTopic::effect && !is_ours && document.part != RulesetPart::effects) {
        warn_of_extension("an effect outside effects.ruleset", "ignores it", section.span,
                          package.mode, report);
      } else if (*topic == SectionTopic::amendment) {
        warn_of_extension("an amendment", "ignores it", section.span, package.mode, report);
      }
      by_topic_[*topic].push_back({fields, -1, is_ours && *topic == SectionTopic::effect});
    }
  }
}

void RulesetLoader::report_unmatched_disables() const {
  for (const RulesPackage& package : packages_) {
    for (const Token name : package.disabled) {
      // Whether a stock plugin is loaded depends on the ruleset and on the subcommand.
      const std::string_view owner = name.text.substr(0, name.text.find(':'));
      if (disabled_.at(name.text) || (is_stock_plugin(owner) && !rules.plugins.find(owner))) {
        continue;
      }
      report
          .add(is_stock_plugin(owner) ? Severity::warning : package.mode.severity(),
               code::unknown_name, name.span,
               fmt::format("there is no section [{}] to disable", name.text))
          .advice = wants_hints(report) ? hint_for_disable(name.text, packages_) : "";
    }
  }
}

/// Reports a section or key that is repeated across a package's files. Within one file, the parser
/// has already merged sections of the same name.
void RulesetLoader::report_repeated_sections(const RulesPackage& package) const {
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
  for (const RulesDocument& document : package.documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      // Each file may have its own header, and the lists of [options] add up.
      if (!read_mode_of(section, package.mode).is_strict() || section.name == "datafile" ||
          section.name == "options") {
        continue;
      }
      if (topic_of(section.name, {}, {})) {
        note(section.name, {"", section.span});
        continue;
      }
      for (const syntax::SectionEntry& entry : section.entries) {
        note(section.name, entry.key);
      }
    }
  }
}

std::vector<FieldReader> RulesetLoader::named_sections(std::optional<RulesetPart> part,
                                                       std::string_view name,
                                                       PluginFileScope scope) const {
  ExpectedNames::add(expected_names_.sections, name);
  std::vector<FieldReader> found;
  for (auto [at, end] = by_name_.equal_range(name); at != end; ++at) {
    const NamedSection& named = at->second;
    if (!part || named.part == part ||
        (scope == PluginFileScope::any_file && !named.fields.mode().stock)) {
      named.section->read = true;
      found.push_back(named.fields);
    }
  }
  return found;
}

void RulesetLoader::add_implied_effect(EffectType type, int value, Condition condition, Span span) {
  rules.effects.add(
      {.span = span, .type = type, .value = value, .condition = std::move(condition)});
}

void mark_as_read(const syntax::Section& section) {
  section.read = true;
  for (const syntax::SectionEntry& entry : section.entries) {
    section.values(entry.key.text);
  }
  for (const syntax::SectionTable& table : section.tables) {
    mark_as_read(table);
  }
}

void mark_as_read(const syntax::SectionTable& table) {
  table.read = true;
  for (const syntax::EntrySet& row : table.rows) {
    for (const syntax::SectionEntry& entry : row.entries) {
      row.values(entry.key.text);
    }
  }
}

}  // namespace civrules::load
