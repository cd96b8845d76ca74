#include "cli/output/standard_streams.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "cli/exit_error.hpp"

namespace civrules::cli {
namespace {

bool write(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

}  // namespace

void prepare_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      // This takes the lowest free descriptor. It is opened the wrong way, so that each use fails.
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
  std::signal(SIGXFSZ, SIG_IGN);
  // Exit without a message when a reader such as `head` closes the pipe.
  std::signal(SIGPIPE, [](int) { _exit(static_cast<int>(ExitStatus::bad_input)); });
}

void check_standard_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw ExitError(ExitStatus::bad_input, "cannot write to standard output");
  }
}

void print(std::string_view text) {
  if (!write(stdout, text)) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

void print_error(std::string_view message) {
  print_note(fmt::format("civrules: error: {}", message));
}

void print_note(std::string_view message) {
  write(stderr, printable(message) + "\n");
}

void fail_with_report(Report& report, std::string_view what, const OptionValues& args) {
  report.sort();
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.severity == Severity::error) {
      write(stderr, render(fault, report.sources(), colour_for(stderr, args)));
    }
  }
  throw ExitError(ExitStatus::bad_input,
                  fmt::format("{} did not load: {}", what, counted(report.error_count(), "error")));
}

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

ColourMode colour_for(std::FILE* stream, const OptionValues& args) {
  constexpr std::array<std::string_view, 3> whens{"auto", "always", "never"};
  const std::string_view when = whens[args.one_of(option::colour, whens).value_or(0)];
  const bool suits =
      is_terminal(stream) && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  return when == "always" || (when == "auto" && suits) ? ColourMode::on : ColourMode::off;
}

std::string hash_text(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace civrules::cli
