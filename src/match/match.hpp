#pragma once

#include <functional>
#include <map>
#include <vector>

#include "ai/computer_player.hpp"
#include "game/game.hpp"
#include "match/autosaver.hpp"
#include "match/open_game.hpp"
#include "match/player_seat.hpp"

namespace civrules::match {

/// A running game, with its computer players and its save file.
class Match {
 public:
  /// A game that is not saved.
  explicit Match(game::Game game) : game_(std::move(game)) { record_standings(); }
  /// If the game has a file, submit() accepts a command only once it is in that file.
  explicit Match(OpenedGame opened);

  const game::Game& game() const { return game_; }
  /// The present path of the save file. Empty if the game is not saved.
  std::string path() const { return autosaver_ ? autosaver_->file().path() : ""; }
  /// The save file's SaveFile::id(). Empty if the game is not saved.
  std::string id() const { return autosaver_ ? autosaver_->file().id() : ""; }

  /// From this call on, every seat that a person plays is marked `SavedSeatState::is_reserved`.
  void reserve_seats_for_people();
  /// Stores the whole state, if the game is saved. Call it when play starts and when it stops.
  [[nodiscard]] std::optional<Failure> store_state();

  /// Executes and saves a person's or the operator's command. When the last person ends the turn,
  /// the computer players move and the next turn begins. If the result cannot be written, all of it
  /// is undone and the command is refused.
  [[nodiscard]] std::optional<game::Refusal> submit(PlayerId actor, const game::Command& command);
  /// Lets the computer players move and ends the turn, whether or not every person is done. It
  /// writes nothing, so a game with a file uses submit_turn().
  void play_turn();
  /// play_turn(), saved or undone as by submit().
  [[nodiscard]] std::optional<game::Refusal> submit_turn();
  /// Whether the player is alive, and has yet to end the turn.
  bool is_awaited(PlayerId player) const;

  // The functions of a PlayerSeat, for any player.

  const store::SavedSeatState& record(PlayerId player) const;
  std::vector<game::Message> take_messages(PlayerId player);
  void tell(PlayerId player, game::Message message);
  [[nodiscard]] std::optional<game::Refusal> delegate(PlayerId player,
                                                      const store::DelegatedTasks& delegation);
  [[nodiscard]] std::optional<game::Refusal> say(PlayerId player, std::string_view text);

  /// Saves that the messages from take_messages() have been read, so that they are not shown again
  /// after a kill. Call it once they have reached the player.
  void save_read_marks();

  /// Warnings for the operator since the last call: what scripts have printed, faults in the rules,
  /// and notices that the save file was moved, deleted or replaced.
  std::vector<std::string> take_warnings();

 private:
  /// What undo() must restore that it cannot read from the save file.
  struct UndoPoint {
    struct SeatMarks {
      std::size_t news_count = 0;
      bool is_reserved = false;
      std::size_t standing_count = 0;
    };

    RuleWarnings warnings;
    std::map<PlayerId, SeatMarks> seats;
  };

  std::optional<game::Refusal> save_or_undo(
      const std::function<std::optional<game::Refusal>()>& change);
  UndoPoint undo_point() const;
  void undo(UndoPoint point);
  void collect_news();
  void mark_reserved_seats();
  void record_standings();
  std::optional<game::Refusal> carry_out(PlayerId actor, const game::Command& command);
  std::optional<game::Refusal> execute(PlayerId actor, const game::Command& command);
  bool are_all_people_done() const;
  bool is_last_person_awaited(PlayerId player) const;

  game::Game game_;
  store::SavedSeatStates seats_;
  bool reserves_seats_ = false;
  bool has_unsaved_read_marks_ = false;
  ai::ComputerPlayer computer_;
  std::optional<Autosaver> autosaver_;
};

/// The seat of a person who runs the match in this process, and so is its operator too.
class LocalSeat : public PlayerSeat {
 public:
  LocalSeat(Match& match, PlayerId player) : match_(match), player_(player) {}

  game::View view() const override { return {match_.game(), player_}; }
  std::optional<game::Refusal> send(const game::Command& command) override;
  const store::SavedSeatState& record() const override { return match_.record(player_); }
  std::vector<game::Message> take_messages() override;
  void tell(game::Message message) override { match_.tell(player_, std::move(message)); }
  std::optional<game::Refusal> delegate(const store::DelegatedTasks& delegation) override {
    return match_.delegate(player_, delegation);
  }
  std::optional<game::Refusal> say(std::string_view text) override {
    return match_.say(player_, text);
  }
  const game::Game* operated_game() const override { return &match_.game(); }

 private:
  Match& match_;
  PlayerId player_;
};

}  // namespace civrules::match
