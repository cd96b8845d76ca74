#pragma once

#include "console/agenda.hpp"
#include "console/attention.hpp"
#include "console/display.hpp"
#include "console/help.hpp"
#include "console/steward.hpp"
#include "match/seat.hpp"

namespace civrules::console {

/// One person's sitting at the console.
struct Session {
  match::Seat& seat;
  Display display;
  Help help;
  Steward steward;
  /// The answer to `save`.
  std::function<std::string()> keeping;
  Attention attention;
  Agenda agenda;
  /// The player has set the open questions aside to see the map.
  bool prefers_map = false;
  bool has_quit = false;
  bool was_disappointed = false;
  bool knows_the_end = false;
  /// The last that the player has been told of.
  std::optional<int> turn;
  std::vector<GovernmentId> open_governments;
  std::size_t threats_seen = 0;
  /// Something has happened since the player's last line that they would want to stop for.
  bool is_alarmed = false;
  /// What is left of `end N` or `onward`.
  int turns_to_end = 0;
  /// For `onward`: the turn on which it began.
  std::optional<int> onward_from;

  game::View view() const { return seat.view(); }
  /// The one that is put to the player now. A pipe is asked none.
  std::optional<Question> question() const;
  /// Whether a unit, a question or an alarm calls for the player.
  bool needs_player() const;
  /// Since the game began.
  std::vector<game::Message> all_news() const;

  /// Saves what the steward has been asked to do, or else undoes it and says why.
  bool save_delegation();
  /// Sends the command, and tells the player what came of it. False if it was refused.
  bool give(const game::Command& command);
  /// Takes in the game's messages, and whatever else has changed.
  void catch_up(bool move_on);
  /// Leaves any report or question.
  void return_to_map();
  void end_turns(int count);
};

}  // namespace civrules::console
