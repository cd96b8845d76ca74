#include "cli/inquiry.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "console/explanation_page.hpp"

namespace civrules::cli {
namespace {

constexpr std::size_t usual_misses = 10;

Status explain(const Choices& choices) {
  const auto [game, question] = open_inquiry(choices);
  const command::Explanation explanation = command::explain(game, question);
  if (choices.has(option::json)) {
    print(to_json(explanation, game.rules()));
    return Status::success;
  }
  console::Page page(page_width);
  write_explanation(explanation, game.rules().sources,
                    choices.has(option::all) ? explanation.rulings.size() : usual_misses,
                    console::LongLines::whole, page);
  print(page.render(colour_for(stdout, choices)));
  return Status::success;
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
          .options = inquiry_options(),
          .run = explain};
}

}  // namespace civrules::cli
