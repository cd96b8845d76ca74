#include "engine/conditions/explain.hpp"

#include <fmt/core.h>

#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/derived_facts.hpp"
#include "engine/discoveries/cells.hpp"
#include "engine/events/formula_value.hpp"
#include "engine/world.hpp"
#include "rules/conditions/slots_read.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;
using Op = Condition::Op;

std::string missing_parts(ContextSlots read, const Context& context) {
  std::vector<std::string> names;
  for (const ContextSlot slot : read - context.slots()) {
    names.emplace_back(name_of(slot));
  }
  return names.empty() ? "that cannot be decided"
                       : "there is no " + join_list(names, "or") + " here";
}

std::string extras_on(const World& world, TileId tile) {
  std::vector<std::string> names;
  for (const ExtraId extra : world.ground(tile).extras) {
    names.push_back(world.rules().extras[extra].name);
  }
  return names.empty() ? "the tile has no extras" : "the tile has " + join_list(names, "and");
}

/// Describes the fact that a requirement tests, such as "the size is 3". The requirement must
/// evaluate to yes or no, which ensures that the context has the parts that it reads.
class ActualValueDescriber {
 public:
  ActualValueDescriber(const World& world, const Requirement& requirement, const Context& context)
      : world_(world),
        rules_(world.rules()),
        requirement_(requirement),
        context_(context),
        noun_(info_of(requirement.kind).noun) {}

  /// Empty if the fact is only true or false, or if the range has several values.
  std::string text() const {
    if (info_of(requirement_.kind).evaluates == NestedRules::obsolescence &&
        is_obsolete(world_, requirement_.as<BuildingId>(), context_.player, context_.city)) {
      return "it is obsolete";
    }
    if (requirement_.range == Range::local && requirement_.kind == context_.topic.kind) {
      const Requirement topic{.kind = context_.topic.kind, .value = context_.topic.value};
      return "the event is about " + value_text(rules_, topic);
    }
    return has_one_value() ? describe_by_kind() : "";
  }

 private:
  bool has_one_value() const {
    const RequirementInfo& info = info_of(requirement_.kind);
    // Some types search the tiles or cities of the one city or player in range.
    switch (requirement_.range) {
      case Range::local:
      case Range::tile: return true;
      case Range::city: return context_.city && info.searches != RangeMembers::tiles;
      case Range::player: return context_.player && info.searches != RangeMembers::cities;
      default: return info.ranges == Ranges{Range::world};
    }
  }

