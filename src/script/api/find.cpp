// Finding objects, and what all objects have: an id and names.

#include "mechanics/city/buildable.hpp"
#include "mechanics/unit/transport.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

std::optional<ScriptObject> if_it_exists(const Game& game, ScriptObject object) {
  const bool is_on_map =
      object.type != ScriptType::direction ||
      std::ranges::count(game.grid().directions(), object.id,
                         [](Direction each) { return static_cast<int>(each); }) > 0;
  return is_on_map && exists(game, object) ? std::optional(object) : std::nullopt;
}

template <ScriptType Type>
std::optional<ScriptObject> by_name_or_id(const Game& game, const ScriptValue& key) {
  if (const auto* name = std::get_if<std::string>(&key)) {
    const std::optional<ScriptObject> found = find_named(game, Type, *name);
    return found ? if_it_exists(game, *found) : std::nullopt;
  }
  const int id = from_script<int>(key);
  // The stand-in for future techs has no number of its own.
  const bool is_future =
      Type == ScriptType::tech_type && std::cmp_equal(id, game.rules().techs.size());
  return is_future ? std::nullopt : if_it_exists(game, object_with_public_id(game, Type, id));
}

UnitTypeId type_with_role(const Game& game, std::string_view name, PlayerId builder) {
  const Ruleset& rules = game.rules();
  const std::optional<UnitRole> role = rules.unit_roles.find(name);
  const std::optional<UnitFlag> flag = rules.unit_flags.find(name);
  UnitTypeId found;
  for (const UnitTypeId id : rules.unit_types.ids()) {
    const UnitType& type = rules.unit_types[id];
    if ((role ? type.roles.contains(*role) : flag && type.flags.contains(*flag)) &&
        (builder ? can_build(game, builder, id) : !found)) {
      found = id;
    }
  }
  return found;
}

void add_lookups(ApiFunctions& api) {
  using enum ScriptType;
  api.query("find.achievement", by_name_or_id<achievement>);
  api.query("find.action", by_name_or_id<action>);
  api.query("find.building_type", by_name_or_id<building_type>);
  api.query("find.counter", by_name_or_id<counter>);
  api.query("find.direction", by_name_or_id<direction>);
  api.query("direction.str2dir", by_name_or_id<direction>);
  api.query("find.disaster", by_name_or_id<disaster>);
  api.query("find.government", by_name_or_id<government>);
  api.query("find.nation_type", by_name_or_id<nation_type>);
  api.query("find.player", by_name_or_id<player>);
  api.query("find.team", by_name_or_id<team>);
  api.query("find.tech_type", by_name_or_id<tech_type>);
  api.query("find.terrain", by_name_or_id<terrain>);
  api.query("find.unit_class", by_name_or_id<unit_class>);
  api.query("find.unit_type", by_name_or_id<unit_type>);
  api.query("find.nonexistent", [](const Game&) { return ScriptObject{nonexistent}; });
  api.query("find.role_unit_type", type_with_role);
  api.query("find.city", [](const Game& game, PlayerId owner, int id) {
    const CityId found(object_with_public_id(game, city, id).id);
    return game.world.has(found) && (!owner || game.city(found).owner == owner) ? found : CityId();
  });
  api.query("find.unit", [](const Game& game, PlayerId owner, int id) {
    const UnitId found(object_with_public_id(game, unit, id).id);
    return game.world.has(found) && (!owner || game.unit(found).owner == owner) ? found : UnitId();
  });
  api.query("find.tile", [](const Game& game, int x, std::optional<int> y) {
    const TileId found =
        y && game.grid().size() > 0 ? game.grid().tile_at({x, *y}) : TileId(std::max(x, -1));
    return game.has(found) ? found : TileId();
  });
  api.query("find.transport_unit",
            [](const Game& game, PlayerId owner, UnitTypeId type, TileId where) {
              return transport_for(game, owner, type, where);
            });
}

template <auto Catalog>
std::vector<ScriptObject> definitions(const Game& game) {
  return objects_of((game.rules().*Catalog).ids());
}

void add_iterators(ApiFunctions& api) {
  for (const char* name : {"players_iterate", "find.players_iterate"}) {
    api.query(name, [](const Game& game) { return objects_of(game.world.players()); });
  }
  for (const char* name : {"whole_map_iterate", "find.tiles_iterate"}) {
    api.query(name, [](const Game& game) { return objects_of(game.grid().tiles()); });
  }
  api.query("find.cities_iterate",
            [](const Game& game) { return objects_of(game.world.cities()); });
  api.query("find.units_iterate", [](ApiCall& call) {
    std::vector<ScriptObject> units = objects_of(call.game.state.units.ids());
    call.cost = std::ssize(units);
    std::erase_if(units, [&](ScriptObject each) { return !exists(call.game, each); });
    return units;
  });
  api.query("find.teams_iterate", [](const Game& game) {
    std::vector<ScriptObject> teams;
    for (const PlayerId player : game.world.players()) {
      if (std::ranges::count(teams, team_of(game, player)) == 0) {
        teams.push_back(team_of(game, player));
      }
    }
    std::ranges::sort(teams, {}, &ScriptObject::id);
    return teams;
  });
  api.query("find.action_types_iterate", definitions<&Ruleset::actions>);
  api.query("find.building_types_iterate", definitions<&Ruleset::buildings>);
  api.query("find.government_types_iterate", definitions<&Ruleset::governments>);
  api.query("find.nation_types_iterate", definitions<&Ruleset::nations>);
  api.query("find.terrain_types_iterate", definitions<&Ruleset::terrains>);
  api.query("find.unit_classes_iterate", definitions<&Ruleset::unit_classes>);
  api.query("find.unit_types_iterate", definitions<&Ruleset::unit_types>);
  api.query("find.technologies_iterate", [](const Game& game) {
    std::vector<ScriptObject> techs = definitions<&Ruleset::techs>(game);
    std::erase(techs, ScriptObject{ScriptType::tech_type, tech_none.value()});
    return techs;
  });
}

}  // namespace

void add_find_functions(ApiFunctions& api) {
  add_lookups(api);
  add_iterators(api);
  // The API's table says which classes really have each of these.
  for (const std::string_view type : names_of<ScriptType>) {
    api.query(fmt::format("{}.id", type), public_id);
    api.query(fmt::format("{}.name", type), object_name);
    api.query(fmt::format("{}:rule_name", type), object_name);
    api.query(fmt::format("{}:name_translation", type), [](const Game& game, ScriptObject object) {
      return title_of(*definition_of(game, object));
    });
    api.query(fmt::format("{}:exists", type), exists);
  }
}

}  // namespace civrules::script
