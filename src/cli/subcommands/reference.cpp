#include "author/reference/reference.hpp"

#include "cli/output/man_page.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption as_man_page{"man", CommandLineOption::Kind::flag, "",
                                        "Print the program's man page instead"};

ExitStatus reference(const OptionValues& args) {
  print(args.has(as_man_page) ? man_page() : author::reference_page());
  return ExitStatus::success;
}

}  // namespace

Subcommand reference_subcommand() {
  return {.name = "reference",
          .summary = "List every event, outcome, requirement and effect type",
          .examples = "Example:\n  civrules reference | grep -i culture",
          .options = {as_man_page},
          .run = reference};
}

}  // namespace civrules::cli
