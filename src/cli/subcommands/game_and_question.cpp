#include "cli/subcommands/game_and_question.hpp"

#include <fmt/core.h>

#include "author/scenario/runner.hpp"
#include "cli/exit_error.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/log.hpp"
#include "cli/output/standard_streams.hpp"

namespace civrules::cli {
namespace {

using enum CommandLineOption::Kind;

constexpr CommandLineOption words{"question", operands, "QUESTION", "NAME [SUBJECT] [DETAIL...]"};
constexpr CommandLineOption scenario{"scenario", value, "FILE",
                                     "Ask about the state that a scenario builds"};
constexpr CommandLineOption test_title{"test", value, "TITLE",
                                       "Ask at the end of this test of the scenario"};

game::Game chosen_game(const OptionValues& args) {
  if (args.has(option::game) == args.has(scenario)) {
    throw ExitError(ExitStatus::bad_usage,
                    "say which state to ask about: --game FILE or --scenario FILE");
  }
  const std::uint64_t seed = chosen_seed(args).value_or(0);
  const auto path = args.text(scenario);
  if (!path) {
    if (args.has(test_title)) {
      args.refuse(test_title, "it goes with --scenario");
    }
    return open_game(args, seed);
  }
  Report report;
  auto game =
      author::play_scenario(*path, args.text(test_title), {rules_request(args), seed}, report);
  if (!game) {
    fail_with_report(report, "the scenario", args);
  }
  // Log the scenario's warnings, such as of a dropped loop of events, which the answer would hide.
  for (const Diagnostic& warning : report.diagnostics()) {
    log::warning(fmt::format("{}: {}", report.sources().describe(warning.span), warning.message));
  }
  return std::move(*game);
}

}  // namespace

std::vector<CommandLineOption> question_options() {
  return {words, option::game, scenario, test_title, option::all, option::json};
}

GameAndQuestion load_game_and_question(const OptionValues& args) {
  game::Game game = chosen_game(args);
  std::vector<command::CommandWord> line;
  for (std::string& word : args.all(words)) {
    line.push_back({std::move(word)});
  }
  command::WordReader reader(std::move(line));
  auto question = command::catch_parse_error(
      [&] { return read_question(reader, game, command::SubjectNameResolver(game)); });
  if (!question) {
    throw ExitError(ExitStatus::bad_input,
                    with_hint(question.error().message, question.error().hint));
  }
  return {std::move(game), std::move(*question)};
}

}  // namespace civrules::cli
