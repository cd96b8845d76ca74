#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <variant>

#include "command/command.hpp"
#include "command/syntax.hpp"

// A new command takes one row of a table, and one function that spells its operands.

namespace civrules::command {

/// The two halves of verbs(). A command is written with the first verb that fits it.
std::span<const Verb> player_verbs();
std::span<const Verb> author_verbs();

/// The index of a kind of command in the variant `game::Command`.
template <class Kind, std::size_t At = 0>
constexpr std::size_t position_of() {
  if constexpr (std::is_same_v<Kind, std::variant_alternative_t<At, game::Command>>) {
    return At;
  } else {
    return position_of<Kind, At + 1>();
  }
}

/// Only for its type: the kind of command whose operands a function reads and writes.
template <class Kind>
Kind kind_spelt_by(void (*)(Syntax&, Kind&));

template <auto Spell>
constexpr Verb row(std::string_view name, Verb::Group group, std::string_view operands,
                   std::string_view help) {
  using Kind = decltype(kind_spelt_by(Spell));
  return {name, group, operands, help, position_of<Kind>(), [](Syntax& syntax, Order& order) {
            Spell(syntax, std::get<Kind>(order.command));
          }};
}

/// Fails to compile, naming the command, if `Table` has no verb for it. Without one, the command
/// could not be written to a journal.
template <const auto& Table, class Kind>
constexpr bool has_verb() {
  static_assert(std::ranges::count(Table, position_of<Kind>(), &Verb::kind) > 0,
                "Give this command a row: in player_verbs.cpp if it stands before AdvanceTurn in "
                "game::Command, as a player's must, and otherwise in author_verbs.cpp.");
  return true;
}

/// Applies has_verb() to the commands from position `First` up to, but not including, `End`.
template <const auto& Table, std::size_t First, std::size_t End>
constexpr bool has_verbs() {
  if constexpr (First == End) {
    return true;
  } else {
    return has_verb<Table, std::variant_alternative_t<First, game::Command>>() &&
           has_verbs<Table, First + 1, End>();
  }
}

}  // namespace civrules::command
