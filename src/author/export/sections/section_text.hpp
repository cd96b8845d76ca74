#pragma once

#include <span>
#include <string>
#include <string_view>

#include "author/export/draft.hpp"
#include "author/export/sections/stock_lists.hpp"
#include "syntax/section_file.hpp"

// Formats text in the syntax of section files. All but section_string() return whole lines.

namespace civrules::author {

/// A string literal that Freeciv reads back as `text`.
std::string section_string(std::string_view text);
/// `key = value`.
std::string entry_line(std::string_view key, std::string_view value);
/// A requirement list as a table named `key`. Empty for an empty list. It adds the markers
/// that the list needs to the draft.
std::string list_text(ExportDraft& draft, std::string_view key, const StockRequirementList& list);
/// A whole effect section, with `list` as its requirements.
std::string effect_text(ExportDraft& draft, std::string_view section, const Effect& effect,
                        const StockRequirementList& list);

std::string entry_text(const syntax::SectionEntry& entry, const SourceFiles& sources);
/// The rows of a table as entries such as `key7.name`, which can continue another table.
std::string flat_table_text(std::string_view key, const syntax::SectionTable& table,
                            std::size_t first_row, const SourceFiles& sources);
/// A section's entries and then its tables, in source order, without the omitted keys.
std::string body_text(const syntax::Section& section, std::span<const std::string> omitted_keys,
                      const SourceFiles& sources);

}  // namespace civrules::author
