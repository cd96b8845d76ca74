#include "author/export/sections/section_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/wording.hpp"

namespace civrules::author {
namespace {

using TableRowCells = std::vector<std::string>;
using syntax::SectionEntry;

/// Formats a table with aligned columns. The first row holds the column names.
std::string table_text(std::string_view key, const std::vector<TableRowCells>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TableRowCells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text = fmt::format("{} =\n", key);
  for (const TableRowCells& row : rows) {
    text += &row == &rows.front() ? "    { " : "      ";
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      text += row[i] + "," + std::string(widths[i] - row[i].size() + 1, ' ');
    }
    text += row.back() + "\n";
  }
  return text + "    }\n";
}

std::string values_text(const SectionEntry& entry, const SourceFiles& sources) {
  std::string text;
  for (const syntax::EntryValue& value : entry.values) {
    const std::string_view written = sources.text(value.span);
    const bool is_from_file = value.is_string() && written.starts_with('*');
    text += text.empty() ? "" : ", ";
    text += is_from_file ? section_string(value.text) : written;
  }
  return text;
}

std::vector<const SectionEntry*> entries_in_source_order(const syntax::EntrySet& record) {
  std::vector<const SectionEntry*> entries;
  for (const SectionEntry& entry : record.entries) {
    entries.push_back(&entry);
  }
  std::ranges::stable_sort(entries, {},
                           [](const SectionEntry* entry) { return entry->key.span.offset; });
  return entries;
}

/// A copy of a parsed table, or flat entries if its rows do not all fit the same columns.
std::string copied_table_text(const syntax::SectionTable& table, const SourceFiles& sources) {
  std::vector<TableRowCells> rows(1);
  for (const syntax::EntrySet& record : table.rows) {
    TableRowCells columns;
    rows.emplace_back();
    for (const SectionEntry* cell : entries_in_source_order(record)) {
      columns.push_back(section_string(cell->key.text));
      rows.back().push_back(values_text(*cell, sources));
      if (cell->values.size() > 1) {
        return flat_table_text(table.name.text, table, 0, sources);
      }
    }
    if (columns.empty() || (rows.size() > 2 && columns != rows.front())) {
      return flat_table_text(table.name.text, table, 0, sources);
    }
    rows.front() = std::move(columns);
  }
  return table.rows.empty() ? "" : table_text(table.name.text, rows);
}

/// The type, name and range of a requirement, or of the marker that stands for it.
TableRowCells cells_of(ExportDraft& draft, const Requirement& test) {
  if (can_be_marked(draft.rules, test)) {
    const Marker marker = draft.markers.for_test(test);
    return {section_string(marker.kind == Marker::Kind::counter ? "Counter" : "Building"),
            section_string(marker.name),
            section_string(marker.kind == Marker::Kind::wonder ? "Player" : "City")};
  }
  const bool is_local = test.range == Range::tile && draft.rules.dialect < Dialect::v3_2;
  return {section_string(name_of(test.kind)),
          section_string(stock_value_text(draft.rules, test).value_or("")),
          section_string(name_of(is_local ? Range::local : test.range))};
}

}  // namespace

std::string section_string(std::string_view text) {
  // Between double quotes there is no way to write a backslash.
  const bool is_raw = text.find('\\') != std::string_view::npos;
  const char delimiter = is_raw ? '$' : '"';
  std::string result(1, delimiter);
  bool is_escaped = false;
  for (const char c : text) {
    if (c == '\n' && !is_raw) {
      result += "\\n";
      continue;
    }
    if (c == delimiter && !is_escaped) {
      result += '\\';
    }
    result += c;
    is_escaped = c == '\\' && !is_escaped;
  }
  return result + (is_escaped ? " " : "") + delimiter;
}

std::string entry_line(std::string_view key, std::string_view value) {
  return fmt::format("{} = {}\n", key, value);
}

std::string list_text(ExportDraft& draft, std::string_view key, const StockRequirementList& list) {
  std::vector<TableRowCells> rows{{R"("type")", R"("name")", R"("range")"}};
  for (const StockRequirementRow& row : list) {
    rows.push_back(cells_of(draft, row.requirement));
  }
  const auto add_column = [&](std::string_view name, bool usual, auto flag) {
    if (std::ranges::count(list, !usual, flag) > 0) {
      rows.front().push_back(section_string(name));
      for (std::size_t i = 0; i < list.size(); ++i) {
        rows[i + 1].emplace_back(flag(list[i]) ? "TRUE" : "FALSE");
      }
    }
  };
  add_column("present", true, [](const StockRequirementRow& row) { return row.present; });
  add_column("survives", false,
             [](const StockRequirementRow& row) { return row.requirement.survives; });
  add_column("quiet", false, [](const StockRequirementRow& row) { return row.quiet; });
  return list.empty() ? "" : table_text(key, rows);
}

std::string effect_text(ExportDraft& draft, std::string_view section, const Effect& effect,
                        const StockRequirementList& list) {
  std::string text = fmt::format("[{}]\n", section) +
                     entry_line("type", section_string(name_of(effect.type))) +
                     entry_line("value", std::to_string(effect.value));
  if (effect.multiplier) {
    text +=
        entry_line("multiplier", section_string(draft.rules.multipliers[effect.multiplier].name));
  }
  return text + list_text(draft, "reqs", list);
}

std::string entry_text(const SectionEntry& entry, const SourceFiles& sources) {
  return entry_line(entry.key.text, values_text(entry, sources));
}

std::string flat_table_text(std::string_view key, const syntax::SectionTable& table,
                            std::size_t first_row, const SourceFiles& sources) {
  std::string text;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    for (const SectionEntry* cell : entries_in_source_order(table.rows[i])) {
      // A column's name may hold anything, but Freeciv reads only plain ones.
      if (cell->key.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") ==
          std::string_view::npos) {
        text += fmt::format("{}{}.{}", key, first_row + i, entry_text(*cell, sources));
      }
    }
  }
  return text;
}

std::string body_text(const syntax::Section& section, std::span<const std::string> omitted_keys,
                      const SourceFiles& sources) {
  const auto is_kept = [&](syntax::Token key) {
    return std::ranges::count(omitted_keys, key.text) == 0;
  };
  std::string text;
  for (const SectionEntry* entry : entries_in_source_order(section)) {
    text += is_kept(entry->key) ? entry_text(*entry, sources) : "";
  }
  for (const syntax::SectionTable& table : section.tables) {
    text += is_kept(table.name) ? copied_table_text(table, sources) : "";
  }
  return text;
}

}  // namespace civrules::author
