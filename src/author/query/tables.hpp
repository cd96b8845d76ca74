#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/report.hpp"
#include "game/game.hpp"

// Tab-separated answers about a game, from the code that the game itself runs. Players, cities and
// units go by their numbers, and all else by its rule name.

namespace civrules::author {

enum class QueryKind : std::uint8_t { effects, cities, buildable, combat, moves, research };

/// Whether the kind answers rows of questions, as against listing all that there is.
bool takes_questions(QueryKind kind);

/// The table, with its header. `questions` is a file of the report's, with a row that names its
/// columns; it is read only if the kind takes questions. Nothing if any of them is at fault.
std::optional<std::string> answer_query(const game::Game& game, QueryKind kind, FileId questions,
                                        Report& report);

}  // namespace civrules::author

template <>
inline constexpr auto civrules::names_of<civrules::author::QueryKind> =
    name_list("effects", "cities", "buildable", "combat", "moves", "research");
