// Reading, making, changing and killing units.

#include "base/hash.hpp"
#include "engine/map/native_tiles.hpp"
#include "game/map/vision.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/maintenance.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/upkeep.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/upgrade.hpp"
#include "mechanics/unit/veteran_level.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

template <auto Member>
auto of_unit(const Game& game, UnitId unit) {
  return game.unit(unit).*Member;
}

template <auto Member>
auto of_unit_data(const Game& game, UnitId unit) {
  return game.data(unit).*Member;
}

template <OutputType Output>
int upkeep_of_unit(const Game& game, UnitId unit) {
  return upkeep_cost(game, unit)[Output];
}

/// A unit that has never moved faces a way that its id decides.
Direction facing_of(const Game& game, UnitId unit) {
  return game.data(unit).facing.value_or(
      RandomStream(mix(game.state.seed, unit.index())).pick(game.grid().directions()));
}

void add_unit_fields(ApiFunctions& api) {
  api.query("Unit.owner", of_unit<&Unit::owner>);
  api.query("Unit.tile", of_unit<&Unit::tile>);
  api.query("Unit.utype", of_unit<&Unit::type>);
  api.query("Unit.veteran", of_unit<&Unit::veteran>);
  api.query("Unit.hp", of_unit<&Unit::hit_points>);
  api.query("Unit.moves_left", of_unit<&Unit::moves>);
  api.query("Unit.activity_name", of_unit<&Unit::activity>);
  api.query("Unit.activity_count", of_unit_data<&game::UnitData::activity_points>);
  api.query("Unit.fuel", of_unit_data<&game::UnitData::fuel>);
  api.query("Unit.nationality", of_unit_data<&game::UnitData::nationality>);
  api.query("Unit.homecity", [](const Game& game, UnitId unit) {
    const CityId home = game.unit(unit).home;
    return home ? public_id(game, {ScriptType::city, home.value()}) : 0;
  });
  api.query("Unit.unit_class",
            [](const Game& game, UnitId unit) { return game.world.type_of(unit).unit_class; });
  api.query("Unit.activity_target_name", [](const Game& game, UnitId unit) {
    const ExtraId extra = game.activity_target(unit);
    return extra ? std::optional(game.rules().extras[extra].name) : std::nullopt;
  });
  api.query("Unit.veteran_move_bonus",
            [](const Game& game, UnitId unit) { return veteran_level(game, unit).move_bonus; });
  api.query("Unit.veteran_power_fact_pct",
            [](const Game& game, UnitId unit) { return veteran_level(game, unit).power_pct; });
}

std::optional<std::string_view> transform_problem(const Game& game, UnitId unit, UnitTypeId type) {
  const std::optional<Obstacle> obstacle = refit_obstacle(game, unit, type);
  if (!obstacle) {
    return std::nullopt;
  }
  if (obstacle == obstacle::cargo_would_not_fit) {
    return "cargo";
  }
  return game.unit(unit).transport ? "transport" : "terrain";
}

bool can_upgrade(const Game& game, UnitId unit, std::optional<bool> is_free) {
  const CityId city = game.tile(game.unit(unit).tile).city;
  return !upgrade_obstacle(game, unit) &&
         (is_free.value_or(true) ||
          (city && upgrade_price(game, unit) <= game.player(game.unit(unit).owner).gold));
}

void add_unit_queries(ApiFunctions& api) {
  api.query("Unit:get_homecity", of_unit<&Unit::home>);
  api.query("Unit:birth_turn", of_unit<&Unit::turn_born>);
  api.query("Unit:facing", facing_of);
  // Freeciv has unloaded a unit by the time that scripts hear of its loss.
  api.query("Unit:transporter", [](const Game& game, UnitId unit) {
    return is_dying(game, unit) ? UnitId() : game.unit(unit).transport;
  });
  api.query("Unit:cargo_iterate", [](const Game& game, UnitId unit) {
    return is_dying(game, unit) ? std::vector<ScriptObject>() : objects_of(game.unit(unit).cargo);
  });
  api.query("Unit:seen", [](const Game& game, UnitId unit, PlayerId player) {
    return sees(game, player, unit);
  });
  api.query("Unit:is_on_possible_city_tile", [](const Game& game, UnitId id) {
    const Unit& unit = game.unit(id);
    const PlayerId holder = game.tile(unit.tile).owner;
    return !site_obstacle(game, unit.tile) && (!holder || holder == unit.owner) &&
           can_exist_at(game.world, unit.type, unit.tile);
  });
  api.query("Unit:transform_problem", transform_problem);
  api.query("Unit:can_upgrade", can_upgrade);
  api.query("Unit:upkeep_food", upkeep_of_unit<OutputType::food>);
  api.query("Unit:upkeep_gold", upkeep_of_unit<OutputType::gold>);
  api.query("Unit:upkeep_shields", upkeep_of_unit<OutputType::shield>);
  api.query("Unit:happy_cost",
            [](const Game& game, UnitId unit) { return game.world.type_of(unit).happy_cost; });
}

bool can_carry_new(const Game& game, UnitId transport, PlayerId owner, UnitTypeId type,
                   TileId tile) {
  const Unit& unit = game.unit(transport);
  const UnitType& carrier = game.world.type_of(transport);
  return unit.tile == tile && !is_dying(game, transport) && game.world.allied(owner, unit.owner) &&
         std::ssize(unit.cargo) < carrier.transport_capacity &&
         carrier.cargo.contains(game.rules().unit_types[type].unit_class);
}

