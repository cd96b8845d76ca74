#include "author/lint/logic/member_domains.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/overloaded.hpp"
#include "engine/conditions/truth.hpp"
#include "rules/conditions/definition_tests.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

/// For a test that a definition can rule out, but never make certain.
Truth only_if(bool is_possible) {
  return is_possible ? Truth::maybe : Truth::no;
}

RangeMemberKind member_kind_of(NameTest form, const Requirement& test) {
  // Of the relations, only the diplomatic states exclude each other.
  const bool is_exclusive_locally = info_of(test.kind).value != RequirementValueKind::relation ||
                                    test.as<DiplomaticRelation>() <= DiplomaticRelation::team;
  switch (form) {
    case NameTest::exclusive: return RangeMemberKind::name;
    case NameTest::exclusive_at_local:
      return test.range == Range::local && is_exclusive_locally ? RangeMemberKind::name
                                                                : RangeMemberKind::boolean;
    case NameTest::independent: break;
  }
  return RangeMemberKind::boolean;
}

RangeMemberKind member_kind_of(const Requirement& test) {
  // Beyond Local, which buildings count depends on what has become obsolete.
  const RangeMemberKind of_building =
      test.range == Range::local ? RangeMemberKind::building : RangeMemberKind::boolean;
  return std::visit(
      Overloaded{[&](NameTest form) { return member_kind_of(form, test); },
                 [](const NumberTest&) { return RangeMemberKind::number; },
                 [](DefinitionTest<UnitTypeId>) { return RangeMemberKind::unit_type; },
                 [](DefinitionTest<TerrainId>) { return RangeMemberKind::terrain; },
                 [](DefinitionTest<ExtraId>) { return RangeMemberKind::extra; },
                 [&](DefinitionTest<BuildingId>) { return of_building; },
                 [](DefinitionTest<TechId>) { return RangeMemberKind::tech; },
                 [](DefinitionTest<NationId>) { return RangeMemberKind::nation; }},
      info_of(test.kind).test.form);
}

/// Whether the number is the requirement's name, as in MinSize, and no threshold after a name.
bool is_plain_number(Kind kind) {
  return info_of(kind).value == RequirementValueKind::number;
}

/// Each bound that the constraints name and its two neighbours, which stand for all other numbers.
std::vector<std::int64_t> numbers_near(Kind kind, const RequirementConstraints& constraints) {
  std::vector<std::int64_t> numbers{1};
  for (const RequirementConstraint& constraint : constraints) {
    const std::int64_t bound =
        is_plain_number(kind) ? constraint.test.value : constraint.test.threshold;
    numbers.insert(numbers.end(), {bound - (bound > INT64_MIN ? 1 : 0), bound,
                                   bound + (bound < INT64_MAX ? 1 : 0)});
  }
  const AmountRange possible = info_of(kind).test.of_number()->quantity;
  std::erase_if(numbers, [&](std::int64_t number) { return !possible.contains(number); });
  return numbers;
}

std::vector<std::int64_t> numbers_below(std::size_t count) {
  std::vector<std::int64_t> members(count);
  std::iota(members.begin(), members.end(), 0);
  return members;
}

/// Maybe if the requirement is not about definitions of that kind.
Truth definition_passes(const Ruleset& rules, const Requirement& test, auto id) {
  const std::optional<bool> answer = passes(rules, test, id);
  return answer ? truth_of(*answer) : Truth::maybe;
}

/// A unit's type also limits its veteran level, its hit points and whether it can carry others.
Truth unit_type_passes(const Ruleset& rules, const Requirement& test, UnitTypeId id) {
  const UnitType& type = rules.unit_types[id];
  if (test.kind == Kind::min_veteran) {
    return only_if(std::ssize(type.veteran_levels) > test.value);
  }
  if (test.kind == Kind::min_hit_points) {
    return only_if(type.hit_points >= test.value);
  }
  if (test.kind == Kind::unit_state && test.as<UnitState>() == UnitState::transporting) {
    return only_if(type.transport_capacity > 0);
  }
  return definition_passes(rules, test, id);
}

/// A terrain also limits the resources of its tiles.
Truth terrain_passes(const Ruleset& rules, const Requirement& test, TerrainId id) {
  if (test.kind == Kind::extra) {
    return only_if(rules.extras[test.as<ExtraId>()].causes != BitSet{ExtraCause::resource} ||
                   std::ranges::count(rules.terrains[id].resources, test.as<ExtraId>()) > 0);
  }
  return definition_passes(rules, test, id);
}

Truth building_passes(const Ruleset& rules, const Requirement& test, BuildingId id) {
  const bool may_be_obsolete = info_of(test.kind).evaluates == NestedRules::obsolescence &&
                               !rules.buildings[id].obsolete_by.operands.empty();
  return std::min(definition_passes(rules, test, id), may_be_obsolete ? Truth::maybe : Truth::yes);
}

bool number_passes(std::int64_t number, const Requirement& test) {
  if (const auto comparison = info_of(test.kind).test.of_number()->comparison) {
    return compare(number, *comparison, test.value);
  }
  return compare(number, test.comparison, test.threshold);
}

