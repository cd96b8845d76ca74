#pragma once

#include <memory>

#include "cli/choices.hpp"
#include "load/load.hpp"

namespace civrules::game {
class Game;
}
namespace civrules::match {
struct OpenedGame;
struct Opening;
}  // namespace civrules::match

namespace civrules::cli {

/// The rules that the user has asked for, with the stock plugins that a game of them needs.
load::Request rules_request(const Choices& choices);

/// Shows any errors on standard error, and then throws an ExitError.
std::shared_ptr<const Ruleset> load_rules(const load::Request& request, const Choices& choices);
/// The game that `--game` names, under its own ruleset unless `--ruleset` is given. Fails likewise.
game::Game open_game(const Choices& choices, std::uint64_t seed);
/// The same for any file. It fills in the request of `opening`.
match::OpenedGame open_game(const std::string& path, match::Opening opening,
                            const Choices& choices);

std::optional<std::uint64_t> chosen_seed(const Choices& choices);

/// Logs what could not be read as it was meant. Other warnings are for `check` to give.
void warn_of_misreadings(const Report& report);

}  // namespace civrules::cli
