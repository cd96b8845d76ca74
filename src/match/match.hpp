#pragma once

#include <functional>
#include <vector>

#include "ai/computer_player.hpp"
#include "game/game.hpp"
#include "match/keeper.hpp"
#include "match/seat.hpp"

namespace civrules::match {

/// A running game, with the computer players that move in it.
class Match {
 public:
  explicit Match(game::Game game) : game_(std::move(game)) {}

  const game::Game& game() const { return game_; }
  game::Mail& mail() { return game_.mail; }

  /// From now on, submit() accepts a command only once it is in the file, which holds the game as
  /// it is now.
  void keep_in(store::SaveFile file) { keeper_.emplace(std::move(file), game_); }
  /// Stores the whole state, if the game is kept. For when play starts and stops.
  [[nodiscard]] game::Verdict store_state();

  /// A person's or the operator's command. When the last person ends the turn, the computer
  /// players move and the next turn begins.
  [[nodiscard]] game::Verdict submit(PlayerId actor, const game::Command& command);
  /// The computer players move and the turn ends, whether or not every person is done.
  void play_turn();
  /// The same, and kept as a command is.
  [[nodiscard]] game::Verdict submit_turn();
  /// Whether the player is alive, and has yet to end the turn.
  bool is_awaited(PlayerId player) const;

 private:
  game::Verdict keep(const std::function<game::Verdict()>& change);
  game::Verdict carry_out(PlayerId actor, const game::Command& command);
  game::Verdict execute(PlayerId actor, const game::Command& command);
  bool are_all_people_done() const;
  bool is_last_person_awaited(PlayerId player) const;

  game::Game game_;
  ai::ComputerPlayer computer_;
  std::optional<Keeper> keeper_;
};

/// The seat of a person who runs the match in this process, and so is its operator too.
class LocalSeat : public Seat {
 public:
  LocalSeat(Match& match, PlayerId player) : match_(match), player_(player) {}

  game::View view() const override { return {match_.game(), player_}; }
  game::Verdict send(const game::Command& command) override;
  std::vector<game::Message> take_messages() override;
  const game::Game* operated_game() const override { return &match_.game(); }

 private:
  Match& match_;
  PlayerId player_;
};

}  // namespace civrules::match
