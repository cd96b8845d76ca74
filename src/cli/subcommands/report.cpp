#include <fmt/core.h>

#include "author/simulate/report_page.hpp"
#include "cli/output/json.hpp"
#include "cli/output/log.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/output/study_output.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

using enum CommandLineOption::Kind;

constexpr CommandLineOption results_operands{"files", operands, "FILE",
                                             "What simulate --results has written"};
constexpr CommandLineOption page_out{"out", value, "FILE.html",
                                     "Also write the report as a web page"};

ExitStatus report(const OptionValues& args) {
  const OutputFile page(page_out, report_page_kind, args);
  const author::StudyStatistics statistics =
      or_fail(author::read_statistics(args.all(results_operands)));
  for (const auto& [text, seeds] : statistics.warnings()) {
    log::warning(fmt::format("in {}: {}", counted(seeds, "seed"), text));
  }
  if (page) {
    page.write(report_page(statistics));
  }
  print(args.has(option::json) ? to_json(statistics)
                               : to_text(statistics, colour_for(stdout, args)));
  return ExitStatus::success;
}

}  // namespace

Subcommand report_subcommand() {
  return {.name = "report",
          .summary = "Put stored simulations together in one report",
          .examples =
              "Example:\n"
              "  civrules report part-*.sqlite --out report.html",
          .options = {results_operands, page_out, option::json},
          .run = report};
}

}  // namespace civrules::cli
