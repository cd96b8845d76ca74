#include <fmt/core.h>

#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "match/open_game.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption file_operand{"file", CommandLineOption::Kind::operand, "FILE",
                                         "One of our saved games"};

ExitStatus replay(const OptionValues& args) {
  const auto path = args.has(file_operand) ? args.text(file_operand) : args.text(option::game);
  if (!path) {
    throw ExitError(ExitStatus::bad_usage, "replay needs a saved game");
  }
  Report report;
  const auto replayed = match::replay_game(*path, report);
  if (!replayed) {
    fail_with_report(report, "the game", args);
  }
  print(fmt::format("The journal's {} lead to the saved state: turn {}, state hash {}.\n",
                    counted(replayed->commands, "command"), replayed->game.turn(),
                    hash_text(replayed->game.state_hash())));
  return ExitStatus::success;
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
