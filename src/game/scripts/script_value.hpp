#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fields.hpp"
#include "engine/context.hpp"
#include "engine/map/grid.hpp"
#include "rules/scripts/script_api.hpp"

// The values that pass between a game and its scripts.

namespace civrules::game {

/// A thing of the game or of its rules. `id` is the value of the game's own id for it.
struct ScriptObject {
  ScriptType type{};
  int id = 0;

  bool operator==(const ScriptObject&) const = default;
};

/// A list of objects is what an iterator yields.
using ScriptValue = std::variant<std::monostate, bool, std::int64_t, double, std::string,
                                 ScriptObject, std::vector<ScriptObject>>;

// The class that scripts know each kind of id by.
// clang-format off
constexpr ScriptType script_type_of(AchievementId /*id*/) { return ScriptType::achievement; }
constexpr ScriptType script_type_of(ActionId /*id*/) { return ScriptType::action; }
constexpr ScriptType script_type_of(BuildingId /*id*/) { return ScriptType::building_type; }
constexpr ScriptType script_type_of(CityId /*id*/) { return ScriptType::city; }
constexpr ScriptType script_type_of(CityCounterId /*id*/) { return ScriptType::counter; }
constexpr ScriptType script_type_of(DisasterId /*id*/) { return ScriptType::disaster; }
constexpr ScriptType script_type_of(GovernmentId /*id*/) { return ScriptType::government; }
constexpr ScriptType script_type_of(NationId /*id*/) { return ScriptType::nation_type; }
constexpr ScriptType script_type_of(PlayerId /*id*/) { return ScriptType::player; }
constexpr ScriptType script_type_of(TechId /*id*/) { return ScriptType::tech_type; }
constexpr ScriptType script_type_of(TerrainId /*id*/) { return ScriptType::terrain; }
constexpr ScriptType script_type_of(TileId /*id*/) { return ScriptType::tile; }
constexpr ScriptType script_type_of(UnitId /*id*/) { return ScriptType::unit; }
constexpr ScriptType script_type_of(UnitClassId /*id*/) { return ScriptType::unit_class; }
constexpr ScriptType script_type_of(UnitTypeId /*id*/) { return ScriptType::unit_type; }
// clang-format on

/// An empty id or optional gives nil, and an enumerator its name.
template <class Type>
ScriptValue script_value(const Type& value) {
  if constexpr (IsId<Type>) {
    return value ? ScriptValue(ScriptObject{script_type_of(value), value.value()}) : ScriptValue();
  } else if constexpr (IsOptional<Type>) {
    return value ? script_value(*value) : ScriptValue();
  } else if constexpr (std::is_same_v<Type, Direction>) {
    return ScriptObject{ScriptType::direction, static_cast<int>(value)};
  } else if constexpr (NamedEnum<Type>) {
    return std::string(name_of(value));
  } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
    return std::string(value);
  } else if constexpr (std::is_integral_v<Type> && !std::is_same_v<Type, bool>) {
    return static_cast<std::int64_t>(value);
  } else {
    return value;
  }
}

}  // namespace civrules::game
