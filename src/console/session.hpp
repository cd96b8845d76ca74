#pragma once

#include "console/attention.hpp"
#include "console/display.hpp"
#include "console/help.hpp"
#include "match/seat.hpp"

namespace civrules::console {

/// One person's sitting at the console.
struct Session {
  match::Seat& seat;
  Display display;
  Help help;
  Attention attention;
  bool has_quit = false;
  bool was_disappointed = false;
  bool knows_the_end = false;
  /// The last that the player has been told of.
  std::optional<int> turn;
  /// What is left of `end N`.
  int turns_to_end = 0;

  game::View view() const { return seat.view(); }
  /// Sends the command, and tells the player what came of it. False if it was refused.
  bool give(const game::Command& command);
  /// Takes in the game's messages, and whatever else has changed.
  void catch_up(bool move_on);
};

}  // namespace civrules::console
