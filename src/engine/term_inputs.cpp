#include "engine/term_inputs.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;

/// The table of a requirement that reads only definitions, through one part of the context.
std::optional<Table> constant_table(const Ruleset& rules, const Requirement& requirement) {
  const auto at = [&](Range range, Table table) {
    return requirement.range == range ? std::optional(table) : std::nullopt;
  };
  switch (requirement.kind) {
    case Kind::terrain:
    case Kind::terrain_class:
    case Kind::terrain_flag:
    case Kind::terrain_alter:
    case Kind::extra:
    case Kind::extra_flag:
    case Kind::road_flag:
    case Kind::base_flag: return at(Range::tile, Table::ground);
    case Kind::unit_type:
    case Kind::unit_flag:
    case Kind::unit_class:
    case Kind::unit_class_flag: return at(Range::local, Table::unit_type);
    case Kind::building: {
      const Condition& obsolete_by = rules.buildings[requirement.as<BuildingId>()].obsolete_by;
      const bool lasts = obsolete_by.op == Condition::Op::any && obsolete_by.operands.empty();
      return lasts ? at(Range::local, Table::building) : std::nullopt;
    }
    case Kind::site:
    case Kind::building_genus:
    case Kind::building_flag: return at(Range::local, Table::building);
    case Kind::output_type: return Table::output;
    case Kind::specialist: return Table::specialist;
    case Kind::action: return Table::action;
    default: return std::nullopt;
  }
}

std::optional<Reach> reach_of(Range range) {
  switch (range) {
    case Range::city: return Reach::city;
    case Range::player: return Reach::player;
    case Range::team:
    case Range::alliance:
    case Range::world: return Reach::everybody;
    default: return std::nullopt;
  }
}

/// Gathers the facts that a term reads, for as long as they are all a holder's.
class HolderInputs {
 public:
  explicit HolderInputs(const Ruleset& rules) : rules_(rules) {}

  /// False if the condition reads anything else.
  bool add(const Condition& condition) {
    if (condition.op == Condition::Op::neighbour_cells ||
        condition.op == Condition::Op::neighbour_groups) {
      return false;
    }
    for (const Condition& operand : condition.operands) {
      if (!add(operand)) {
        return false;
      }
    }
    return condition.op != Condition::Op::atom || add(condition.requirement);
  }

  std::vector<Dependency> dependencies;
  bool reads_city = false;

 private:
  bool add(const Requirement& requirement) {
    const std::optional<Reach> reach = reach_of(requirement.range);
    reads_city = reads_city || requirement.range == Range::city;
    const auto reads = [&](Fact::Kind kind, std::size_t id = 0) {
      dependencies.push_back({{kind, id}, reach.value_or(Reach::city)});
      return reach.has_value();
    };
    const auto named = requirement.as<std::size_t>();
    switch (requirement.kind) {
      case Kind::none:
      case Kind::undecided:
      case Kind::style:
      case Kind::ai:
      case Kind::nation:
      case Kind::nation_group:
      case Kind::topology:
      case Kind::server_setting: return true;
      case Kind::tech:
        return reads(requirement.survives ? Fact::Kind::tech_ever_known : Fact::Kind::tech, named);
      case Kind::tech_flag:
      case Kind::min_techs:
      case Kind::future_techs: return reads(Fact::Kind::any_tech);
      case Kind::government: return reads(Fact::Kind::government);
      case Kind::achievement: return reads(Fact::Kind::achievement);
      case Kind::site: return reads(Fact::Kind::building, named);
      case Kind::building:
        return reads(Fact::Kind::building, named) && add_obsolescence(BuildingId(named));
      case Kind::min_size:
      case Kind::population: return reads(Fact::Kind::city_size);
      case Kind::min_year:
      case Kind::min_calendar_fragment: return reads(Fact::Kind::date);
      case Kind::variable: return reads(Fact::Kind::variable, named);
      case Kind::discovery:
      case Kind::knowledge:
      case Kind::group_skill:
      case Kind::group_activity:
      case Kind::group_property: return reads(Fact::Kind::group);
      // Testing afresh is always right, so a new kind needs no line here until it needs the speed.
      default: return false;
    }
  }

  bool add_obsolescence(BuildingId building) {
    if (visited_.contains(building)) {
      return true;
    }
    visited_.insert(building);
    return add(rules_.buildings[building].obsolete_by);
  }

  const Ruleset& rules_;
  BuildingSet visited_;
};

/// The one constant table that all of the condition belongs in, if there is one.
std::optional<Table> constant_table(const Ruleset& rules, const Condition& condition) {
  if (condition.op == Condition::Op::atom) {
    return constant_table(rules, condition.requirement);
  }
  if (condition.operands.empty() || condition.op == Condition::Op::neighbour_cells ||
      condition.op == Condition::Op::neighbour_groups) {
    return std::nullopt;
  }
  std::optional<Table> shared;
  for (const Condition& operand : condition.operands) {
    const std::optional<Table> table = constant_table(rules, operand);
    if (!table || (shared && shared != table)) {
      return std::nullopt;
    }
    shared = table;
  }
  return shared;
}

}  // namespace

TermInputs inputs_of(const Ruleset& rules, const Condition& term) {
  if (HolderInputs holder(rules); holder.add(term)) {
    return {holder.reads_city ? Table::city : Table::player, std::move(holder.dependencies)};
  }
  return {constant_table(rules, term)};
}

}  // namespace civrules
