#pragma once

#include "game/game.hpp"

namespace civrules::game {

void limit_rates(Game& game, PlayerId player);

void start_revolution(Game& game, PlayerId player, GovernmentId target);
/// Anarchy for so many turns, whatever the settings say. `target` follows it.
void impose_anarchy(Game& game, PlayerId player, GovernmentId target, int turns);
/// At the start of a turn.
void finish_revolution_if_due(Game& game, PlayerId player);

}  // namespace civrules::game
