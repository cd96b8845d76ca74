#include "author/simulate/report_page.hpp"
#include "cli/json.hpp"
#include "cli/log.hpp"
#include "cli/output.hpp"
#include "cli/study_output.hpp"
#include "cli/subcommand.hpp"

namespace civrules::cli {
namespace {

using enum Option::Form;

constexpr Option results_operands{"files", operands, "FILE", "What simulate --results has written"};
constexpr Option page_out{"out", value, "FILE.html", "Also write the report as a web page"};

Status report(const Choices& choices) {
  const OutputFile page(page_out, report_page_kind, choices);
  const author::Findings findings = or_fail(author::read_findings(choices.all(results_operands)));
  for (const auto& [text, seeds] : findings.warnings()) {
    log::warning(fmt::format("in {}: {}", counted(seeds, "seed"), text));
  }
  if (page) {
    page.write(report_page(findings));
  }
  print(choices.has(option::json) ? to_json(findings)
                                  : to_text(findings, colour_for(stdout, choices)));
  return Status::success;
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
