#include "author/export/export.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/files/atomic_file.hpp"
#include "base/utf8.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/output_folder.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

constexpr CommandLineOption out{"out", CommandLineOption::Kind::value, "DIR",
                                "The folder to write; its name is the new ruleset's"};
constexpr CommandLineOption skip_unsupported{
    "skip-unsupported", CommandLineOption::Kind::flag, "",
    "Leave out and list the rules that Freeciv cannot follow"};

bool is_ruleset_name(std::string_view name) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_' || c == '.';
  };
  constexpr std::size_t longest = 47;
  return !name.empty() && name.size() <= longest && std::ranges::all_of(name, is_plain) &&
         name.find("..") == std::string_view::npos && name != "default" && name != "nation";
}

/// Writes the file beside the folder by which Freeciv 3.2 lists it. One that is there stays, since
/// its text depends on nothing but the name.
void write_modpack(const fs::path& folder) {
  const fs::path path = folder.native() + ".modpack";
  if (std::error_code ignored; fs::exists(fs::symlink_status(path, ignored))) {
    return;
  }
  require_written(path, write_atomically(path, IfExists::replace,
                                         author::modpack_text(folder.filename().native())));
}

std::string summary_of(const fs::path& folder, const author::ExportedRuleset& result,
                       const author::UnsupportedRules& unsupported) {
  std::string text = fmt::format(
      "Wrote {} for Freeciv {}, with {}{} in script.lua.\n", folder.native(),
      name_of(result.version), counted(result.event_effects, "event effect"),
      result.discoveries > 0 ? fmt::format(" and {} {}", result.discoveries,
                                           result.discoveries == 1 ? "discovery" : "discoveries")
                             : "");
  for (const std::string& rule : unsupported.rules()) {
    text += fmt::format("Left out: {}\n", rule);
  }
  return text + fmt::format("To play it, go to {} and run: freeciv-server --ruleset {}\n",
                            folder.parent_path().native(), folder.filename().native());
}

ExitStatus export_ruleset(const OptionValues& args) {
  const OutputFolder output(out, {"export", author::export_note}, args);
  const fs::path& folder = output.path();
  if (!is_ruleset_name(folder.filename().native())) {
    args.refuse(out,
                "Freeciv takes a ruleset's name from its folder: use up to 47 letters, digits, "
                "dots, hyphens and underscores, but not \"default\" or \"nation\"");
  }
  output.check();
  const auto policy = args.has(skip_unsupported) ? author::UnsupportedPolicy::skip
                                                 : author::UnsupportedPolicy::refuse;
  Report report;
  author::UnsupportedRules unsupported(report, policy);
  const auto result =
      author::export_rules(rules_request(args), folder.filename().native(), unsupported, report);

  const auto is_refusal = [](const Diagnostic& fault) {
    return fault.code == code::not_exportable;
  };
  if (!result && std::ranges::none_of(report.diagnostics(), is_refusal)) {
    fail_with_report(report, "the rules", args);
  }
  for (const Diagnostic& fault : report.diagnostics()) {
    if (is_refusal(fault) || load::is_misreading(fault) || fault.severity == Severity::error) {
      print_note(trim(render(fault, report.sources())));
    }
  }
  if (!result) {
    throw ExitError(
        ExitStatus::bad_input,
        fmt::format("nothing was written: {}{}", counted(report.error_count(), "error"),
                    policy == author::UnsupportedPolicy::skip || unsupported.rules().empty()
                        ? ""
                        : "; --skip-unsupported leaves out the rules that cannot be exported"));
  }
  output.write(result->files);
  if (result->version >= Dialect::v3_2) {
    write_modpack(folder);
  }
  print(printable(summary_of(folder, *result, unsupported)));
  return ExitStatus::success;
}

}  // namespace

Subcommand export_subcommand() {
  return {.name = "export",
          .summary = "Write the rules as one ruleset for a stock Freeciv server",
          .examples =
              "Examples:\n"
              "  civrules export --ruleset classic --plugin my-events.ruleset --out "
              "~/.freeciv/3.0/mine\n"
              "  civrules export --plugin tidings --skip-unsupported --out hearth-tidings",
          .options = {out, skip_unsupported},
          .run = export_ruleset};
}

}  // namespace civrules::cli
