#include "author/diff/release_notes.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "author/diff/rule_graph.hpp"
#include "base/utf8.hpp"

namespace civrules::author {
namespace {

/// Lists of texts, each under a key, in the order in which the keys first came.
class OrderedGroups {
 public:
  void add(const std::string& key, std::string text) {
    const auto [at, is_new] = positions_.try_emplace(key, groups_.size());
    if (is_new) {
      groups_.push_back({key, {}});
    }
    groups_[at->second].second.push_back(std::move(text));
  }
  auto begin() const { return groups_.begin(); }
  auto end() const { return groups_.end(); }

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> groups_;
  std::map<std::string, std::size_t> positions_;
};

std::string heading_of(std::string_view kind) {
  const auto definition = parse_name<DefinitionKind>(kind);
  std::string text(definition ? info_of(*definition).plural : underscores_to_spaces(kind));
  text += definition || kind == parameters_kind || kind == "script_data" ? "" : "s";
  return capitalised(text);
}

/// A long list ends with the number of the rest.
std::string shortened_list(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most + 1) {
    const std::string rest = fmt::format("{} more", items.size() - most);
    items.resize(most);
    items.push_back(rest);
  }
  return join_list(items, "and");
}

std::vector<std::string> items_only_in(const RuleEntry& entry, const RuleEntry& other) {
  const std::set<std::string_view> others(other.items.begin(), other.items.end());
  std::vector<std::string> only;
  std::ranges::copy_if(entry.items, std::back_inserter(only),
                       [&](const std::string& item) { return !others.contains(item); });
  return only;
}

/// Such as "gains Land, loses Sea". Empty unless both are lists of names, or conditions.
std::string list_change_text(const RuleEntry& before, const RuleEntry& after) {
  const auto holds_names = [](const RuleEntry& entry) {
    return entry.form >= RuleEntry::Form::list && std::ranges::none_of(entry.items, [](auto& item) {
             return parse_integer(item).has_value();
           });
  };
  constexpr std::size_t most = 12;
  if (!holds_names(before) || !holds_names(after)) {
    return "";
  }
  const std::string gained = shortened_list(items_only_in(after, before), most);
  const std::string lost = shortened_list(items_only_in(before, after), most);
  if (gained.empty() || lost.empty()) {
    return !gained.empty() ? "gains " + gained : !lost.empty() ? "loses " + lost : "";
  }
  return fmt::format("has {} in place of {}", gained, lost);
}

std::string key_change_text(const RuleChange& change) {
  constexpr std::size_t longest_value = 160;
  if (change.before && change.after) {
    if (const std::string text = list_change_text(*change.before, *change.after); !text.empty()) {
      return fmt::format("{} {}", change.key, text);
    }
  }
  const auto value = [](const std::optional<RuleEntry>& entry) {
    return !entry ? "(not set)" : entry->text().empty() ? "(empty)" : entry->text();
  };
  const std::string text = fmt::format("{} → {}", value(change.before), value(change.after));
  return text.size() > longest_value || text.find('\n') != std::string::npos
             ? change.key + " is rewritten"
             : fmt::format("{} {}", change.key, text);
}

std::string subject_of(const RuleChange& change) {
  if (change.description.empty() || change.name.empty()) {
    return change.name + change.description;
  }
  return change.kind == enabler_kind ? fmt::format("{}, for {}", change.name, change.description)
                                     : fmt::format("{} ({})", change.description, change.name);
}

/// Things that change alike share a line.
std::vector<std::string> changed_lines(std::span<const RuleChange* const> changes) {
  constexpr std::size_t most_names = 20;
  OrderedGroups by_text;
  for (const RuleChange* change : changes) {
    // For an enabler the keys say all.
    by_text.add(change->key.empty() ? "differs" : key_change_text(*change),
                change->kind == enabler_kind ? change->name : subject_of(*change));
  }
  OrderedGroups by_subjects;
  for (auto [text, subjects] : by_text) {
    subjects.erase(std::unique(subjects.begin(), subjects.end()), subjects.end());
    if (changes.front()->kind == effect_kind) {
      std::ranges::for_each(subjects, [&, &said = text](auto& one) { by_subjects.add(one, said); });
    } else {
      by_subjects.add(shortened_list(subjects, most_names), text);
    }
  }
  std::vector<std::string> lines;
  for (const auto& [subjects, texts] : by_subjects) {
    lines.push_back(fmt::format("{}: {}", subjects, fmt::join(texts, "; ")));
  }
  return lines;
}

std::vector<std::string> lines_of_kind(std::span<const RuleChange* const> changes) {
  std::vector<std::string> lines;
  OrderedGroups names;
  std::vector<const RuleChange*> changed;
  for (const RuleChange* change : changes) {
    const bool is_added = change->change == RuleChangeKind::added;
    const std::string verb = is_added ? "New" : "Removed";
    if (change->change == RuleChangeKind::changed) {
      changed.push_back(change);
    } else if (!change->other_name.empty()) {
      if (is_added) {
        lines.push_back(fmt::format("{} is renamed {}", change->other_name, change->name));
      }
    } else if (change->description.empty()) {
      names.add(verb, change->name);
    } else {
      lines.push_back(fmt::format("{}: {}", verb, subject_of(*change)));
    }
  }
  for (const auto& [verb, list] : names) {
    lines.push_back(fmt::format("{}: {}", verb, join_list(list, "and")));
  }
  std::ranges::move(changed_lines(changed), std::back_inserter(lines));
  return lines;
}

std::vector<std::string> cosmetic_lines(std::span<const RuleChange> changes) {
  constexpr std::size_t most = 4;
  OrderedGroups names;
  OrderedGroups keys;
  for (const RuleChange& change : changes) {
    if (change.is_cosmetic) {
      names.add(change.kind, subject_of(change));
      keys.add(change.kind, change.key.empty() ? std::string(name_of(change.change)) : change.key);
    }
  }
  const auto distinct = [&](std::vector<std::string> items) {
    std::set<std::string> seen;
    std::erase_if(items, [&](const std::string& item) { return !seen.insert(item).second; });
    return shortened_list(std::move(items), most);
  };
  std::vector<std::string> lines;
  for (auto key = keys.begin(); const auto& [kind, subjects] : names) {
    lines.push_back(
        fmt::format("{}: {} ({})", heading_of(kind), distinct(subjects), distinct(key++->second)));
  }
  return lines;
}

void add_section(std::string_view heading, const std::vector<std::string>& lines,
                 std::string& notes) {
  if (lines.empty()) {
    return;
  }
  notes += fmt::format("{}## {}\n\n", notes.empty() ? "" : "\n", heading);
  for (std::string line : lines) {
    std::ranges::replace(line, '\n', ' ');
    notes += fmt::format("- {}\n", printable(line));
  }
}

}  // namespace

std::string release_notes(std::span<const RuleChange> changes) {
  // The kinds of definition come in their usual order, and the others after them.
  std::map<std::pair<std::size_t, std::string_view>, std::vector<const RuleChange*>> by_kind;
  for (const RuleChange& change : changes) {
    if (!change.is_cosmetic) {
      const auto position = index_of_name(names_of<DefinitionKind>, change.kind);
      by_kind[{position.value_or(count_of<DefinitionKind>), change.kind}].push_back(&change);
    }
  }
  std::string notes;
  for (const auto& [kind, its_changes] : by_kind) {
    add_section(heading_of(kind.second), lines_of_kind(its_changes), notes);
  }
  add_section("Names, help, graphics and sound", cosmetic_lines(changes), notes);
  return notes;
}

}  // namespace civrules::author
