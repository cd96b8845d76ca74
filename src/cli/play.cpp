#include <algorithm>
#include <random>

#include "cli/loading.hpp"
#include "cli/new_game.hpp"
#include "cli/output.hpp"
#include "cli/own_files.hpp"
#include "cli/subcommand.hpp"
#include "console/console.hpp"
#include "game/execute.hpp"
#include "load/names.hpp"
#include "match/match.hpp"

namespace civrules::cli {
namespace {

using enum Option::Form;
using enum Option::Scope;

constexpr Option name{"name", value, "NAME", "What you are called (default: as your nation)",
                      setting};
constexpr Option nation{"nation", value, "NATION", "Your nation (default: one at random)", setting};

constexpr int usual_players = 5;
constexpr std::uint64_t random_seeds = 1'000'000;

/// By its adjective or its plural.
NationId chosen_nation(const Choices& choices, const Ruleset& rules) {
  const auto wanted = choices.text(nation);
  if (!wanted) {
    return {};
  }
  for (const NationId id : rules.nations.ids()) {
    if (same_name(rules.nations[id].name, *wanted) ||
        same_name(rules.nations[id].plural, *wanted)) {
      return id;
    }
  }
  const std::string hint = load::choices(*wanted, rules.nations.names());
  choices.refuse(nation, fmt::format("{} has no nation \"{}\"{}{}", rules.name, *wanted,
                                     hint.empty() ? "" : "; ", hint));
}

game::Game new_game(const Choices& choices, std::uint64_t seed) {
  game::Options options = game_options(choices, usual_players);
  const auto rules = load_rules(rules_request(choices), choices);
  options.seed = seed;
  options.seats.front() = {choices.text(name).value_or(""), chosen_nation(choices, *rules)};
  auto game = game::new_game(rules, options);
  if (!game) {
    throw Failure(Status::bad_input, game.error().reason);
  }
  return std::move(*game);
}

/// The player of that name, or else the first person, or else the first player.
PlayerId find_seat(const game::Game& game, const Choices& choices) {
  if (const PlayerId named = find_player(game, choices.text(name).value_or(""))) {
    return named;
  }
  if (choices.is_on_command_line(name) && choices.has(option::game)) {
    choices.refuse(name, "the game has no player of that name");
  }
  const auto players = game.world.players();
  if (players.empty()) {
    throw Failure(Status::bad_input, "that game has no players");
  }
  const auto person =
      std::ranges::find_if(players, [&](PlayerId id) { return !game.player(id).ai; });
  return person != players.end() ? *person : players.front();
}

/// Leaves `me` as the only person.
void take_seat(match::Match& match, PlayerId me) {
  for (const PlayerId player : game::copy_of(match.game().world.players())) {
    if (match.game().player(player).ai.has_value() == (player == me)) {
      const auto level = player == me ? std::nullopt : std::optional(AiLevel::normal);
      if (const auto refusal =
              match.submit(game::the_operator, game::SetController{player, level})) {
        throw Failure(Status::bad_input, refusal->reason);
      }
    }
  }
}

Status play(const Choices& choices) {
  const std::uint64_t seed = chosen_seed(choices).value_or(std::random_device()() % random_seeds);
  console::Options options{colour_for(stdout, choices), own_files_folder() + "/data/help"};
  if (!choices.has(option::seed) && !choices.has(option::game)) {
    options.notices.push_back(fmt::format("This world is `--seed {}`.", seed));
  }

  match::Match match(choices.has(option::game) ? open_game(choices, seed)
                                               : new_game(choices, seed));
  const PlayerId me = find_seat(match.game(), choices);
  take_seat(match, me);
  match::LocalSeat seat(match, me);
  const auto terminal = console::open_terminal(stdin, stdout);
  return console::play(seat, *terminal, options) ? Status::success : Status::bad_input;
}

}  // namespace

Subcommand play_subcommand() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .examples =
              "Examples:\n"
              "  civrules play\n"
              "  civrules play --ruleset classic --nation Roman --players 7 --set huts=40",
          .options = {option::players, option::size, name, nation, option::level, option::set,
                      option::game},
          .run = play};
}

}  // namespace civrules::cli
