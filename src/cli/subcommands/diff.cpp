#include "author/diff/release_notes.hpp"
#include "author/rules_folders.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/json.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption old_operand{"old", CommandLineOption::Kind::operand, "OLD",
                                        "A ruleset's name or folder, or a plugin for --ruleset"};
constexpr CommandLineOption new_operand{"new", CommandLineOption::Kind::operand, "NEW",
                                        "What to compare it with"};
constexpr CommandLineOption exit_code{"exit-code", CommandLineOption::Kind::flag, "",
                                      "Exit with 1 if they differ"};

author::ComparedRuleset load_compared(const std::string& name, const OptionValues& args) {
  load::RulesetRequest request = rules_request(args);
  request.stock_plugins = false;
  load::RulesetRequest as_target = request;
  // A name that is no file or folder may still be that of a modpack.
  if (!author::add_target(name, as_target) || std::filesystem::exists(as_target.plugins.back())) {
    request = as_target;
  } else {
    request.ruleset = name;
  }
  author::ComparedRuleset side;
  Report report;
  side.contents = load::load_with_packages(request, side.files, report);
  if (!side.contents.rules) {
    fail_with_report(report, name, args);
  }
  require_own_files(report);
  warn_of_misreadings(report);
  return side;
}

ExitStatus diff(const OptionValues& args) {
  const auto old_name = args.text(old_operand);
  const auto new_name = args.text(new_operand);
  if (!old_name || !new_name) {
    throw ExitError(ExitStatus::bad_usage, "diff needs two rulesets: civrules diff OLD NEW");
  }
  author::ComparedRuleset before = load_compared(*old_name, args);
  author::ComparedRuleset after = load_compared(*new_name, args);
  const std::vector<author::RuleChange> changes = author::compare_rulesets(before, after);
  print(args.has(option::json) ? to_json(changes) : author::release_notes(changes));
  return args.has(exit_code) && !changes.empty() ? ExitStatus::bad_input : ExitStatus::success;
}

}  // namespace

Subcommand diff_subcommand() {
  return {.name = "diff",
          .summary = "List what differs in meaning between two rulesets",
          .examples =
              "Examples:\n"
              "  civrules diff released/my-ruleset my-ruleset >notes.md\n"
              "  civrules diff classic civ2civ3 --json",
          .options = {old_operand, new_operand, exit_code, option::json},
          .run = diff};
}

}  // namespace civrules::cli