/// Whether the ranges from Player up stand for the cities of those players.
bool looks_at_cities(Kind kind) {
  return info_of(kind).searches == RangeMembers::cities;
}

}  // namespace

RangeMemberDomain domain_of(const Requirement& test, RangeMemberKinds unreliable) {
  const RangeMemberKind members =
      unreliable.contains(member_kind_of(test)) ? RangeMemberKind::boolean : member_kind_of(test);
  switch (members) {
    case RangeMemberKind::boolean: return {members, test.kind, test.value};
    case RangeMemberKind::number:
      return {members, test.kind, is_plain_number(test.kind) ? 0 : test.value};
    case RangeMemberKind::name: return {members, test.kind};
    default: return {members};
  }
}

std::string_view noun_for(RangeMemberKind members) {
  constexpr auto nouns = name_list("unit type", "terrain", "extra", "building", "tech", "nation");
  return index_of(members) < nouns.size() ? nouns[index_of(members)] : "";
}

std::vector<std::int64_t> members_of(const Ruleset& rules, RangeMemberDomain domain,
                                     const RequirementConstraints& constraints) {
  switch (domain.members) {
    case RangeMemberKind::unit_type: return numbers_below(rules.unit_types.size());
    case RangeMemberKind::terrain: return numbers_below(rules.terrains.size());
    case RangeMemberKind::extra: return numbers_below(rules.extras.size());
    case RangeMemberKind::building: return numbers_below(rules.buildings.size());
    case RangeMemberKind::tech: return numbers_below(rules.techs.size());
    case RangeMemberKind::nation: return numbers_below(rules.nations.size());
    // One more member stands for having none of the names. A player always has a government.
    case RangeMemberKind::name:
      return numbers_below(value_names(rules, info_of(domain.kind).value).size() +
                           (domain.kind == Kind::government ? 0 : 1));
    case RangeMemberKind::number: return numbers_near(domain.kind, constraints);
    case RangeMemberKind::boolean: return numbers_below(2);
  }
  return {};
}

Truth passes(const Ruleset& rules, RangeMemberDomain domain, std::int64_t member,
             const Requirement& test) {
  switch (domain.members) {
    case RangeMemberKind::unit_type: return unit_type_passes(rules, test, UnitTypeId(member));
    case RangeMemberKind::terrain: return terrain_passes(rules, test, TerrainId(member));
    case RangeMemberKind::extra: return definition_passes(rules, test, ExtraId(member));
    case RangeMemberKind::building: return building_passes(rules, test, BuildingId(member));
    case RangeMemberKind::tech: return definition_passes(rules, test, TechId(member));
    case RangeMemberKind::nation: return definition_passes(rules, test, NationId(member));
    case RangeMemberKind::name: return truth_of(member == test.value);
    case RangeMemberKind::number: return truth_of(number_passes(member, test));
    case RangeMemberKind::boolean: return truth_of(member == 1);
  }
  return Truth::maybe;
}

bool range_has_one_member(RangeMemberDomain domain, const Requirement& test) {
  switch (domain.members) {
    case RangeMemberKind::terrain: return test.range == Range::tile;
    case RangeMemberKind::nation: return test.range == Range::player;
    case RangeMemberKind::name: return true;
    case RangeMemberKind::number:
      return test.range <= Range::tile || test.range == Range::city ||
             (test.range == Range::player && !looks_at_cities(test.kind));
    case RangeMemberKind::unit_type:
    case RangeMemberKind::building: return test.range == Range::local;
    // At Local there may be no such thing, as when nothing is being researched.
    case RangeMemberKind::extra:
    case RangeMemberKind::tech:
    case RangeMemberKind::boolean: return false;
  }
  return false;
}

bool range_includes(const Ruleset& rules, const Requirement& wide, const Requirement& narrow,
                    bool owns_city) {
  using enum Range;
  // At World, TechFlag and Nation may count dead players, where Tech and NationGroup do not.
  const bool counts_dead_players = narrow.range == world && narrow.kind != wide.kind;
  if ((narrow.survives && !wide.survives) || counts_dead_players) {
    return false;
  }
  // In some versions CityStatus at Traderoute tests only the partners, and not the city itself.
  if (narrow.kind == RequirementKind::city_status && rules.semantics.status_of_partners_only) {
    return narrow.range == wide.range;
  }
  const auto are_between = [&](Range low, Range high) {
    return low <= narrow.range && narrow.range <= wide.range && wide.range <= high;
  };
  if (looks_at_cities(narrow.kind) && narrow.range == city && wide.range >= continent) {
    return owns_city || wide.range == world;
  }
  const RangeMembers members = info_of(narrow.kind).searches;
  if (narrow.range == wide.range || members == RangeMembers::nothing) {
    return narrow.range == wide.range;
  }
  return (are_between(tile, adjacent) && members == RangeMembers::tiles) ||
         are_between(city, trade_route) || are_between(continent, world);
}

}  // namespace civrules::author::lint
