#include "author/export/export.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "base/files/atomic_file.hpp"
#include "base/files/atomic_folder.hpp"
#include "base/utf8.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "load/files/file_system.hpp"
#include "load/packages/package.hpp"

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

/// The text of the note that an export leaves in its folder. Empty if there is no such file, or if
/// no export wrote it.
std::string export_note_in(const fs::path& folder) {
  load::FileSystem files;
  files.allow(folder);
  const auto note = files.read(folder / author::export_note);
  return note && note->find("\"civrules export\"") != std::string::npos ? *note : "";
}

/// The folder that `--out` names. It must be missing, empty or an earlier export.
fs::path chosen_folder(const OptionValues& args) {
  const std::string path = args.text(out).value_or("");
  if (path.empty()) {
    throw ExitError(ExitStatus::bad_usage, "export needs --out DIR");
  }
  std::error_code ignored;
  fs::path folder = load::without_final_slashes(fs::absolute(path, ignored).lexically_normal());
  if (!is_ruleset_name(folder.filename().native())) {
    args.refuse(out,
                "Freeciv takes a ruleset's name from its folder: use up to 47 letters, digits, "
                "dots, hyphens and underscores, but not \"default\" or \"nation\"");
  }
  if (!is_absent_or_empty(folder) && export_note_in(folder).empty()) {
    throw ExitError(
        ExitStatus::bad_input,
        fmt::format("{} is in the way: it is neither empty nor an earlier export", path));
  }
  return folder;
}

/// The relative paths of the folder's files that are as an earlier export wrote them, or as this
/// one would write them.
std::set<std::string> untouched_files(const fs::path& folder,
                                      const author::ExportedRuleset& result) {
  const std::string note = export_note_in(folder);
  if (note.empty()) {
    return {};
  }
  load::FileSystem files;
  files.allow(folder);
  std::set<std::string> untouched{std::string(author::export_note)};
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    const std::string path = entry->path().lexically_relative(folder);
    const auto bytes = files.read(entry->path());
    const auto fresh = result.files.find(path);
    if (bytes && (author::is_as_exported(note, path, *bytes) ||
                  (fresh != result.files.end() && fresh->second == *bytes))) {
      untouched.insert(path);
    }
  }
  return untouched;
}

/// Never replaces or deletes a file that a person has made or changed. It deletes the other files
/// of an earlier export, since the server would read a stale one such as default.lua.
void write_folder(const fs::path& folder, const author::ExportedRuleset& result) {
  FolderUpdate update{.superseded = untouched_files(folder, result)};
  std::error_code ignored;
  std::vector<std::string> edited;
  for (const auto& [path, bytes] : result.files) {
    if (fs::exists(fs::symlink_status(folder / path, ignored)) &&
        !update.superseded.contains(path)) {
      edited.push_back(path);
    }
    update.files.push_back({path, bytes});
  }
  if (!edited.empty()) {
    throw ExitError(
        ExitStatus::bad_input,
        fmt::format("nothing was written, since changes to {} in {} would be lost; move "
                    "or delete what has changed",
                    join_list(edited, "and"), folder.native()));
  }
  // The note is replaced last, since only the old note proves that the old files are unedited.
  std::ranges::stable_partition(update.files,
                                [](const auto& file) { return file.path != author::export_note; });
  if (const std::error_code failure = update_atomically(folder, update)) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("cannot write {}: {}", folder.native(), failure.message()));
  }
}

/// Writes the file beside the folder by which Freeciv 3.2 lists it. One that is there stays, since
/// its text depends on nothing but the name.
void write_modpack(const fs::path& folder) {
  const fs::path path = folder.native() + ".modpack";
  if (std::error_code ignored; fs::exists(fs::symlink_status(path, ignored))) {
    return;
  }
  if (const std::error_code failure = write_atomically(
          path, IfExists::replace, author::modpack_text(folder.filename().native()))) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("cannot write {}: {}", path.native(), failure.message()));
  }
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
  const fs::path folder = chosen_folder(args);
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
  write_folder(folder, *result);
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
