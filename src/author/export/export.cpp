#include "author/export/export.hpp"

#include <algorithm>

#include "author/export/folder.hpp"
#include "author/export/lua_script.hpp"
#include "author/export/steps.hpp"
#include "base/hash.hpp"
#include "base/utf8.hpp"

namespace civrules::author {
namespace {

using load::Package, load::PackageRole;

const Package& ruleset_of(const load::RulesWithPackages& contents) {
  return *std::ranges::find(contents.packages, PackageRole::ruleset, &Package::role);
}

bool is_fit(const Package& ruleset, load::FileSystem& files, Report& report) {
  const Span start{ruleset.documents.empty() ? FileId() : ruleset.documents.front().file};
  if (!ruleset.mode.stock) {
    report.error(code::not_exportable, start, "{} is not a whole Freeciv ruleset", ruleset.name)
        .hint(
            "Freeciv needs all ten files, each with its [datafile] header; or export these "
            "rules as a plugin of a whole ruleset");
  } else if (ruleset.mode.dialect != Dialect::v3_0) {
    report.error(code::not_exportable, start,
                 "{} is in the format of {}, and only that of Freeciv 3.0 can be exported",
                 ruleset.name, name_of(ruleset.mode.dialect));
  } else if (files.is_file(load::join_path(ruleset.path, export_note))) {
    report.error(code::not_exportable, start, "{} is itself an export", ruleset.name)
        .hint("export the rules that it was made from, which its {} names", export_note);
  }
  return !report.has_errors();
}

/// What lies beside the section files, such as scripts and a README, goes along as it is.
void copy_other_files(const Package& ruleset, load::FileSystem& files, Export& result,
                      Report& report) {
  std::vector<std::string> paths = ruleset.scripts;
  for (const std::string& name : files.list(ruleset.path)) {
    if (!name.starts_with('.') && !name.ends_with('/') && !files.has_extension(name, ".ruleset")) {
      paths.push_back(load::join_path(ruleset.path, name));
    }
  }
  for (const std::string& path : paths) {
    if (auto bytes = files.read(path)) {
      result.files.emplace(files.name_of(path), std::move(*bytes));
    } else {
      report.error(code::unreadable_file, {}, "cannot read {}", path);
    }
  }
}

void extend_script(std::string& own, const LuaScript& events) {
  if (!events.text.empty()) {
    own += (own.empty() ? "" : "\n\n") + events.text;
  } else if (own.empty()) {
    // The server insists on a script.
    own = "-- This ruleset has no script.\n";
  }
}

std::string checksum_line(std::string_view path, std::string_view bytes) {
  return printable(fmt::format("{:016x} {}\n", mix(0, bytes), path));
}

std::string note_on(const Ruleset& rules, const std::vector<std::string>& left_out,
                    const Export& result) {
  std::string text = fmt::format(
      "Written by \"civrules export\" for Freeciv 3.0.\n\n"
      "Ruleset: {}\n",
      rules.name);
  for (const Plugin& plugin : rules.plugins) {
    text += is_stock_plugin(plugin.name) ? "" : fmt::format("Plugin: {}\n", plugin.name);
  }
  for (const std::string& rule : left_out) {
    text += fmt::format("Left out: {}\n", rule);
  }
  text += "\nAnother export replaces this note, and these files while they are unchanged:\n";
  for (const auto& [path, bytes] : result.files) {
    text += checksum_line(path, bytes);
  }
  return printable(text);
}

}  // namespace

std::optional<Export> export_rules(const load::RulesetRequest& request, std::string_view name,
                                   Refusals& refusals, Report& report) {
  load::FileSystem files;
  files.start_recording();
  const load::RulesWithPackages contents = load::load_with_packages(request, files, report);
  if (!contents.rules || !is_fit(ruleset_of(contents), files, report)) {
    return std::nullopt;
  }

  RuleBook book(contents, refusals);
  strike_additions(book);
  write_definitions(book);
  write_parameters(book);
  write_enablers(book);
  write_effects(book);
  const LuaScript script = write_script(book);
  const FairCopies copies = gather_files(book, contents.inclusions, name, files);
  check_as_stock(copies, name, request, files.recording(), report);

  Export result{.event_effects = script.effect_count, .has_hut_effects = script.has_huts};
  for (const auto& [path, copy] : copies) {
    result.files[path] = copy.text();
  }
  copy_other_files(book.ruleset_package(), files, result, report);
  extend_script(result.files["script.lua"], script);
  result.files.emplace(export_note, note_on(*contents.rules, refusals.rules(), result));
  report.sort();
  return report.has_errors() ? std::nullopt : std::optional(std::move(result));
}

bool is_as_exported(std::string_view note, std::string_view path, std::string_view bytes) {
  return note.find(checksum_line(path, bytes)) != std::string_view::npos;
}

}  // namespace civrules::author
