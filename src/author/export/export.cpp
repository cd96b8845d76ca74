#include "author/export/export.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/copy_diagnostics.hpp"
#include "author/export/exported_files.hpp"
#include "author/export/joined_script.hpp"
#include "author/export/lua/script.hpp"
#include "author/export/sections/steps.hpp"
#include "author/export/stock_check.hpp"
#include "author/versions_text.hpp"
#include "base/files/side_files.hpp"
#include "base/utf8.hpp"
#include "syntax/encoding.hpp"

namespace civrules::author {
namespace {

using load::RulesPackage, load::PackageRole;

/// The versions for which a ruleset can be exported. It is always exported for its own.
constexpr Dialects export_versions{Dialect::v3_0, Dialect::v3_1, Dialect::v3_2};

const RulesPackage& ruleset_of(const load::RulesWithPackages& contents) {
  return *std::ranges::find(contents.packages, PackageRole::ruleset, &RulesPackage::role);
}

/// Reports an error unless the package is a whole ruleset of a version that can be exported, and
/// not itself an export.
bool check_exportable(const RulesPackage& ruleset, load::FileSystem& files, Report& report) {
  const Span start{ruleset.documents.empty() ? FileId() : ruleset.documents.front().file};
  if (!ruleset.mode.stock) {
    report.error(code::not_exportable, start, "{} is not a whole Freeciv ruleset", ruleset.name)
        .hint(
            "Freeciv needs all ten files, each with its [datafile] header; or export these "
            "rules as a plugin of a whole ruleset");
  } else if (!export_versions.contains(ruleset.mode.dialect)) {
    report.error(
        code::not_exportable, start,
        "{} is in the format of {}, and only those of Freeciv 3.0, 3.1 and 3.2 can be exported",
        ruleset.name, name_of(ruleset.mode.dialect));
  } else if (files.is_file(load::join_path(ruleset.path, export_note))) {
    report.error(code::not_exportable, start, "{} is itself an export", ruleset.name)
        .hint("export the rules that it was made from, which its {} names", export_note);
  }
  return !report.has_errors();
}

/// The server reads only UTF-8 without a byte order mark, and drops an unended last line of data.
std::string text_for_server(std::string bytes, const std::string& path, Report& report) {
  auto text = syntax::to_utf8(std::move(bytes));
  if (!text) {
    report.error(code::encoding, {}, "{} {}", path, text.error().reason);
    return "";
  }
  text->erase(0, syntax::byte_order_mark_size(*text));
  if (!text->empty() && !text->ends_with('\n')) {
    text->push_back('\n');
  }
  return std::move(*text);
}

/// Copies the ruleset's other files, such as scripts and a README.
void copy_other_files(const RulesPackage& ruleset, load::FileSystem& files, ExportedRuleset& result,
                      Report& report) {
  std::vector<std::string> paths = ruleset.unread_scripts;
  for (const std::string& name : files.list(ruleset.path)) {
    if (!name.starts_with('.') && !is_side_file(name) && !name.ends_with('/') &&
        !files.has_extension(name, ".ruleset")) {
      paths.push_back(load::join_path(ruleset.path, name));
    }
  }
  for (const std::string& path : paths) {
    if (auto bytes = files.read(path)) {
      const std::string name = files.name_of(path);
      const bool is_for_server =
          files.has_extension(name, ".lua") || files.is_same_name(name, "luadata.txt");
      if (!result.files.contains(name)) {
        result.files[name] =
            is_for_server ? text_for_server(std::move(*bytes), path, report) : std::move(*bytes);
      }
    } else {
      report.error(code::unreadable_file, {}, "cannot read {}", path);
    }
  }
}

std::string note_text(const Ruleset& rules, const std::vector<std::string>& left_out,
                      const ExportedRuleset& result) {
  std::string text = fmt::format(
      "Written by \"civrules export\" for {}.\n\n"
      "Ruleset: {}\n",
      server_name(rules.dialect), rules.name);
  for (const Plugin& plugin : rules.plugins) {
    text += is_stock_plugin(plugin.name) ? "" : fmt::format("Plugin: {}\n", plugin.name);
  }
  for (const std::string& rule : left_out) {
    text += fmt::format("Left out: {}\n", rule);
  }
  text += "\nAnother export replaces this note, and these files while they are unchanged:\n";
  return printable(text) + checksum_lines(result.files);
}

}  // namespace

std::optional<ExportedRuleset> export_rules(load::RulesetRequest request, std::string_view name,
                                            UnsupportedRules& unsupported, Report& report) {
  // The ruleset's scripts are copied, and the stock plugins stand for the server's default.lua.
  request.scripts = load::ScriptsToRead::of_plugins;
  load::FileSystem files;
  files.start_recording();
  const load::RulesWithPackages contents = load::load_with_packages(request, files, report);
  if (!contents.rules || !check_exportable(ruleset_of(contents), files, report)) {
    return std::nullopt;
  }

  ExportDraft draft(contents, unsupported);
  choose_scripted_rules(draft);
  remove_extensions(draft);
  write_definitions(draft);
  write_parameters(draft);
  write_enablers(draft);
  write_effects(draft);
  write_markers(draft);
  const LuaScript script = write_script(draft);
  const ExportedSectionFiles edited = collect_output_files(draft, contents.inclusions, name, files);
  check_as_stock(edited, server_name(draft.rules.dialect), name, request, files.recording(),
                 report);

  ExportedRuleset result{.version = draft.rules.dialect,
                         .event_effects = script.effect_count,
                         .discoveries = script.discovery_count};
  for (const auto& [path, file] : edited) {
    result.files[path] = file.text();
  }
  copy_other_files(draft.ruleset_package(), files, result, report);
  std::string& own = result.files["script.lua"];
  own = joined_script(own, *contents.rules, script.text, unsupported);
  result.files.emplace(export_note, note_text(*contents.rules, unsupported.rules(), result));
  report.sort();
  return report.has_errors() ? std::nullopt : std::optional(std::move(result));
}

void add_export_faults(const load::RulesetRequest& request, Report& report) {
  Report own;
  UnsupportedRules unsupported(own, UnsupportedPolicy::refuse);
  export_rules(request, "exported", unsupported, own);
  std::vector<Diagnostic> refusals = own.diagnostics();
  std::erase_if(refusals,
                [](const Diagnostic& fault) { return fault.code != code::not_exportable; });
  copy_diagnostics(refusals, own.sources(), report);
}

std::string modpack_text(std::string_view name) {
  return fmt::format(R"(; Written by "civrules export".
[datafile]
options = "+Freeciv-3.2-modpack"

[modpack]
name = "{0}"

[components]
ruleset = TRUE

[ruleset]
rulesetdir = "{0}"
)",
                     name);
}

}  // namespace civrules::author
