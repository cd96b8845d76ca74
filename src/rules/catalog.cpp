#include "rules/catalog.hpp"

#include "base/text.hpp"

namespace civrules {

void RuleNameIndex::add(std::string_view name, int position) {
  exact_.emplace(name, position);
  folded_.emplace(lower_case(name), position);
}

void RuleNameIndex::add(const NamedDefinition& definition, int position) {
  add(definition.name, position);
  for (const std::string& alias : definition.aliases) {
    add(alias, position);
  }
}

int RuleNameIndex::find(std::string_view name) const {
  if (const auto found = exact_.find(std::string(name)); found != exact_.end()) {
    return found->second;
  }
  const auto found = folded_.find(lower_case(name));
  return found == folded_.end() ? -1 : found->second;
}

}  // namespace civrules
