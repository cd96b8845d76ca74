#include "cli/output/log.hpp"

#include <array>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "base/utf8.hpp"

namespace civrules::cli::log {
namespace {

void write(spdlog::level::level_enum level, std::string_view message) {
  const std::string text = printable(message);
  spdlog::default_logger_raw()->log(level, spdlog::string_view_t(text));
}

}  // namespace

void start(const OptionValues& args) {
  constexpr std::array<std::string_view, 5> names{"warning", "debug", "info", "error", "off"};
  const std::string_view name = names[args.one_of(option::log, names).value_or(0)];

  // spdlog's own default logger writes to standard output, which is for results.
  const auto logger = spdlog::stderr_logger_mt("civrules");
  logger->set_level(spdlog::level::from_str(std::string(name)));
  logger->set_pattern(logger->should_log(spdlog::level::info) ? "%T.%e %n: %l: %v" : "%n: %l: %v");
  spdlog::set_default_logger(logger);
}

void debug(std::string_view message) {
  write(spdlog::level::debug, message);
}

void info(std::string_view message) {
  write(spdlog::level::info, message);
}

void warning(std::string_view message) {
  write(spdlog::level::warn, message);
}

}  // namespace civrules::cli::log
