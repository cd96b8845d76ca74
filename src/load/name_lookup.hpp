#pragma once

#include <optional>
#include <string_view>

#include "base/report.hpp"
#include "load/hints.hpp"
#include "rules/definitions/discoveries.hpp"
#include "syntax/source_text.hpp"

// Looks up the id or enumerator that a name refers to.

namespace civrules {
struct Ruleset;
}

namespace civrules::load {

/// Strips a translation qualifier: "?unit:Workers" gives "Workers".
std::string_view without_qualifier(std::string_view name);

/// What messages call this kind of value, such as "unit type".
std::string_view noun_of(ValueKind kind);
/// The id or enumerator that has this name, in any dialect's spelling.
std::optional<int> find_value(const Ruleset& rules, ValueKind kind, std::string_view name);
/// Like `find_value`, but reports an unknown name and returns -1 for it.
int look_up(const Ruleset& rules, ValueKind kind, syntax::Token name, Report& report);

/// The first resource of this name, even if an earlier extra of another kind has the same name.
ExtraId find_resource(const Ruleset& rules, std::string_view name);
/// Matches the name in its exact case, as Worlds does.
TraitId find_trait(const Ruleset& rules, Trait::Kind kind, std::string_view name);
/// The kind of trait that a GroupSkill, GroupActivity or GroupProperty requirement tests.
Trait::Kind trait_kind_of(RequirementKind kind);

/// The `ValueKind` that goes with a type of id.
template <class IdType>
inline constexpr ValueKind kind_of = ValueKind::nothing;
template <>
inline constexpr ValueKind kind_of<BuildingId> = ValueKind::building;
template <>
inline constexpr ValueKind kind_of<ExtraId> = ValueKind::extra;
template <>
inline constexpr ValueKind kind_of<GoodsId> = ValueKind::goods;
template <>
inline constexpr ValueKind kind_of<GovernmentId> = ValueKind::government;
template <>
inline constexpr ValueKind kind_of<NationId> = ValueKind::nation;
template <>
inline constexpr ValueKind kind_of<TechId> = ValueKind::tech;
template <>
inline constexpr ValueKind kind_of<TerrainId> = ValueKind::terrain;
template <>
inline constexpr ValueKind kind_of<UnitClassId> = ValueKind::unit_class;
template <>
inline constexpr ValueKind kind_of<UnitTypeId> = ValueKind::unit_type;

}  // namespace civrules::load
