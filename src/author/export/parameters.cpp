#include <algorithm>

#include "author/export/section_text.hpp"
#include "author/export/steps.hpp"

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

class ParameterWriter {
 public:
  explicit ParameterWriter(RuleBook& book) : book_(book) {
    for (const WrittenSection& section : book.sections()) {
      if (!section.topic && !section.is_of_plugin() && !section.disabled) {
        own_.push_back(&section);
      }
    }
  }

  /// Later plugins override earlier ones.
  void take(const WrittenSection& section) {
    for (const syntax::Entry& entry : section.syntax.entries) {
      if (!entry.value().read) {
        continue;
      }
      if (const auto part = home_of(section, entry.key)) {
        entries_[{*part, section.syntax.name, entry.key.text}] = {&section, &entry};
      }
    }
    for (const syntax::Table& table : section.syntax.tables) {
      if (table.read) {
        add_rows(section, table);
      }
    }
  }

  void finish() {
    for (const auto& [path, setting] : entries_) {
      const auto& [part, name, key] = path;
      if (const syntax::Section* old = own_section(part, name)) {
        book_.manuscript.remove_key(*old, key);
      }
      append(part, *setting.first, entry_text(*setting.second, book_.rules.sources));
    }
  }

 private:
  using Path = std::tuple<RulesetPart, std::string_view, std::string_view>;

  const syntax::Section* own_section(RulesetPart part, std::string_view name) const {
    const auto found = std::ranges::find_if(own_, [&](const WrittenSection* own) {
      return own->part == part && own->syntax.name == name;
    });
    return found != own_.end() ? &(*found)->syntax : nullptr;
  }

  /// Several files may have a section of the same name, such as `[parameters]`.
  std::optional<RulesetPart> home_of(const WrittenSection& section, syntax::Token key) {
    std::vector<RulesetPart> with_section;
    std::vector<RulesetPart> with_key;
    for (const WrittenSection* own : own_) {
      if (own->syntax.name == section.syntax.name) {
        with_section.push_back(*own->part);
        if (own->syntax.peek(key.text) != nullptr || own->syntax.table(key.text) != nullptr) {
          with_key.push_back(*own->part);
        }
      }
    }
    const std::vector<RulesetPart>& homes =
        with_key.empty() || key.text == "flags" ? with_section : with_key;
    if (homes.size() == 1 && key.text != "flags") {
      return homes.front();
    }
    if (section.part && section.part != RulesetPart::actions) {
      return section.part;
    }
    if (homes.empty() && section.syntax.name == "settings") {
      return RulesetPart::game;
    }
    book_.refusals.refuse(fmt::format("\"{}\" of {}", key.text, section.title()),
                          {key.span,
                           "it is not clear in which file Freeciv would read it; name the plugin's "
                           "file after that one"});
    return std::nullopt;
  }

  void add_rows(const WrittenSection& section, const syntax::Table& table) {
    const auto* flags = std::ranges::find(flag_tables, table.name.text, &FlagTable::name);
    const bool is_flags = flags != flag_tables.end();
    const std::optional<RulesetPart> part = is_flags ? flags->part : home_of(section, table.name);
    if (!part) {
      return;
    }
    const std::string_view name = is_flags ? flags->stock_name : table.name.text;
    const syntax::Section* old = own_section(*part, section.syntax.name);
    std::size_t& rows = row_counts_
                            .emplace(Path{*part, section.syntax.name, name},
                                     old != nullptr ? old->rows(name).size() : 0)
                            .first->second;
    append(*part, section, flat_table_text(name, table, rows, book_.rules.sources));
    rows += table.rows.size();
  }

  void append(RulesetPart part, const WrittenSection& section, std::string_view lines) {
    book_.append(part, fmt::format("[{}]\n{}", section.syntax.name, lines), section);
  }

  RuleBook& book_;
  std::vector<const WrittenSection*> own_;
  std::map<Path, std::pair<const WrittenSection*, const syntax::Entry*>> entries_;
  std::map<Path, std::size_t> row_counts_;
};

}  // namespace

void write_parameters(RuleBook& book) {
  ParameterWriter writer(book);
  for (const WrittenSection& section : book.sections()) {
    if (!section.topic && section.is_of_plugin() && !section.disabled &&
        section.syntax.name != "discovery_settings") {
      writer.take(section);
    }
  }
  writer.finish();
}

}  // namespace civrules::author
