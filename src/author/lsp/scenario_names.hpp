#pragma once

#include <string>
#include <vector>

#include "author/lsp/analysis.hpp"
#include "author/scenario/header.hpp"

namespace civrules::author::lsp {

/// Adds to the analysis the names in the scenario, and its games. It goes on past faulty lines.
void read_scenario_names(FileId file, const ScenarioDefaults& defaults, Analysis& analysis);

/// The words that may come after these, at the start of a line of a scenario.
std::vector<std::string> words_after(std::vector<command::CommandWord> words,
                                     const game::Game& game);

}  // namespace civrules::author::lsp
