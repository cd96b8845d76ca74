#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "ai/computer_player.hpp"
#include "author/simulate/report_page.hpp"
#include "author/simulate/study.hpp"
#include "cli/build_info.hpp"
#include "cli/games/loading.hpp"
#include "cli/options/game_options.hpp"
#include "cli/output/json.hpp"
#include "cli/output/log.hpp"
#include "cli/output/progress_bar.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/output/study_output.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "game/execute.hpp"
#include "load/with_syntax.hpp"
#include "match/new_game.hpp"
#include "store/save_file.hpp"

namespace civrules::cli {
namespace {

using author::SimulationStudy;
using enum CommandLineOption::Kind;
using enum CommandLineOption::Persistence;

constexpr CommandLineOption turns{"turns", value, "N", "How many turns to play (default: 100)",
                                  setting};
constexpr CommandLineOption seeds{"seeds", value, "A..B",
                                  "Play a game for each of these seeds (default: 1)"};
constexpr CommandLineOption jobs{"jobs", value, "N", "How many games at once (default: one a core)",
                                 setting};
constexpr CommandLineOption checked{"check", flag, "",
                                    "Check the game's invariants after every turn"};
constexpr CommandLineOption compare{"compare", value, "PLUGIN",
                                    "Play each seed without and with this plugin"};
constexpr CommandLineOption baseline{"baseline", value, "OLD",
                                     "Play each seed with this ruleset, and with --ruleset"};
constexpr CommandLineOption results_out{"results", value, "FILE",
                                        "Keep the games in SQLite, and resume from it"};
constexpr CommandLineOption report_out{"report", value, "FILE.html",
                                       "Write a report as a web page"};

constexpr int players_in_a_study = 6;

bool is_comparison(const OptionValues& args) {
  return args.has(compare) || args.has(baseline);
}

void read_seeds(const OptionValues& args, SimulationStudy& study) {
  study.first_seed = study.last_seed = chosen_seed(args).value_or(1);
  if (const auto text = args.text(seeds)) {
    const std::size_t dots = text->find("..");
    const auto first = parse_integer(text->substr(0, dots));
    const auto last = dots == std::string::npos ? first : parse_integer(text->substr(dots + 2));
    if (!first || !last || *first < 0 || *first > *last) {
      args.refuse(seeds, fmt::format("\"{}\" is not a rising range such as 1..10", *text));
    }
    study.first_seed = static_cast<std::uint64_t>(*first);
    study.last_seed = static_cast<std::uint64_t>(*last);
  }
}

/// The saved game with a computer player in every seat. Without `--level`, those that it has keep
/// their levels.
Result<game::Game, Failure> resume(const OptionValues& args, std::uint64_t seed) {
  game::Game game = open_game(args, seed);
  const std::vector<AiLevel> levels = chosen_levels(args);
  for (std::size_t seat = 0; const PlayerId player : copy_of(game.world.players())) {
    if (!game.player(player).ai ||
        (args.has(option::level) && !game.player(player).is_barbarian())) {
      const game::SetController handover{player, levels[seat++ % levels.size()]};
      if (auto refusal = execute(game, game::the_operator, handover)) {
        return Failure(refusal->text);
      }
    }
  }
  return game;
}

SimulationStudy::GameFactory side_of(const OptionValues& args) {
  if (args.has(option::game)) {
    return [args](std::uint64_t seed) { return resume(args, seed); };
  }
  const game::NewGameOptions options = game_options(args, players_in_a_study);
  return [options, rules = load_rules(rules_request(args), args)](std::uint64_t seed) {
    game::NewGameOptions seeded = options;
    seeded.seed = seed;
    return match::new_game(rules, seeded);
  };
}

std::vector<SimulationStudy::GameFactory> sides_of(const OptionValues& args) {
  if (const auto old = args.text(baseline)) {
    if (args.has(compare)) {
      args.refuse(baseline, "a study compares either two rulesets or one plugin, not both");
    }
    return {side_of(args.with(option::ruleset, {*old})), side_of(args)};
  }
  const auto plugin = args.text(compare);
  if (!plugin) {
    return {side_of(args)};
  }
  std::vector<std::string> plugins = args.all(option::plugin);
  std::erase(plugins, *plugin);
  SimulationStudy::GameFactory without = side_of(args.with(option::plugin, plugins));
  plugins.push_back(*plugin);
  return {std::move(without), side_of(args.with(option::plugin, plugins))};
}

author::FormerNames names_in_baseline(const OptionValues& args) {
  const auto rules_of = [&](const OptionValues& side) {
    Report report;
    load::FileSystem files;
    const auto loaded = load::load_with_packages(rules_request(side), files, report);
    require_own_files(report);
    return loaded.rules ? *loaded.rules : Ruleset();
  };
  Ruleset before = rules_of(args.with(option::ruleset, args.all(baseline)));
  return author::adopt_new_names(before, rules_of(args));
}

SimulationStudy plan(const OptionValues& args) {
  SimulationStudy study{.turns = static_cast<int>(args.number(turns, 0, 1'000'000).value_or(100)),
                        .checked = args.has(checked),
                        .wants_curves = args.has(results_out) || args.has(report_out)};
  read_seeds(args, study);
  if (const auto save = args.text(option::game); save && store::is_sqlite_file(*save)) {
    if (is_comparison(args) || study.seed_count() > 1) {
      args.refuse(args.has(compare)    ? compare
                  : args.has(baseline) ? baseline
                                       : seeds,
                  "a saved game of ours keeps the rules and the seed that it was started with");
    }
  }
  study.sides = sides_of(args);
  if (args.has(baseline)) {
    study.former_names = names_in_baseline(args);
  }
  return study;
}

/// The names of the plugins that were asked for, without the automatic ones.
std::vector<std::string> plugins_of(const Ruleset& rules) {
  std::vector<std::string> names;
  for (const Plugin& plugin : rules.plugins) {
    if (!plugin.automatic) {
      names.push_back(plugin.name);
    }
  }
  return names;
}

/// A hash of the rules' dialect and texts. It leaves out their paths, so that the files may move.
std::string fingerprint(std::span<const game::Game> games) {
  std::uint64_t hash = 0;
  for (const game::Game& game : games) {
    hash = mix(hash, name_of(game.rules().dialect));
    for (const FileId file : game.rules().sources.files()) {
      hash = mix(hash, game.rules().sources.text(file));
    }
  }
  return hash_text(hash);
}

std::vector<game::Game> first_games(const SimulationStudy& study) {
  std::vector<game::Game> games;
  for (const SimulationStudy::GameFactory& begin : study.sides) {
    games.push_back(or_fail(begin(study.first_seed)));
  }
  return games;
}

std::string level_names(const OptionValues& args) {
  std::string names;
  for (const AiLevel level : chosen_levels(args)) {
    names += (names.empty() ? "" : ",") + lower_case(name_of(level));
  }
  return names;
}

author::StudyParameters design_of(const SimulationStudy& study, const OptionValues& args) {
  const std::vector<game::Game> games = first_games(study);
  const std::vector<std::string> shared = plugins_of(games.front().rules());
  std::vector<std::string> compared = plugins_of(games.back().rules());
  std::erase_if(compared, [&](const auto& name) { return std::ranges::count(shared, name) > 0; });
  if (args.has(compare) && compared.empty()) {
    args.refuse(compare, "the other plugins bring that one in, so no game would be without it");
  }
  const bool is_saved = args.has(option::game);
  author::StudyParameters design{{
      {"ruleset", games.back().rules().name},
      {std::string(author::StudyParameters::baseline),
       args.has(baseline) ? games.front().rules().name : ""},
      {"plugins", join_list(shared, "and")},
      {std::string(author::StudyParameters::compared_plugin), join_list(compared, "and")},
      {"saved game", is_saved ? hash_text(open_game(args, 0).state_hash()) : ""},
      {"players",
       is_saved ? "" : std::to_string(game_options(args, players_in_a_study).players.size())},
      {"turns", std::to_string(study.turns)},
      {"size", args.text(option::size).value_or("")},
      {"level", args.has(option::level) ? level_names(args) : ""},
      {"settings", join_list(args.all(option::set), "and")},
      {"hash of the rules", fingerprint(games)},
      {"edition of the computer players", std::to_string(ai::ComputerPlayer::edition)},
      {std::string(author::StudyParameters::release), std::string(build_info::version)},
  }};
  std::erase_if(design.terms,
                [](const author::StudyParameters::Parameter& term) { return term.value.empty(); });
  return design;
}

std::optional<author::StudyResultsFile> open_results(const author::StudyParameters& design,
                                                     const OptionValues& args) {
  const auto path = args.text(results_out);
  if (!path) {
    return std::nullopt;
  }
  author::StudyResultsFile file = or_fail(author::StudyResultsFile::resume(*path, design));
  log::info(fmt::format("{} holds {}", *path, counted(std::ssize(file.seeds()), "seed")));
  return file;
}

void print_trial(const author::StudyTrial& trial, const SimulationStudy& study,
                 const OptionValues& args) {
  if (args.has(option::json)) {
    print(to_json(trial));
  } else if (!is_comparison(args)) {
    print(to_text(trial.seed, trial.games.front(), colour_for(stdout, args)) +
          (study.seed_count() > 1 ? "\n" : ""));
  }
}

void print_statistics(const author::StudyStatistics& statistics, const OptionValues& args) {
  if (args.has(option::json)) {
    print(is_comparison(args) ? to_json(statistics) : "");
  } else if (is_comparison(args) || statistics.seed_count() > 1) {
    print(to_text(statistics, colour_for(stdout, args)));
  }
}

void run(const SimulationStudy& study, author::StudyResultsFile* file,
         author::StudyStatistics& statistics, const OptionValues& args) {
  const auto cores = std::max(1U, std::thread::hardware_concurrency());
  const int threads = static_cast<int>(args.number(jobs, 1, 1024).value_or(cores));
  ProgressBar bar;
  std::string kept_in = file != nullptr ? file->path() : "";
  const auto tell_of_new_path = [&] {
    if (file != nullptr && file->path() != kept_in) {
      print_note(
          fmt::format("{} The games are kept in {} instead.", file->why_moved(), file->path()));
      kept_in = file->path();
    }
  };
  const auto take = [&](const author::StudyTrial& trial) {
    bar.clear();
    tell_of_new_path();
    log::info(fmt::format("seed {} is done", trial.seed));
    for (const std::string& warning : author::warnings_of(trial)) {
      log::warning(fmt::format("seed {}: {}", trial.seed, warning));
    }
    print_trial(trial, study, args);
    statistics.add(trial);
  };
  const auto watch = [&](const author::StudyProgress& progress) { bar.show(progress); };
  or_fail(run_study(study, threads, file, {take, watch}));
  if (file != nullptr) {
    or_fail(file->store());
    tell_of_new_path();
  }
}

ExitStatus simulate(const OptionValues& args) {
  const OutputFile page(report_out, report_page_kind, args);
  const SimulationStudy study = plan(args);
  const bool needs_design = study.wants_curves || is_comparison(args);
  author::StudyStatistics statistics(needs_design ? design_of(study, args)
                                                  : author::StudyParameters());
  std::optional<author::StudyResultsFile> file = open_results(statistics.design(), args);
  // Check again, in case `--results` has just created a file of the same name.
  page.check();

  run(study, file ? &*file : nullptr, statistics, args);
  print_statistics(statistics, args);
  if (page) {
    page.write(report_page(statistics));
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand simulate_subcommand() {
  return {
      .name = "simulate",
      .summary = "Let computer players play, and count what happens",
      .examples =
          "Examples:\n"
          "  civrules simulate --plugin tidings --players 4 --turns 200 --seeds 1..10\n"
          "  civrules simulate --compare tidings --seeds 1..50 --results tidings.sqlite \\\n"
          "      --report tidings.html\n"
          "  civrules simulate --baseline released/mine --ruleset ./mine --seeds 1..50",
      .options = {option::players, turns, seeds, option::size, option::set, option::level, jobs,
                  compare, baseline, results_out, report_out, checked, option::game, option::json},
      .run = simulate};
}

}  // namespace civrules::cli
