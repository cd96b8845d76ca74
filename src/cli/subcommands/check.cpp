#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include "author/export/export.hpp"
#include "author/lint/lint.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/json.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "load/files/file_system.hpp"
#include "load/name_lookup.hpp"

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
constexpr CommandLineOption allow{"allow", CommandLineOption::Kind::values, "CODE",
                                  "Leave out the warnings with this code; repeatable",
                                  CommandLineOption::Persistence::setting};

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool has_file(const fs::path& folder, std::string_view name) {
  return load::FileSystem().find_file((folder / name).string()).has_value();
}

/// A ruleset that has lost one of its files is still a ruleset.
bool is_ruleset_folder(const fs::path& folder) {
  constexpr std::array files{"game.ruleset", "terrain.ruleset", "governments.ruleset",
                             "nations.ruleset"};
  return !has_file(folder, "plugin.ini") &&
         std::ranges::any_of(files, [&](const char* file) { return has_file(folder, file); });
}

/// Whether a folder that was taken for a plugin may be a host's ruleset, whose files can have any
/// names.
bool may_be_ruleset(const fs::path& plugin) {
  std::error_code ignored;
  const auto is_rules = [](const fs::path& file) {
    return same_name(file.extension().native(), ".ruleset");
  };
  return !has_file(plugin, "plugin.ini") &&
         std::ranges::any_of(fs::directory_iterator(plugin, ignored), is_rules);
}

/// Finds a ruleset or plugin by name or path, searching the folders that the loader would.
fs::path locate(const std::string& path, const load::RulesetRequest& request) {
  for (const auto& folders :
       {std::vector<std::string>{""}, request.data_path, request.own_folders}) {
    for (const fs::path folder : folders) {
      if (is_present(folder / path)) {
        return folder / path;
      }
    }
  }
  return path;
}

/// Makes `path` the ruleset of the request, or one more of its plugins. Returns true for a plugin.
bool add_target(const std::string& path, load::RulesetRequest& request) {
  const fs::path target = locate(path, request);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  if (is_ruleset_folder(target)) {
    request.ruleset = target.has_parent_path() ? target : "." / target;
    return false;
  }
  if (same_name(target.filename().native(), "game.ruleset") && is_ruleset_folder(folder)) {
    request.ruleset = folder / "";
    return false;
  }
  request.plugins.push_back(same_name(target.filename().native(), "plugin.ini") ? folder / ""
                                                                                : target);
  return true;
}

std::vector<std::string> allowed_codes(const OptionValues& args) {
  std::vector<std::string> codes = args.all(allow);
  const auto known = author::lint::warning_codes();
  for (const std::string& code : codes) {
    if (std::ranges::count(known, code) == 0) {
      args.refuse(allow, with_hint(fmt::format("no warning has the code \"{}\"", code),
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
  const bool is_plugin = path && add_target(*path, request);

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
          .options = {path_operand, strict, for_export, allow, option::json},
          .run = check};
}

}  // namespace civrules::cli
