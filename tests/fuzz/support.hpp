#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "game/game.hpp"
#include "load/files/file_system.hpp"
#include "load/load.hpp"

namespace civrules::fuzz {

/// Each target defines this. Whatever the input, it must return without a crash.
void try_input(std::string_view input);

/// Aborts, which makes libFuzzer keep the input.
void insist(bool truth, std::string_view complaint);

/// The source tree, from CIVRULES_SOURCE.
std::string source_folder();

/// A ruleset of a few names, in the folder data/few.
load::RecordedFiles small_ruleset_files();

/// Loads from memory, renders the faults, and puts rules that load to use in a small world.
/// False if they do not load.
bool load_and_use(const load::RulesetRequest& request, const load::RecordedFiles& disk);
/// The same for one plugin file, over the small ruleset.
void load_and_use_plugin(const std::string& file_name, std::string_view text);

/// A copy of a small game of our own ruleset, with one person in it.
game::Game small_game();
void insist_on_invariants(const game::Game& game);

}  // namespace civrules::fuzz
