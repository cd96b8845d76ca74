#pragma once

#include <string>

#include "game/view.hpp"

// Short phrases about the things in a player's view.

namespace civrules::console {

/// Whether the game has ended, or the player is out of it.
bool is_game_over(const game::View& view);
/// Such as "Warriors u12". For the player's own units.
std::string unit_title(const game::View& view, UnitId unit);
/// What the unit is doing, such as "fortified" or "going to 3,4".
std::string unit_activity_text(const game::View& view, UnitId unit);
/// The name of its veteran level. Empty for the lowest.
std::string rank_text(const game::View& view, UnitId unit);
/// Such as "1 2/3".
std::string moves_text(const Ruleset& rules, int fragments);

/// Such as "Grassland, River". The player must know the tile.
std::string ground_text(const game::View& view, TileId tile);
/// Food, shields and trade, as "2/1/0".
std::string yield_text(const OutputAmounts& outputs);

std::string item_title(const Ruleset& rules, BuildItem item);
/// Whether the item is never finished, as when shields are turned into gold.
bool is_endless(const Ruleset& rules, BuildItem item);
/// The time to gather the missing amount, such as "3 turns", or "stalled".
std::string turns_needed_text(int missing, int per_turn);
/// "this turn", or such as "in 3 turns".
std::string arrival_text(int turns);
/// Such as "Warriors (3 turns)".
std::string production_text(const game::View& view, CityId city);

/// Returns "nothing" for a null tech.
std::string tech_title(const Ruleset& rules, TechId tech);
int bulbs_per_turn(const game::View& view);
/// Such as "Alphabet (12 turns)". Empty if nothing is being researched.
std::string research_text(const game::View& view);

}  // namespace civrules::console
