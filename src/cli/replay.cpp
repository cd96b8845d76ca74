#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "match/open_game.hpp"

namespace civrules::cli {
namespace {

constexpr Option file_operand{"file", Option::Form::operand, "FILE", "One of our saved games"};

Status replay(const Choices& choices) {
  const auto path =
      choices.has(file_operand) ? choices.text(file_operand) : choices.text(option::game);
  if (!path) {
    throw ExitError(Status::bad_usage, "replay needs a saved game");
  }
  Report report;
  const auto replayed = match::replay_game(*path, report);
  if (!replayed) {
    fail_with(report, "the game", choices);
  }
  print(fmt::format("The journal's {} lead to the saved state: turn {}, state hash {}.\n",
                    counted(replayed->commands, "command"), replayed->game.turn(),
                    hash_text(replayed->game.state_hash())));
  return Status::success;
}

}  // namespace

Subcommand replay_subcommand() {
  return {.name = "replay",
          .summary = "Play a saved game's journal again, and check that it ends alike",
          .examples = "Example:\n  civrules replay evening.civrules",
          .options = {file_operand, option::game},
          .run = replay};
}

}  // namespace civrules::cli
