#pragma once

#include <algorithm>

#include "engine/evaluate.hpp"
#include "game/map/vision.hpp"

namespace civrules::game {

/// What to make of a requirement whose truth the observer does not know.
enum class Assume : std::uint8_t {
  /// Whatever makes the condition fail, or the effect's total least.
  worst,
  /// That it does not hold: what cannot be seen is not there.
  absent,
  /// Whatever makes the condition hold, or the effect's total greatest.
  best
};

/// The facts of a game as one player knows them, or else all of them.
///
/// A formula that serves both the game and a player's question takes an Observer, and reads through
/// it all that may belong to somebody else. A `Game` converts to the observer who sees everything.
/// For a player, such a formula finds an obstacle only in what that player sees or remembers.
class Observer {
 public:
  Observer(const Game& game) : game_(&game) {}
  Observer(const Game& game, PlayerId player) : game_(&game), player_(player) {}

  /// For the rules, the settings, and what the observer is known to see.
  const Game& game() const { return *game_; }
  bool sees_all() const { return !player_; }

  // Players.

  bool knows_all_of(PlayerId id) const { return sees_all() || id == player_; }
  /// Whether it knows the player's gold, government, techs and treaties.
  bool has_embassy_with(PlayerId id) const;
  bool knows_relation(PlayerId a, PlayerId b) const {
    return has_embassy_with(a) || has_embassy_with(b);
  }

  // Tiles, as they are seen or remembered.

  bool sees(TileId tile) const { return sees_all() || game::sees(*game_, player_, tile); }
  /// Null for an unknown tile.
  const Ground* ground(TileId tile) const {
    return sees_all() ? &game_->world.ground(tile) : known_ground(*game_, player_, tile);
  }
  PlayerId owner(TileId tile) const {
    return sees_all() ? game_->tile(tile).owner : known_owner(*game_, player_, tile);
  }
  /// Like World::context(), but with the city that is known to be there.
  Context context(PlayerId owner, TileId tile, UnitTypeId type) const {
    return {.player = owner, .city = tile ? city(tile) : CityId(), .tile = tile, .unit_type = type};
  }
  /// As in engine/habitat.hpp. They give maybe where an unknown tile decides.
  Truth is_coastal(TileId tile) const;
  Truth can_exist_at(UnitTypeId type, TileId tile) const;

  // Cities. One that is out of sight may be gone, so its id must not be looked up in the World.

  CityId city(TileId tile) const {
    return sees_all() ? game_->tile(tile).city : known_city_id(*game_, player_, tile);
  }
  /// Nothing if no city is known there.
  PlayerId city_owner(TileId tile) const;
  /// Nothing for an unknown city.
  TileId centre_of(CityId id) const;
  /// The buildings that are known to stand in a known city.
  BuildingSet buildings_of(CityId id) const;
  bool sees_inside(CityId id) const {
    return sees_all() || (game_->world.has(id) && game_->city(id).owner == player_);
  }

  // Units.

  bool sees(UnitId unit) const { return sees_all() || game::sees(*game_, player_, unit); }
  /// Whether a unit that it sees on the tile passes the test.
  bool any_unit(TileId tile, auto&& test) const {
    return std::ranges::any_of(game_->tile(tile).units,
                               [&](UnitId unit) { return test(unit) && sees(unit); });
  }
  /// Whether a city there is known to hold units that cannot be seen.
  bool has_hidden_garrison(TileId tile) const;
  bool is_occupied(TileId tile) const {
    return any_unit(tile, [](UnitId /*unit*/) { return true; }) || has_hidden_garrison(tile);
  }
  /// Whether it can be sure that the tile holds no more units than it sees.
  bool sees_every_unit(TileId tile) const;

  // The rules. `hidden` names the parts of the context that the observer cannot fill in.

  Truth evaluate(const Condition& condition, const Context& context, Assume assume,
                 Slots hidden = {}) const;
  /// Whether the condition holds, or would if all that is unknown were in its favour.
  bool allows(const Condition& condition, const Context& context, Slots hidden = {}) const {
    return evaluate(condition, context, Assume::best, hidden) == Truth::yes;
  }
  int effect(EffectType type, const Context& context, Assume assume = Assume::absent,
             Slots hidden = {}) const {
    return sees_all() || !game_->uses(type) ? game_->effect(type, context)
                                            : known_effect(type, context, assume, hidden);
  }
  /// As World::enables(). `hidden` is of the target's context.
  bool enables(ActionId action, const Context& actor, const Context& target, Assume assume,
               Slots hidden = {}) const;

 private:
  int known_effect(EffectType type, const Context& context, Assume assume, Slots hidden) const;
  Truth any_neighbour(TileId tile, auto&& test) const;

  const Game* game_;
  /// Nothing for the observer who sees all.
  PlayerId player_;
};

}  // namespace civrules::game
