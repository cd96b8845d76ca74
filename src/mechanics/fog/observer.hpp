#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/conditions/evaluate.hpp"
#include "mechanics/game_facts.hpp"

namespace civrules {

/// What to assume about a requirement whose truth the observer does not know.
enum class FogAssumption : std::uint8_t {
  /// Whatever makes the condition fail, or the effect's total least.
  worst,
  /// That it does not hold: what cannot be seen is not there.
  absent,
  /// Whatever makes the condition hold, or the effect's total greatest.
  best
};

/// The facts of a game as one player knows them, or else all of them.
///
/// A formula that serves both the game and a player's question takes a FogObserver, and reads
/// through it all that may belong to somebody else. `GameFacts` convert to the observer who sees
/// everything. For a player, such a formula finds an obstacle only in what that player sees or
/// remembers.
///
/// A FogObserver points into the facts, and is valid until a player is added.
class FogObserver {
 public:
  FogObserver(const GameFacts& game) : game_(&game) {}
  FogObserver(const GameFacts& game, PlayerId player)
      : game_(&game), player_(player), map_(player ? game.map_memory(player) : nullptr) {}

  /// The unfiltered facts. Read only the rules, the settings and what the observer surely sees.
  const GameFacts& game() const { return *game_; }
  bool sees_all() const { return !player_; }

  // Players.

  bool knows_all_of(PlayerId id) const { return sees_all() || id == player_; }
  /// Whether it knows the player's gold, government, techs and treaties.
  bool has_embassy_with(PlayerId id) const;
  bool knows_relation(PlayerId a, PlayerId b) const {
    return has_embassy_with(a) || has_embassy_with(b);
  }

  // Tiles, as they are seen or remembered.

  bool knows(TileId tile) const { return sees_whole_map() || (*map_)[tile].ground; }
  bool sees(TileId tile) const {
    return sees_whole_map() || (*map_)[tile].is_in_sight(game_->settings());
  }
  /// Null for an unknown tile.
  const TerrainWithExtras* ground(TileId tile) const {
    return sees_whole_map() ? &game_->world.ground(tile) : map_->known_ground(game_->world, tile);
  }
  PlayerId owner(TileId tile) const {
    return sees_whole_map() ? game_->tile(tile).owner : map_->known_tile(game_->world, tile).owner;
  }
  /// Like World::context(), but with the city that is known to be there.
  Context context(PlayerId owner, TileId tile, UnitTypeId type) const {
    return {.player = owner, .city = tile ? city(tile) : CityId(), .tile = tile, .unit_type = type};
  }
  /// These two are as in engine/map/native_tiles.hpp, but give maybe where an unknown tile would
  /// decide.
  Truth is_coastal(TileId tile) const;
  Truth can_exist_at(UnitTypeId type, TileId tile) const;

  // Cities. One that is out of sight may be gone, so its id must not be looked up in the World.

  CityId city(TileId tile) const {
    return sees_whole_map() ? game_->tile(tile).city : map_->known_tile(game_->world, tile).city;
  }
  /// The owner of the city that is known to be on the tile, or nothing.
  PlayerId city_owner(TileId tile) const;
  /// The tile on which the city is known to stand, or nothing for an unknown city.
  TileId centre_of(CityId id) const;
  /// The buildings that are known to stand in a known city.
  BuildingSet buildings_of(CityId id) const;
  /// Whether it sees the citizens, stocks and production of the city, as only the owner does.
  bool sees_inside(CityId id) const {
    return sees_all() || (game_->world.has(id) && game_->city(id).owner == player_);
  }

  // Units.

  bool sees(UnitId unit) const { return sees_all() || player_sees(unit); }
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

  Truth evaluate(const Condition& condition, const Context& context, FogAssumption assume,
                 ContextSlots hidden = {}) const;
  /// Whether the condition holds, or would if all that is unknown were in its favour.
  bool allows(const Condition& condition, const Context& context, ContextSlots hidden = {}) const {
    return evaluate(condition, context, FogAssumption::best, hidden) == Truth::yes;
  }
  int effect(EffectType type, const Context& context, FogAssumption assume = FogAssumption::absent,
             ContextSlots hidden = {}) const {
    return sees_all() || !game_->uses(type) ? game_->effect(type, context)
                                            : known_effect(type, context, assume, hidden);
  }
  /// As World::enables(). `hidden` refers to the target's context.
  bool enables(ActionId action, const Context& actor, const Context& target, FogAssumption assume,
               ContextSlots hidden = {}) const;

 private:
  bool sees_whole_map() const { return map_ == nullptr; }
  bool player_sees(UnitId unit) const;
  /// For a tile that is in sight.
  bool sees_layer(TileId tile, VisionLayer layer) const;
  int known_effect(EffectType type, const Context& context, FogAssumption assume,
                   ContextSlots hidden) const;
  Truth any_neighbour(TileId tile, auto&& test) const;

  const GameFacts* game_;
  /// Nothing for the observer who sees all.
  PlayerId player_;
  /// Null if every tile is in sight.
  const MapMemory* map_ = nullptr;
};

/// The city as the player saw it when it last passed out of sight, or null.
const KnownCity* remembered_city(const GameFacts& game, PlayerId player, CityId city);
/// Whether the player sees a unit on the tile that is not allied.
bool sees_stranger(const GameFacts& game, PlayerId player, TileId tile);

}  // namespace civrules
