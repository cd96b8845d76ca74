#pragma once

#include <string_view>

#include "cli/options/option_values.hpp"

/// Starts the log, on standard error, at the level of `--log`. These functions hide spdlog, which
/// is slow to compile.
namespace civrules::cli::log {

void start(const OptionValues& args);

void debug(std::string_view message);
void info(std::string_view message);
void warning(std::string_view message);

}  // namespace civrules::cli::log
