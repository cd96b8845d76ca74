#include <algorithm>

#include <fmt/core.h>

#include "load/files/ini_file.hpp"
#include "load/hints.hpp"
#include "load/packages/package.hpp"
#include "syntax/encoding.hpp"

namespace civrules::load {
namespace {

using syntax::Token;

constexpr auto long_keys = name_list("description", "requires", "disable");

/// Appends the comma-separated items of a line. Quotes may surround each item, or the whole list.
void add_items(Token line, ReadMode mode, std::vector<Token>& items) {
  const bool is_quoted_whole = !mode.tolerant && std::ranges::count(line.text, '"') == 2;
  for (const std::string_view item :
       split(is_quoted_whole ? unquoted(line.text) : line.text, ',')) {
    if (const std::string_view name = unquoted(trim(item)); !name.empty()) {
      const auto offset = static_cast<std::uint32_t>(name.data() - line.text.data());
      items.push_back(
          {name,
           {line.span.file, line.span.offset + offset, static_cast<std::uint32_t>(name.size())}});
    }
  }
}

void set_stock_choice(StockScriptRule rule, Token word, RulesPackage& plugin, Report& report) {
  const auto choice = parse_name<StockScriptRuleChoice>(word.text);
  if (!choice) {
    report.error(code::unknown_name, word.span, "\"{}\" cannot be \"{}\"", name_of(rule), word.text)
        .advice = choices(word.text, names_of<StockScriptRuleChoice>);
  } else if (plugin.stock_choices.emplace(rule, *choice).first->second != *choice) {
    report.error(code::contradiction, word.span, "this plugin both adds to and replaces the {}",
                 name_of(rule));
  }
}

/// An indented line continues the description, so report one that looks like a key.
void refuse_indented_key(Token line, Report& report) {
  const std::size_t sign = line.text.find('=');
  if (sign != std::string_view::npos &&
      std::ranges::count(manifest_keys, lower_case(trim(line.text.substr(0, sign)))) > 0) {
    report.error(code::syntax, line.span, "an indented line goes on with \"description\"")
        .hint("start each key at the very start of its line");
  }
}

void assign(std::string_view key, Token line, RulesPackage& plugin, Report& report) {
  const std::string_view text = unquoted(line.text);
  if (key == "requires" || key == "disable") {
    add_items(line, plugin.mode, key == "requires" ? plugin.required : plugin.disabled);
  } else if (key == "description") {
    if (!plugin.mode.tolerant) {
      refuse_indented_key(line, report);
    }
    plugin.description.append(plugin.description.empty() ? "" : " ").append(text);
  } else if (key == "version") {
    plugin.version = text;
  } else if (key == "name" && !text.empty()) {
    plugin.name = text;
  } else if (const auto rule = parse_name<StockScriptRule>(key); rule && !plugin.mode.tolerant) {
    set_stock_choice(*rule, {text, line.span}, plugin, report);
  }
}

}  // namespace

void read_manifest(syntax::SourceText source, RulesPackage& plugin, Report& report) {
  const Severity severity = plugin.mode.severity();
  const LetterCase letter_case = plugin.mode.tolerant ? LetterCase::exact : LetterCase::any;
  syntax::check_utf8(source.file, severity, report);
  for (const IniEntry& entry : read_ini(source, long_keys, report, letter_case)) {
    const bool is_in_place = entry.section == "plugin";
    if (!is_in_place || std::ranges::count(manifest_keys, entry.name) == 0) {
      report
          .add(severity, code::unknown_key, entry.key.span,
               fmt::format("nothing reads \"{}\"", entry.key.text))
          .advice = is_in_place ? choices(entry.name, manifest_keys) : "it must be under [plugin]";
      continue;
    }
    for (const Token& line : entry.lines) {
      assign(entry.name, line, plugin, report);
    }
  }
}

void read_plugin_sections(RulesPackage& plugin, Report& report) {
  for (const RulesDocument& document : plugin.documents) {
    const syntax::Section* section =
        plugin.mode.tolerant ? nullptr : document.syntax.find("plugin");
    for (const StockScriptRule rule : values_of<StockScriptRule>()) {
      if (const syntax::SectionEntry* entry =
              section != nullptr ? section->find(name_of(rule)) : nullptr;
          entry != nullptr && entry->value().kind != syntax::EntryValue::Kind::dropped) {
        set_stock_choice(rule, entry->value().token(), plugin, report);
      }
    }
  }
}

}  // namespace civrules::load
