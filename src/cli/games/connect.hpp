#pragma once

#include <string>

#include "cli/exit_error.hpp"
#include "cli/options/option_values.hpp"
#include "wire/address.hpp"

namespace civrules::cli {

namespace option {

inline constexpr CommandLineOption connect{"connect", value, "ADDRESS",
                                           "Join the game served at HOST:PORT or unix:PATH"};
inline constexpr CommandLineOption token{"token", value, "TOKEN",
                                         "The secret that admits to the service", setting};
inline constexpr CommandLineOption seat_token{
    "seat-token", value, "TOKEN", "Come back to a seat that was taken on another machine"};
inline constexpr CommandLineOption line{
    "line", flag, "", "Type commands, in place of the full screen; for screen readers too"};

}  // namespace option

/// Throws an ExitError that names the option if the text is not an address.
wire::ServiceAddress parse_address_option(const std::string& text, const CommandLineOption& option,
                                          const OptionValues& args);

bool wants_full_screen(const OptionValues& args);

/// Runs `play --connect`. An empty `player` takes any seat.
ExitStatus play_served_game(const OptionValues& args, const std::string& player);

}  // namespace civrules::cli
