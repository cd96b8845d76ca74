// `civrules lua`: runs a Lua file among a game's scripts.

#include <filesystem>

#include "base/utf8.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "game/outcome/outcomes.hpp"
#include "load/files/file_finder.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption script_operand{"script", CommandLineOption::Kind::operand, "SCRIPT",
                                           "The Lua file to run"};

/// Shows what the scripts have printed and logged, and their faults.
void show_script_output(game::Game& game) {
  std::string printed;
  for (const auto& [text, is_log] : game.outbox.take_printed()) {
    if (is_log) {
      print(std::exchange(printed, {}));
      print_note(text);
    } else {
      printed += (is_terminal(stdout) ? printable(text) : text) + '\n';
    }
  }
  print(printed);
  for (const RuleWarning& warning : game.warnings.take()) {
    print_note(
        warning.rule.file
            ? fmt::format("{}: {}", game.rules().sources.describe(warning.rule), warning.text)
            : warning.text);
  }
}

ExitStatus run_lua(const OptionValues& args) {
  const auto path = args.text(script_operand);
  if (!path || !args.has(option::game)) {
    throw ExitError(ExitStatus::bad_usage, "lua needs a script and --game FILE");
  }
  Report report;
  const auto source = load::open_text_file(*path, report);
  if (!source) {
    fail_with_report(report, "the script", args);
  }
  game::Game game = open_game(args, chosen_seed(args).value_or(0), /*resumes_play=*/false);
  // What the game's own scripts said as it was opened is not this script's output.
  game.outbox.take_printed();
  show_script_output(game);
  const bool has_succeeded =
      game.scripts.interpreter(game).run(game, std::filesystem::path(*path).filename().native(),
                                         syntax::without_lua_preamble(source->text));
  apply_pending_outcomes(game);
  show_script_output(game);
  return has_succeeded ? ExitStatus::success : ExitStatus::bad_input;
}

}  // namespace

Subcommand lua_subcommand() {
  return {.name = "lua",
          .summary = "Run a Lua file among the scripts of the saved --game, which is not changed",
          .examples =
              "Examples:\n"
              "  civrules lua census.lua --game late.sav.gz",
          .options = {script_operand, option::game},
          .run = run_lua};
}

}  // namespace civrules::cli
