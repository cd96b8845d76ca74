#include "match/autosaver.hpp"

#include <stdexcept>

#include "command/command.hpp"
#include "game/execute.hpp"
#include "match/fingerprint.hpp"
#include "match/replay.hpp"
#include "rules/wording.hpp"
#include "script/interpreter.hpp"

namespace civrules::match {

Autosaver::Autosaver(store::SaveFile file, const game::Game& game,
                     const store::SavedSeatStates& seats)
    : file_(std::move(file)), stored_turn_(game.turn()) {
  for (const auto& [player, record] : seats) {
    stored_seats_[player].news_count = record.news.size();
    stored_seats_[player].standing_count = record.standings.size();
  }
}

std::optional<game::Refusal> Autosaver::execute(game::Game& game, PlayerId actor,
                                                const game::Command& command) {
  // A command can be formatted only if it is valid, and before it changes the things that it names.
  if (std::optional<game::Refusal> refusal = validate(game, actor, command)) {
    return refusal;
  }
  queued_.commands.push_back({game.turn(), actor, command::format(actor, command, game)});
  std::optional<game::Refusal> refusal = game::execute(game, actor, command);
  queued_.commands.back().hash = fingerprint_after(command, game);
  queue_fired_rules(game);
  return refusal;
}

void Autosaver::queue_fired_rules(game::Game& game) {
  for (const game::LogEntry& entry : game.outbox.take_log()) {
    const Outcome& outcome = game.rules().outcomes[entry.outcome];
    queued_.fired.push_back({entry.turn, entry.player, qualified_name(game.rules(), outcome),
                             entry.kind == game::LogEntry::Kind::applied});
  }
}

std::optional<Failure> Autosaver::commit(const game::Game& game,
                                         const store::SavedSeatStates& seats) {
  store::SaveUpdate changes = std::exchange(queued_, {});
  if (changes.commands.empty()) {
    return std::nullopt;
  }
  if (game.turn() == stored_turn_) {
    return write(std::move(changes), nullptr, seats);
  }
  changes.commands.back().hash = game.state_hash();
  return write(std::move(changes), &game, seats);
}

game::Game Autosaver::saved_game(std::shared_ptr<const Ruleset> rules) const {
  auto stored = file_.game(store::SaveCheckpoint::latest, std::move(rules));
  if (!stored) {
    throw std::runtime_error(stored.error().reason);
  }
  script::start(stored->game);
  for (const store::JournalEntry& entry : stored->tail) {
    replay_command(stored->game, entry);
  }
  return std::move(stored->game);
}

void Autosaver::mark_as_stored(const store::SavedSeatStates& seats) {
  for (const auto& [player, record] : seats) {
    stored_seats_[player] = StoredSeat::of(record);
  }
}

std::optional<Failure> Autosaver::write(store::SaveUpdate changes, const game::Game* state,
                                        const store::SavedSeatStates& seats) {
  for (const auto& [player, record] : seats) {
    const StoredSeat& stored = stored_seats_[player];
    if (stored != StoredSeat::of(record)) {
      const auto fresh = std::span(record.news).subspan(stored.news_count);
      const auto standings = std::span(record.standings).subspan(stored.standing_count);
      changes.seats[player] = {{fresh.begin(), fresh.end()},
                               record.news_seen,
                               record.delegation,
                               record.is_reserved,
                               {standings.begin(), standings.end()}};
    }
  }
  if (std::optional<Failure> failure = file_.append(changes, state)) {
    return failure;
  }
  stored_turn_ = state != nullptr ? state->turn() : stored_turn_;
  mark_as_stored(seats);
  return std::nullopt;
}

}  // namespace civrules::match
