#include "author/lint/subjects.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

Truth truth(bool holds) {
  return holds ? Truth::yes : Truth::no;
}

Truth only_if(bool is_possible) {
  return is_possible ? Truth::maybe : Truth::no;
}

/// How a quantity must compare with the number that the requirement names. A kind that is left out
/// is taken for a plain fact: less is concluded from it, and nothing false.
std::optional<Comparison> bound_of(Kind kind) {
  switch (kind) {
    case Kind::min_techs:
    case Kind::future_techs:
    case Kind::min_cities:
    case Kind::min_size:
    case Kind::min_culture:
    case Kind::min_foreign_pct:
    case Kind::age:
    case Kind::min_latitude:
    case Kind::min_veteran:
    case Kind::min_move_frags:
    case Kind::min_hit_points:
    case Kind::form_age:
    case Kind::min_year:
    case Kind::min_calendar_fragment:
    case Kind::population: return Comparison::at_least;
    case Kind::max_units_on_tile:
    case Kind::max_top_units_on_tile:
    case Kind::max_latitude:
    case Kind::max_distance_sq: return Comparison::at_most;
    default: return std::nullopt;
  }
}

Sort sort_of(const Requirement& test) {
  switch (test.kind) {
    case Kind::unit_type:
    case Kind::unit_flag:
    case Kind::unit_class:
    case Kind::unit_class_flag: return Sort::unit_type;
    case Kind::terrain:
    case Kind::terrain_class:
    case Kind::terrain_flag:
    case Kind::terrain_alter: return Sort::terrain;
    case Kind::extra:
    case Kind::extra_flag:
    case Kind::road_flag:
    case Kind::base_flag: return Sort::extra;
    case Kind::building_genus: return Sort::building;
    case Kind::building:
    case Kind::building_flag: return test.range == Range::local ? Sort::building : Sort::fact;
    case Kind::tech:
    case Kind::tech_flag: return Sort::tech;
    case Kind::nation:
    case Kind::nation_group: return Sort::nation;
    case Kind::government:
    case Kind::style:
    case Kind::ai:
    case Kind::original_owner:
    case Kind::activity:
    case Kind::action:
    case Kind::output_type:
    case Kind::specialist:
    case Kind::vision_layer:
    case Kind::intelligence:
    case Kind::disaster:
    case Kind::main_biome: return Sort::name;
    case Kind::diplomacy:
      return test.range == Range::local && test.as<Relation>() <= Relation::team ? Sort::name
                                                                                 : Sort::fact;
    case Kind::achievement:
    case Kind::discovery: return test.range == Range::local ? Sort::name : Sort::fact;
    case Kind::variable:
    case Kind::effect:
    case Kind::knowledge:
    case Kind::cell: return Sort::number;
    default: return bound_of(test.kind) ? Sort::number : Sort::fact;
  }
}

/// Whether the number is the requirement's name, as in MinSize, and no threshold after a name.
bool is_plain_number(Kind kind) {
  return info_of(kind).value == ValueKind::number;
}

bool can_be(Kind kind, std::int64_t number) {
  switch (kind) {
    case Kind::min_size: return number >= 1 && number <= limits::city_size;
    case Kind::min_foreign_pct: return number >= 0 && number <= 100;
    case Kind::knowledge: return number >= 0;
    default: return true;
  }
}

/// Each bound that the claims name and its two neighbours, which stand for all other numbers.
std::vector<std::int64_t> numbers_near(Kind kind, const Claims& claims) {
  std::vector<std::int64_t> numbers{1};
  for (const Claim& claim : claims) {
    const std::int64_t mark = is_plain_number(kind) ? claim.test.value : claim.test.threshold;
    numbers.insert(numbers.end(),
                   {mark - (mark > INT64_MIN ? 1 : 0), mark, mark + (mark < INT64_MAX ? 1 : 0)});
  }
  std::erase_if(numbers, [&](std::int64_t number) { return !can_be(kind, number); });
  return numbers;
}

