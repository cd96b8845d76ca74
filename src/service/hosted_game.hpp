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

/// The one game of a service, and who may sit where.
class HostedGame {
 public:
  struct Start {
    match::OpenedGame opened;
    /// Computer players make way until so many seats have been kept for people.
    int people = 0;
  };

  /// `start` is called when a game is first needed, so a service for hosts alone never has one.
  HostedGame(const ServiceSettings& settings, std::function<Start()> start)
      : settings_(settings), start_(std::move(start)) {}

  bool has_begun() const { return match_.has_value(); }
  /// Unless it has. Throws if it cannot.
  void begin();
  /// Stores the whole state, if it has begun.
  [[nodiscard]] std::optional<Failure> save();
  /// Match::save_read_marks(), if the game has begun.
  void save_read_marks();

  // The rest need it to have begun.

  const game::Game& game() const { return match_->game(); }
  /// It grows with every change.
  std::uint64_t revision() const { return revision_; }
  /// The people who have yet to end the turn.
  std::vector<PlayerId> awaited() const;

  [[nodiscard]] std::optional<game::Refusal> submit(PlayerId actor, const game::Command& command);
  /// Whoever is still awaited.
  [[nodiscard]] std::optional<game::Refusal> end_turn();

  // As a match::Seat has them, for any player.

  const store::SeatRecord& record(PlayerId player) const { return match_->record(player); }
  std::vector<game::Message> take_messages(PlayerId player) {
    return match_->take_messages(player);
  }
  void tell(PlayerId player, game::Message message) { match_->tell(player, std::move(message)); }
  [[nodiscard]] std::optional<game::Refusal> delegate(PlayerId player,
                                                      const store::DelegatedTasks& delegation);

  SeatTokens& tokens() { return tokens_; }
  /// Whether a newcomer may have it.
  bool is_free(PlayerId player) const;
  /// Gives a free seat a token. With no name, it picks one, a person's before a computer's.
  Result<PlayerId, Failure> claim(std::string_view name);

 private:
  std::optional<game::Refusal> count_change(std::optional<game::Refusal> refusal);
  void after_writing();

  const ServiceSettings& settings_;
  std::function<Start()> start_;
  std::optional<match::Match> match_;
  SeatTokens tokens_;
  std::uint64_t revision_ = 0;
};

}  // namespace civrules::service
