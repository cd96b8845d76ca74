#include "author/reference/reference.hpp"

#include <fmt/format.h>

#include "author/versions_text.hpp"
#include "load/discoveries/discovery_words.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {
namespace {

namespace words = load::discovery_words;
/// The cells of one line of a Markdown table, or the items of a list within a cell.
using MarkdownCells = std::vector<std::string>;

std::string join_cells(const MarkdownCells& items, std::string_view separator = ", ") {
  return fmt::to_string(fmt::join(items, separator));
}

std::string names_in(const auto& set) {
  MarkdownCells names;
  for (const auto member : set) {
    names.emplace_back(name_of(member));
  }
  return join_cells(names);
}

std::string code_span(std::string_view word) {
  return fmt::format("`{}`", word);
}

/// A heading, an opening sentence, and a table with a line for each of `rows` for which `cells_of`
/// gives any cells.
std::string table_section(std::string_view title, std::string_view lead, const MarkdownCells& head,
                          const auto& rows, auto cells_of) {
  std::string text =
      fmt::format("\n## {}\n\n{}\n\n| {} |\n|{}|\n", title, lead, join_cells(head, " | "),
                  join_cells(MarkdownCells(head.size(), "---"), "|"));
  for (const auto& row : rows) {
    if (const MarkdownCells cells = cells_of(row); !cells.empty()) {
      text += fmt::format("| {} |\n", join_cells(cells, " | "));
    }
  }
  return text;
}

MarkdownCells event_cells(const EventType& event) {
  const std::string topic =
      event.topic ? "; the topic is a " + code_span(name_of(*event.topic)) : "";
  return {code_span(event.name),
          names_in(event.parts - ContextSlots{ContextSlot::topic, ContextSlot::reason}) + topic,
          event.help + (event.reasons.empty() ? "" : " Reasons: " + names_in(event.reasons) + ".")};
}

MarkdownCells formula_word_cells(const FormulaWord& word) {
  return {code_span(word.argument.empty() ? std::string(word.name)
                                          : fmt::format("{}({})", word.name, word.argument)),
          names_in(word.needs), std::string(word.help)};
}

MarkdownCells requirement_cells(const RequirementInfo& info) {
  if (!is_written_as_row(info.kind)) {
    return {};
  }
  MarkdownCells names{code_span(info.name)};
  for (const RequirementAlias& alias : requirement_aliases()) {
    if (alias.kind == info.kind) {
      names.push_back(fmt::format("{} ({})", code_span(alias.name), versions_text(alias.dialects)));
    }
  }
  MarkdownCells ranges;
  for (const Range range : info.ranges) {
    ranges.push_back(range == info.default_range ? fmt::format("**{}**", name_of(range))
                                                 : std::string(name_of(range)));
  }
  return {join_cells(names),
          info.value == RequirementValueKind::nothing || info.value == RequirementValueKind::event
              ? "any"
              : join_cells(ranges),
          versions_text(info.dialects), std::string(info.help)};
}

std::string_view value_help(OutcomeValue value) {
  switch (value) {
    case OutcomeValue::nothing: return "";
    case OutcomeValue::amount: return "an amount";
    case OutcomeValue::tech_or_count: return "a tech, or a count";
    case OutcomeValue::units_section: return "a `[units_*]` section";
    case OutcomeValue::cities_section: return "a `[cities_*]` section";
    case OutcomeValue::variable: return "a variable";
    case OutcomeValue::building: return "a building";
    case OutcomeValue::extra: return "an extra";
    case OutcomeValue::terrain: return "a terrain";
    case OutcomeValue::discovery: return "a discovery";
    case OutcomeValue::event: return "an event";
    case OutcomeValue::relation: return "a diplomatic state";
    case OutcomeValue::choice_section: return "a `[choice_*]` section";
    case OutcomeValue::label:
    case OutcomeValue::text: return "the text";
  }
  return "";
}

MarkdownCells outcome_cells(const OutcomeInfo& info) {
  return {code_span(info.name), std::string(value_help(info.value)), names_in(info.needs),
          std::string(info.help)};
}

/// Describes the arguments of a discovery word: a name, a number in an interval, or both.
std::string arguments_text(std::string_view named, const load::DecimalRange& interval) {
  MarkdownCells parts(named.empty() ? 0 : 1, std::string(named));
  if (!interval.max.empty()) {
    const std::string default_note =
        interval.fallback.empty() ? "" : fmt::format(" (default {})", interval.fallback);
    parts.push_back(fmt::format("{} to {}{}", interval.min, interval.max, default_note));
  }
  return join_cells(parts);
}

MarkdownCells cell_query_cells(const words::CellQueryInfo& row) {
  constexpr auto kinds = name_list("", "a biome", "a type", "a trait", "a layer, a number");
  return {code_span(row.name),
          arguments_text(row.quantity.empty() ? kinds[index_of(row.kind)] : "", row.interval),
          std::string(row.help)};
}

std::string_view operand_of(DiscoveryEffect::Kind kind) {
  switch (kind) {
    case DiscoveryEffect::Kind::add_knowledge:
    case DiscoveryEffect::Kind::remove_knowledge:
    case DiscoveryEffect::Kind::modify_limit: return "a knowledge";
    case DiscoveryEffect::Kind::add_trait:
    case DiscoveryEffect::Kind::remove_trait: return "any name";
    case DiscoveryEffect::Kind::modify: return "";
    case DiscoveryEffect::Kind::apply: return "an outcome, its value";
  }
  return "";
}

MarkdownCells group_effect_cells(const words::DiscoveryEffectInfo& row) {
  return {code_span(row.name), arguments_text(operand_of(row.kind), row.interval),
          std::string(row.help)};
}

std::string discovery_sections() {
  const MarkdownCells head{"Name", "Arguments", "Meaning"};
  return table_section(
             "Discovery conditions",
             "`has: TYPE, NAME[, RANGE]` tests a requirement, `group_has_knowledge: "
             "KNOWLEDGE[, n]` a knowledge and\n"
             "`group_population: n` the number of people. The others hold if the tile has at "
             "least the figure given.",
             head, words::cell_conditions, cell_query_cells) +
         table_section("Discovery factors", "Each is from 0 to 1, for the city's tile.", head,
                       words::factors, cell_query_cells) +
         table_section("Discovery effects", "For `gainEffects` and `lossEffects`.", head,
                       words::group_effects, group_effect_cells);
}

MarkdownCells effect_type_cells(const EffectTypeInfo& info) {
  return {code_span(info.name), names_in(info.context), versions_text(info.dialects),
          std::string(info.help)};
}

MarkdownCells setting_cells(const SettingInfo& info) {
  const auto options = split(info.options, '|');
  const std::string values = info.type == SettingInfo::Type::number
                                 ? fmt::format("{} to {}", info.min, info.max)
                                 : join_cells({options.begin(), options.end()});
  const std::string initial = format_setting(info.setting, info.initial);
  const auto chosen = split(initial, '|');
  return {code_span(info.name), (info.type == SettingInfo::Type::choices ? "any of " : "") + values,
          join_cells({chosen.begin(), chosen.end()})};
}

MarkdownCells signal_cells(const ScriptSignalInfo& signal) {
  return {code_span(fmt::format("{}({})", signal.name, signal.parameters)),
          versions_text(signal.dialects), std::string(signal.help)};
}

MarkdownCells script_entry_cells(const ScriptEntry& entry) {
  MarkdownCells forms;
  for (const std::string_view form : split(entry.parameters, '|')) {
    forms.push_back(code_span(entry.kind == ScriptEntryKind::field
                                  ? std::string(entry.name)
                                  : fmt::format("{}({})", entry.name, trim(form))));
  }
  return {join_cells(forms, " or "),
          fmt::format("{}{}", entry.kind == ScriptEntryKind::iterator ? "each " : "", entry.result),
          versions_text(entry.dialects), std::string(entry.help)};
}

MarkdownCells message_kind_cells(Dialect dialect) {
  const auto earlier = static_cast<Dialect>(index_of(dialect) - 1);
  const auto added = script_message_kinds(dialect).subspan(
      dialect == Dialect::v3_0 ? 0 : script_message_kinds(earlier).size());
  return {std::string(name_of(dialect)), join_cells({added.begin(), added.end()})};
}

std::string lua_sections() {
  return table_section("Lua signals",
                       "For `signal.connect`, with what a handler is given. `?` marks what may be "
                       "nil.",
                       {"Signal", "Versions", "Sent when"}, script_signals(), signal_cells) +
         table_section("Lua functions and fields",
                       "`?` marks what may be nil, and `=` what may be left out as well. A boolean "
                       "may always be nil.",
                       {"Name", "Gives", "Versions", "Meaning"}, script_entries(),
                       script_entry_cells) +
         table_section("Lua message kinds", "The members of `E`. Freeciv21 has those of 3.1.",
                       {"From version", "Kinds"}, dialects::verified, message_kind_cells);
}

}  // namespace

