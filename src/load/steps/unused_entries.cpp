#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/sort_uniquely.hpp"
#include "load/checks/ignored_keys.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

/// For each kind of section and key that nothing has read, the name of one such section.
using UnreadKeys = std::map<std::pair<std::string_view, std::string_view>, std::string_view>;

/// These describe the files, and not the game.
bool is_about_the_files(std::string_view section) {
  return section == "datafile" || section == "about" || section == "ruledit";
}

void collect_unread_keys(const syntax::Section& section, bool has_topic, UnreadKeys& unread) {
  const std::size_t stem = has_topic ? section.name.find('_') : std::string_view::npos;
  const std::string_view kind = section.name.substr(0, stem);
  for (const syntax::SectionEntry& entry : section.entries) {
    if (!entry.value().read) {
      unread.try_emplace({kind, entry.key.text}, section.name);
    }
  }
  for (const syntax::SectionTable& table : section.tables) {
    if (!table.read) {
      unread.try_emplace({kind, table.name.text}, section.name);
    }
  }
}

}  // namespace

void list_unused_entries(RulesetLoader& loader) {
  const RulesPackage& package = loader.ruleset_package();
  UnreadKeys unread;
  for (const RulesDocument& document : package.documents) {
    for (const syntax::Section& section : document.syntax.sections) {
      if (!is_about_the_files(section.name)) {
        const bool has_topic = topic_of(section.name, document.part, package.mode).has_value();
        collect_unread_keys(section, has_topic, unread);
      }
    }
  }

  UnusedEntries& unused = loader.rules.unused;
  for (const auto& [place, section] : unread) {
    const auto& [kind, key] = place;
    const std::string_view pattern = cosmetic_pattern_of(package.mode.dialect, section, key);
    (pattern.empty() ? unused.keys : unused.cosmetic)
        .push_back(fmt::format("{}{}.{}", kind, kind == section ? "" : "_*",
                               pattern.empty() ? key : pattern));
  }
  for (std::vector<std::string>* names : {&unused.keys, &unused.settings, &unused.cosmetic}) {
    sort_uniquely(*names);
  }
}

}  // namespace civrules::load
