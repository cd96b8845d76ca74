#include "match/keeper.hpp"

#include "command/command.hpp"
#include "game/execute.hpp"
#include "rules/wording.hpp"

namespace civrules::match {

Keeper::Keeper(store::SaveFile file, const game::Game& game, const store::SeatRecords& seats)
    : file_(std::move(file)), stored_turn_(game.turn()) {
  for (const auto& [player, record] : seats) {
    stored_seats_[player].news_count = record.news.size();
  }
}

std::optional<Failure> Keeper::execute(game::Game& game, PlayerId actor,
                                       const game::Command& command) {
  // Only a valid command has a text, and only before it changes what the text names.
  if (std::optional<Failure> refusal = validate(game, actor, command)) {
    return refusal;
  }
  changes_.commands.push_back({game.turn(), actor, command::format(actor, command, game)});
  std::optional<Failure> verdict = game::execute(game, actor, command);
  note_fired_rules(game);
  return verdict;
}

void Keeper::note_fired_rules(game::Game& game) {
  for (const game::LogEntry& entry : game.mail.take_log()) {
    const Outcome& outcome = game.rules().outcomes[entry.outcome];
    changes_.fired.push_back({entry.turn, entry.player,
                              qualified_name(game.rules(), outcome.plugin, outcome.section),
                              entry.kind == game::LogEntry::Kind::applied});
  }
}

std::optional<Failure> Keeper::commit(const game::Game& game, const store::SeatRecords& seats) {
  store::Changes changes = std::exchange(changes_, {});
  if (changes.commands.empty()) {
    return std::nullopt;
  }
  changes.commands.back().state_hash = game.state_hash();
  return write(std::move(changes), game.turn() != stored_turn_ ? &game : nullptr, seats);
}

void Keeper::note_as_stored(const store::SeatRecords& seats) {
  for (const auto& [player, record] : seats) {
    stored_seats_[player] = {record.news.size(), record.news_seen, record.delegation,
                             record.is_kept};
  }
}

std::optional<Failure> Keeper::write(store::Changes changes, const game::Game* state,
                                     const store::SeatRecords& seats) {
  for (const auto& [player, record] : seats) {
    const StoredSeat& stored = stored_seats_[player];
    if (stored !=
        StoredSeat{record.news.size(), record.news_seen, record.delegation, record.is_kept}) {
      const auto fresh = std::span(record.news).subspan(stored.news_count);
      changes.seats[player] = {
          {fresh.begin(), fresh.end()}, record.news_seen, record.delegation, record.is_kept};
    }
  }
  if (std::optional<Failure> failure = file_.append(changes, state)) {
    return failure;
  }
  stored_turn_ = state != nullptr ? state->turn() : stored_turn_;
  note_as_stored(seats);
  return std::nullopt;
}

}  // namespace civrules::match
