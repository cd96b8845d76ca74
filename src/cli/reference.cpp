#include "author/reference/reference.hpp"

#include "cli/man_page.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"

namespace civrules::cli {
namespace {

constexpr Option as_man_page{"man", Option::Form::flag, "", "Print the program's man page instead"};

Status reference(const Choices& choices) {
  print(choices.has(as_man_page) ? man_page() : author::reference_page());
  return Status::success;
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
