#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "author/export/export.hpp"
#include "author/lint/lint.hpp"
#include "author/rules_folders.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/json.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "load/hints.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

constexpr CommandLineOption path_operand{"path", CommandLineOption::Kind::operand, "PATH",
                                         "A ruleset's folder, or a plugin to check with --ruleset"};
constexpr CommandLineOption strict{"strict", CommandLineOption::Kind::flag, "",
                                   "Fail on warnings too"};
constexpr CommandLineOption for_export{
    "for-export", CommandLineOption::Kind::flag, "",
    "Also report the rules that this version of Freeciv could not follow"};

/// Whether a folder that was taken for a plugin may be a host's ruleset, whose files can have any
/// names.
bool may_be_ruleset(const fs::path& plugin) {
  std::error_code ignored;
  const auto is_rules = [](const fs::path& file) {
    return same_name(file.extension().native(), ".ruleset");
  };
  return !author::has_file(plugin, "plugin.ini") &&
         std::ranges::any_of(fs::directory_iterator(plugin, ignored), is_rules);
}

std::vector<std::string> allowed_codes(const OptionValues& args) {
  std::vector<std::string> codes = args.all(option::allow);
  const auto known = author::lint::warning_codes();
  for (const std::string& code : codes) {
    if (std::ranges::count(known, code) == 0) {
      args.refuse(option::allow, with_hint(fmt::format("no warning has the code \"{}\"", code),
                                           load::suggestion(code, known)));
    }
  }
  return codes;
}

ExitStatus check(const OptionValues& args) {
  load::RulesetRequest request = rules_request(args);
  request.stock_plugins = false;
  const auto path = args.text(path_operand);
  if (path && lower_case(*path).ends_with(".scenario")) {
    throw ExitError(ExitStatus::bad_usage,
                    fmt::format("to run a scenario, type: civrules test {}", *path));
  }
  const bool is_plugin = path && author::add_target(*path, request);

  Report report =
      author::lint::check(request, {.allowed = allowed_codes(args), .plugins_only = is_plugin});
  if (args.has(for_export) && !report.has_errors()) {
    author::add_export_faults(request, report);
  }

  if (args.has(option::json)) {
    print(to_json(report));
  } else {
    print(render(report, colour_for(stdout, args)));
    if (is_plugin && report.has_errors() && may_be_ruleset(request.plugins.back()) &&
        !args.has(option::ruleset)) {
      print(printable(
          fmt::format("If this is a whole ruleset, type: civrules check --ruleset {}\n", *path)));
    }
    print(printable(fmt::format("{}{}: {}, {}\n", path.value_or(request.ruleset),
                                is_plugin ? " on the ruleset " + request.ruleset : "",
                                counted(report.error_count(), "error"),
                                counted(report.warning_count(), "warning"))));
  }
  const bool failed = report.has_errors() || (args.has(strict) && report.warning_count() > 0);
  return failed ? ExitStatus::bad_input : ExitStatus::success;
}

}  // namespace

Subcommand check_subcommand() {
  return {.name = "check",
          .summary = "Report every fault in a ruleset or a plugin",
          .examples =
              "Examples:\n"
              "  civrules check my-ruleset/\n"
              "  civrules check my-events.ruleset --ruleset classic --strict",
          .options = {path_operand, strict, for_export, option::allow, option::json},
          .run = check};
}

}  // namespace civrules::cli
