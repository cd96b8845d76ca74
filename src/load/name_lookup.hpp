#pragma once

#include <optional>
#include <string_view>

#include "base/report.hpp"
#include "load/dialects/read_mode.hpp"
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
std::string_view noun_of(RequirementValueKind kind);
/// The id or enumerator that has this name, in any dialect's spelling.
std::optional<int> find_value(const Ruleset& rules, RequirementValueKind kind,
                              std::string_view name);
/// Tells the report that `name` names the thing with this id. A negative id is ignored.
void note_name(std::string_view noun, int id, syntax::Token name, Report& report,
               NameRole role = NameRole::reference);
inline void note_name(RequirementValueKind kind, int id, syntax::Token name, Report& report,
                      NameRole role = NameRole::reference) {
  note_name(noun_of(kind), id, name, report, role);
}
/// The nouns of the things that no requirement names. A section's name is local to its plugin, so
/// the id noted with it is the plugin's plus 1, and 0 for the ruleset.
inline constexpr std::string_view multiplier_noun = "multiplier";
inline constexpr std::string_view tech_class_noun = "tech class";
inline constexpr std::string_view section_noun = "section";

/// Like `find_value`, but reports an unknown name and returns -1 for it.
int look_up(const Ruleset& rules, RequirementValueKind kind, syntax::Token name, Report& report);

/// Like `look_up`, for a key in which Freeciv up to 2.4 only logs an unknown name, and takes none.
int look_up_or_none(const Ruleset& rules, RequirementValueKind kind, syntax::Token name,
                    ReadMode mode, Report& report);

/// The first resource of this name, even if an earlier extra of another kind has the same name.
ExtraId find_resource(const Ruleset& rules, std::string_view name);
/// Matches the name in its exact case, as Worlds does.
CityTraitId find_trait(const Ruleset& rules, CityTrait::Kind kind, std::string_view name);
/// The kind of trait that a GroupSkill, GroupActivity or GroupProperty requirement tests.
CityTrait::Kind trait_kind_of(RequirementKind kind);

/// The `RequirementValueKind` that goes with a type of id.
template <class IdType>
inline constexpr RequirementValueKind kind_of = RequirementValueKind::nothing;
template <>
inline constexpr RequirementValueKind kind_of<BuildingId> = RequirementValueKind::building;
template <>
inline constexpr RequirementValueKind kind_of<ExtraId> = RequirementValueKind::extra;
template <>
inline constexpr RequirementValueKind kind_of<GoodsId> = RequirementValueKind::goods;
template <>
inline constexpr RequirementValueKind kind_of<GovernmentId> = RequirementValueKind::government;
template <>
inline constexpr RequirementValueKind kind_of<NationId> = RequirementValueKind::nation;
template <>
inline constexpr RequirementValueKind kind_of<TechId> = RequirementValueKind::tech;
template <>
inline constexpr RequirementValueKind kind_of<TerrainId> = RequirementValueKind::terrain;
template <>
inline constexpr RequirementValueKind kind_of<UnitClassId> = RequirementValueKind::unit_class;
template <>
inline constexpr RequirementValueKind kind_of<UnitTypeId> = RequirementValueKind::unit_type;

}  // namespace civrules::load