std::string reference_page() {
  return "# Reference\n\nThe words of [the rules language](rules-language.md), as `civrules "
         "reference` prints them.\n" +
         table_section(
             "Events",
             "Each brings these parts, where there are such. A topic is tested at range `Local`.",
             {"Event", "Parts", "Fires when"}, built_in_events(), event_cells) +
         table_section(
             "Outcomes",
             "The `type` of an event effect. Without a part that it needs, it is impossible.",
             {"Outcome", "`value`", "Needs", "Does"}, outcome_kinds(), outcome_cells) +
         table_section("Formula words",
                       "Without a part that it needs, a word is 0 in an amount, and leaves a "
                       "`Formula` requirement\nundecided.",
                       {"Word", "Needs", "Is"}, formula_words(), formula_word_cells) +
         table_section(
             "Requirements",
             "The default range is in bold, and n is the number in the name column. Before "
             "3.2, the range\n"
             "Tile is written Local; an older version may allow fewer ranges.",
             {"Type", "Ranges", "Versions", "Holds if"}, requirement_kinds(), requirement_cells) +
         discovery_sections() +
         table_section(
             "Effect types",
             "v is the sum of the effects that hold. A requirement can test only the parts "
             "that the type is\nasked with.",
             {"Type", "Asked with", "Versions", "Meaning"}, effect_types(), effect_type_cells) +
         table_section(
             "Settings",
             "For a ruleset's `[settings]` and for `--set`. They mean what they do in Freeciv.",
             {"Setting", "Values", "Default"}, setting_table(), setting_cells) +
         lua_sections();
}

}  // namespace civrules::author
