#include <algorithm>

#include <fmt/core.h>

#include "author/export/sections/section_text.hpp"
#include "author/export/sections/steps.hpp"
#include "author/versions_text.hpp"
#include "load/dialects/later_keys.hpp"

// Freeciv joins sections of the same name, so a plugin's keys can follow at the end of the file.

namespace civrules::author {
namespace {

using load::RulesetPart;

/// A table of flags that a plugin may have in any file, and where Freeciv looks for it.
struct FlagTable {
  std::string_view name;
  RulesetPart part;
  std::string_view stock_name;
};

constexpr auto flag_tables = std::to_array<FlagTable>({
    {"unit_flags", RulesetPart::units, "flags"},
    {"class_flags", RulesetPart::units, "class_flags"},
    {"terrain_flags", RulesetPart::terrain, "flags"},
    {"extra_flags", RulesetPart::terrain, "extra_flags"},
    {"tech_flags", RulesetPart::techs, "flags"},
});

/// Moves the parameters that plugins set into the ruleset's files.
class ParameterWriter {
 public:
  explicit ParameterWriter(ExportDraft& draft) : draft_(draft) {
    for (const SourceSection& section : draft.sections()) {
      if (!section.topic && !section.is_from_plugin() && !section.disabled) {
        ruleset_sections_.push_back(&section);
      }
    }
  }

  /// Takes in a plugin's section. An entry replaces that of an earlier plugin, while table rows add
  /// up.
  void add_section(const SourceSection& section) {
    for (const syntax::SectionEntry& entry : section.syntax.entries) {
      if (!entry.value().read) {
        continue;
      }
      if (!load::dialects_of_key(entry.key.text).contains(draft_.rules.dialect)) {
        draft_.unsupported.refuse(
            fmt::format("\"{}\" of {}", entry.key.text, section.title()),
            {entry.key.span, server_name(draft_.rules.dialect) + " has no such key"});
      } else if (const auto part = target_file_of(section, entry.key)) {
        entries_[{*part, section.syntax.name, entry.key.text}] = {&section, &entry};
      }
    }
    for (const syntax::SectionTable& table : section.syntax.tables) {
      if (table.read) {
        add_rows(section, table);
      }
    }
  }

  void finish() {
    for (const auto& [path, setting] : entries_) {
      const auto& [part, name, key] = path;
      if (const syntax::Section* old = ruleset_section(part, name)) {
        draft_.editor.remove_key(*old, key);
      }
      append(part, *setting.first, entry_text(*setting.second, draft_.rules.sources));
    }
  }

 private:
  /// A file, a section name and a key.
  using KeyPath = std::tuple<RulesetPart, std::string_view, std::string_view>;

  const syntax::Section* ruleset_section(RulesetPart part, std::string_view name) const {
    const auto found = std::ranges::find_if(ruleset_sections_, [&](const SourceSection* own) {
      return own->part == part && own->syntax.name == name;
    });
    return found != ruleset_sections_.end() ? &(*found)->syntax : nullptr;
  }

  /// The file in which Freeciv reads the key. Several files may have a section of the same name,
  /// such as `[parameters]`, so an ambiguous key is refused.
  std::optional<RulesetPart> target_file_of(const SourceSection& section, syntax::Token key) {
    std::vector<RulesetPart> with_section;
    std::vector<RulesetPart> with_key;
    for (const SourceSection* own : ruleset_sections_) {
      if (own->syntax.name == section.syntax.name) {
        with_section.push_back(*own->part);
        if (own->has_key(key.text)) {
          with_key.push_back(*own->part);
        }
      }
    }
    const std::vector<RulesetPart>& candidates =
        with_key.empty() || key.text == "flags" ? with_section : with_key;
    if (candidates.size() == 1 && key.text != "flags") {
      return candidates.front();
    }
    if (section.part &&
        (section.part != RulesetPart::actions || draft_.rules.dialect >= Dialect::v3_2)) {
      return section.part;
    }
    if (candidates.empty() && section.syntax.name == "settings") {
      return RulesetPart::game;
    }
    draft_.unsupported.refuse(
        fmt::format("\"{}\" of {}", key.text, section.title()),
        {key.span,
         "it is not clear in which file Freeciv would read it; name the plugin's "
         "file after that one"});
    return std::nullopt;
  }

  void add_rows(const SourceSection& section, const syntax::SectionTable& table) {
    const auto* flags = std::ranges::find(flag_tables, table.name.text, &FlagTable::name);
    const bool is_flags = flags != flag_tables.end();
    const std::optional<RulesetPart> part =
        is_flags ? flags->part : target_file_of(section, table.name);
    if (!part) {
      return;
    }
    const std::string_view name = is_flags ? flags->stock_name : table.name.text;
    const syntax::Section* old = ruleset_section(*part, section.syntax.name);
    std::size_t& rows = row_counts_
                            .emplace(KeyPath{*part, section.syntax.name, name},
                                     old != nullptr ? old->rows(name).size() : 0)
                            .first->second;
    append(*part, section, flat_table_text(name, table, rows, draft_.rules.sources));
    rows += table.rows.size();
  }

  void append(RulesetPart part, const SourceSection& section, std::string_view lines) {
    draft_.append(part, fmt::format("[{}]\n{}", section.syntax.name, lines), section);
  }

  ExportDraft& draft_;
  std::vector<const SourceSection*> ruleset_sections_;
  std::map<KeyPath, std::pair<const SourceSection*, const syntax::SectionEntry*>> entries_;
  std::map<KeyPath, std::size_t> row_counts_;
};

}  // namespace

void write_parameters(ExportDraft& draft) {
  ParameterWriter writer(draft);
  for (const SourceSection& section : draft.sections()) {
    if (!section.topic && section.is_from_plugin() && !section.disabled &&
        section.syntax.name != "discovery_settings") {
      writer.add_section(section);
    }
  }
  writer.finish();
}

}  // namespace civrules::author
