#include "author/manual/manual.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "cli/folders.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/output_folder.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption manual_out{"out", CommandLineOption::Kind::value, "DIR",
                                       "The folder to write the pages in"};

ExitStatus manual(const OptionValues& args) {
  const OutputFolder output(manual_out, {"manual", author::manual_note}, args);
  output.check();
  output.write(or_fail(author::write_manual(load_rules(rules_request(args), args),
                                            bundled_files_folder() + "/data/manual")));
  print(printable(fmt::format("Wrote the manual. To read it, open {}\n",
                              (output.path() / "index.html").native())));
  return ExitStatus::success;
}

}  // namespace

Subcommand manual_subcommand() {
  return {.name = "manual",
          .summary = "Write the players' manual of a ruleset as web pages",
          .examples =
              "Example:\n"
              "  civrules manual --ruleset classic --plugin chronicles --out manual",
          .options = {manual_out},
          .run = manual};
}

}  // namespace civrules::cli
