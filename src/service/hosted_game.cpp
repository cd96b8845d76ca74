#include "service/hosted_game.hpp"

#include <algorithm>
#include <stdexcept>

#include "game/execute.hpp"

namespace civrules::service {
namespace {

void insist_on(const std::optional<Failure>& refusal) {
  if (refusal) {
    throw std::runtime_error(refusal->reason);
  }
}

bool is_playable(const Player& player) {
  return player.alive && !player.is_barbarian();
}

/// A seat counts as kept even after its person has died, or has been replaced by the computer.
void make_room(match::Match& match, int people, const SeatTokens& tokens) {
  const game::Game& game = match.game();
  std::vector<PlayerId> seats = copy_of(game.world.players());
  people -= static_cast<int>(std::erase_if(
      seats, [&](PlayerId id) { return match.record(id).is_reserved || !tokens.of(id).empty(); }));
  std::erase_if(seats, [&](PlayerId id) { return !is_playable(game.player(id)); });
  for (auto seat = seats.begin(); seat != seats.end() && people > 0; ++seat, --people) {
    insist_on(match.submit(game::the_operator, game::SetController{*seat, std::nullopt}));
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
  insist_on(match.store_state());
  make_room(match, start.people, tokens_);
  match_.emplace(std::move(match));
}

std::optional<Failure> HostedGame::save() {
  return match_ ? after_writing(match_->store_state()) : std::nullopt;
}

void HostedGame::save_read_marks() {
  if (match_) {
    match_->save_read_marks();
  }
}

std::vector<PlayerId> HostedGame::awaited() const {
  std::vector<PlayerId> people = copy_of(game().world.players());
  std::erase_if(people, [&](PlayerId id) {
    return game().is_over() || game().player(id).ai || !match_->is_awaited(id);
  });
  return people;
}

std::optional<Failure> HostedGame::count_change(std::optional<Failure> verdict) {
  revision_ += verdict ? 0 : 1;
  return after_writing(std::move(verdict));
}

std::optional<Failure> HostedGame::after_writing(std::optional<Failure> verdict) {
  for (const std::string& warning : match_->take_warnings()) {
    settings_.log.warning(warning);
  }
  if (const std::optional<Failure> failure = tokens_.keep_beside(match_->path())) {
    settings_.log.warning(failure->reason);
  }
  return verdict;
}

std::optional<Failure> HostedGame::submit(PlayerId actor, const game::Command& command) {
  return count_change(match_->submit(actor, command));
}

std::optional<Failure> HostedGame::end_turn() {
  return game().is_over() ? Failure("The game is over.") : count_change(match_->submit_turn());
}

bool HostedGame::is_free(PlayerId player) const {
  const Player& facts = game().player(player);
  return is_playable(facts) && (facts.ai ? settings_.is_open_game : tokens_.of(player).empty());
}

Result<PlayerId, Failure> HostedGame::claim(std::string_view name) {
  std::vector<PlayerId> free = copy_of(game().world.players());
  std::erase_if(free, [&](PlayerId id) { return !is_free(id); });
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
  std::optional<Failure> failure = tokens_.issue(player);
  if (!failure && game().player(player).ai) {
    failure = submit(game::the_operator, game::SetController{player, std::nullopt});
  }
  if (failure) {
    return *failure;
  }
  return player;
}

}  // namespace civrules::service
