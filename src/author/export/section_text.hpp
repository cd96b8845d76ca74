#pragma once

#include <span>
#include <string>
#include <string_view>

#include "author/export/stock_lists.hpp"
#include "syntax/section_file.hpp"

// Writing section files. Each result but a string is a run of whole lines.

namespace civrules::author {

/// A string that Freeciv reads back as `text`.
std::string section_string(std::string_view text);
/// `key = value`.
std::string entry_line(std::string_view key, std::string_view value);
/// Empty for an empty list.
std::string list_text(const Ruleset& rules, std::string_view key, const StockList& list);
std::string effect_text(const Ruleset& rules, std::string_view section, const Effect& effect,
                        const StockList& list);

std::string entry_text(const syntax::Entry& entry, const Sources& sources);
/// The rows of a table as entries such as `key7.name`, which can continue another table.
std::string flat_table_text(std::string_view key, const syntax::Table& table, std::size_t first_row,
                            const Sources& sources);
/// A section's entries and tables, in their order, but for those named.
std::string body_text(const syntax::Section& section, std::span<const std::string> but,
                      const Sources& sources);

}  // namespace civrules::author
