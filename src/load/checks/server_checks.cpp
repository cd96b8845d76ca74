#include "load/checks/server_checks.hpp"

#include <algorithm>

#include "load/dialects/dated_entries.hpp"
#include "load/sections/outline.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

void warn_of_ignored_keys(const syntax::Section& section, ReadMode mode, Report& report) {
  const auto check = [&](Token key) {
    if (const VersionIgnoredKey* row = find_ignored_key(section.name, key.text, mode)) {
      report
          .warning(code::unknown_key, key.span, "\"{}\" is ignored here, as it is in Freeciv {}",
                   key.text, name_of(mode.dialect))
          .advice = row->advice;
    }
  };
  for (const syntax::SectionEntry& entry : section.entries) {
    check(entry.key);
  }
  for (const syntax::SectionTable& table : section.tables) {
    check(table.name);
  }
}

}  // namespace

std::vector<FieldReader> own_sections(RulesetLoader& loader, RulesetPart part,
                                      std::string_view name) {
  std::vector<FieldReader> found;
  if (const auto topic = name.ends_with('_') ? topic_of(name, part, loader.mode()) : std::nullopt) {
    found.assign(loader.sections(*topic).begin(), loader.sections(*topic).end());
  } else if (!name.ends_with('_')) {
    found = loader.named_sections(part, name);
  }
  std::erase_if(found, [](const FieldReader& fields) { return !fields.mode().stock; });
  return found;
}

std::vector<std::pair<RequirementKind, Token>> own_requirement_names(const RulesetLoader& loader) {
  std::vector<std::pair<RequirementKind, Token>> names;
  const auto add_rows = [&](const syntax::SectionTable& table) {
    if (!table.read || !holds_requirements(table) || table.name.text == "nreqs") {
      return;
    }
    for (const syntax::EntrySet& row : table.rows) {
      const syntax::SectionEntry* type = row.peek("type");
      const syntax::SectionEntry* name = row.peek("name");
      const auto kind = type != nullptr ? find_requirement_kind(type->value().text) : std::nullopt;
      if (kind && name != nullptr) {
        names.emplace_back(*kind, name->value().token());
      }
    }
  };
  for (const RulesDocument& document : loader.ruleset_package().documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      if (!section.tables.empty() && !is_extension_section(section)) {
        std::ranges::for_each(section.tables, add_rows);
      }
    }
  }
  return names;
}

void check_against_server(RulesetLoader& loader) {
  if (!loader.compares_with_server()) {
    return;
  }
  for (const RulesDocument& document : loader.ruleset_package().documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      warn_of_ignored_keys(section, loader.mode(), loader.report);
    }
  }
  // What a faulty section lacks would be reported a second time.
  if (loader.report.has_errors()) {
    return;
  }
  if (loader.rules.dialect > Dialect::v3_0) {
    check_stock_definitions(loader);
    check_stock_entries(loader);
  }
  check_stock_keys(loader);
  check_stock_flags(loader);
  check_stock_sections(loader);
  check_stock_actions(loader);
  check_action_labels(loader);
}

}  // namespace civrules::load
