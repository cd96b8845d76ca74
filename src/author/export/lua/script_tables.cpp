#include "author/export/lua/script_tables.hpp"

#include <fmt/core.h>

#include "rules/wording.hpp"

namespace civrules::author {

std::string LuaScriptTables::name_of(OutcomeId id) const {
  const Outcome& outcome = rules.outcomes[id];
  // The outcomes of one discovery all have its name.
  int earlier = 0;
  for (std::size_t at = id.index();
       at > 0 && rules.outcomes[OutcomeId(at - 1)].section == outcome.section &&
       rules.outcomes[OutcomeId(at - 1)].plugin == outcome.plugin;
       --at) {
    ++earlier;
  }
  return lua_string(qualified_name(rules, outcome) +
                    (earlier > 0 ? fmt::format(" {}", earlier + 1) : ""));
}

std::string LuaScriptTables::refer_to(OutcomeId id) {
  if (known_outcomes.insert(id).second) {
    outcomes.push_back(id);
  }
  return name_of(id);
}

std::string LuaScriptTables::refer_to(EventTargetId id) {
  if (known_targets.insert(id).second) {
    targets.push_back(id);
  }
  return lua_string(qualified_name(rules, rules.targets[id]));
}

std::string LuaScriptTables::refer_to(CellQuantityId id) {
  needs_discoveries = true;
  const auto amounts = [&](const auto& catalog) {
    std::vector<std::string> items;
    for (const auto& definition : catalog) {
      if (definition.cell.contains(id) && definition.cell[id] != 0) {
        items.push_back(fmt::format("[{}] = {}", lua_string(definition.name), definition.cell[id]));
      }
    }
    return lua_table(items);
  };
  const CellQuantity& quantity = rules.cell_quantities[id];
  std::vector<std::string> fields{"terrains = " + amounts(rules.terrains),
                                  "extras = " + amounts(rules.extras)};
  if (quantity.max) {
    fields.push_back(fmt::format("most = {}", *quantity.max));
  }
  constexpr auto kinds = name_list("cell", "biome", "biome type", "biome trait", "layer");
  return lists.add(fmt::format("{} {}", kinds[index_of(quantity.kind)], quantity.name),
                   lua_block(fields));
}

void LuaScriptTables::need_range(Range range, Span place, ExportProblems& problems) {
  if (probes.are_available()) {
    probes.add_range(range);
  } else {
    problems.push_back({place, std::string(RequirementProbes::unavailable_reason)});
  }
}

}  // namespace civrules::author
