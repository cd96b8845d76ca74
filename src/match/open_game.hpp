#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "game/game.hpp"
#include "load/load.hpp"

namespace civrules::match {

/// The game in a file, which is only read. `request` says where rules are and which plugins to add;
/// if it names no ruleset, the file's own is loaded. Faults go to the report.
std::optional<game::Game> open_game(const std::string& path, const load::Request& request,
                                    std::uint64_t seed, Report& report);

}  // namespace civrules::match
