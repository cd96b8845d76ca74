#include <new>

#include "cli/options/command_line.hpp"
#include "cli/options/config_file.hpp"
#include "cli/output/log.hpp"
#include "cli/output/standard_streams.hpp"

namespace civrules::cli {
namespace {

/// Runs the subcommand. An option comes from the command line, or else the environment, or else the
/// config file.
ExitStatus run(int argc, const char* const* argv) {
  const std::vector<Subcommand> subcommands = all_subcommands();
  auto command_line = parse_command_line(subcommands, argc, argv);
  if (!command_line) {
    return command_line.error();
  }
  const Subcommand& subcommand = *command_line->subcommand;
  OptionValues& args = command_line->args;
  add_environment(subcommand, args);
  Report report;
  const auto config_file = add_config_file(subcommand, subcommands, args, report);
  if (report.has_errors()) {
    fail_with_report(report, "the settings", args);
  }
  log::start(args);
  if (config_file) {
    log::debug("read settings from " + *config_file);
  }
  return subcommand.run(args);
}

}  // namespace
}  // namespace civrules::cli

int main(int argc, char** argv) {
  using namespace civrules::cli;
  prepare_standard_streams();
  try {
    const ExitStatus status = run(argc, argv);
    check_standard_output();
    return static_cast<int>(status);
  } catch (const ExitError& failure) {
    print_error(failure.what());
    return static_cast<int>(failure.status());
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return static_cast<int>(ExitStatus::bad_input);
}
