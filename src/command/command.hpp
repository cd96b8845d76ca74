#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "command/scope.hpp"

// Commands to and from text. The console, scenarios and the journal share this one language.

namespace civrules::command {

/// A command, with who gives it.
struct Order {
  /// Nothing for the operator.
  PlayerId actor;
  game::Command command;
  /// More than 1 only for `end N`.
  int times = 1;
};

class Syntax;

/// One row of the language.
struct Verb {
  /// Whom a verb is for, and so what its first operand is. An author's has none such.
  enum class Group : std::uint8_t { unit, city, player, author };

  std::string_view name;
  Group group;
  /// After the unit, city or player.
  std::string_view operands;
  std::string_view help;
  /// The position of its kind of command in `game::Command`.
  std::size_t kind;
  void (*spell)(Syntax& syntax, Order& order);
};

std::span<const Verb> verbs();

/// Reads the rest of a line whose verb has been taken. Throws a Fault.
Order read_operands(const Verb& verb, Reader& reader, const Scope& scope);
/// Reads the rest of a line, verb and all. Throws a Fault.
Order read_order(Reader& reader, const Scope& scope);

/// Reads a line as it stands in a journal. It says nothing of whether the game would allow it.
Result<Order, Fault> parse(std::string_view line, const game::Game& game);
/// The line that parse() reads back as this command, while the game is as it is now. The command
/// must be one that the game would accept.
std::string format(PlayerId actor, const game::Command& command, const game::Game& game);

}  // namespace civrules::command
