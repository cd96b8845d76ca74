#include "cli/output/json.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/game_and_question.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "console/reports/explanation_page.hpp"

namespace civrules::cli {
namespace {

constexpr std::size_t default_misses_shown = 10;

ExitStatus explain(const OptionValues& args) {
  const auto [game, question] = load_game_and_question(args);
  const command::Explanation explanation = command::explain(game, question);
  if (args.has(option::json)) {
    print(to_json(explanation, game.rules()));
    return ExitStatus::success;
  }
  console::TextPage page(page_width);
  write_explanation(explanation, game.rules().sources,
                    args.has(option::all) ? explanation.evaluations.size() : default_misses_shown,
                    console::LongLinePolicy::whole, page);
  print(page.render(colour_for(stdout, args)));
  return ExitStatus::success;
}

}  // namespace

Subcommand explain_subcommand() {
  return {.name = "explain",
          .summary = "Say which rules make a value, and why the others do not apply",
          .examples =
              "NAME is an effect type, an event, a rule's section, a discovery, or something to "
              "build.\n\n"
              "Examples:\n"
              "  civrules explain --game late.sav.gz Output_Bonus Roma science\n"
              "  civrules explain --scenario huts.scenario effect_gift scout",
          .options = question_options(),
          .run = explain};
}

}  // namespace civrules::cli