std::vector<std::int64_t> numbers_below(std::size_t count) {
  std::vector<std::int64_t> members(count);
  std::iota(members.begin(), members.end(), 0);
  return members;
}

Truth unit_type_passes(const Ruleset& rules, UnitTypeId id, const Requirement& test) {
  const UnitType& type = rules.unit_types[id];
  switch (test.kind) {
    case Kind::unit_type: return truth(id == test.as<UnitTypeId>());
    case Kind::unit_flag: return truth(type.flags.contains(test.as<UnitFlag>()));
    case Kind::unit_class: return truth(type.unit_class == test.as<UnitClassId>());
    case Kind::unit_class_flag:
      return truth(rules.class_of(id).flags.contains(test.as<UnitClassFlag>()));
    case Kind::min_veteran: return only_if(std::ssize(type.veteran_levels) > test.value);
    case Kind::min_hit_points: return only_if(type.hit_points >= test.value);
    case Kind::unit_state:
      return only_if(test.as<UnitState>() != UnitState::transporting ||
                     type.transport_capacity > 0);
    default: return Truth::maybe;
  }
}

Truth terrain_passes(const Ruleset& rules, TerrainId id, const Requirement& test) {
  const Terrain& terrain = rules.terrains[id];
  switch (test.kind) {
    case Kind::terrain: return truth(id == test.as<TerrainId>());
    case Kind::terrain_class: return truth(terrain.terrain_class == test.as<TerrainClass>());
    case Kind::terrain_flag: return truth(terrain.flags.contains(test.as<TerrainFlag>()));
    case Kind::terrain_alter:
      return truth(terrain.alterations.contains(test.as<TerrainAlteration>()));
    case Kind::extra:
      return only_if(rules.extras[test.as<ExtraId>()].causes != BitSet{ExtraCause::resource} ||
                     std::ranges::count(terrain.resources, test.as<ExtraId>()) > 0);
    default: return Truth::maybe;
  }
}

Truth extra_passes(const Ruleset& rules, ExtraId id, const Requirement& test) {
  const Extra& extra = rules.extras[id];
  switch (test.kind) {
    case Kind::extra_flag: return truth(extra.flags.contains(test.as<ExtraFlag>()));
    case Kind::road_flag:
      return truth(extra.road && extra.road->flags.contains(test.as<RoadFlag>()));
    case Kind::base_flag:
      return truth(extra.base && extra.base->flags.contains(test.as<BaseFlag>()));
    default: return truth(id == test.as<ExtraId>());
  }
}

Truth building_passes(const Ruleset& rules, BuildingId id, const Requirement& test) {
  const Building& building = rules.buildings[id];
  switch (test.kind) {
    case Kind::building_genus: return truth(building.genus == test.as<Genus>());
    case Kind::building_flag: return truth(building.flags.contains(test.as<BuildingFlag>()));
    default:
      return std::min(truth(id == test.as<BuildingId>()),
                      building.obsolete_by.operands.empty() ? Truth::yes : Truth::maybe);
  }
}

bool number_passes(std::int64_t number, const Requirement& test) {
  if (const auto bound = bound_of(test.kind)) {
    return compare(number, *bound, test.value);
  }
  return compare(number, test.comparison, test.threshold);
}

/// Whether the ranges from Player up stand for the cities of those players.
bool looks_at_cities(Kind kind) {
  return kind == Kind::building || kind == Kind::site || lore_kinds.contains(kind);
}

}  // namespace

Subject subject_of(const Requirement& test, Sorts doubtful) {
  const Sort sort = doubtful.contains(sort_of(test)) ? Sort::fact : sort_of(test);
  switch (sort) {
    case Sort::fact: return {sort, test.kind, test.value};
    case Sort::number: return {sort, test.kind, is_plain_number(test.kind) ? 0 : test.value};
    case Sort::name: return {sort, test.kind};
    default: return {sort};
  }
}