  std::string describe_by_kind() const {
    switch (requirement_.kind) {
      case Kind::government: return name_is(rules_.governments, player().government);
      case Kind::nation: return name_is(rules_.nations, player().nation);
      case Kind::min_techs: return value_is(player().tech_count());
      case Kind::min_cities: return value_is(player().cities.size());
      case Kind::diplomacy: return diplomatic_state();
      case Kind::min_culture: return value_is(culture());
      case Kind::age: return value_is(age());
      case Kind::variable: return value_is(variable());
      case Kind::reason: return value_is(name_of(*context_.reason));

      case Kind::building:
      case Kind::building_genus:
      case Kind::building_flag: return context_part_is(rules_.buildings, context_.building);
      case Kind::min_size: return value_is(city().size);
      case Kind::population: return value_is(city().population());
      case Kind::knowledge:
        return value_is(decimal_text(city().group.value_of(requirement_.as<CityKnowledgeId>()),
                                     knowledge_unit));

      case Kind::terrain:
      case Kind::terrain_class:
      case Kind::terrain_flag:
      case Kind::terrain_alter:
      case Kind::main_biome: return terrain();
      case Kind::extra:
      case Kind::extra_flag:
      case Kind::road_flag:
      case Kind::base_flag: return extras();
      case Kind::max_units_on_tile: return value_is(world_.tile(context_.tile).units.size());
      case Kind::cell:
        return value_is(decimal_text(
            cell_value(world_, cell_in(world_, context_), requirement_.as<CellQuantityId>()),
            cell_unit));

      case Kind::unit_type:
      case Kind::unit_flag:
      case Kind::unit_class:
      case Kind::unit_class_flag:
        return context_part_is(rules_.unit_types, unit_type_in(world_, context_));
      case Kind::min_veteran: return value_is(unit().veteran);
      case Kind::min_move_frags: return value_is(unit().moves);
      case Kind::min_hit_points: return value_is(unit().hit_points);

      case Kind::specialist: return context_part_is(rules_.specialists, context_.specialist);
      case Kind::action: return context_part_is(rules_.actions, context_.action);
      case Kind::output_type:
        return context_.output ? value_is(name_of(*context_.output)) : value_is_absent();
      case Kind::min_year: return value_is(world_.date().year);
      case Kind::effect:
        return value_is(effect_total(world_, requirement_.as<EffectType>(), context_));

      // These give no value here.
      case Kind::formula:
      case Kind::none:
      case Kind::tech:
      case Kind::tech_flag:
      case Kind::future_techs:
      case Kind::achievement:
      case Kind::style:
      case Kind::ai:
      case Kind::nation_group:
      case Kind::player_flag:
      case Kind::player_state:
      case Kind::diplomacy_tile:
      case Kind::diplomacy_tile_other:
      case Kind::diplomacy_unit:
      case Kind::diplomacy_unit_other:
      case Kind::site:
      case Kind::min_foreign_pct:
      case Kind::nationality:
      case Kind::original_owner:
      case Kind::city_status:
      case Kind::good:
      case Kind::counter:
      case Kind::city_tile:
      case Kind::max_top_units_on_tile:
      case Kind::min_latitude:
      case Kind::max_latitude:
      case Kind::max_distance_sq:
      case Kind::max_region_tiles:
      case Kind::tile_relation:
      case Kind::unit_state:
      case Kind::form_age:
      case Kind::activity:
      case Kind::vision_layer:
      case Kind::intelligence:
      case Kind::min_calendar_fragment:
      case Kind::topology:
      case Kind::server_setting:
      case Kind::event:
      case Kind::disaster:
      case Kind::city_nearby:
      case Kind::discovery:
      case Kind::group_skill:
      case Kind::group_activity:
      case Kind::group_property:
      case Kind::undecided: break;
    }
    return {};
  }

  std::string value_is(const auto& value) const {
    return fmt::format("the {} is {}", noun_, value);
  }
  std::string value_is_absent() const { return fmt::format("there is no {} here", noun_); }
  std::string name_is(const auto& catalog, auto id) const {
    return id ? value_is(catalog[id].name) : "";
  }
  /// For a part of the context, which only the range Local tests.
  std::string context_part_is(const auto& catalog, auto id) const {
    if (requirement_.range != Range::local) {
      return {};
    }
    return id ? value_is(catalog[id].name) : value_is_absent();
  }

  const Player& player() const { return world_.player(context_.player); }
  const City& city() const { return world_.city(context_.city); }
  const Unit& unit() const { return world_.unit(context_.unit); }
  bool is_city_range() const { return requirement_.range == Range::city; }

  int culture() const {
    return is_city_range() ? culture_of(world_, context_.city)
                           : culture_of(world_, context_.player);
  }
  int age() const {
    if (requirement_.range == Range::player) {
      return player().turns_alive;
    }
    return world_.date().turn - (is_city_range() ? city().turn_founded : unit().turn_born);
  }
  std::int64_t variable() const {
    return (is_city_range() ? city().variables
                            : player().variables)[requirement_.as<RuleVariableId>()]
        .value;
  }
  std::string diplomatic_state() const {
    if (requirement_.range != Range::local) {
      return {};
    }
    return context_.player == context_.other_player
               ? "the two players are the same"
               : value_is(name_of(world_.stance(context_.player, context_.other_player).state));
  }
  std::string terrain() const {
    const TileId tile = cell_in(world_, context_).tile;
    return tile ? value_is(world_.terrain(tile).name) : "";
  }
  std::string extras() const {
    return requirement_.range == Range::tile ? extras_on(world_, context_.tile) : "";
  }

