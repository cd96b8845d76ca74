#include "script/api/identity.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"

namespace civrules::script {
namespace {

/// Freeciv gives no unit or city a lower id.
constexpr int first_new_id = 101;

constexpr auto direction_names =
    name_list("Northwest", "North", "Northeast", "West", "East", "Southwest", "South", "Southeast");

/// Calls `visit` with the catalog of that class, if it has one.
void visit_catalog(const Ruleset& rules, ScriptType type, auto&& visit) {
  switch (type) {
    case ScriptType::achievement: visit(rules.achievements); break;
    case ScriptType::action: visit(rules.actions); break;
    case ScriptType::building_type: visit(rules.buildings); break;
    case ScriptType::counter: visit(rules.counters); break;
    case ScriptType::disaster: visit(rules.disasters); break;
    case ScriptType::government: visit(rules.governments); break;
    case ScriptType::nation_type: visit(rules.nations); break;
    case ScriptType::tech_type: visit(rules.techs); break;
    case ScriptType::terrain: visit(rules.terrains); break;
    case ScriptType::unit_class: visit(rules.unit_classes); break;
    case ScriptType::unit_type: visit(rules.unit_types); break;
    default: break;
  }
}

const std::string& player_name(const Game& game, PlayerId player) {
  return game.data(player).leader.empty() ? game.name(player) : game.data(player).leader;
}

bool is_unit_or_city(ScriptType type) {
  return type == ScriptType::unit || type == ScriptType::city;
}

/// How the ids of units or cities map to scripts' ids. Those of an imported game stay as they are.
/// After them units take every other number, and cities those between.
struct IdSeries {
  std::int64_t kept = 0;
  std::int64_t first = 0;

  IdSeries(const Game& game, ScriptType type) {
    const game::ImportedIds& imported = game.state.imported_ids;
    const bool is_city = type == ScriptType::city;
    kept = std::max(0, is_city ? imported.cities : imported.units);
    first = std::max({first_new_id, imported.units, imported.cities});
    first += is_city ? 1 : 0;
  }
};

}  // namespace

bool exists(const Game& game, ScriptObject object) {
  switch (object.type) {
    case ScriptType::city: return game.world.has(CityId(object.id));
    case ScriptType::unit: return game.world.has(UnitId(object.id));
    case ScriptType::player: return game.world.has(PlayerId(object.id));
    case ScriptType::tile: return game.has(TileId(object.id));
    case ScriptType::direction: return object.id >= 0 && object.id < std::ssize(direction_names);
    case ScriptType::game_info: return true;
    case ScriptType::team:
      return std::ranges::any_of(game.world.players(),
                                 [&](PlayerId each) { return team_of(game, each) == object; });
    default: return definition_of(game, object) != nullptr;
  }
}

int public_id(const Game& game, ScriptObject object) {
  if (!is_unit_or_city(object.type)) {
    return object.id;
  }
  const IdSeries series(game, object.type);
  return static_cast<int>(object.id < series.kept ? object.id
                                                  : series.first + 2 * (object.id - series.kept));
}

ScriptObject object_with_public_id(const Game& game, ScriptType type, int id) {
  if (!is_unit_or_city(type)) {
    return {type, std::max(id, -1)};
  }
  const IdSeries series(game, type);
  if (id < series.kept) {
    return {type, std::max(id, -1)};
  }
  const std::int64_t offset = id - series.first;
  return {type, offset >= 0 && offset % 2 == 0 ? static_cast<int>(series.kept + offset / 2) : -1};
}

const NamedDefinition* definition_of(const Game& game, ScriptObject object) {
  static const NamedDefinition future{"Future", "Future"};
  const NamedDefinition* found = nullptr;
  visit_catalog(game.rules(), object.type, [&]<class Catalog>(const Catalog& catalog) {
    const typename Catalog::IdType id(object.id);
    found = catalog.contains(id) ? &catalog[id] : nullptr;
  });
  const bool is_future =
      object.type == ScriptType::tech_type && std::cmp_equal(object.id, game.rules().techs.size());
  return is_future ? &future : found;
}

std::optional<ScriptObject> find_named(const Game& game, ScriptType type, std::string_view name) {
  ScriptObject found{type, -1};
  visit_catalog(game.rules(), type, [&](const auto& all) { found.id = all.find(name).value(); });
  if (type == ScriptType::player) {
    for (const PlayerId player : game.world.players()) {
      found.id =
          found.id < 0 && same_name(player_name(game, player), name) ? player.value() : found.id;
    }
  } else if (type == ScriptType::direction) {
    found.id =
        static_cast<int>(index_of_name(direction_names, name).value_or(direction_names.size()));
  } else if (type == ScriptType::team) {
    for (const PlayerId player : game.world.players()) {
      found =
          same_name(object_name(game, team_of(game, player)), name) ? team_of(game, player) : found;
    }
  }
  return exists(game, found) ? std::optional(found) : std::nullopt;
}

std::string object_name(const Game& game, ScriptObject object) {
  switch (present_type(game, object)) {
    case ScriptType::city: return game.name(CityId(object.id));
    case ScriptType::player: return player_name(game, PlayerId(object.id));
    case ScriptType::team: return fmt::format("Team {}", object.id + 1);
    case ScriptType::direction:
      return std::string(direction_names[static_cast<std::size_t>(object.id)]);
    default: break;
  }
  const NamedDefinition* definition = definition_of(game, object);
  return definition != nullptr ? definition->name : "";
}

std::string object_text(const Game& game, ScriptObject object) {
  const ScriptType type = present_type(game, object);
  if (type == ScriptType::nonexistent || type == ScriptType::game_info) {
    return fmt::format("<{}>", name_of(type));
  }
  const std::string name = object_name(game, object);
  return fmt::format("<{} #{}{}{}>", name_of(type), public_id(game, object),
                     name.empty() ? "" : " ", name);
}

ScriptObject team_of(const Game& game, PlayerId player) {
  const auto has_team = [&](PlayerId each) { return game.player(each).team >= 0; };
  const int first_free = std::ranges::any_of(game.world.players(), has_team) ? limits::players : 0;
  return {ScriptType::team,
          has_team(player) ? game.player(player).team : first_free + player.value()};
}

}  // namespace civrules::script
