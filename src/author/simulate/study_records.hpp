#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/names.hpp"

// What is kept of simulated games.

namespace civrules::store {

/// What a player has.
enum class Figure : std::uint8_t { cities, citizens, units, techs, gold, score };
/// What can happen in a game.
enum class Happening : std::uint8_t { event, rule, discovery };

}  // namespace civrules::store

template <>
inline constexpr auto civrules::names_of<civrules::store::Figure> =
    name_list("cities", "citizens", "units", "techs", "gold", "score");
template <>
inline constexpr auto civrules::names_of<civrules::store::Happening> =
    name_list("event", "rule", "discovery");

namespace civrules::store {

using Figures = std::array<std::int64_t, count_of<Figure>>;

/// How one game went. Barbarians and animals are no players here.
struct GameRecord {
  struct Player {
    std::string name;
    Figures figures{};
    bool alive = true;
    bool won = false;
  };
  struct Census {
    int players = 0;
    Figures totals{};
  };
  struct Count {
    Happening kind = Happening::event;
    /// As short as this game's rules allow.
    std::string name;
    /// The same whatever other plugins there are.
    std::string full_name;
    /// "file:line", or empty for what is built in.
    std::string place;
    /// Only the turns on which it happened.
    std::map<int, std::int64_t> by_turn;

    std::int64_t total() const;
  };

  int first_turn = 1;
  /// Fewer than were asked for if the game ended first.
  int turns = 0;
  std::uint64_t state_hash = 0;
  /// As they ended.
  std::vector<Player> players;
  /// At the start and after each turn; or only at the end, where nobody wants curves.
  std::vector<Census> course;
  /// In the ruleset's order, with those that never happened.
  std::vector<Count> counts;
  /// Rules that could not run as written, and limits that were met.
  std::set<std::string> warnings;
};

/// One seed's game; or, in a comparison, its game without the plugin and then that with it.
struct Trial {
  std::uint64_t seed = 0;
  std::vector<GameRecord> games;
};

/// All but the seeds that decides how a study's games go, as names and values for people to read.
struct Design {
  static constexpr std::string_view compared_plugin = "compared plugin";

  struct Term {
    std::string name;
    std::string value;
  };

  std::vector<Term> terms;

  /// Empty if there is no such term.
  std::string value(std::string_view name) const;
  /// Such as `turns: "50", not "100"`. Nothing if games of the two can be counted together.
  std::optional<std::string> difference_from(const Design& other) const;
};

}  // namespace civrules::store