  const World& world_;
  const Ruleset& rules_;
  const Requirement& requirement_;
  const Context& context_;
  std::string_view noun_;
};

/// Says whether a tech, building or the like was found. Empty for a requirement that names no such
/// thing.
std::string presence_in_words(const Requirement& requirement, bool is_found) {
  constexpr BitSet<RequirementValueKind> things{
      RequirementValueKind::tech,      RequirementValueKind::building,
      RequirementValueKind::extra,     RequirementValueKind::achievement,
      RequirementValueKind::discovery, RequirementValueKind::trait};
  if (!things.contains(info_of(requirement.kind).value) || requirement.range == Range::local) {
    return {};
  }
  if (requirement.range == Range::player) {
    return is_found ? "the player has it" : "the player lacks it";
  }
  if (requirement.range == Range::city &&
      info_of(requirement.kind).searches != RangeMembers::tiles) {
    return is_found ? "the city has it" : "the city lacks it";
  }
  return is_found ? "it is found in that range" : "it is nowhere in that range";
}

/// Says how many neighbours certainly pass.
std::string neighbours_passing(const World& world, Condition around, const Context& context) {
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
                 bool wanted, std::vector<UnmetCondition>& reasons) {
  const Truth truth = evaluate(world, condition, context);
  if (truth == truth_of(wanted)) {
    return;
  }
  if (condition.op == Op::neighbour_cells || condition.op == Op::neighbour_groups ||
      condition.operands.empty()) {
    const std::string otherwise = condition.operands.empty()
                                      ? "that never changes"
                                      : neighbours_passing(world, condition, context);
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
  if (requirement.kind == Kind::formula) {
    return actual_value(world, world.rules().compared_formulas[requirement.as<ComparedFormulaId>()],
                        context);
  }
  const Truth truth = evaluate(world, requirement, context);
  if (truth == Truth::maybe) {
    return missing_parts(slots_read(requirement), context);
  }
  std::string found = ActualValueDescriber(world, requirement, context).text();
  found = found.empty() ? presence_in_words(requirement, truth == Truth::yes) : found;
  if (!found.empty()) {
    return found;
  }
  return truth == Truth::yes ? "that holds" : "that does not hold";
}

std::string actual_value(const World& world, const ComparedFormula& sides, const Context& context) {
  if (!context.slots().includes(slots_read(sides))) {
    return missing_parts(slots_read(sides), context);
  }
  const auto side = [&](const std::string& text, const Formula& formula) {
    const AmountResult value = value_of(world, formula, context);
    return value ? fmt::format("{} is {}", text, *value)
                 : fmt::format("{} has no value, since {}", text,
                               fault_text("formula", {}, value.error()));
  };
  return side(sides.name, sides.left) +
         (sides.right ? " and " + side(sides.right_text, *sides.right) : "");
}

std::vector<UnmetCondition> why_not(const World& world, const Condition& condition,
                                    const Context& context) {
  std::vector<UnmetCondition> reasons;
  add_reasons(world, condition, context, true, reasons);
  return reasons;
}

std::vector<EffectContribution> explain_effect(const World& world, EffectType type,
                                               const Context& context) {
  std::vector<EffectContribution> shares;
  for (const EffectId id : world.rules().effects.ids()) {
    if (const Effect& effect = world.rules().effects[id]; effect.type == type) {
      EffectContribution& share =
          shares.emplace_back(EffectContribution{id, 0, why_not(world, effect.condition, context)});
      share.value = share.obstacles.empty() ? contribution(world, effect, context.player) : 0;
    }
  }
  return shares;
}

}  // namespace civrules
