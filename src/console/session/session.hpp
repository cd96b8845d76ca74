#pragma once

#include "console/console_options.hpp"
#include "console/help/help_pages.hpp"
#include "console/session/confirmation.hpp"
#include "console/session/player_automation.hpp"
#include "console/session/question_tracker.hpp"
#include "console/session/selection.hpp"
#include "console/session/session_output.hpp"
#include "match/player_seat.hpp"

namespace civrules::console {

/// The state of one console, which its commands read and change.
struct ConsoleSession {
  /// The seat and the output must outlive it. It writes nothing until catch_up().
  ConsoleSession(match::PlayerSeat& own_seat, SessionOutput& output, const ConsoleOptions& options);

  match::PlayerSeat& seat;
  SessionOutput& display;
  HelpPages help;
  PlayerAutomation automation;
  /// Returns the reply to `save`.
  std::function<std::string()> save_reply;
  bool asks_first;
  std::optional<Confirmation> confirmation;
  ConsoleSelection selection;
  QuestionTracker question_tracker;
  /// The player has set the open questions aside to see the map.
  bool prefers_map = false;
  bool has_quit = false;
  bool has_failed_expectation = false;
  bool has_shown_ending = false;
  /// The turn at the last catch_up().
  std::optional<int> turn;
  /// The governments already announced as available.
  std::vector<GovernmentId> open_governments;
  std::size_t threats_seen = 0;
  std::size_t near_victories_seen = 0;
  /// Something since the player's last line, such as combat, should stop `onward`.
  bool has_alert = false;
  /// The turns that remain of `end N` or `onward`.
  int turns_to_end = 0;
  /// For `onward`: the turn on which it began.
  std::optional<int> onward_from;

  game::View view() const { return seat.view(); }
  /// The question being asked now. Always empty for a pipe.
  std::optional<PlayerQuestion> question() const;
  /// Whether a unit, a question or an alert needs the player's attention.
  bool needs_player() const;
  ConsoleState state() const;

  /// Says who plays what, then `how_to_begin`, then the notices.
  void greet(std::string_view how_to_begin, const std::vector<std::string>& notices) const;
  /// Saves the delegated tasks. On failure, reverts them, shows the reason and returns false.
  bool save_delegation();
  /// Sends the command to the game and shows the result. Returns false if it was refused, or if
  /// it now waits in `confirmation`.
  bool send_command(const game::Command& command);
  /// Sends the commands that wait in `confirmation`, or drops them.
  void answer_confirmation(bool is_yes);
  void say(std::string_view text);
  /// Brings the session up to date with the game: runs the delegated tasks, updates the questions
  /// and the selection, and shows new messages. `move_on` is passed to ConsoleSelection::update().
  void catch_up(bool move_on);
  /// Closes any report and sets the open questions aside.
  void return_to_map();

  void end_turns(int count);
  /// Ends turns until something needs the player.
  void go_onward();
  /// Picks up what other players have done. In the busy state, also ends one turn.
  void proceed();
  /// Cancels the turns that remain to be ended.
  void stop();

 private:
  bool send_without_asking(const game::Command& command);
};

}  // namespace civrules::console
