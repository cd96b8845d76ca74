#pragma once

#include <optional>
#include <string_view>

#include "base/failure.hpp"
#include "game/messages/refusal.hpp"
#include "rules/ruleset.hpp"

// Checks of what a game is set up with. New games, the operator's commands and readers of saved
// games share them.

namespace civrules::game {

/// Returns the reason why the ruleset cannot be played, if any: it is older than 3.0, or lacks
/// something essential.
std::optional<Failure> unfit_for_play(const Ruleset& rules);

std::optional<Refusal> check_map_size(int width, int height, int shortest_side);
/// Checks that a name for a player, city or unit is printable, not blank and not too long.
std::optional<Refusal> check_name(std::string_view name);
/// Parses one entry of `NewGameOptions::settings` into `settings`.
std::optional<Refusal> apply_setting(Settings& settings, std::string_view name,
                                     std::string_view value);

/// The role that a letter of the setting `startunits` stands for, if any.
std::optional<UnitRole> start_unit_role(char letter);

}  // namespace civrules::game
