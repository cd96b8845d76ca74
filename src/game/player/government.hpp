#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Adjusts the player's tax rates so that none exceeds the maximum that it is allowed.
void limit_rates(Game& game, PlayerId player);

/// Starts a change of government. If no anarchy is due, it completes at once, or at the end of the
/// turn where the ruleset says so.
void start_revolution(Game& game, PlayerId player, GovernmentId target);
/// Puts the player in anarchy for `turns` turns, whatever the settings say. `target` is the
/// government that follows.
void impose_anarchy(Game& game, PlayerId player, GovernmentId target, int turns);
/// Installs the player's target government if its anarchy is over. Runs at the start of a turn.
void finish_revolution_if_due(Game& game, PlayerId player);
/// Completes a change of government that has only been waiting for the end of the turn.
void finish_instant_revolution(Game& game, PlayerId player);

}  // namespace civrules::game
