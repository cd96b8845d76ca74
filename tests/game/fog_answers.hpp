#pragma once

#include <map>
#include <string>
#include <vector>

#include "game/view.hpp"

/// For each kind of question, a line for each one that was asked, with its answer.
using Answers = std::map<std::string, std::vector<std::string>>;

/// Asks a view all that a player can ask, in ways that depend only on the view and on `seed`.
Answers ask_about_the_world(const civrules::game::View& view, std::uint64_t seed);
/// All that rests on the figures of the viewer's own cities: reports, the view on the wire, and
/// what a computer player would do.
Answers ask_about_the_realm(const civrules::game::Game& game);
