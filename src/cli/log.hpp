#pragma once

#include <string_view>

#include "cli/choices.hpp"

/// The operator's log, on standard error. This hides spdlog, which is slow to compile.
namespace civrules::cli::log {

void start(const Choices& choices);

void debug(std::string_view message);
void info(std::string_view message);
void warning(std::string_view message);

}  // namespace civrules::cli::log