UnitId create_full_unit(Game& game, PlayerId owner, TileId tile, UnitTypeId type, int veteran,
                        CityId home, int moves, std::optional<int> hit_points, UnitId transport) {
  if (!type || !can_receive(game, owner) || !is_friendly(game, owner, tile) ||
      has_unique(game, owner, type) ||
      !(transport ? can_carry_new(game, transport, owner, type, tile)
                  : can_exist_at(game.world, type, tile)) ||
      !has_room_for_free_unit(game, owner)) {
    return {};
  }
  const UnitId unit = create_unit(
      game, owner, type, tile, home && game.city(home).owner == owner ? home : CityId(), veteran);
  game.world.set_transport(unit, transport);
  UnitDetails& details = game.world.details(unit);
  if (hit_points >= 0) {
    details.hit_points = std::clamp(*hit_points, 1, details.hit_points);
  }
  details.moves = moves >= 0 ? std::min(moves, max_stock) : move_rate(game, unit);
  return unit;
}

void kill_unit(ApiCall& call, UnitId unit, std::string_view name, PlayerId killer) {
  const auto reason = parse_name<game::UnitLossReason>(name);
  if (!reason) {
    throw ApiError("\"{}\" is not a reason for losing a unit", name);
  }
  if (!is_dying(call.game, unit) && !call.must_wait()) {
    kill_unit_between_steps(call.game, unit, *reason, killer);
  }
}

/// Returns whether the unit lives.
bool add_hit_points(ApiCall& call, UnitId unit, std::int64_t change, std::string_view reason,
                    PlayerId killer) {
  int& hit_points = call.game.world.details(unit).hit_points;
  if (hit_points + change <= 0) {
    kill_unit(call, unit, reason, killer);
    return false;
  }
  hit_points = static_cast<int>(
      std::min<std::int64_t>(hit_points + change, call.game.world.type_of(unit).hit_points));
  return true;
}

bool transform_unit(ApiCall& call, UnitId unit, UnitTypeId type, int veteran_loss) {
  Game& game = call.game;
  if (!type || is_dying(game, unit) || refit_obstacle(game, unit, type)) {
    return false;
  }
  if (!call.must_wait()) {
    change_unit_type(game, unit, type, std::clamp(veteran_loss, -max_stock, max_stock));
  }
  return true;
}

void set_moves(Game& game, UnitId unit, std::int64_t moves) {
  game.world.details(unit).moves = static_cast<int>(std::clamp<std::int64_t>(moves, 0, max_stock));
}

void add_unit_edits(ApiFunctions& api) {
  api.edit("edit.create_unit", create_full_unit);
  api.edit("edit.create_unit_full", create_full_unit);
  api.edit("edit.unit_kill", kill_unit);
  api.edit("edit.unit_add_hitpoints",
           [](ApiCall& call, UnitId unit, int change, std::string_view reason, PlayerId killer) {
             return add_hit_points(call, unit, change, reason, killer);
           });
  api.edit("edit.unit_add_movepoints", [](Game& game, UnitId unit, int change) {
    set_moves(game, unit, std::int64_t{game.unit(unit).moves} + change);
  });
  api.edit("edit.unit_turn", [](Game& game, UnitId unit, Direction direction) {
    game.data(unit).facing = direction;
  });
  api.edit("edit.movement_allow",
           [](Game& game, UnitId unit) { game.world.details(unit).pinned = false; });
  api.edit("edit.movement_disallow",
           [](Game& game, UnitId unit) { game.world.details(unit).pinned = true; });
  api.edit("Unit:transform", transform_unit);
  api.edit("Unit:upgrade", [](ApiCall& call, UnitId id, int veteran_loss) {
    const Unit& unit = call.game.unit(id);
    return transform_unit(call, id, upgrade_of(call.game, unit.owner, unit.type), veteran_loss);
  });
}

/// Those that only Freeciv21 has.
void add_unit_setters(ApiFunctions& api) {
  api.edit("edit.unit_damage_hp",
           [](ApiCall& call, UnitId unit, int damage, std::string_view reason, PlayerId killer) {
             return add_hit_points(call, unit, -std::int64_t{damage}, reason, killer);
           });
  api.edit("edit.unit_recover_hp", [](ApiCall& call, UnitId unit, int gain) {
    add_hit_points(call, unit, std::max(gain, 0), "hp_loss", {});
  });
  api.edit("edit.unit_set_hp", [](Game& game, UnitId unit, int hit_points) {
    game.world.details(unit).hit_points =
        std::clamp(hit_points, 1, game.world.type_of(unit).hit_points);
  });
  api.edit("edit.unit_moves_left_set",
           [](Game& game, UnitId unit, int moves) { set_moves(game, unit, moves); });
  api.edit("edit.unit_veteran_level_set", game::set_veteran);
  api.edit("edit.unit_nationality_set", [](Game& game, UnitId unit, PlayerId nationality) {
    game.data(unit).nationality = nationality;
  });
  api.edit("edit.unit_fuel_set", [](Game& game, UnitId unit, int fuel) {
    game.data(unit).fuel = std::clamp(fuel, 0, game.world.type_of(unit).fuel);
  });
  api.edit("edit.unit_activity_count_set", [](Game& game, UnitId unit, int points) {
    game.data(unit).activity_points = std::clamp(points, 0, max_yield);
  });
}

}  // namespace

void add_unit_functions(ApiFunctions& api) {
  add_unit_fields(api);
  add_unit_queries(api);
  add_unit_edits(api);
  add_unit_setters(api);
}

}  // namespace civrules::script
