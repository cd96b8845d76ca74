#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "command/subject_name_resolver.hpp"

// Commands to and from text. The console, scenarios and the journal share this one language.

namespace civrules::command {

/// A command, with the player who gives it.
struct IssuedCommand {
  static constexpr int most_times = 100'000;

  /// Nothing for the operator.
  PlayerId actor;
  game::Command command;
  /// More than 1 only for `end N`.
  int times = 1;
};

class OperandCodec;

/// One verb of the command language: its name, its help and how its operands are read and written.
struct CommandVerb {
  /// What the verb's first operand is. The verbs of a scenario's author have no such operand.
  enum class Group : std::uint8_t { unit, city, player, author };

  std::string_view name;
  Group group;
  /// The usage text for the operands that follow the unit, city or player.
  std::string_view operands;
  std::string_view help;
  /// The index of its command type in the variant `game::Command`.
  std::size_t kind;
  /// Reads or writes the operands, depending on the codec's direction.
  void (*visit_operands)(OperandCodec& codec, IssuedCommand& issued);
};

std::span<const CommandVerb> verbs();

/// Reads the rest of a line whose verb has been taken. Throws a CommandParseError.
IssuedCommand read_operands(const CommandVerb& verb, WordReader& reader,
                            const SubjectNameResolver& scope);
/// Reads the rest of a line, verb and all. Throws a CommandParseError.
IssuedCommand read_issued_command(WordReader& reader, const SubjectNameResolver& scope);

/// Parses a line as it stands in a journal. It does not check that the game would allow the
/// command.
Result<IssuedCommand, CommandParseError> parse(std::string_view line, const game::Game& game);
/// The line that parse() reads back as this command, while the game is as it is now. The command
/// must be one that the game would accept.
std::string format(PlayerId actor, const game::Command& command, const game::Game& game);

}  // namespace civrules::command
