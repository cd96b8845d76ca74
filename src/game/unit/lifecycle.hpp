#pragma once

#include "game/game.hpp"

// Units that come, go, change sides or gain in rank.

namespace civrules::game {

/// In one game at once. The count of those that watch a tile has 16 bits.
inline constexpr std::size_t max_units = 50'000;
/// Outcomes and uprisings make no unit for a player that has so many. A rule whose units breed
/// stops here, and leaves room in the game for what cities build.
inline constexpr std::size_t max_units_by_rules = 2'000;

/// Such as "a game has a limit of 50000 units".
Statement unit_limit_phrase();
/// Whoever makes a unit asks one of these first. If the answer is no, the game gets a warning.
bool has_room_for_unit(const Game& game);
bool has_room_for_free_unit(const Game& game, PlayerId owner);

/// Only enters a unit in the World and the state. `id` as for World::add_unit().
UnitId register_unit(Game& game, PlayerId owner, UnitTypeId type, TileId tile, UnitId id = {});
/// Whether a new unit could stand there, by itself or aboard a transport.
bool can_place(const Game& game, PlayerId owner, UnitTypeId type, TileId tile);
/// A new unit with full moves and its sight, aboard a transport if it must be. `home` may be
/// nothing.
UnitId create_unit(Game& game, PlayerId owner, UnitTypeId type, TileId tile, CityId home = {},
                   int veteran = 0);

/// Unless its type has no home. A trader loads the goods of its new home.
void rehome(Game& game, UnitId unit, CityId home);

/// For a unit that is used up or disbanded: no event. Its cargo saves itself if it can.
void remove_unit(Game& game, UnitId unit);
/// For a unit that dies: fires Unit_Lost. `killer` may be nothing.
void lose_unit(Game& game, UnitId unit, PlayerId killer = {});
/// The unit and its cargo change sides. `home` may be nothing.
void hand_over_unit(Game& game, UnitId unit, PlayerId to, CityId home);

/// Within the levels that its type has.
void set_veteran(Game& game, UnitId unit, int level);
/// Rolls for a level, as after a fight.
void maybe_promote(Game& game, UnitId unit);
void promote(Game& game, UnitId unit);
void spend_moves(Game& game, UnitId unit, int fragments);

}  // namespace civrules::game
