#pragma once

#include <functional>
#include <vector>

#include "ai/computer_player.hpp"
#include "game/game.hpp"
#include "match/keeper.hpp"
#include "match/open_game.hpp"
#include "match/seat.hpp"

namespace civrules::match {

/// A running game, with the computer players that move in it.
class Match {
 public:
  /// A game that is not saved.
  explicit Match(game::Game game) : game_(std::move(game)) {}
  /// If it has a file, submit() accepts a command only once it is in that file.
  explicit Match(OpenedGame opened);

  const game::Game& game() const { return game_; }
  /// Where it is saved now. Empty if it is not.
  std::string path() const { return keeper_ ? keeper_->file().path() : ""; }

  /// That of its file; empty if it has none.
  std::string id() const { return keeper_ ? keeper_->file().id() : ""; }

  /// From now on, every seat that a person has is noted as kept.
  void keep_seats_for_people();
  /// Stores the whole state, if the game is kept. For when play starts and stops.
  [[nodiscard]] std::optional<Failure> store_state();

  /// A person's or the operator's command. When the last person ends the turn, the computer
  /// players move and the next turn begins.
  [[nodiscard]] std::optional<Failure> submit(PlayerId actor, const game::Command& command);
  /// The computer players move and the turn ends, whether or not every person is done.
  void play_turn();
  /// The same, and kept as a command is.
  [[nodiscard]] std::optional<Failure> submit_turn();
  /// Whether the player is alive, and has yet to end the turn.
  bool is_awaited(PlayerId player) const;

  // As a Seat has them, for any player.

  const store::SeatRecord& record(PlayerId player) const;
  std::vector<game::Message> take_messages(PlayerId player);
  void tell(PlayerId player, game::Message message);
  [[nodiscard]] std::optional<Failure> delegate(PlayerId player,
                                                const store::Delegation& delegation);

  /// For the operator, since the last call: faults of the rules, and what befell the file.
  std::vector<std::string> take_warnings();

 private:
  std::optional<Failure> keep(const std::function<std::optional<Failure>()>& change);
  void collect_news();
  void mark_kept_seats();
  std::optional<Failure> carry_out(PlayerId actor, const game::Command& command);
  std::optional<Failure> execute(PlayerId actor, const game::Command& command);
  bool are_all_people_done() const;
  bool is_last_person_awaited(PlayerId player) const;

  game::Game game_;
  store::SeatRecords seats_;
  bool keeps_seats_ = false;
  ai::ComputerPlayer computer_;
  std::optional<Keeper> keeper_;
};

/// The seat of a person who runs the match in this process, and so is its operator too.
class LocalSeat : public Seat {
 public:
  LocalSeat(Match& match, PlayerId player) : match_(match), player_(player) {}

  game::View view() const override { return {match_.game(), player_}; }
  std::optional<Failure> send(const game::Command& command) override;
  const store::SeatRecord& record() const override { return match_.record(player_); }
  std::vector<game::Message> take_messages() override;
  void tell(game::Message message) override { match_.tell(player_, std::move(message)); }
  std::optional<Failure> delegate(const store::Delegation& delegation) override {
    return match_.delegate(player_, delegation);
  }
  const game::Game* operated_game() const override { return &match_.game(); }

 private:
  Match& match_;
  PlayerId player_;
};

}  // namespace civrules::match
