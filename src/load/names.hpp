#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/report.hpp"
#include "rules/discoveries.hpp"
#include "syntax/text.hpp"

// From names to the numbers of what they name.

namespace civrules {
struct Ruleset;
}

namespace civrules::load {

/// "Workers" for "?unit:Workers". The qualifier only helps translators.
std::string_view without_qualifier(std::string_view name);

/// Such as "unit type".
std::string_view noun_of(ValueKind kind);
/// The id or enumerator. It takes every dialect's spelling of a term.
std::optional<int> find_value(const Ruleset& rules, ValueKind kind, std::string_view name);
/// Reports a name that names nothing, and gives -1 for it.
int look_up(const Ruleset& rules, ValueKind kind, syntax::Token name, Report& report);

/// The first resource of this name, although another kind of extra may share it.
ExtraId find_resource(const Ruleset& rules, std::string_view name);
/// In its exact case, as Worlds has it.
TraitId find_trait(const Ruleset& rules, Trait::Kind kind, std::string_view name);
/// For GroupSkill, GroupActivity and GroupProperty.
Trait::Kind trait_kind_of(RequirementKind kind);

/// `did you mean "x"?`, or empty if no candidate is near.
std::string suggestion(std::string_view name, std::span<const std::string_view> candidates);
/// The same, but a short list of candidates is given whole if none is near.
std::string choices(std::string_view name, std::span<const std::string_view> candidates);
/// A search for a near name is slow, and beyond some number of faults nobody reads the hints.
bool wants_hints(const Report& report);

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
