#include "host/descriptions.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace civrules::host {
namespace {

/// Writes the value as a ruleset would: a number, a boolean, an option or a list of options.
void write_setting_value(const std::string& key, const SettingInfo& info, int value,
                         RuleEntryWriter& out) {
  const std::string text = format_setting(info.setting, value);
  switch (info.type) {
    case SettingInfo::Type::number: return out(key, value);
    case SettingInfo::Type::toggle: return out(key, value != 0);
    case SettingInfo::Type::choice: return out(key, std::string_view(text));
    case SettingInfo::Type::choices:
      return out.list(key, value != 0 ? split(text, '|') : std::vector<std::string_view>());
  }
}

void write_setting(const SettingInfo& info, RuleEntryWriter& out) {
  const int value = out.rules().settings[info.setting];
  write_setting_value("value", info, value, out);
  out("number", value);
  out("min", info.min);
  out("max", info.max);
  if (!info.options.empty()) {
    out.list("options", split(info.options, '|'));
  }
}

std::vector<ParameterSectionEntries> all_sections(const Ruleset& rules) {
  std::vector<ParameterSectionEntries> sections = parameter_entries(rules);
  RuleEntryWriter out(rules);
  out("name", title_of(rules));
  out("description", rules.help);
  out("freeciv_version", rules.dialect);
  sections.push_back({"about", out.take()});

  for (const SettingInfo& info : setting_table()) {
    write_setting_value(std::string(info.name), info, rules.settings[info.setting], out);
  }
  out("startunits", rules.settings.start_units);
  out("nationset", rules.settings.nation_set);
  sections.push_back({"settings", out.take()});
  return sections;
}

/// entries_of() leaves out what a unit type shares with the rest of the ruleset.
void add_usual_veteran_levels(const Ruleset& rules, UnitTypeId type, RuleEntries& entries) {
  if (rules.unit_types[type].veteran_levels == rules.veteran_levels) {
    RuleEntryWriter out(rules);
    write_veteran_levels(rules.veteran_levels, out);
    std::ranges::move(out.take(), std::back_inserter(entries));
  }
}

RuleEntries entries_of_any(const HostRules& host_rules, HostNameKind kind, int position) {
  const Ruleset& rules = host_rules.rules();
  if (kind == HostNameKind::section) {
    return all_sections(rules)[position].entries;
  }
  const HostDefinition& definition = host_rules.list(kind)[position];
  RuleEntryWriter out(rules);
  out("rule_name", definition.name);
  if (const std::optional<DefinitionKind> defined = parse_name<DefinitionKind>(name_of(kind))) {
    RuleEntries entries = entries_of(rules, {*defined, position}, {rules.dialect});
    entries.insert(entries.begin(), out.take().front());
    if (kind == HostNameKind::unit_type) {
      add_usual_veteran_levels(rules, UnitTypeId(position), entries);
    } else if (kind == HostNameKind::tech && host_rules.tables()) {
      out("base_cost",
          std::int64_t{std::llround(host_rules.tables()->techs[TechId(position)].list_price)});
      entries.push_back(out.take().front());
    }
    return entries;
  }
  out("name", definition.display_name);
  if (kind == HostNameKind::setting) {
    write_setting(setting_table()[position], out);
  } else if (kind == HostNameKind::plugin) {
    out("version", rules.plugins[PluginId(position)].version);
  }
  out("helptext", definition.help);
  return out.take();
}

}  // namespace

std::vector<std::string_view> section_names(const Ruleset& rules) {
  std::vector<std::string_view> names;
  for (const ParameterSectionEntries& each : all_sections(rules)) {
    names.push_back(each.section);
  }
  return names;
}

RuleEntries describe(const HostRules& host_rules, HostNameKind kind, int position) {
  RuleEntries entries = entries_of_any(host_rules, kind, position);
  for (RuleEntry& entry : entries) {
    for (std::string& item : entry.items) {
      item = printable(item);
    }
    // Hosts get rows that must all hold; only those of `obsolete_by` are alternatives, as in a
    // file.
    if (entry.form == RuleEntry::Form::any_row && entry.key != "obsolete_by") {
      entry.items = {entry.text()};
    }
  }
  return entries;
}

EntryValue value_of(const RuleEntry& entry) {
  switch (entry.form) {
    case RuleEntry::Form::number: return std::int64_t{std::stoll(entry.items.front())};
    case RuleEntry::Form::boolean: return entry.items.front() == "TRUE";
    case RuleEntry::Form::text: return entry.items.front();
    default: break;
  }
  std::vector<RuleEntry> items;
  for (const std::string& item : entry.items) {
    items.push_back(
        {"", entry.lists_numbers ? RuleEntry::Form::number : RuleEntry::Form::text, {item}});
  }
  return items;
}

}  // namespace civrules::host
