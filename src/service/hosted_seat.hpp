#pragma once

#include <string>

#include "match/player_seat.hpp"
#include "service/hosted_game.hpp"

namespace civrules::service {

/// A seat of the hosted game, for a console or a screen that runs in the service.
class HostedSeat : public match::PlayerSeat {
 public:
  HostedSeat(HostedGame& game, PlayerId player, bool is_operator)
      : game_(game), player_(player), is_operator_(is_operator) {}

  game::View view() const override { return {game_.game(), player_}; }
  std::optional<game::Refusal> send(const game::Command& command) override;
  const store::SavedSeatState& record() const override { return game_.record(player_); }
  std::vector<game::Message> take_messages() override { return game_.take_messages(player_); }
  void tell(game::Message message) override { game_.tell(player_, std::move(message)); }
  std::optional<game::Refusal> delegate(const store::DelegatedTasks& delegation) override {
    return game_.delegate(player_, delegation);
  }
  std::optional<game::Refusal> say(std::string_view text) override {
    return game_.say(player_, text);
  }
  const game::Game* operated_game() const override {
    return is_operator_ ? &game_.game() : nullptr;
  }

  /// Who has yet to end the turn: a name, or such as "3 players".
  std::string awaited_text() const;

 private:
  HostedGame& game_;
  PlayerId player_;
  bool is_operator_;
};

}  // namespace civrules::service
