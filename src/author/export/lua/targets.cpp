#include "author/export/lua/targets.hpp"

#include <fmt/core.h>

#include "author/export/lua/conditions.hpp"
#include "author/export/lua/formulas.hpp"

namespace civrules::author {

std::string lua_target(LuaScriptTables& tables, EventTargetId id, ExportProblems& problems) {
  const EventTarget& target = tables.rules.targets[id];
  if (target.kind == TargetKind::tile && tables.rules.dialect == Dialect::v3_0) {
    problems.push_back({target.span, "a script of Freeciv 3.0 cannot see whose a tile is"});
  }
  std::vector<std::string> fields{fmt::format(R"(kind = "{}", of = "{}", pick = "{}")",
                                              name_of(target.kind), name_of(target.owners),
                                              name_of(target.pick))};
  const auto add = [&](std::string_view key, const Formula& formula, AmountRange range) {
    fields.push_back(
        fmt::format("{} = {}", key, lua_number(tables, formula, range, target.span, problems)));
  };
  if (target.within) {
    add("within", *target.within, from_zero);
  }
  if (!target.condition.is_trivial()) {
    fields.push_back("when = " + lua_condition(tables, target.condition, {}, problems));
  }
  if (target.by) {
    add("by", *target.by, {});
  }
  if (!target.count.is_number() || target.count.number != 1) {
    add("count", target.count, from_zero);
  }
  if (possible_values(target.chance).min < possible_values(target.chance_sides).max) {
    add("chance", target.chance, any_sign);
    add("sides", target.chance_sides, from_one);
  }
  if (target.keeps_player) {
    fields.emplace_back("keeps_player = true");
  }
  return fmt::format("targets[{}] = {}\n", tables.refer_to(id), lua_block(fields));
}

}  // namespace civrules::author
