#include "rules/scripts/script_api.hpp"

#include <algorithm>
#include <map>

#include "rules/scripts/script_tables.hpp"

namespace civrules {
namespace {

ScriptCallForm read_form(std::string_view text) {
  ScriptCallForm form;
  for (const std::string_view piece : split(text, ',')) {
    const std::string_view parameter = trim(piece);
    if (parameter == "...") {
      form.takes_more = true;
    } else if (!parameter.empty()) {
      const std::size_t type_end = parameter.find_first_of("?= ");
      form.parameters.push_back(
          {.type = parse_name<ScriptType>(parameter.substr(0, type_end)).value_or(ScriptType::any),
           .name = parameter.substr(parameter.find(' ') + 1),
           .may_be_nil = parameter[type_end] != ' ',
           .is_optional = parameter[type_end] == '='});
    }
  }
  return form;
}

}  // namespace

std::span<const ScriptEntry> script_entries() {
  static const std::vector<ScriptEntry> entries = [] {
    using namespace script_tables;
    std::vector<ScriptEntry> all;
    for (const auto part : {function_entries(), edit_entries(), player_and_city_entries(),
                            unit_and_tile_entries(), definition_entries()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return entries;
}

const ScriptEntry* find_script_entry(std::string_view name, Dialect dialect) {
  static const auto by_name = [] {
    std::multimap<std::string_view, const ScriptEntry*> index;
    for (const ScriptEntry& entry : script_entries()) {
      index.emplace(entry.name, &entry);
    }
    return index;
  }();
  const auto [first, last] = by_name.equal_range(name);
  const auto found = std::find_if(first, last, [&](const auto& row) {
    return row.second->dialects == dialects::ours || row.second->dialects.contains(dialect);
  });
  return found != last ? found->second : nullptr;
}

std::optional<ScriptType> class_of(const ScriptEntry& entry) {
  // The module `direction` and the class `Direction` differ only in case.
  const std::string_view owner = entry.name.substr(0, entry.name.find_first_of(".:"));
  const auto type = parse_name<ScriptType>(owner);
  return type && is_class(*type) && name_of(*type) == owner ? type : std::nullopt;
}

std::optional<ScriptType> result_of(const ScriptEntry& entry) {
  return parse_name<ScriptType>(entry.result.substr(0, entry.result.find('?')));
}

std::vector<ScriptCallForm> call_forms(const ScriptEntry& entry) {
  std::vector<ScriptCallForm> forms;
  if (entry.kind == ScriptEntryKind::field) {
    return forms;
  }
  const std::optional<ScriptType> owner = class_of(entry);
  for (const std::string_view text : split(entry.parameters, '|')) {
    ScriptCallForm& form = forms.emplace_back(read_form(text));
    if (owner) {
      form.parameters.insert(form.parameters.begin(), {.type = *owner, .name = "self"});
    }
  }
  return forms;
}

std::vector<ScriptParameter> parameters_of(const ScriptSignalInfo& signal) {
  return read_form(signal.parameters).parameters;
}

}  // namespace civrules
