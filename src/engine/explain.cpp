#include "engine/explain.hpp"

#include <fmt/core.h>

#include "engine/cells.hpp"
#include "engine/evaluate.hpp"
#include "engine/standing.hpp"
#include "engine/world.hpp"
#include "rules/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;
using Op = Condition::Op;

std::string missing_parts(const Requirement& requirement, const Context& context) {
  std::vector<std::string> names;
  for (const Slot slot : slots_read(requirement) - context.slots()) {
    names.emplace_back(name_of(slot));
  }
  return names.empty() ? "that cannot be decided"
                       : "there is no " + join_list(names, "or") + " here";
}

std::string is(std::string_view what, const auto& value) {
  return fmt::format("the {} is {}", what, value);
}

std::string player_value(const World& world, const Requirement& requirement, PlayerId id) {
  const Ruleset& rules = world.rules();
  const Player& player = world.player(id);
  switch (requirement.kind) {
    case Kind::government:
      return player.government ? is("government", rules.governments[player.government].name) : "";
    case Kind::nation: return player.nation ? is("nation", rules.nations[player.nation].name) : "";
    case Kind::min_techs: return is("number of techs", player.tech_count());
    case Kind::min_cities: return is("number of cities", player.cities.size());
    case Kind::min_culture: return is("culture", culture_of(world, id));
    case Kind::age: return is("age", player.turns_alive);
    case Kind::variable: return is("value", player.variables[requirement.as<VariableId>()].value);
    default: return {};
  }
}

std::string city_value(const World& world, const Requirement& requirement, CityId id) {
  const City& city = world.city(id);
  switch (requirement.kind) {
    case Kind::min_size: return is("size", city.size);
    case Kind::population: return is("population", city.population());
    case Kind::min_culture: return is("culture", culture_of(world, id));
    case Kind::age: return is("age", world.date().turn - city.turn_founded);
    case Kind::variable: return is("value", city.variables[requirement.as<VariableId>()].value);
    case Kind::knowledge:
      return is("value",
                decimal_text(city.group.value_of(requirement.as<KnowledgeId>()), knowledge_unit));
    default: return {};
  }
}

std::string extras_on(const World& world, TileId tile) {
  std::vector<std::string> names;
  for (const ExtraId extra : world.ground(tile).extras) {
    names.push_back(world.rules().extras[extra].name);
  }
  return names.empty() ? "the tile has no extras" : "the tile has " + join_list(names, "and");
}

std::string tile_value(const World& world, const Requirement& requirement, Spot spot) {
  const TileId tile = spot.tile;
  switch (requirement.kind) {
    case Kind::terrain:
    case Kind::terrain_class:
    case Kind::terrain_flag:
    case Kind::terrain_alter:
    case Kind::main_biome: return tile ? is("terrain", world.terrain(tile).name) : "";
    case Kind::extra:
    case Kind::extra_flag:
    case Kind::road_flag:
    case Kind::base_flag: return tile ? extras_on(world, tile) : "";
    case Kind::max_units_on_tile: return is("number of units", world.tile(tile).units.size());
    case Kind::cell:
      return is("value",
                decimal_text(cell_value(world, spot, requirement.as<CellQuantityId>()), cell_unit));
    default: return {};
  }
}

/// Called only for a requirement that was decided, so the parts that it needs are there.
std::string local_value(const World& world, const Requirement& requirement,
                        const Context& context) {
  const Ruleset& rules = world.rules();
  if (requirement.kind == context.topic.kind) {
    const Requirement topic{.kind = context.topic.kind, .value = context.topic.value};
    return "the event is about " + value_text(rules, topic);
  }
  const auto named = [](std::string_view what, const auto& catalog, auto id) {
    return id ? is(what, catalog[id].name) : fmt::format("there is no {} here", what);
  };
  switch (requirement.kind) {
    case Kind::building:
    case Kind::building_genus:
    case Kind::building_flag: return named("building", rules.buildings, context.building);
    case Kind::specialist: return named("specialist", rules.specialists, context.specialist);
    case Kind::action: return named("action", rules.actions, context.action);
    case Kind::unit_type:
    case Kind::unit_flag:
    case Kind::unit_class:
    case Kind::unit_class_flag:
      return is("unit type", rules.unit_types[unit_type_in(world, context)].name);
    case Kind::min_veteran: return is("veteran level", world.unit(context.unit).veteran);
    case Kind::min_move_frags: return is("number of fragments", world.unit(context.unit).moves);
    case Kind::min_hit_points:
      return is("number of hit points", world.unit(context.unit).hit_points);
    case Kind::age: return is("age", world.date().turn - world.unit(context.unit).turn_born);
    case Kind::output_type:
      return context.output ? is("output", name_of(*context.output)) : "there is no output here";
    case Kind::effect:
      return is("total", effect_total(world, requirement.as<EffectType>(), context));
    case Kind::diplomacy:
      return context.player == context.other_player
                 ? "the two players are the same"
                 : is("state", name_of(world.stance(context.player, context.other_player).state));
    default: return {};
  }
}

