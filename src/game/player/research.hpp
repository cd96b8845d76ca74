#pragma once

#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::game {

// These functions act on the player's research, which its team may share. A tech may be
// `future_tech`.

/// Marks a tech as known or unknown, and keeps the target valid. It fires no event and has no other
/// consequences.
void set_tech(Game& game, PlayerId player, TechId tech, bool known);
/// Learns a tech, with its consequences and its event. It charges `price_pct` of the tech's cost in
/// bulbs, unless `multiresearch` is on.
void acquire_tech(Game& game, PlayerId player, TechId tech, int price_pct, EventReason reason);
/// Tells scripts that the player has learnt the tech, and then that each of its team has.
void signal_tech(Game& game, PlayerId player, TechId tech,
                 const std::optional<std::string>& source);
/// The tech as scripts know it. A future tech has the number after the ruleset's last.
inline TechId tech_for_scripts(const Game& game, TechId tech) {
  return tech == future_tech ? TechId(game.rules().techs.size()) : tech;
}
/// Filters `candidates`, which must not be empty, to the techs that the ruleset's
/// `free_tech_method` may pick.
void keep_free_techs(const Game& game, PlayerId player, std::vector<TechId>& candidates);
TechId pick_free_tech(Game& game, PlayerId player);
void give_free_tech(Game& game, PlayerId player);
/// Transfers a tech by theft or treaty. Depending on the settings, the giver may lose it and the
/// receiver may fail to learn it.
void pass_tech(Game& game, PlayerId from, PlayerId to, TechId tech, Setting price);
/// Steals `wanted`, or a random tech if `wanted` is empty. Returns false if there is none to steal.
bool steal_tech(Game& game, PlayerId thief, PlayerId victim, TechId wanted = {});

/// Adds bulbs, which may be negative. A deficit may cost a tech. Call complete_research() to learn
/// one.
void add_bulbs(Game& game, PlayerId player, int amount);
/// Learns the research target, and each next one, while there are enough bulbs.
void complete_research(Game& game, PlayerId player);
void switch_research(Game& game, PlayerId player, TechId target);
/// If the player has no valid target, picks the next step toward its goal, or else a random tech.
void ensure_research_target(Game& game, PlayerId player);
/// Applies the Tech_Parasite effect: gives the player one tech that enough others know.
void run_tech_parasite(Game& game, PlayerId player);
/// Gives the player the starting techs of the ruleset and of its nation. Fires no event.
void give_initial_techs(Game& game, PlayerId player);

std::string_view tech_name(const Ruleset& rules, TechId tech);
/// The tech's name in commands and for clients, which is "future" for a future tech.
std::string_view tech_rule_name(const Ruleset& rules, TechId tech);

}  // namespace civrules::game
