#pragma once

#include <vector>

#include "mechanics/game_facts.hpp"
#include "messages/obstacles.hpp"

// Which techs a player can research or be given, and the way to a goal.

namespace civrules {

/// Stands for the next future tech as a research target, a gift or a theft. Everybody knows the
/// tech "None", so its id is free for this.
inline constexpr TechId future_tech = tech_none;

/// The living players who share the player's research, and the player itself even if it is dead.
std::vector<PlayerId> research_members(const GameFacts& game, PlayerId player);

/// Whether the holder knows the tech; for `future_tech`, whether it has more of them.
bool has_more(const GameFacts& game, PlayerId holder, PlayerId than, TechId tech);

bool is_researchable(const GameFacts& game, PlayerId player, TechId tech);
/// The same, with the reason if not.
std::optional<Obstacle> research_obstacle(const GameFacts& game, PlayerId player, TechId tech);
/// The techs that the player can research now. If there is none, the list holds `future_tech`.
std::vector<TechId> researchable_techs(const GameFacts& game, PlayerId player);
/// Whether the player can get the tech from another. `allow_holes` lets it skip prerequisites.
bool is_obtainable(const GameFacts& game, PlayerId player, TechId tech, bool allow_holes);
/// Whether the victim has the tech, and the thief could take it.
bool is_stealable(const GameFacts& game, PlayerId thief, PlayerId victim, TechId tech);
/// Whether the player's research can ever lead to the tech.
bool is_reachable(const GameFacts& game, PlayerId player, TechId tech);
/// The unknown techs that lead to the goal, and the goal if it is unknown.
TechSet techs_toward(const GameFacts& game, PlayerId player, TechId goal);
/// A researchable tech on the way to the goal, or nothing. A person gets the one that Freeciv
/// picks, and a computer player the cheapest.
TechId next_step(const GameFacts& game, PlayerId player, TechId goal);

}  // namespace civrules
