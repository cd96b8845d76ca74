#include "rules/words/linked_text.hpp"

#include <fmt/core.h>

namespace civrules {

LinkedText::LinkedText(std::string text, DefinitionRef link) {
  if (!text.empty()) {
    runs_.push_back({std::move(text), link});
  }
}

std::string LinkedText::plain() const {
  std::string text;
  for (const Run& run : runs_) {
    text += run.text;
  }
  return text;
}

LinkedText& LinkedText::operator+=(const LinkedText& more) {
  runs_.insert(runs_.end(), more.runs_.begin(), more.runs_.end());
  return *this;
}

LinkedText link_to(const Ruleset& rules, DefinitionRef thing) {
  return thing ? LinkedText(title_of(definition_of(rules, thing)), thing) : LinkedText();
}

LinkedText join_linked(std::vector<LinkedText> items, std::string_view conjunction) {
  std::erase_if(items, [](const LinkedText& item) { return item.empty(); });
  LinkedText list;
  for (const LinkedText& item : items) {
    if (!list.empty()) {
      list += &item == &items.back() ? fmt::format(" {} ", conjunction) : ", ";
    }
    list += item;
  }
  return list;
}

LinkedText fill_pattern(std::string_view pattern,
                        const std::function<LinkedText(std::string_view)>& value_of) {
  LinkedText text;
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    const std::size_t close = pattern.find('}', open);
    text += std::string(pattern.substr(0, open));
    text += value_of(pattern.substr(open + 1, close - open - 1));
    pattern.remove_prefix(close + 1);
  }
  return text + std::string(pattern);
}

}  // namespace civrules
