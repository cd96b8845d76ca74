#pragma once

#include <vector>

#include "game/game.hpp"

// Which techs a player can research or be given, and the way to a goal.

namespace civrules::game {

/// The living players who share the player's research, and the player in any case.
std::vector<PlayerId> research_members(const Game& game, PlayerId player);

/// Whether the holder knows the tech; for `future_tech`, whether it has more of them.
bool has_more(const Game& game, PlayerId holder, PlayerId than, TechId tech);

bool is_researchable(const Game& game, PlayerId player, TechId tech);
/// Only `future_tech` once nothing else is left.
std::vector<TechId> researchable_techs(const Game& game, PlayerId player);
/// Whether it can be had from another player, with or without leave to skip prerequisites.
bool is_obtainable(const Game& game, PlayerId player, TechId tech, bool allow_holes);
/// Whether research can ever lead to it.
bool is_reachable(const Game& game, PlayerId player, TechId tech);
/// The unknown techs that lead to the goal, and the goal if it is unknown.
TechSet techs_toward(const Game& game, PlayerId player, TechId goal);
/// A researchable tech on the way to the goal, or nothing.
TechId next_step(const Game& game, PlayerId player, TechId goal);

}  // namespace civrules::game
