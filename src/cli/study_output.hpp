#pragma once

#include <string>

#include "author/simulate/findings.hpp"
#include "base/report.hpp"
#include "cli/choices.hpp"

// What `simulate` and `report` show of games.

namespace civrules::cli {

std::string to_text(std::uint64_t seed, const store::GameRecord& game, Colour colour);
std::string to_text(const author::Findings& findings, Colour colour);

/// Throws a Failure if the page that the option names has no folder, or would replace a database.
void check_page_path(const Option& option, const Choices& choices);

}  // namespace civrules::cli
