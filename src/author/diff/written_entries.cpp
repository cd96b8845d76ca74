#include "author/diff/written_entries.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "load/checks/ignored_keys.hpp"
#include "load/name_lookup.hpp"
#include "load/sections/outline.hpp"
#include "load/sections/section_topics.hpp"

namespace civrules::author {
namespace {

using load::SectionTopic;

std::vector<std::string> values_as_written(const syntax::SectionEntry& entry) {
  std::vector<std::string> texts;
  for (const syntax::EntryValue& value : entry.values) {
    const bool is_boolean = value.kind == syntax::EntryValue::Kind::boolean;
    texts.emplace_back(!is_boolean ? value.text : value.number != 0 ? "TRUE" : "FALSE");
  }
  return texts;
}

std::string_view text_of_key(const syntax::EntrySet& entries, std::string_view key) {
  const syntax::SectionEntry* entry = entries.peek(key);
  return entry != nullptr ? load::without_qualifier(entry->value().text) : "";
}

void use_defined_names(const auto& catalog, RuleEntry& entry) {
  for (std::string& item : entry.items) {
    if (const auto id = catalog.find(item)) {
      item = catalog[id].name;
    }
  }
  std::ranges::sort(entry.items);
}

class WrittenEntryReader {
 public:
  WrittenEntryReader(const Ruleset& rules, RuleGraph& graph) : rules_(rules), graph_(graph) {
    for (const RuleNodeId id : graph.ids()) {
      const RuleNode& node = graph[id];
      if (node.identity == RuleIdentity::name) {
        by_name_.emplace(std::pair(node.kind, lower_case(node.name)), id);
      }
      if (node.span.file) {
        by_header_.emplace(load::start_of(node.span), id);
      }
    }
  }

  void read(const syntax::Section& section, const load::RulesDocument& document,
            load::ReadMode mode) {
    const auto [first, last] = by_header_.equal_range(load::start_of(section.span));
    for (auto at = first; at != last; ++at) {
      attach(section, at->second, mode);
    }
    if (first != last) {
      return;
    }
    const auto topic = load::topic_of(section.name, document.part, mode);
    if (section.name == "settings") {
      read_settings(section);
    } else if (topic >= SectionTopic::resource && topic <= SectionTopic::road) {
      attach(section, node_of(rules_.extras.find(text_of_key(section, "extra"))), mode);
    } else if (topic == SectionTopic::action) {
      attach(section, node_of(rules_.actions.find(text_of_key(section, "action"))), mode);
    } else if (topic == SectionTopic::city_style || topic == SectionTopic::music_style ||
               section.name.starts_with("nset") || section.name.starts_with("ueff_")) {
      add_whole(section);
    } else if (!topic &&
               !index_of_name(name_list("datafile", "ruledit", "default_traits", "plugin"),
                              section.name)) {
      attach(section, named_or_added(parameters_kind, section.name), mode);
    }
  }

 private:
  /// Its name may no longer be the written one, if it has adopted that of the other ruleset.
  RuleNodeId node_of(DefinitionRef thing) const {
    const auto found = thing ? by_name_.find({std::string(name_of(thing.kind)),
                                              lower_case(definition_of(rules_, thing).name)})
                             : by_name_.end();
    return found == by_name_.end() ? RuleNodeId() : found->second;
  }

  RuleNodeId named_or_added(std::string_view kind, std::string_view name) {
    RuleNodeId& id = by_name_[{std::string(kind), lower_case(name)}];
    id = id ? id : graph_.add({.kind = std::string(kind), .name = std::string(name)});
    return id;
  }

  /// Calls `take(entry, was_read)` for each entry and table, in the order of their keys.
  static void for_each_entry(const syntax::Section& section, const auto& take) {
    std::map<std::string_view, std::pair<RuleEntry, bool>> all;
    for (const syntax::SectionEntry& entry : section.entries) {
      all[entry.key.text] = {
          {std::string(entry.key.text), RuleEntry::Form::list, values_as_written(entry)},
          entry.value().read};
    }
    for (const syntax::SectionTable& table : section.tables) {
      std::vector<std::string> rows(table.rows.size());
      std::ranges::transform(table.rows, rows.begin(), row_as_written);
      if (load::holds_requirements(table)) {
        std::ranges::transform(rows, rows.begin(), [](auto& row) { return lower_case(row); });
      }
      if (load::holds_requirements(table) || table.name.text == "ruler_titles") {
        std::ranges::sort(rows);
      }
      all[table.name.text] = {
          {std::string(table.name.text), RuleEntry::Form::list, std::move(rows)}, table.read};
    }
    for (auto& [key, entry] : all) {
      if (!key.starts_with("comment") && key != "rule_name") {
        take(std::move(entry.first), entry.second);
      }
    }
  }

