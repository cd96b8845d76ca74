#pragma once

#include "game/game.hpp"
#include "mechanics/city/figures.hpp"
#include "messages/obstacles.hpp"

namespace civrules::game {

/// The shields that the city would have after switching to the item.
int stock_after_change(const Game& game, CityId city, BuildItem item);
void change_production(Game& game, CityId city, BuildItem item);
/// Picks something that a new city can build.
void choose_production(Game& game, CityId city);
/// Picks something in place of an item that the city can no longer build.
void replace_production(Game& game, CityId city);

/// Returns the reason why the city cannot buy its current item, if any. It ignores the treasury.
std::optional<Obstacle> buy_obstacle(const Game& game, CityId city);
void buy_production(Game& game, CityId city);
/// Sets the city's shield stock and resets its ShieldStockOrigin.
void set_shields(Game& game, CityId city, int stock);

/// Runs the production step of a city's turn. Returns true if the city's figures may have changed,
/// or the city is gone.
bool produce(Game& game, CityId city, const CityFigures& figures);

}  // namespace civrules::game
