// The fields and methods of the ruleset's definitions.

#include "engine/map/native_tiles.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

template <auto Member>
auto of_unit_type(const Game& game, UnitTypeId type) {
  return game.rules().unit_types[type].*Member;
}

template <auto Member>
int of_unit_class(const Game& game, UnitClassId id) {
  return game.rules().unit_classes[id].*Member;
}

template <OutputType Output>
int upkeep_of_type(const Game& game, UnitTypeId type) {
  return game.rules().unit_types[type].upkeep[Output];
}

template <BuildingGenus Genus>
bool is_of_genus(const Game& game, BuildingId building) {
  return game.rules().buildings[building].genus == Genus;
}

template <class Flag>
bool has_named_flag(const FlagNames<Flag>& names, const Flags<Flag>& flags, std::string_view name,
                    std::string_view kind) {
  const std::optional<Flag> flag = names.find(name);
  if (!flag) {
    throw ApiError("there is no {} \"{}\"", kind, name);
  }
  return flags.contains(*flag);
}

void add_unit_type_fields(ApiFunctions& api) {
  api.query("Unit_Type.build_cost", of_unit_type<&UnitType::build_cost>);
  api.query("Unit_Type.obsoleted_by", of_unit_type<&UnitType::obsolete_by>);
  api.query("Unit_Type.attack", of_unit_type<&UnitType::attack>);
  api.query("Unit_Type.bombard_rate", of_unit_type<&UnitType::bombard_rate>);
  api.query("Unit_Type.city_size", of_unit_type<&UnitType::city_size>);
  api.query("Unit_Type.city_slots", of_unit_type<&UnitType::city_slots>);
  api.query("Unit_Type.defense", of_unit_type<&UnitType::defense>);
  api.query("Unit_Type.firepower", of_unit_type<&UnitType::firepower>);
  api.query("Unit_Type.fuel", of_unit_type<&UnitType::fuel>);
  api.query("Unit_Type.happy_cost", of_unit_type<&UnitType::happy_cost>);
  api.query("Unit_Type.hp", of_unit_type<&UnitType::hit_points>);
  api.query("Unit_Type.paratroopers_range", of_unit_type<&UnitType::paradrop_range>);
  api.query("Unit_Type.pop_cost", of_unit_type<&UnitType::pop_cost>);
  api.query("Unit_Type.transport_cap", of_unit_type<&UnitType::transport_capacity>);
  api.query("Unit_Type.unit_class", of_unit_type<&UnitType::unit_class>);
  api.query("Unit_Type.vision_radius_sq", of_unit_type<&UnitType::vision_radius_sq>);
  api.query("Unit_Type.upkeep_food", upkeep_of_type<OutputType::food>);
  api.query("Unit_Type.upkeep_gold", upkeep_of_type<OutputType::gold>);
  api.query("Unit_Type.upkeep_shields", upkeep_of_type<OutputType::shield>);
  api.query("Unit_Type.move_rate", [](const Game& game, UnitTypeId type) {
    return game.rules().unit_types[type].move_rate * game.rules().movement.fragments;
  });
  api.query("Unit_Type.max_veteran_level", [](const Game& game, UnitTypeId type) {
    return game.rules().unit_types[type].veteran_levels.size() - 1;
  });
  api.query("Unit_Type.vision_layer_name", of_unit_type<&UnitType::vision_layer>);
  api.query("Unit_Class.hp_loss_pct", of_unit_class<&UnitClass::hp_loss_pct>);
  api.query("Unit_Class.non_native_def_pct", of_unit_class<&UnitClass::non_native_def_pct>);
  api.query("Unit_Class.min_speed", [](const Game& game, UnitClassId id) {
    return game.rules().unit_classes[id].min_speed * game.rules().movement.fragments;
  });
}

void add_unit_type_methods(ApiFunctions& api) {
  api.query("Unit_Type:build_shield_cost", of_unit_type<&UnitType::build_cost>);
  api.query("Unit_Type:has_flag", [](const Game& game, UnitTypeId type, std::string_view name) {
    return has_named_flag(game.rules().unit_flags, game.rules().unit_types[type].flags, name,
                          "unit flag");
  });
  api.query("Unit_Type:has_role", [](const Game& game, UnitTypeId type, std::string_view name) {
    return has_named_flag(game.rules().unit_roles, game.rules().unit_types[type].roles, name,
                          "unit role");
  });
  api.query("Unit_Class:has_flag", [](const Game& game, UnitClassId id, std::string_view name) {
    return has_named_flag(game.rules().unit_class_flags, game.rules().unit_classes[id].flags, name,
                          "unit class flag");
  });
  api.query("Unit_Type:can_exist_at_tile", [](const Game& game, UnitTypeId type, TileId tile) {
    return can_exist_at(game.world, type, tile);
  });
}

std::string_view target_kind_of(const Game& game, ActionId action) {
  constexpr auto names = name_list("City", "Unit", "Stack", "Tile", "Extras", "Self");
  static_assert(names.size() == count_of<ActionTarget>);
  return names[index_of(game.rules().actions[action].target)];
}

}  // namespace

void add_definition_functions(ApiFunctions& api) {
  add_unit_type_fields(api);
  add_unit_type_methods(api);
  for (const char* name : {"Building_Type.build_cost", "Building_Type:build_shield_cost"}) {
    api.query(name, [](const Game& game, BuildingId id) {
      return game.rules().buildings[id].build_cost;
    });
  }
  api.query("Building_Type:is_great_wonder", is_of_genus<BuildingGenus::great_wonder>);
  api.query("Building_Type:is_small_wonder", is_of_genus<BuildingGenus::small_wonder>);
  api.query("Building_Type:is_improvement", is_of_genus<BuildingGenus::improvement>);
  api.query("Building_Type:is_wonder",
            [](const Game& game, BuildingId id) { return game.rules().buildings[id].is_wonder(); });
  api.query("Action:target_kind", target_kind_of);
  api.query("Terrain:class_name", [](const Game& game, TerrainId id) {
    return game.rules().terrains[id].is_water() ? "Oceanic" : "Land";
  });
  api.query("Nation_Type:plural_translation",
            [](const Game& game, NationId id) { return game.rules().nations[id].plural; });
}

}  // namespace civrules::script
