#pragma once

#include <vector>

#include "cli/options/option_values.hpp"
#include "command/rules_question.hpp"

// What `explain` and `odds` share: a game, and a question about it.

namespace civrules::cli {

/// A question about the rules from the command line, with the game that it is asked of.
struct GameAndQuestion {
  game::Game game;
  command::RulesQuestion question;
};

namespace option {
inline constexpr CommandLineOption all{"all", flag, "", "Leave nothing out of a long list"};
}  // namespace option

std::vector<CommandLineOption> question_options();
/// Throws an ExitError if the game does not load or the question does not parse.
GameAndQuestion load_game_and_question(const OptionValues& args);

}  // namespace civrules::cli
