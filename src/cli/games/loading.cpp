#include "cli/games/loading.hpp"

#include <limits>

#include <fmt/core.h>

#include "cli/exit_error.hpp"
#include "cli/folders.hpp"
#include "cli/options/game_options.hpp"
#include "cli/output/log.hpp"
#include "cli/output/standard_streams.hpp"
#include "match/open_game.hpp"

namespace civrules::cli {

load::RulesetRequest rules_request(const OptionValues& args) {
  load::RulesetRequest request{
      .ruleset = args.text(option::ruleset).value_or("hearth"),
      .plugins = args.all(option::plugin),
      .data_path = args.has(option::data) ? args.all(option::data) : load::default_data_path(),
      .own_folders = {bundled_files_folder() + "/rulesets"},
      .stock_plugins = true,
  };
  if (const auto dialect = args.one_of(option::dialect, names_of<Dialect>)) {
    request.dialect = static_cast<Dialect>(*dialect);
  }
  for (const std::string& folder : request.data_path) {
    log::debug("on the data path: " + folder);
  }
  return request;
}

void require_own_files(const Report& report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.code == code::unread_file && !fault.related.empty()) {
      throw ExitError(
          ExitStatus::bad_input,
          fmt::format(
              "{}: {}; keep each version in a folder of the ruleset's own name, such as old/NAME",
              report.sources().path(fault.span.file), fault.message));
    }
  }
}

void warn_of_misreadings(const Report& report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.code == code::damaged_save || (load::is_misreading(fault) && !fault.span.file)) {
      log::warning(fault.message);
    } else if (load::is_misreading(fault)) {
      log::warning(fmt::format("{}: {}", report.sources().describe(fault.span), fault.message));
    }
  }
}

std::shared_ptr<const Ruleset> load_rules(const load::RulesetRequest& request,
                                          const OptionValues& args) {
  Report report;
  auto rules = load::load_ruleset(request, report);
  if (!rules) {
    fail_with_report(report, "the rules", args);
  }
  warn_of_misreadings(report);
  log::info(fmt::format("loaded {} with {}; \"civrules check\" shows them", request.ruleset,
                        counted(report.warning_count(), "warning")));
  return rules;
}

std::optional<std::uint64_t> chosen_seed(const OptionValues& args) {
  return args.number(option::seed, 0, std::numeric_limits<std::int64_t>::max());
}

game::Game open_game(const OptionValues& args, std::uint64_t seed, bool resumes_play) {
  constexpr int players_on_a_bare_map = 6;
  const match::OpenGameOptions open_options{
      .seed = seed,
      .seats = game_options(args, players_on_a_bare_map).players,
      .resumes_play = resumes_play};
  return open_game(args.text(option::game).value(), open_options, args).game;
}

match::OpenedGame open_game(const std::string& path, match::OpenGameOptions open_options,
                            const OptionValues& args) {
  if (store::is_sqlite_file(path)) {
    for (const CommandLineOption& rules : {option::ruleset, option::plugin}) {
      if (args.is_on_command_line(rules)) {
        args.refuse(rules, "a saved game of ours keeps the rules that it was started with");
      }
    }
  }
  open_options.request = rules_request(args);
  if (!args.is_on_command_line(option::ruleset)) {
    open_options.request.ruleset.clear();
  }
  Report report;
  auto opened = match::open_game(path, open_options, report);
  if (!opened) {
    fail_with_report(report, "the game", args);
  }
  warn_of_misreadings(report);
  return std::move(*opened);
}

}  // namespace civrules::cli
