#include "cli/inquiry.hpp"

#include "author/scenario/runner.hpp"
#include "cli/exit_error.hpp"
#include "cli/loading.hpp"
#include "cli/log.hpp"
#include "cli/output.hpp"

namespace civrules::cli {
namespace {

using enum Option::Form;

constexpr Option words{"question", operands, "QUESTION", "NAME [SUBJECT] [DETAIL...]"};
constexpr Option scenario{"scenario", value, "FILE", "Ask about the state that a scenario builds"};
constexpr Option test_title{"test", value, "TITLE", "Ask at the end of this test of the scenario"};

game::Game chosen_game(const Choices& choices) {
  if (choices.has(option::game) == choices.has(scenario)) {
    throw ExitError(Status::bad_usage,
                    "say which state to ask about: --game FILE or --scenario FILE");
  }
  const std::uint64_t seed = chosen_seed(choices).value_or(0);
  const auto path = choices.text(scenario);
  if (!path) {
    if (choices.has(test_title)) {
      choices.refuse(test_title, "it goes with --scenario");
    }
    return open_game(choices, seed);
  }
  Report report;
  auto game = author::play_scenario(*path, choices.text(test_title), {rules_request(choices), seed},
                                    report);
  if (!game) {
    fail_with(report, "the scenario", choices);
  }
  // Log the scenario's warnings, such as of a dropped loop of events, which the answer would hide.
  for (const Diagnostic& warning : report.diagnostics()) {
    log::warning(fmt::format("{}: {}", report.sources().describe(warning.span), warning.message));
  }
  return std::move(*game);
}

}  // namespace

std::vector<Option> inquiry_options() {
  return {words, option::game, scenario, test_title, option::all, option::json};
}

Inquiry open_inquiry(const Choices& choices) {
  game::Game game = chosen_game(choices);
  std::vector<command::Word> line;
  for (std::string& word : choices.all(words)) {
    line.push_back({std::move(word)});
  }
  command::Reader reader(std::move(line));
  auto question =
      command::catch_fault([&] { return read_question(reader, game, command::Scope(game)); });
  if (!question) {
    throw ExitError(Status::bad_input, with_hint(question.error().message, question.error().hint));
  }
  return {std::move(game), std::move(*question)};
}

}  // namespace civrules::cli
