#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/report.hpp"

// What the line console and the full screen have in common.

namespace civrules::console {

struct ConsoleOptions {
  ColourMode colour = ColourMode::off;
  /// The folder of the help topics' text files.
  std::string help_folder;
  /// Whether declaring war, disbanding and surrendering ask first. A pipe is never asked.
  bool asks_first = false;
  /// Extra notes to show on the first screen.
  std::vector<std::string> notices;
  /// Returns the reply to `save`.
  std::function<std::string()> save_reply = [] { return "The server keeps the game."; };
  /// Called when all output has been written, just before waiting for the player.
  std::function<void()> before_input = [] {};
};

/// Whether a console can take input now, and if not, why not.
enum class ConsoleState : std::uint8_t {
  ready,
  /// More turns remain to be ended: call proceed().
  busy,
  /// Other people have yet to end the turn. Input is still accepted.
  waiting,
  finished,
};

}  // namespace civrules::console