/// Empty where yes or no says it all.
std::string measured_value(const World& world, const Requirement& requirement,
                           const Context& context) {
  if (requirement.kind == Kind::building &&
      is_obsolete(world, requirement.as<BuildingId>(), context.player, context.city)) {
    return "it is obsolete";
  }
  switch (requirement.range) {
    case Range::local: return local_value(world, requirement, context);
    case Range::tile: return tile_value(world, requirement, cell_in(world, context));
    case Range::city: return context.city ? city_value(world, requirement, context.city) : "";
    case Range::player:
      return context.player ? player_value(world, requirement, context.player) : "";
    default: return requirement.kind == Kind::min_year ? is("year", world.date().year) : "";
  }
}

/// For a thing that is had or not. Empty for any other test.
std::string possession(const Requirement& requirement, bool is_had) {
  constexpr BitSet<ValueKind> things{ValueKind::tech,      ValueKind::building,
                                     ValueKind::extra,     ValueKind::achievement,
                                     ValueKind::discovery, ValueKind::trait};
  if (!things.contains(info_of(requirement.kind).value) || requirement.range == Range::local) {
    return {};
  }
  if (requirement.range == Range::player) {
    return is_had ? "the player has it" : "the player lacks it";
  }
  if (requirement.range == Range::city && requirement.kind != Kind::extra) {
    return is_had ? "the city has it" : "the city lacks it";
  }
  return is_had ? "it is found in that range" : "it is nowhere in that range";
}

/// How many neighbours certainly pass.
std::string tally(const World& world, Condition around, const Context& context) {
  int passing = 0;
  for (around.count = 1; holds(world, around, context); ++around.count) {
    ++passing;
  }
  if (passing == 0) {
    return evaluate(world, around, context) == Truth::no ? "there are none"
                                                         : "that cannot be decided";
  }
  return passing == 1 ? "there is 1" : fmt::format("there are {}", passing);
}

/// Collects the parts that keep the condition from being `wanted`.
void add_reasons(const World& world, const Condition& condition, const Context& context,
                 bool wanted, std::vector<Reason>& reasons) {
  const Truth truth = evaluate(world, condition, context);
  if (truth == (wanted ? Truth::yes : Truth::no)) {
    return;
  }
  if (condition.op == Op::neighbour_cells || condition.op == Op::neighbour_groups ||
      condition.operands.empty()) {
    const std::string otherwise =
        condition.operands.empty() ? "that never changes" : tally(world, condition, context);
    const std::string found =
        condition.op == Op::atom ? actual_value(world, condition.requirement, context) : otherwise;
    reasons.push_back({&condition, truth,
                       fmt::format("{} {}, but {}", wanted ? "needs" : "rules out",
                                   describe(world.rules(), condition), found)});
    return;
  }
  for (const Condition& operand : condition.operands) {
    add_reasons(world, operand, context, condition.op == Op::negation ? !wanted : wanted, reasons);
  }
}

}  // namespace

std::string actual_value(const World& world, const Requirement& requirement,
                         const Context& context) {
  const Truth truth = evaluate(world, requirement, context);
  if (truth == Truth::maybe) {
    return missing_parts(requirement, context);
  }
  std::string found = measured_value(world, requirement, context);
  found = found.empty() ? possession(requirement, truth == Truth::yes) : found;
  if (!found.empty()) {
    return found;
  }
  return truth == Truth::yes ? "that holds" : "that does not hold";
}

std::vector<Reason> why_not(const World& world, const Condition& condition,
                            const Context& context) {
  std::vector<Reason> reasons;
  add_reasons(world, condition, context, true, reasons);
  return reasons;
}

std::vector<EffectShare> explain_effect(const World& world, EffectType type,
                                        const Context& context) {
  std::vector<EffectShare> shares;
  for (const EffectId id : world.rules().effects.ids()) {
    if (const Effect& effect = world.rules().effects[id]; effect.type == type) {
      EffectShare& share =
          shares.emplace_back(EffectShare{id, 0, why_not(world, effect.condition, context)});
      share.value = share.obstacles.empty() ? contribution(world, effect, context.player) : 0;
    }
  }
  return shares;
}

}  // namespace civrules
