#include <new>

#include "cli/arguments.hpp"
#include "cli/log.hpp"
#include "cli/output.hpp"
#include "cli/settings.hpp"

namespace civrules::cli {
namespace {

Status run(int argc, const char* const* argv) {
  const std::vector<Subcommand> subcommands = all_subcommands();
  auto invocation = parse_arguments(subcommands, argc, argv);
  if (!invocation) {
    return invocation.error();
  }
  const Subcommand& subcommand = *invocation->subcommand;
  Choices& choices = invocation->choices;
  add_environment(subcommand, choices);
  const auto settings_file = add_settings_file(subcommand, subcommands, choices);
  log::start(choices);
  if (settings_file) {
    log::debug("read settings from " + *settings_file);
  }
  return subcommand.run(choices);
}

}  // namespace
}  // namespace civrules::cli

int main(int argc, char** argv) {
  using namespace civrules::cli;
  prepare_standard_streams();
  try {
    const Status status = run(argc, argv);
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
  return static_cast<int>(Status::bad_input);
}
