#pragma once

#include <string>
#include <vector>

#include "base/report.hpp"
#include "console/terminal.hpp"
#include "match/seat.hpp"

namespace civrules::console {

struct Options {
  Colour colour = Colour::off;
  /// Where the help topics are.
  std::string help_folder;
  /// More for the first screen to say.
  std::vector<std::string> notices;
};

/// Plays the seat until the player quits or the input ends. False if an `expect` line failed.
bool play(match::Seat& seat, Terminal& terminal, const Options& options);

}  // namespace civrules::console
