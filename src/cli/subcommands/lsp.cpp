#include <algorithm>

#include <unistd.h>

#include "author/lsp/server.hpp"
#include "base/environment.hpp"
#include "cli/build_info.hpp"
#include "cli/games/loading.hpp"
#include "cli/options/config_file.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption on_stdio{"stdio", CommandLineOption::Kind::flag, "",
                                     "Changes nothing; some editors always pass it"};

/// An editor's working folder says little about a file, so the civrules.ini nearest to the file
/// counts.
author::lsp::FolderSettings settings_for(const std::string& folder, const OptionValues& given) {
  const std::vector<Subcommand> all = all_subcommands();
  const Subcommand& own = *std::ranges::find(all, "lsp", &Subcommand::name);
  OptionValues args;
  for (const CommandLineOption& each : own.options) {
    if (given.is_on_command_line(each)) {
      args.set_if_unset(each, {given.all(each)});
    }
  }
  add_environment(own, args);
  if (const auto nearest = config_file_above(folder);
      nearest && environment("CIVRULES_CONFIG").empty()) {
    args.set_if_unset(option::config, {{*nearest}});
  }
  Report report;
  add_config_file(own, all, args, report);
  if (report.has_errors()) {
    const Diagnostic& fault =
        *std::ranges::find(report.diagnostics(), Severity::error, &Diagnostic::severity);
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("{}: {}", report.sources().describe(fault.span), fault.message));
  }
  return {rules_request(args), args.all(option::allow)};
}

ExitStatus lsp(const OptionValues& args) {
  author::lsp::MessageStream stream(STDIN_FILENO, STDOUT_FILENO);
  const auto settings = [&](const std::string& folder) { return settings_for(folder, args); };
  return serve_editor(stream, settings, build_info::version) ? ExitStatus::success
                                                             : ExitStatus::bad_input;
}

}  // namespace

Subcommand lsp_subcommand() {
  return {.name = "lsp",
          .summary = "Serve an editor, by the Language Server Protocol",
          .examples =
              "An editor starts it, and talks to it on standard input and output:\n"
              "  civrules lsp --ruleset classic",
          .options = {option::allow, on_stdio},
          .run = lsp};
}

}  // namespace civrules::cli
