#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "match/match.hpp"
#include "match/open_game.hpp"
#include "service/settings.hpp"
#include "service/tokens.hpp"

namespace civrules::service {

/// The one game that a service serves, with the tokens of its seats.
class HostedGame {
 public:
  /// The game to serve, as the `start` callback returns it.
  struct Start {
    match::OpenedGame opened;
    /// The number of seats to reserve for people. Computer players are converted to make it up.
    int people = 0;
  };

  /// `start` is called when a client first needs the game. A service that only answers `rules.*`
  /// and `world.*` never calls it.
  HostedGame(const ServiceSettings& settings, std::function<Start()> start)
      : settings_(settings), start_(std::move(start)) {}

  bool has_begun() const { return match_.has_value(); }
  /// Starts the game if it has not begun. Throws on failure.
  void begin();
  /// Stores the game's whole state, if the game has begun.
  [[nodiscard]] std::optional<Failure> save();
  /// Match::save_read_marks(), if the game has begun.
  void save_read_marks();

  // The remaining methods require that the game has begun.

  const game::Game& game() const { return match_->game(); }
  /// A counter that increases with every change to the game.
  std::uint64_t revision() const { return revision_; }
  /// The people who have yet to end the turn.
  std::vector<PlayerId> awaited_players() const;

  [[nodiscard]] std::optional<game::Refusal> submit(PlayerId actor, const game::Command& command);
  /// Ends the turn, even if some players have not finished.
  [[nodiscard]] std::optional<game::Refusal> end_turn();

  // These match the methods of match::PlayerSeat, but take the player as an argument.

  const store::SavedSeatState& record(PlayerId player) const { return match_->record(player); }
  std::vector<game::Message> take_messages(PlayerId player) {
    return match_->take_messages(player);
  }
  void tell(PlayerId player, game::Message message) { match_->tell(player, std::move(message)); }
  [[nodiscard]] std::optional<game::Refusal> delegate(PlayerId player,
                                                      const store::DelegatedTasks& delegation);
  [[nodiscard]] std::optional<game::Refusal> say(PlayerId player, std::string_view text) {
    return after_command(match_->say(player, text));
  }

  SeatTokens& tokens() { return tokens_; }
  /// Whether a client without a token may take the seat.
  bool is_seat_free(PlayerId player) const;
  /// Issues a token for the named player's seat, which must be free. If `name` is empty it picks a
  /// seat, and prefers a human player's to a computer's.
  Result<PlayerId, Failure> claim_seat(std::string_view name);

 private:
  /// Increases the revision unless the command was refused, then calls after_write().
  std::optional<game::Refusal> after_command(std::optional<game::Refusal> refusal);
  /// Logs the match's warnings and keeps the token file beside the save.
  void after_write();

  const ServiceSettings& settings_;
  std::function<Start()> start_;
  std::optional<match::Match> match_;
  SeatTokens tokens_;
  std::uint64_t revision_ = 0;
};

}  // namespace civrules::service
