#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "base/report.hpp"
#include "base/text.hpp"
#include "cli/options/option_values.hpp"
#include "console/text/layout.hpp"

// Results go to standard output; everything else goes to standard error.

namespace civrules::cli {

/// Reports are as wide on any terminal as in a file.
inline constexpr int page_width = 80;

/// Keeps a failed write from killing the program by a signal, and keeps a file that is opened later
/// from taking the descriptor of a closed standard stream.
void prepare_standard_streams();
/// Throws an ExitError if any write to standard output has failed, the console's included.
void check_standard_output();

/// Writes the text unchanged to standard output, and flushes it.
void print(std::string_view text);
/// Writes "civrules: error: ..." to standard error, with unprintable characters replaced.
void print_error(std::string_view message);
void print_note(std::string_view message);
/// Shows the report's errors, and throws an ExitError that says that `what` did not load.
[[noreturn]] void fail_with_report(Report& report, std::string_view what, const OptionValues& args);

bool is_terminal(std::FILE* stream);
ColourMode colour_for(std::FILE* stream, const OptionValues& args);
/// Sixteen hexadecimal digits, since JSON's numbers cannot hold 64 bits.
std::string hash_text(std::uint64_t hash);

}  // namespace civrules::cli