  void attach(const syntax::Section& section, RuleNodeId id, load::ReadMode mode) {
    if (!id) {
      return;
    }
    RuleNode& node = graph_[id];
    node.sections.push_back(&section);
    node.span = node.span.file ? node.span : section.span;
    for_each_entry(section, [&](RuleEntry entry, bool was_read) {
      const bool is_cosmetic =
          !load::cosmetic_pattern_of(mode.dialect, section.name, entry.key).empty();
      // A graphic or a sound of "-" is none.
      if ((is_cosmetic || !was_read) && node.find(entry.key) == nullptr && entry.text() != "-") {
        if (entry.key == "hidden_by") {
          use_defined_names(rules_.extras, entry);
        }
        // It guides Freeciv's computer players, though not ours.
        if (entry.key == "ai_better") {
          use_defined_names(rules_.governments, entry);
        } else if (is_cosmetic) {
          node.cosmetic_keys.insert(entry.key);
        }
        node.entries.push_back(std::move(entry));
      }
    });
  }

  /// For a section of which the rules keep nothing.
  void add_whole(const syntax::Section& section) {
    const std::string_view name =
        text_of_key(section, section.peek("rule_name") != nullptr ? "rule_name" : "name");
    RuleNode node{.kind = std::string(section.name.substr(0, section.name.find('_'))),
                  .name = std::string(name),
                  .identity = name.empty() ? RuleIdentity::content : RuleIdentity::name,
                  .span = section.span,
                  .description = name.empty() ? std::string(section.name) : "",
                  .cosmetic_keys = {""},
                  .sections = {&section}};
    for_each_entry(section, [&](RuleEntry entry, bool /*was_read*/) {
      node.cosmetic_keys.insert(entry.key);
      node.entries.push_back(std::move(entry));
    });
    graph_.add(std::move(node));
  }

  void read_settings(const syntax::Section& section) {
    for (const syntax::EntrySet& row : section.rows("set")) {
      const std::string_view name = text_of_key(row, "name");
      const auto setting = name == "wrap" ? Setting::topology : find_setting(name);
      RuleNode& node =
          graph_[named_or_added(setting_kind, setting ? info_of(*setting).name : name)];
      node.span = row.span;
      for (const syntax::SectionEntry& cell : row.entries) {
        const bool is_unlocked = cell.key.text == "lock" && cell.value().number == 0;
        if (cell.key.text != "name" && !is_unlocked && node.find(cell.key.text) == nullptr) {
          node.entries.push_back(
              {std::string(cell.key.text), RuleEntry::Form::text, values_as_written(cell)});
        }
      }
    }
  }

  const Ruleset& rules_;
  RuleGraph& graph_;
  std::map<std::pair<std::string, std::string>, RuleNodeId> by_name_;
  std::multimap<load::SourceSortKey, RuleNodeId> by_header_;
};

}  // namespace

std::string row_as_written(const syntax::EntrySet& row) {
  std::vector<std::string> cells;
  for (const syntax::SectionEntry& cell : row.entries) {
    cells.push_back(fmt::format("{} {}", cell.key.text, fmt::join(values_as_written(cell), " ")));
  }
  std::ranges::sort(cells);
  return fmt::format("{{{}}}", fmt::join(cells, ", "));
}

void add_written_entries(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                         RuleGraph& graph) {
  WrittenEntryReader reader(rules, graph);
  for (const load::RulesPackage& package : packages) {
    for (const load::RulesDocument& document : package.documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        if (package.role != load::PackageRole::built_in) {
          reader.read(section, document, package.mode);
        }
      }
    }
  }
}

}  // namespace civrules::author
