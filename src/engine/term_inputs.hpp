#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules {

/// The part of a context whose own facts settle a term. Terms of the world at large go with the
/// player, and those that read both a city and its player with the city. These two are *holders*,
/// whose facts change; the masks of the others are made only once.
enum class Table : std::uint8_t {
  player,
  city,
  ground,
  unit_type,
  building,
  output,
  specialist,
  action
};
inline constexpr std::size_t table_count = index_of(Table::action) + 1;

/// Something about a holder that changes in the course of play. Rarer changes, such as an alliance
/// or a death, make the cache forget every holder's masks.
struct Fact {
  enum class Kind : std::uint8_t {
    tech,
    tech_ever_known,
    any_tech,
    building,
    government,
    achievement,
    city_size,
    date,
    variable,
    group
  };
  static constexpr std::size_t kind_count = index_of(Kind::group) + 1;

  Kind kind = Kind::date;
  /// Which tech, building or variable.
  std::size_t id = 0;
};

/// Whose masks a change can alter: the city's where it happens; also its player's and that player's
/// other cities'; or everybody's.
enum class Reach : std::uint8_t { city, player, everybody };

struct Dependency {
  Fact fact;
  Reach reach = Reach::city;
};

struct TermInputs {
  /// Nothing if the term must be tested afresh in each query.
  std::optional<Table> table;
  std::vector<Dependency> dependencies;
};

TermInputs inputs_of(const Ruleset& rules, const Condition& term);

}  // namespace civrules
