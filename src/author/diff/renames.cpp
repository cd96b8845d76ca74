#include "author/diff/renames.hpp"

#include <algorithm>

#include "rules/entries/rule_entries.hpp"

namespace civrules::author {
namespace {

/// All that a definition says besides its names and help. Where that is too little to tell it from
/// the others of its kind, the name of its section stands in.
std::string substance_of(Ruleset& rules, DefinitionRef thing, NamedDefinition& definition,
                         Dialects versions) {
  constexpr std::size_t fewest_entries = 4;
  // It may refer to itself.
  const std::string name = std::exchange(definition.name, "");
  RuleEntries entries = entries_of(rules, thing, versions);
  definition.name = name;
  std::erase_if(entries, [](const RuleEntry& entry) {
    // What a terrain gives to discoveries goes by its name.
    return index_of_name(name_list("name", "helptext", "plural", "cell"), entry.key).has_value();
  });
  std::string text(entries.size() < fewest_entries ? rules.sources.text(definition.span) : "");
  for (const RuleEntry& entry : entries) {
    text += entry.text() + "\n";
  }
  return text;
}

template <class Definition>
void adopt_names(Ruleset& before, Ruleset& after, DefinitionCatalog<Definition> Ruleset::*member,
                 FormerNames& former) {
  DefinitionCatalog<Definition>& olds = before.*member;
  DefinitionCatalog<Definition>& news = after.*member;
  const Dialects versions{before.dialect, after.dialect};
  std::vector<Id<Definition>> gone;
  for (const auto id : olds.ids()) {
    auto same = news.find(olds[id].name);
    for (const std::string& alias : olds[id].aliases) {
      same = same ? same : news.find(alias);
    }
    if (same) {
      olds[id].name = news[same].name;
    } else {
      gone.push_back(id);
    }
  }
  constexpr DefinitionKind kind = definition_kind_of<Definition>();
  if (kind == DefinitionKind::variable || kind == DefinitionKind::action || gone.empty()) {
    return;
  }
  std::multimap<std::string, Id<Definition>> by_substance;
  for (const auto id : gone) {
    by_substance.emplace(substance_of(before, id, olds[id], versions), id);
  }
  for (const auto id : news.ids()) {
    const auto found = olds.find(news[id].name)
                           ? by_substance.end()
                           : by_substance.find(substance_of(after, id, news[id], versions));
    if (found != by_substance.end()) {
      Definition& renamed = olds[by_substance.extract(found).mapped()];
      former[{std::string(name_of(kind)), news[id].name}] = renamed.name;
      if (renamed.display_name == std::exchange(renamed.name, news[id].name)) {
        renamed.display_name = news[id].display_name;
      }
    }
  }
}

}  // namespace

FormerNames adopt_new_names(Ruleset& before, Ruleset after) {
  FormerNames former;
  // A thing that names a renamed one is recognised only after that one.
  for (std::optional<std::size_t> known; known != former.size();) {
    known = former.size();
    for_each_catalog(
        [&](DefinitionKind /*kind*/, auto member) { adopt_names(before, after, member, former); });
  }
  return former;
}

}  // namespace civrules::author
