#include "match/keeper.hpp"

#include "command/command.hpp"
#include "game/execute.hpp"
#include "rules/wording.hpp"

namespace civrules::match {

game::Verdict Keeper::execute(game::Game& game, PlayerId actor, const game::Command& command) {
  // Only a valid command has a text, and only before it changes what the text names.
  if (game::Verdict refusal = validate(game, actor, command)) {
    return refusal;
  }
  changes_.commands.push_back({game.turn(), actor, command::format(actor, command, game)});
  game::Verdict verdict = game::execute(game, actor, command);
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

game::Verdict Keeper::commit(const game::Game& game) {
  store::Changes changes = std::exchange(changes_, {});
  if (changes.commands.empty()) {
    return std::nullopt;
  }
  changes.commands.back().state_hash = game.state_hash();
  game::Verdict failure = file_.append(changes, game.turn() != stored_turn_ ? &game : nullptr);
  stored_turn_ = failure ? stored_turn_ : game.turn();
  return failure;
}

}  // namespace civrules::match
