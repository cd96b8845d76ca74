#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/report.hpp"
#include "game/game.hpp"

// Tab-separated answers about a game, from the code that the game itself runs. Players, cities and
// units go by their numbers, and all else by its rule name.

namespace civrules::author {

/// The kinds of question that `civrules query` answers.
enum class QueryKind : std::uint8_t { effects, cities, buildable, combat, moves, research };

/// Whether this kind of query reads a table of questions. The others list everything in the game.
bool takes_questions(QueryKind kind);

/// Returns the table of answers with its header, or nothing if any question is faulty. `questions`
/// is one of the report's sources, with a row that names its columns. It is read only if the kind
/// takes questions.
std::optional<std::string> answer_query(const game::Game& game, QueryKind kind, FileId questions,
                                        Report& report);

}  // namespace civrules::author

template <>
inline constexpr auto civrules::names_of<civrules::author::QueryKind> =
    name_list("effects", "cities", "buildable", "combat", "moves", "research");
