#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <variant>

#include "command/command.hpp"
#include "command/operand_codec.hpp"

// A new command needs one row in a verb table, and one function that passes its operands to an
// OperandCodec.

namespace civrules::command {

/// The two halves of verbs(). A command is written with the first verb that fits it.
std::span<const CommandVerb> player_verbs();
std::span<const CommandVerb> author_verbs();

/// The index of a kind of command in the variant `game::Command`.
template <class CommandType, std::size_t At = 0>
constexpr std::size_t position_of() {
  if constexpr (std::is_same_v<CommandType, std::variant_alternative_t<At, game::Command>>) {
    return At;
  } else {
    return position_of<CommandType, At + 1>();
  }
}

/// For decltype only: the type of command whose operands a function reads and writes.
template <class CommandType>
CommandType command_type_of(void (*)(OperandCodec&, CommandType&));

/// Makes a row of a verb table. The command's type is deduced from `VisitOperands`.
template <auto VisitOperands>
constexpr CommandVerb row(std::string_view name, CommandVerb::Group group,
                          std::string_view operands, std::string_view help) {
  using CommandType = decltype(command_type_of(VisitOperands));
  return {name,
          group,
          operands,
          help,
          position_of<CommandType>(),
          [](OperandCodec& codec, IssuedCommand& issued) {
            VisitOperands(codec, std::get<CommandType>(issued.command));
          }};
}

/// Fails to compile, naming the command, if `Table` has no verb for it. Without one, the command
/// could not be written to a journal.
template <const auto& Table, class CommandType>
constexpr bool has_verb() {
  static_assert(std::ranges::count(Table, position_of<CommandType>(), &CommandVerb::kind) > 0,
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
