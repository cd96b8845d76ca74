#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/definition_kinds.hpp"

namespace civrules {

/// Plain text in which some words stand for definitions, so that a page can link to them.
class LinkedText {
 public:
  struct Run {
    std::string text;
    /// Null for ordinary words.
    DefinitionRef link;
  };

  LinkedText() = default;
  LinkedText(std::string text, DefinitionRef link = {});
  LinkedText(const char* text) : LinkedText(std::string(text)) {}

  const std::vector<Run>& runs() const { return runs_; }
  bool empty() const { return runs_.empty(); }
  std::string plain() const;

  LinkedText& operator+=(const LinkedText& more);
  friend LinkedText operator+(LinkedText start, const LinkedText& more) { return start += more; }

 private:
  std::vector<Run> runs_;
};

/// The definition's title. Empty for a null id.
LinkedText link_to(const Ruleset& rules, DefinitionRef thing);

std::vector<LinkedText> links_to(const Ruleset& rules, const auto& ids) {
  std::vector<LinkedText> links;
  for (const auto id : ids) {
    links.push_back(link_to(rules, id));
  }
  return links;
}

/// The definitions of one kind for whose id `wanted` holds.
template <class Definition>
std::vector<LinkedText> links_where(const Ruleset& rules,
                                    const DefinitionCatalog<Definition>& catalog, auto wanted) {
  std::vector<LinkedText> links;
  for (const auto id : catalog.ids()) {
    if (wanted(id)) {
      links.push_back(link_to(rules, id));
    }
  }
  return links;
}

/// "a", "a or b", "a, b or c". It leaves out empty items.
LinkedText join_linked(std::vector<LinkedText> items, std::string_view conjunction);
/// The pattern with each `{name}` replaced by what `value_of` gives for the name.
LinkedText fill_pattern(std::string_view pattern,
                        const std::function<LinkedText(std::string_view)>& value_of);

}  // namespace civrules
