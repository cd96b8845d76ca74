#include "match/match.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "game/execute.hpp"
#include "game/messages/refuse.hpp"
#include "game/messages/tell.hpp"
#include "match/computer_turn.hpp"
#include "match/standings.hpp"

namespace civrules::match {
namespace {

game::Refusal unsaved(const Failure& failure) {
  return game::refuse(refusal::not_saved, failure.reason);
}

}  // namespace

Match::Match(OpenedGame opened) : game_(std::move(opened.game)), seats_(std::move(opened.seats)) {
  if (opened.file) {
    autosaver_.emplace(std::move(*opened.file), game_, seats_);
  }
  collect_news();
  record_standings();
}

// Every change to the game passes through here, whoever makes it.
std::optional<game::Refusal> Match::execute(PlayerId actor, const game::Command& command) {
  if (autosaver_) {
    return autosaver_->execute(game_, actor, command);
  }
  std::optional<game::Refusal> refused = game::execute(game_, actor, command);
  // The log of fired rules is only wanted for a save file.
  game_.outbox.take_log();
  return refused;
}

std::optional<Failure> Match::store_state() {
  return autosaver_ ? autosaver_->store_state(game_, seats_) : std::nullopt;
}

std::optional<game::Refusal> Match::submit(PlayerId actor, const game::Command& command) {
  return save_or_undo([&] { return carry_out(actor, command); });
}

std::optional<game::Refusal> Match::submit_turn() {
  return save_or_undo([&] {
    play_turn();
    return std::nullopt;
  });
}

std::optional<game::Refusal> Match::save_or_undo(
    const std::function<std::optional<game::Refusal>()>& change) {
  if (!autosaver_) {
    std::optional<game::Refusal> refused = change();
    record_standings();
    return refused;
  }
  UndoPoint before = undo_point();
  std::optional<game::Refusal> refused = change();
  collect_news();
  mark_reserved_seats();
  record_standings();
  if (const std::optional<Failure> failure = autosaver_->commit(game_, seats_)) {
    undo(std::move(before));
    return unsaved(*failure);
  }
  return refused;
}

Match::UndoPoint Match::undo_point() const {
  UndoPoint point{.warnings = game_.warnings};
  for (const auto& [player, record] : seats_) {
    point.seats[player] = {record.news.size(), record.is_reserved, record.standings.size()};
  }
  return point;
}

void Match::undo(UndoPoint point) {
  game_ = autosaver_->saved_game(game_.world.shared_rules());
  game_.warnings = std::move(point.warnings);
  computer_ = {};
  for (auto& [player, record] : seats_) {
    record.news.resize(point.seats[player].news_count);
    record.is_reserved = point.seats[player].is_reserved;
    record.standings.resize(point.seats[player].standing_count);
  }
}

void Match::reserve_seats_for_people() {
  reserves_seats_ = true;
  mark_reserved_seats();
}

void Match::mark_reserved_seats() {
  for (const PlayerId player : game_.world.players()) {
    if (reserves_seats_ && !game_.player(player).ai) {
      seats_[player].is_reserved = true;
    }
  }
}

void Match::record_standings() {
  for (const PlayerId player : game_.world.players()) {
    if (game_.player(player).ai) {
      continue;
    }
    std::vector<store::NationStanding>& standings = seats_[player].standings;
    if (standings.empty() || standings.back().turn < game_.turn()) {
      std::ranges::copy(standings_in({game_, player}), std::back_inserter(standings));
    }
  }
}

void Match::collect_news() {
  for (const PlayerId player : game_.world.players()) {
    for (game::Message& message : game_.outbox.take_messages(player)) {
      seats_[player].news.push_back(std::move(message));
    }
  }
}

std::optional<game::Refusal> Match::carry_out(PlayerId actor, const game::Command& command) {
  if (std::holds_alternative<game::EndTurn>(command) && !validate(game_, actor, command) &&
      is_last_person_awaited(actor)) {
    play_turn();
    return std::nullopt;
  }
  std::optional<game::Refusal> refused = execute(actor, command);
  // The last awaited person may just have left the game, or handed the seat to the computer.
  if (!refused && are_all_people_done()) {
    play_turn();
  }
  return refused;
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
  for (const PlayerId player : copy_of(game_.world.players())) {
    if (game_.player(player).ai && is_awaited(player) && !game_.is_over()) {
      play_computer_turn(computer_, game_, player,
                         [&](const game::Command& command) { return !execute(player, command); });
    }
  }
  if (game_.turn() == turn && !game_.is_over()) {
    execute(game::the_operator, game::AdvanceTurn());
  }
}

const store::SavedSeatState& Match::record(PlayerId player) const {
  static const store::SavedSeatState empty;
  const auto found = seats_.find(player);
  return found != seats_.end() ? found->second : empty;
}

std::vector<game::Message> Match::take_messages(PlayerId player) {
  collect_news();
  store::SavedSeatState& record = seats_[player];
  const auto unseen =
      std::span(record.news).subspan(std::exchange(record.news_seen, record.news.size()));
  has_unsaved_read_marks_ = has_unsaved_read_marks_ || !unseen.empty();
  return {unseen.begin(), unseen.end()};
}

void Match::save_read_marks() {
  if (std::exchange(has_unsaved_read_marks_, false) && autosaver_) {
    // After a failure the marks are still written with the next command.
    static_cast<void>(autosaver_->store_seats(seats_));
  }
}

void Match::tell(PlayerId player, game::Message message) {
  collect_news();
  seats_[player].news.push_back(std::move(message));
}

std::optional<game::Refusal> Match::delegate(PlayerId player,
                                             const store::DelegatedTasks& delegation) {
  store::DelegatedTasks before = std::exchange(seats_[player].delegation, delegation);
  if (const std::optional<Failure> failure =
          autosaver_ ? autosaver_->store_seats(seats_) : std::nullopt) {
    seats_[player].delegation = std::move(before);
    return unsaved(*failure);
  }
  return std::nullopt;
}

std::optional<game::Refusal> Match::say(PlayerId player, std::string_view text) {
  constexpr std::size_t longest_chat = 500;
  std::string words = printable(trim(text));
  // A second line could pass for somebody else's.
  std::ranges::replace(words, '\n', ' ');
  if (words.empty() || character_count(words) > longest_chat) {
    return game::refuse(refusal::bad_chat_length, longest_chat);
  }
  collect_news();
  UndoPoint before = undo_point();
  game::tell_everyone(game_, news::chat, player, words);
  collect_news();
  if (const std::optional<Failure> failure =
          autosaver_ ? autosaver_->store_seats(seats_) : std::nullopt) {
    undo(std::move(before));
    return unsaved(*failure);
  }
  return std::nullopt;
}

std::vector<std::string> Match::take_warnings() {
  std::vector<std::string> warnings;
  for (const game::ScriptOutput& line : game_.outbox.take_printed()) {
    warnings.push_back(printable(line.text));
  }
  for (RuleWarning& warning : game_.warnings.take()) {
    warnings.push_back(std::move(warning.text));
  }
  if (auto notice = autosaver_ ? autosaver_->file().take_notice() : std::nullopt) {
    warnings.push_back(std::move(*notice));
  }
  return warnings;
}

std::optional<game::Refusal> LocalSeat::send(const game::Command& command) {
  return match_.submit(is_operator_command(command) ? game::the_operator : player_, command);
}

std::vector<game::Message> LocalSeat::take_messages() {
  std::vector<game::Message> messages = match_.take_messages(player_);
  // Warnings are shown but not saved as news, since they can name this machine's files.
  for (const std::string& warning : match_.take_warnings()) {
    messages.push_back(game::message_of(match_.game().turn(), news::operator_warning, warning));
  }
  return messages;
}

}  // namespace civrules::match
