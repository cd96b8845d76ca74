#include <algorithm>
#include <thread>

#include "author/simulate/study.hpp"
#include "cli/json.hpp"
#include "cli/loading.hpp"
#include "cli/log.hpp"
#include "cli/new_game.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "console/layout.hpp"
#include "game/execute.hpp"

namespace civrules::cli {
namespace {

using author::GameOutcome;
using enum Option::Form;
using enum Option::Scope;

constexpr Option turns{"turns", value, "N", "How many turns to play (default: 100)", setting};
constexpr Option seeds{"seeds", value, "A..B", "Play a game for each of these seeds (default: 1)"};
constexpr Option jobs{"jobs", value, "N", "How many games at once (default: one a core)", setting};
constexpr Option checked{"check", flag, "", "Check the game's invariants after every turn"};

constexpr int usual_players = 6;

void read_seeds(const Choices& choices, author::Study& study) {
  study.first_seed = study.last_seed = chosen_seed(choices).value_or(1);
  if (const auto text = choices.text(seeds)) {
    const std::size_t dots = text->find("..");
    const auto first = parse_integer(text->substr(0, dots));
    const auto last = dots == std::string::npos ? first : parse_integer(text->substr(dots + 2));
    if (!first || !last || *first < 0 || *first > *last) {
      choices.refuse(seeds, fmt::format("\"{}\" is not a rising range such as 1..10", *text));
    }
    study.first_seed = static_cast<std::uint64_t>(*first);
    study.last_seed = static_cast<std::uint64_t>(*last);
  }
}

/// The saved game with a computer player in every seat.
Result<game::Game, game::Refusal> resume(const Choices& choices, std::uint64_t seed) {
  game::Game game = open_game(choices, seed);
  for (const PlayerId player : game::copy_of(game.world.players())) {
    if (!game.player(player).ai) {
      const game::SetController handover{player, AiLevel::normal};
      if (auto refusal = execute(game, game::the_operator, handover)) {
        return std::move(*refusal);
      }
    }
  }
  return game;
}

author::Study plan(const Choices& choices) {
  author::Study study{
      .turns = static_cast<int>(choices.number(turns, 0, 1'000'000).value_or(100)),
      .checked = choices.has(checked),
  };
  read_seeds(choices, study);
  if (choices.has(option::game)) {
    study.begin = [&choices](std::uint64_t seed) { return resume(choices, seed); };
    return study;
  }
  const game::Options options = game_options(choices, usual_players);
  study.begin = [options, rules = load_rules(rules_request(choices), choices)](std::uint64_t seed) {
    game::Options seeded = options;
    seeded.seed = seed;
    return game::new_game(rules, seeded);
  };
  return study;
}

void add_counts(std::string_view label, const GameOutcome::Counts& counts, console::Page& page) {
  std::string text;
  for (const auto& [name, count] : counts) {
    text += count > 0 ? fmt::format("{}{}={}", text.empty() ? "" : ", ", name, count) : "";
  }
  if (!counts.empty()) {
    page.add_text(text.empty() ? "none" : text, console::look::plain, fmt::format("{:<13}", label));
  }
}

std::string to_text(const GameOutcome& outcome, Colour colour) {
  console::Page page(page_width);
  page.add_heading(fmt::format("Seed {}: {}, state hash {}", outcome.seed,
                               counted(outcome.turns, "turn"), hash_text(outcome.state_hash)));
  console::Table table({"Player", ">Cities", ">Units", ">Techs", ">Gold", ">Score", ""});
  for (const GameOutcome::Player& player : outcome.players) {
    std::vector<console::Line> cells{player.name};
    for (const int figure :
         {player.cities, player.units, player.techs, player.gold, player.score}) {
      cells.emplace_back(std::to_string(figure));
    }
    cells.emplace_back(player.won ? "won" : (player.alive ? "" : "destroyed"));
    table.add(std::move(cells));
  }
  table.write_to(page);
  add_counts("Events", outcome.events, page);
  add_counts("Rules fired", outcome.fired, page);
  add_counts("Discoveries", outcome.discoveries, page);
  return page.render(colour);
}

Status simulate(const Choices& choices) {
  const auto cores = std::max(1U, std::thread::hardware_concurrency());
  const int threads = static_cast<int>(choices.number(jobs, 1, 1024).value_or(cores));
  const author::Study study = plan(choices);
  author::run_study(study, threads, [&](const GameOutcome& outcome) {
    for (const std::string& warning : outcome.warnings) {
      log::warning(fmt::format("seed {}: {}", outcome.seed, warning));
    }
    if (!outcome.error.empty()) {
      throw Failure(Status::bad_input, fmt::format("seed {}: {}", outcome.seed, outcome.error));
    }
    log::info(fmt::format("played seed {}", outcome.seed));
    if (choices.has(option::json)) {
      print(to_json(outcome));
    } else {
      print((outcome.seed > study.first_seed ? "\n" : "") +
            to_text(outcome, colour_for(stdout, choices)));
    }
  });
  return Status::success;
}

}  // namespace

Subcommand simulate_subcommand() {
  return {.name = "simulate",
          .summary = "Let computer players play, and count what happens",
          .examples =
              "Example:\n"
              "  civrules simulate --plugin tidings --players 4 --turns 200 --seeds 1..10",
          .options = {option::players, turns, seeds, option::size, option::set, option::level, jobs,
                      checked, option::game, option::json},
          .run = simulate};
}

}  // namespace civrules::cli
