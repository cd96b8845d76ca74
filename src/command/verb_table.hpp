#pragma once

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

template <class Kind, std::size_t At = 0>
constexpr std::size_t position_of() {
  if constexpr (std::is_same_v<Kind, std::variant_alternative_t<At, game::Command>>) {
    return At;
  } else {
    return position_of<Kind, At + 1>();
  }
}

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

}  // namespace civrules::command
