#include "author/reference/reference.hpp"

#include "cli/output.hpp"
#include "cli/subcommand.hpp"

namespace civrules::cli {
namespace {

Status reference(const Choices& /*choices*/) {
  print(author::reference_page());
  return Status::success;
}

}  // namespace

Subcommand reference_subcommand() {
  return {.name = "reference",
          .summary = "List every event, outcome, requirement and effect type",
          .examples = "Example:\n  civrules reference | grep -i culture",
          .run = reference};
}

}  // namespace civrules::cli
