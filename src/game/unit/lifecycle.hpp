#pragma once

#include "game/game.hpp"
#include "game/scripts/reasons.hpp"

// Creating, removing, transferring and promoting units.

namespace civrules::game {

/// The most units in a game at once. A tile's count of watchers must fit in 16 bits.
inline constexpr std::size_t max_units = 50'000;
/// Outcomes and uprisings create no unit for a player that has this many. This stops a rule whose
/// units multiply, and leaves room under `max_units` for what cities build.
inline constexpr std::size_t max_units_by_rules = 2'000;

/// A phrase such as "a game has a limit of 50000 units".
Statement unit_limit_phrase();
/// Call one of these before creating a unit: the second if an outcome or uprising creates it. When
/// they return false, they also add a warning to the game.
bool has_room_for_unit(const Game& game);
bool has_room_for_free_unit(const Game& game, PlayerId owner);

/// Adds a unit's records to the World and the game state, and does nothing else. `id` is as for
/// World::add_unit().
UnitId register_unit(Game& game, PlayerId owner, UnitTypeId type, TileId tile, UnitId id = {});
/// Whether a new unit could stand there, by itself or aboard a transport.
bool can_place(const Game& game, PlayerId owner, UnitTypeId type, TileId tile);
/// Creates a unit with full moves and vision, aboard a transport if necessary. `home` may be empty.
UnitId create_unit(Game& game, PlayerId owner, UnitTypeId type, TileId tile, CityId home = {},
                   int veteran = 0);

/// Sets the unit's home city, unless its type has none. A caravan loads the goods of its new home.
void rehome(Game& game, UnitId unit, CityId home);

/// Removes a unit that is used up or disbanded, without firing Unit_Lost for it. Its cargo is
/// rescued if possible.
void remove_unit(Game& game, UnitId unit, UnitLossReason reason);
/// Counts the unit among its owner's losses and the taker's kills. `taker` may be empty.
void count_loss(Game& game, UnitId unit, PlayerId taker);
/// Removes a unit that dies, and fires Unit_Lost. `killer` may be empty.
void lose_unit(Game& game, UnitId unit, UnitLossReason reason, PlayerId killer = {});
/// Whether the unit is about to be removed, and scripts are hearing of that.
bool is_dying(const Game& game, UnitId unit);
/// Does one of the two above, as the reason suggests. It is for scripts, whose handlers may then
/// change anything.
void kill_unit_between_steps(Game& game, UnitId unit, UnitLossReason reason, PlayerId killer);
/// Gives the unit and its cargo to another player. `home` may be empty.
void hand_over_unit(Game& game, UnitId unit, PlayerId to, CityId home);

/// Sets the unit's veteran level, clamped to the levels that its type has.
void set_veteran(Game& game, UnitId unit, int level);
/// Rolls for a promotion after a fight, with `pct` percent of its rank's usual chance.
void maybe_promote(Game& game, UnitId unit, int pct = 100);
void promote(Game& game, UnitId unit);
void spend_moves(Game& game, UnitId unit, int fragments);

}  // namespace civrules::game
