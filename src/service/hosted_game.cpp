#include "service/hosted_game.hpp"

#include <algorithm>
#include <stdexcept>

#include "game/execute.hpp"
#include "game/messages/refuse.hpp"

namespace civrules::service {
namespace {

bool is_playable(const Player& player) {
  return player.alive && !player.is_barbarian();
}

/// Turns computer players into human ones until `people` seats are reserved. A seat stays reserved
/// even after its player has died or been handed to the computer.
void free_seats_for_people(match::Match& match, int people, const SeatTokens& tokens) {
  const game::Game& game = match.game();
  std::vector<PlayerId> seats = copy_of(game.world.players());
  people -= static_cast<int>(std::erase_if(
      seats, [&](PlayerId id) { return match.record(id).is_reserved || !tokens.of(id).empty(); }));
  std::erase_if(seats, [&](PlayerId id) { return !is_playable(game.player(id)); });
  for (auto seat = seats.begin(); seat != seats.end() && people > 0; ++seat, --people) {
    if (const auto refusal =
            match.submit(game::the_operator, game::SetController{*seat, std::nullopt})) {
      throw std::runtime_error(refusal->text);
    }
  }
}

}  // namespace

void HostedGame::begin() {
  if (has_begun()) {
    return;
  }
  Start start = start_();
  match::Match match(std::move(start.opened));
  tokens_ = SeatTokens(match.path(), match.id());
  match.reserve_seats_for_people();
  if (const std::optional<Failure> failure = match.store_state()) {
    throw std::runtime_error(failure->reason);
  }
  free_seats_for_people(match, start.people, tokens_);
  match_.emplace(std::move(match));
}

std::optional<Failure> HostedGame::save() {
  if (!match_) {
    return std::nullopt;
  }
  std::optional<Failure> failure = match_->store_state();
  after_write();
  return failure;
}

void HostedGame::save_read_marks() {
  if (match_) {
    match_->save_read_marks();
  }
}

std::vector<PlayerId> HostedGame::awaited_players() const {
  std::vector<PlayerId> people = copy_of(game().world.players());
  std::erase_if(people, [&](PlayerId id) {
    return game().is_over() || game().player(id).ai || !match_->is_awaited(id);
  });
  return people;
}

std::optional<game::Refusal> HostedGame::after_command(std::optional<game::Refusal> refusal) {
  revision_ += refusal ? 0 : 1;
  after_write();
  return refusal;
}

std::optional<game::Refusal> HostedGame::delegate(PlayerId player,
                                                  const store::DelegatedTasks& delegation) {
  std::optional<game::Refusal> refusal = match_->delegate(player, delegation);
  after_write();
  return refusal;
}

void HostedGame::after_write() {
  for (const std::string& warning : match_->take_warnings()) {
    settings_.log.warning(warning);
  }
  if (const std::optional<Failure> failure = tokens_.keep_beside(match_->path())) {
    settings_.log.warning(failure->reason);
  }
}

std::optional<game::Refusal> HostedGame::submit(PlayerId actor, const game::Command& command) {
  return after_command(match_->submit(actor, command));
}

std::optional<game::Refusal> HostedGame::end_turn() {
  return game().is_over() ? game::refuse(refusal::game_over) : after_command(match_->submit_turn());
}

bool HostedGame::is_seat_free(PlayerId player) const {
  const Player& facts = game().player(player);
  return is_playable(facts) && (facts.ai ? settings_.is_open_game : tokens_.of(player).empty());
}

Result<PlayerId, Failure> HostedGame::claim_seat(std::string_view name) {
  std::vector<PlayerId> free = copy_of(game().world.players());
  std::erase_if(free, [&](PlayerId id) { return !is_seat_free(id); });
  std::ranges::stable_partition(free, [&](PlayerId id) { return !game().player(id).ai; });
  if (free.empty()) {
    return Failure("No seat is free. To come back to your own, give its token.");
  }
  const PlayerId player = name.empty() ? free.front() : find_player(game(), name);
  if (std::ranges::count(free, player) == 0) {
    std::vector<std::string> names;
    for (const PlayerId id : free) {
      names.push_back(game().name(id));
    }
    return Failure("{} \"{}\"{}; choose {}.", player ? "The seat of" : "No player is named", name,
                   player ? " is taken" : "", join_list(names, "or"));
  }
  if (const std::optional<Failure> failure = tokens_.issue(player)) {
    return *failure;
  }
  if (game().player(player).ai) {
    if (const auto refusal =
            submit(game::the_operator, game::SetController{player, std::nullopt})) {
      return Failure(refusal->text);
    }
  }
  return player;
}

}  // namespace civrules::service
