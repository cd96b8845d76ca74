#include "author/odds/odds.hpp"

#include <fmt/core.h>

#include "author/odds/script_odds.hpp"
#include "base/overloaded.hpp"
#include "cli/output/json.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/game_and_question.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "console/reports/explanation_page.hpp"
#include "rules/wording.hpp"

namespace civrules::cli {
namespace {

using command::percent_text;
using console::TextPage;

constexpr std::size_t default_results_shown = 20;
constexpr std::size_t max_results_shown = 65'536;

std::size_t most_shown(const OptionValues& args) {
  return args.has(option::all) ? max_results_shown : default_results_shown;
}

void add_chance(double chance, std::string_view text, TextPage& page) {
  page.add_text(text, console::style::plain, fmt::format("{:>9}  ", percent_text(chance)));
}

void write_results(const author::EventOdds& odds, const Ruleset& rules, TextPage& page) {
  const auto names = event_effect_names(rules);
  for (const auto& [effects, chance, script_edits] : odds.results) {
    std::vector<std::string> parts = script_edits;
    for (const EventEffectId id : effects) {
      parts.push_back(fmt::format("{} ({})", names[id],
                                  command::outcome_text(rules, rules.event_effects[id].outcome)));
    }
    add_chance(chance, parts.empty() ? "nothing" : join_list(parts, "and"), page);
  }
  if (odds.unlisted > 0) {
    add_chance(odds.unlisted,
               odds.has_untried_branches
                   ? fmt::format("unknown: the scripts have more than {} branches",
                                 author::most_script_branches)
                   : "all the rarer results",
               page);
  }
  page.add_text(fmt::format("The chance of nothing is {}{}.",
                            odds.has_untried_branches ? "at least " : "",
                            percent_text(odds.nothing)));
}

void write_picks(const author::TargetOdds& odds, const Ruleset& rules, std::size_t most,
                 TextPage& page) {
  page.add_heading(fmt::format("What {} picks", rules.targets[odds.target].section));
  if (!odds.candidates || odds.candidates->empty()) {
    page.add_text(odds.candidates ? "It picks nothing."
                                  : "It draws too many, by unequal weights, to work that out.");
    return;
  }
  const std::size_t shown = std::min(most, odds.candidates->size());
  for (const auto& [name, chance] : std::span(*odds.candidates).first(shown)) {
    add_chance(chance, name, page);
  }
  if (shown < odds.candidates->size()) {
    page.add_text(fmt::format("{} more have no better chance.", odds.candidates->size() - shown));
  }
}

void print_target(const GameAndQuestion& asked, EventTargetId target, const OptionValues& args) {
  const auto odds = author::target_odds(asked.game, target, asked.question.context);
  if (args.has(option::json)) {
    print(to_json(odds, asked.game.rules()));
    return;
  }
  TextPage page(page_width);
  write_picks(odds, asked.game.rules(), most_shown(args), page);
  print(page.render(colour_for(stdout, args)));
}

void print_event(const GameAndQuestion& asked, EventId event, const OptionValues& args) {
  const auto& [game, question] = asked;
  const std::size_t most = most_shown(args);
  const auto odds = with_script_odds(author::event_odds(game, event, question.context, most), game,
                                     event, question.context, most);
  if (args.has(option::json)) {
    print(to_json(odds, game.rules()));
    return;
  }
  TextPage page(page_width);
  page.add_heading(fmt::format("{} for {}", game.rules().events[event].name, question.where));
  write_results(odds, game.rules(), page);
  for (const author::TargetOdds& picks : odds.targets) {
    write_picks(picks, game.rules(), most, page);
  }
  const auto explanation = explain(game, question);
  // Where only scripts act, there is no rule to explain.
  if (!explanation.evaluations.empty() || (odds.nothing == 1 && !odds.has_untried_branches)) {
    page.add("");
    write_explanation(explanation, game.rules().sources, most, console::LongLinePolicy::whole,
                      page);
  }
  print(page.render(colour_for(stdout, args)));
}

void write_wait(const author::DiscoveryOdds& odds, TextPage& page) {
  const bool is_to_come = odds.can_gain && !odds.held && !odds.due_in;
  page.add_heading(fmt::format("{}, in turns: {:.4g} on average",
                               is_to_come ? "The wait" : "A wait that began now", odds.mean));
  console::TextTable table({">Within", ">Chance"});
  for (const auto& [turns, chance] : odds.quantiles) {
    table.add({std::to_string(turns), percent_text(chance)});
  }
  table.write_to(page);
}

void print_discovery(const GameAndQuestion& asked, DiscoveryId discovery,
                     const OptionValues& args) {
  const auto& [game, question] = asked;
  const auto odds = author::discovery_odds(game, question.context.city, discovery);
  if (args.has(option::json)) {
    print(to_json(odds));
    return;
  }
  TextPage page(page_width);
  write_explanation(explain(game, question), game.rules().sources, 1,
                    console::LongLinePolicy::whole, page);
  write_wait(odds, page);
  print(page.render(colour_for(stdout, args)));
}

ExitStatus odds(const OptionValues& args) {
  const GameAndQuestion asked = load_game_and_question(args);
  const auto& events = asked.game.rules().event_effects;
  std::visit(Overloaded{[&](EventId event) { print_event(asked, event, args); },
                        [&](EventEffectId id) { print_event(asked, events[id].event, args); },
                        [&](EventTargetId id) { print_target(asked, id, args); },
                        [&](DiscoveryId id) { print_discovery(asked, id, args); },
                        [](const auto&) {
                          throw ExitError(
                              ExitStatus::bad_input,
                              "only events, their rules, targets and discoveries are left to "
                              "chance; \"civrules explain\" tells of the rest");
                        }},
             asked.question.target);
  return ExitStatus::success;
}

}  // namespace

Subcommand odds_subcommand() {
  return {.name = "odds",
          .summary = "Work out the chance of each result of an event, or a discovery's wait",
          .examples =
              "Examples:\n"
              "  civrules odds --scenario huts.scenario Hut scout\n"
              "  civrules odds --game hearth-1.civrules boat_making Ostia",
          .options = question_options(),
          .run = odds};
}

}  // namespace civrules::cli
