#pragma once

#include <memory>

#include "cli/options/option_values.hpp"
#include "load/load.hpp"

namespace civrules::game {
class Game;
}
namespace civrules::match {
struct OpenedGame;
struct OpenGameOptions;
}  // namespace civrules::match

namespace civrules::cli {

/// The rules that the user has asked for, with the stock plugins that a game of them needs.
load::RulesetRequest rules_request(const OptionValues& args);

/// If the rules do not load, this prints the errors on standard error and throws an ExitError.
std::shared_ptr<const Ruleset> load_rules(const load::RulesetRequest& request,
                                          const OptionValues& args);
/// Opens the game that `--game` names, under its own ruleset unless `--ruleset` is given. If it
/// does not load, this prints the errors and throws an ExitError.
game::Game open_game(const OptionValues& args, std::uint64_t seed, bool resumes_play = true);
/// Opens the game at `path` in the same way. The rules to load come from the options, not from
/// `open_options`.
match::OpenedGame open_game(const std::string& path, match::OpenGameOptions open_options,
                            const OptionValues& args);

std::optional<std::uint64_t> chosen_seed(const OptionValues& args);

/// Throws an ExitError if the ruleset takes a file from another in place of its own. Comparing the
/// two would then hide a difference.
void require_own_files(const Report& report);

/// Logs the warnings about text or saved data that could not be read as its writer meant. Only
/// `civrules check` shows the other warnings.
void warn_of_misreadings(const Report& report);

}  // namespace civrules::cli