std::string_view noun_for(Sort sort) {
  constexpr auto nouns = name_list("unit type", "terrain", "extra", "building", "tech", "nation");
  return index_of(sort) < nouns.size() ? nouns[index_of(sort)] : "";
}

std::vector<std::int64_t> members_of(const Ruleset& rules, Subject subject, const Claims& claims) {
  switch (subject.sort) {
    case Sort::unit_type: return numbers_below(rules.unit_types.size());
    case Sort::terrain: return numbers_below(rules.terrains.size());
    case Sort::extra: return numbers_below(rules.extras.size());
    case Sort::building: return numbers_below(rules.buildings.size());
    case Sort::tech: return numbers_below(rules.techs.size());
    case Sort::nation: return numbers_below(rules.nations.size());
    // Any other name, or none at all, is the last. A player always has a government.
    case Sort::name:
      return numbers_below(value_names(rules, info_of(subject.kind).value).size() +
                           (subject.kind == Kind::government ? 0 : 1));
    case Sort::number: return numbers_near(subject.kind, claims);
    case Sort::fact: return numbers_below(2);
  }
  return {};
}

Truth passes(const Ruleset& rules, Subject subject, std::int64_t member, const Requirement& test) {
  switch (subject.sort) {
    case Sort::unit_type: return unit_type_passes(rules, UnitTypeId(member), test);
    case Sort::terrain: return terrain_passes(rules, TerrainId(member), test);
    case Sort::extra: return extra_passes(rules, ExtraId(member), test);
    case Sort::building: return building_passes(rules, BuildingId(member), test);
    case Sort::tech:
      return truth(test.kind == Kind::tech
                       ? member == test.value
                       : rules.techs[TechId(member)].flags.contains(test.as<TechFlag>()));
    case Sort::nation:
      return truth(test.kind == Kind::nation
                       ? member == test.value
                       : std::ranges::count(rules.nations[NationId(member)].groups,
                                            test.as<NationGroupId>()) > 0);
    case Sort::name: return truth(member == test.value);
    case Sort::number: return truth(number_passes(member, test));
    case Sort::fact: return truth(member == 1);
  }
  return Truth::maybe;
}

bool sees_one(Subject subject, const Requirement& test) {
  switch (subject.sort) {
    case Sort::terrain: return test.range == Range::tile;
    case Sort::nation: return test.range == Range::player;
    case Sort::name: return true;
    case Sort::number:
      return test.range <= Range::tile || test.range == Range::city ||
             (test.range == Range::player && !looks_at_cities(test.kind));
    case Sort::unit_type:
    case Sort::building: return test.range == Range::local;
    // At Local there may be no such thing, as when nothing is being researched.
    case Sort::extra:
    case Sort::tech:
    case Sort::fact: return false;
  }
  return false;
}

bool sees_all_of(const Requirement& wide, const Requirement& narrow, bool owns_city) {
  using enum Range;
  // These take in the dead at World, where Tech and NationGroup do not.
  const bool sees_the_dead = narrow.range == world && narrow.kind != wide.kind;
  if ((narrow.survives && !wide.survives) || sees_the_dead) {
    return false;
  }
  const auto are_between = [&](Range low, Range high) {
    return low <= narrow.range && narrow.range <= wide.range && wide.range <= high;
  };
  if (looks_at_cities(narrow.kind) && narrow.range == city && wide.range >= continent) {
    return owns_city || wide.range == world;
  }
  // Around a tile these look at the neighbours alone, or count them.
  constexpr RequirementKinds leave_out_the_tile{Kind::min_latitude, Kind::max_latitude,
                                                Kind::max_distance_sq, Kind::max_region_tiles,
                                                Kind::tile_relation};
  return narrow.range == wide.range ||
         (are_between(tile, adjacent) && !leave_out_the_tile.contains(narrow.kind)) ||
         are_between(city, trade_route) || are_between(continent, world);
}

}  // namespace civrules::author::lint
