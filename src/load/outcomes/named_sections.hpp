#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "load/loader.hpp"

namespace civrules::load {

/// What the section of this name holds, among those of the origin's own ruleset or plugin. Null,
/// with an error, if there is none with that prefix.
template <class Value>
const Value* find_section(const std::map<PluginLocalName, Value>& sections, Token name,
                          std::string_view prefix, const SectionOrigin& origin) {
  const std::string usual = usual_section_name(name.text);
  const auto found = sections.find({origin.plugin, usual});
  if (found != sections.end() && usual.starts_with(prefix)) {
    note_name(section_noun, origin.plugin.value() + 1, name, *origin.report);
    return &found->second;
  }
  std::vector<std::string_view> known;
  for (auto at = sections.lower_bound({origin.plugin, prefix});
       wants_hints(*origin.report) && at != sections.end() && at->first.first == origin.plugin &&
       at->first.second.starts_with(prefix);
       ++at) {
    known.push_back(at->first.second);
  }
  origin.report
      ->error(code::unknown_name, name.span, "this {} has no [{}*] section named \"{}\"",
              origin.plugin ? "plugin" : "ruleset", prefix, name.text)
      .advice = choices(name.text, known);
  return nullptr;
}

/// The same for sections that have ids. Empty if there is none.
template <class IdType>
IdType find_section_id(const std::map<PluginLocalName, IdType>& sections, Token name,
                       std::string_view prefix, const SectionOrigin& origin) {
  const IdType* found = find_section(sections, name, prefix, origin);
  return found != nullptr ? *found : IdType();
}

}  // namespace civrules::load
