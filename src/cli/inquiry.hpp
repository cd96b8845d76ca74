#pragma once

#include <vector>

#include "cli/choices.hpp"
#include "command/question.hpp"

// What `explain` and `odds` share: a game, and a question about it.

namespace civrules::cli {

struct Inquiry {
  game::Game game;
  command::Question question;
};

namespace option {
inline constexpr Option all{"all", flag, "", "Leave nothing out of a long list"};
}  // namespace option

std::vector<Option> inquiry_options();
/// Throws an ExitError if the game does not load or the question does not parse.
Inquiry open_inquiry(const Choices& choices);

}  // namespace civrules::cli
