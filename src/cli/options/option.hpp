#pragma once

#include <cstdint>
#include <string_view>

namespace civrules::cli {

/// The declaration of a command-line flag, option or positional operand.
struct CommandLineOption {
  enum class Kind : std::uint8_t { flag, value, values, operand, operands };
  /// A `setting` may also stand in civrules.ini, or in the environment as CIVRULES_NAME.
  enum class Persistence : std::uint8_t { this_run, setting };

  std::string_view name;
  Kind kind;
  /// The placeholder for its value in the help, such as FILE.
  std::string_view value;
  std::string_view help;
  Persistence persistence = Persistence::this_run;

  bool is_repeatable() const { return kind == Kind::values || kind == Kind::operands; }
  bool is_operand() const { return kind == Kind::operand || kind == Kind::operands; }
};

/// The options that several subcommands share.
namespace option {

using enum CommandLineOption::Kind;
using enum CommandLineOption::Persistence;

inline constexpr CommandLineOption ruleset{"ruleset", value, "NAME|DIR",
                                           "The rules to load (default: hearth)", setting};
inline constexpr CommandLineOption plugin{"plugin", values, "NAME|PATH",
                                          "A plugin to add; repeatable", setting};
inline constexpr CommandLineOption data{"data", values, "DIR",
                                        "Look for Freeciv's data only here; repeatable", setting};
inline constexpr CommandLineOption dialect{"dialect", value, "VERSION",
                                           "Read the ruleset as this Freeciv would", setting};
inline constexpr CommandLineOption game{"game", value, "FILE", "A saved game, ours or Freeciv's"};
inline constexpr CommandLineOption seed{"seed", value, "N", "The same seed gives the same game",
                                        setting};
inline constexpr CommandLineOption json{"json", flag, "", "Print the result as JSON"};
inline constexpr CommandLineOption config{"config", value, "FILE",
                                          "Read this in place of civrules.ini"};
inline constexpr CommandLineOption colour{"colour", value, "WHEN",
                                          "auto (default), always or never", setting};
inline constexpr CommandLineOption log{"log", value, "LEVEL",
                                       "debug, info, warning (default), error or off", setting};
inline constexpr CommandLineOption allow{
    "allow", values, "CODE", "Leave out the warnings with this code; repeatable", setting};

inline constexpr CommandLineOption players{"players", value, "N", "How many players there are",
                                           setting};
inline constexpr CommandLineOption size{"size", value, "WxH", "The map's width and height",
                                        setting};
inline constexpr CommandLineOption level{
    "level", value, "A,B", "How well the computer plays: hard, or a mix as easy,hard", setting};
inline constexpr CommandLineOption set{"set", values, "NAME=VALUE",
                                       "A game setting, such as huts=30; repeatable", setting};

}  // namespace option
}  // namespace civrules::cli
