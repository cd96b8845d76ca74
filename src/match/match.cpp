#include "match/match.hpp"

#include <algorithm>

#include "game/execute.hpp"

namespace civrules::match {

// Every change to the game passes through here, whoever makes it.
game::Verdict Match::execute(PlayerId actor, const game::Command& command) {
  return keeper_ ? keeper_->execute(game_, actor, command) : game::execute(game_, actor, command);
}

game::Verdict Match::store_state() {
  return keeper_ ? keeper_->store_state(game_) : std::nullopt;
}

game::Verdict Match::submit(PlayerId actor, const game::Command& command) {
  return keep([&] { return carry_out(actor, command); });
}

game::Verdict Match::submit_turn() {
  return keep([&] {
    play_turn();
    return std::nullopt;
  });
}

// Undoes the change if it cannot be written.
game::Verdict Match::keep(const std::function<game::Verdict()>& change) {
  if (!keeper_) {
    return change();
  }
  game::Game before = game_;
  game::Verdict verdict = change();
  if (const game::Verdict failure = keeper_->commit(game_)) {
    game_ = std::move(before);
    computer_ = {};
    return game::refuse("Nothing was done, and nothing is lost: {}", failure->reason);
  }
  return verdict;
}

game::Verdict Match::carry_out(PlayerId actor, const game::Command& command) {
  if (std::holds_alternative<game::EndTurn>(command) && !validate(game_, actor, command) &&
      is_last_person_awaited(actor)) {
    play_turn();
    return std::nullopt;
  }
  game::Verdict verdict = execute(actor, command);
  // The last one awaited may have left the game, or handed its seat to the computer.
  if (!verdict && are_all_people_done()) {
    play_turn();
  }
  return verdict;
}

bool Match::are_all_people_done() const {
  const auto is_done = [&](PlayerId id) {
    return !game_.player(id).ai && game_.data(id).ended_turn;
  };
  return std::ranges::any_of(game_.world.players(), is_done) && is_last_person_awaited({});
}

bool Match::is_awaited(PlayerId player) const {
  return game_.player(player).alive && !game_.data(player).ended_turn;
}

bool Match::is_last_person_awaited(PlayerId player) const {
  return std::ranges::none_of(game_.world.players(), [&](PlayerId other) {
    return other != player && !game_.player(other).ai && is_awaited(other);
  });
}

void Match::play_turn() {
  const int turn = game_.turn();
  for (const PlayerId player : game::copy_of(game_.world.players())) {
    if (game_.player(player).ai && is_awaited(player) && !game_.is_over()) {
      computer_.play_turn(game::View(game_, player),
                          [&](const game::Command& command) { return !execute(player, command); });
    }
  }
  if (game_.turn() == turn && !game_.is_over()) {
    execute(game::the_operator, game::AdvanceTurn());
  }
}

game::Verdict LocalSeat::send(const game::Command& command) {
  return match_.submit(is_operators(command) ? game::the_operator : player_, command);
}

std::vector<game::Message> LocalSeat::take_messages() {
  std::vector<game::Message> messages = match_.mail().take_messages(player_);
  for (game::Warning& warning : match_.game().warnings.take()) {
    messages.push_back({match_.game().turn(), game::News::world, std::move(warning.text)});
  }
  return messages;
}

}  // namespace civrules::match
