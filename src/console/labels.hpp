#pragma once

#include <string>

#include "game/view.hpp"

// Short phrases about the things in a player's view.

namespace civrules::console {

/// Such as "Warriors u12". For the player's own units.
std::string unit_title(const game::View& view, UnitId unit);
/// Such as "fortified" or "going to 3,4".
std::string unit_occupation(const game::View& view, UnitId unit);
/// Such as "1 2/3".
std::string moves_text(const Ruleset& rules, int fragments);

/// Such as "Grassland, River". The tile is known.
std::string ground_text(const game::View& view, TileId tile);
/// Food, shields and trade, as "2/1/0".
std::string yield_text(const Outputs& outputs);

std::string item_title(const Ruleset& rules, BuildItem item);
/// Whether it is never finished, as when shields are turned into gold.
bool is_endless(const Ruleset& rules, BuildItem item);
/// "3 turns" to gather what is missing; or "stalled".
std::string wait_text(int missing, int per_turn);
/// Such as "Warriors (3 turns)".
std::string production_text(const game::View& view, CityId city);

/// "nothing" for no tech.
std::string tech_title(const Ruleset& rules, TechId tech);
int bulbs_per_turn(const game::View& view);
/// Such as "Alphabet (12 turns)". Empty if nothing is being researched.
std::string research_text(const game::View& view);

}  // namespace civrules::console
