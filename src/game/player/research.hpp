#pragma once

#include <string_view>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

// Each of these acts on the research that the player shares. A tech may be `future_tech`.

/// Makes a tech known or not, and keeps the target valid. Nothing else follows.
void set_tech(Game& game, PlayerId player, TechId tech, bool known);
/// Learns it, with all that follows and the event, for the share of its cost that `price` gives.
void acquire_tech(Game& game, PlayerId player, TechId tech, Setting price);
/// Narrows a list that is not empty to the techs that the ruleset's `free_tech_method` may pick.
void keep_free_techs(const Game& game, PlayerId player, std::vector<TechId>& candidates);
void give_free_tech(Game& game, PlayerId player);
/// By theft or treaty, with the risks that the settings give both sides.
void pass_tech(Game& game, PlayerId from, PlayerId to, TechId tech, Setting price);
/// Takes `wanted`, or with nothing a random tech. False if there is none to take.
bool steal_tech(Game& game, PlayerId thief, PlayerId victim, TechId wanted = {});

/// May lose a tech, but discovers nothing.
void add_bulbs(Game& game, PlayerId player, int amount);
/// Learns the target for as long as the bulbs suffice.
void complete_research(Game& game, PlayerId player);
void switch_research(Game& game, PlayerId player, TechId target);
/// Gives a research that has no target the next step to its goal, or else a random tech.
void ensure_research_target(Game& game, PlayerId player);
void run_tech_parasite(Game& game, PlayerId player);
/// The ruleset's and the nation's, with no event.
void give_initial_techs(Game& game, PlayerId player);

std::string_view tech_name(const Ruleset& rules, TechId tech);
/// The name by which commands and clients know it, which is "future" for a future tech.
std::string_view tech_rule_name(const Ruleset& rules, TechId tech);

}  // namespace civrules::game
