#include <algorithm>

#include <fmt/core.h>

#include "load/dialects/detection.hpp"
#include "load/files/file_finder.hpp"
#include "load/packages/data_versions.hpp"
#include "load/packages/package.hpp"
#include "load/packages/ruleset_names.hpp"

namespace civrules::load {
namespace {

constexpr std::string_view rules_suffix = ".ruleset";

std::optional<std::string> find_part(const std::string& ruleset, RulesetPart part,
                                     FileFinder& finder) {
  for (const std::string& start : {ruleset + "/", std::string("default/"), ruleset + "_"}) {
    if (auto path = finder.find(fmt::format("{}{}.ruleset", start, name_of(part)))) {
      return path;
    }
  }
  return std::nullopt;
}

void report_unknown_ruleset(const std::string& name, FileFinder& finder) {
  std::vector<std::string> known;
  for (const std::string& folder : finder.data_path()) {
    for (const std::string& entry : finder.files().list(folder)) {
      const std::string candidate = without_final_slashes(entry);
      if (finder.files().is_file(join_path(join_path(folder, candidate), "game.ruleset")) &&
          std::ranges::find(known, candidate) == known.end()) {
        known.push_back(candidate);
      }
    }
  }
  Diagnostic& fault =
      finder.report().error(code::missing_file, {}, "no ruleset is named \"{}\"", name);
  if (known.empty()) {
    fault.hint("looked in: {}", join_list(finder.data_path(), "and"));
  } else {
    fault.hint("choose from {}, or give a folder", join_list(known, "and"));
  }
}

bool holds_rules(const std::string& folder, FileSystem& files) {
  return std::ranges::any_of(files.list(folder), [&](const std::string& entry) {
    return files.has_extension(entry, rules_suffix) || files.is_same_name(entry, "Discoveries/");
  });
}

/// Sets the package's name and path if a ruleset's folder on the data path has this name.
bool locate_by_name(const std::string& name, RulesPackage& ruleset, FileFinder& finder) {
  for (const RulesetPart part : values_of<RulesetPart>()) {
    if (const auto path = find_own_part(name, part, finder)) {
      ruleset.name = name;
      ruleset.path = parent_of(*path);
      if (!ruleset.path.ends_with("/" + name)) {
        ruleset.path = join_path(ruleset.path, name);
      }
      return true;
    }
  }
  return false;
}

/// The folder of the data path that holds the ruleset. For one given as a path, it is the first.
std::string home_of(const RulesPackage& ruleset, const FileFinder& finder) {
  const std::vector<std::string>& folders = finder.data_path();
  const auto found = std::ranges::find(folders, ruleset.path, [&](const std::string& folder) {
    return join_path(folder, ruleset.name);
  });
  return found != folders.end() ? *found : folders.front();
}

/// Finds the ruleset's folder, and sets the package's name and path. Reports a failure and returns
/// false.
bool locate(const std::string& wanted, RulesPackage& ruleset, FileFinder& finder) {
  FileSystem& files = finder.files();
  if (!is_path(wanted) && locate_by_name(wanted, ruleset, finder)) {
    return true;
  }
  ruleset.path = without_final_slashes(wanted);
  if (wanted.empty() || !files.is_folder(ruleset.path)) {
    if (is_path(wanted)) {
      finder.report().error(code::missing_file, {}, "there is no folder {}", wanted);
      return false;
    }
    const std::optional<std::string> meant = ruleset_behind_name(wanted, finder);
    const bool is_found = meant && locate_by_name(*meant, ruleset, finder);
    if (!is_found) {
      report_unknown_ruleset(meant.value_or(wanted), finder);
    }
    return is_found;
  }
  if (files.find_file(join_path(ruleset.path, "plugin.ini")) || !holds_rules(ruleset.path, files)) {
    finder.report()
        .error(code::missing_file, {}, "the folder {} is not a ruleset", wanted)
        .hint("a ruleset has files such as techs.ruleset, and no plugin.ini");
    return false;
  }
  ruleset.name = files.name_of(ruleset.path);
  const bool ends_in_name = ("/" + ruleset.path).ends_with("/" + ruleset.name);
  finder.put_first(ends_in_name ? parent_of(ruleset.path) : join_path(ruleset.path, ".."));
  return true;
}

bool has_header(const std::string& ruleset, FileFinder& finder) {
  return std::ranges::any_of(values_of<RulesetPart>(), [&](RulesetPart part) {
    const auto path = find_own_part(ruleset, part, finder);
    return path && !option_tokens(finder.read_until(*path, "datafile")).empty();
  });
}

bool is_needed(RulesetPart part, ReadMode mode) {
  switch (part) {
    case RulesetPart::styles: return mode.dialect >= Dialect::v2_6;
    case RulesetPart::actions: return mode.is(dialects::mainline(Dialect::v3_2));
    default: return true;
  }
}

/// Returns false if a file could not be read. The load must then stop, since every reference to
/// that file's definitions would be an error.
bool read_parts(RulesPackage& ruleset, bool check_headers, FileFinder& finder) {
  bool complete = true;
  for (const RulesetPart part : values_of<RulesetPart>()) {
    if (!is_needed(part, ruleset.mode)) {
      continue;
    }
    const auto path = find_part(ruleset.name, part, finder);
    if (!path && part == RulesetPart::actions && ruleset.mode.development) {
      continue;
    }
    if (!path) {
      finder.report().error(code::missing_file, {}, "{} has no {}.ruleset", ruleset.path,
                            name_of(part));
    }
    const auto source = path ? finder.open(*path) : std::nullopt;
    if (!source) {
      complete = false;
      continue;
    }
    ruleset.documents.push_back({finder.read_sections(*source, ruleset.mode), source->file, part});
    if (check_headers) {
      check_header(ruleset.documents.back(), ruleset.mode, finder.report());
    }
  }
  return complete;
}

std::vector<std::string> find_scripts(const std::string& ruleset, FileFinder& finder) {
  std::vector<std::string> scripts;
  for (const std::string_view script : {"/script.lua", "/default.lua", "/parser.lua"}) {
    if (auto path = finder.find(ruleset + std::string(script))) {
      scripts.push_back(std::move(*path));
    }
  }
  return scripts;
}

/// An include names its folder, so a copy of a ruleset under another name goes on reading the
/// original's files. That matters once they differ from its own.
void warn_of_bypassed_copies(const RulesPackage& ruleset, FileFinder& finder) {
  // Reading through a copy keeps these files out of saved games.
  std::optional<FileSystem> files;
  Report& report = finder.report();
  for (const auto& [name, file] : finder.inclusions()) {
    const std::size_t slash = name.text.find('/');
    const std::string own = join_path(ruleset.path, name.text.substr(slash + 1));
    if (slash == std::string_view::npos || !own.ends_with(rules_suffix) ||
        index_of_name(name_list("default", "nation", "override"), name.text.substr(0, slash)) ||
        name.text.substr(0, slash) == ruleset.name || finder.tried().contains(own)) {
      continue;
    }
    auto text = (files ? *files : files.emplace(finder.files())).read(own);
    if (text && *text != report.sources().text(file)) {
      report
          .warning(code::unread_file, {report.sources().add(own, std::move(*text))},
                   "nothing reads this file, since its ruleset includes {} instead",
                   report.sources().path(file))
          .hint("give this folder its old name again, or change the include")
          .also(name.span, "here");
    }
  }
}

}  // namespace

std::optional<std::string> find_own_part(const std::string& ruleset, RulesetPart part,
                                         FileFinder& finder) {
  const auto path = finder.find(fmt::format("{}/{}.ruleset", ruleset, name_of(part)));
  return path ? path : finder.find(fmt::format("{}_{}.ruleset", ruleset, name_of(part)));
}

void read_loose_documents(RulesPackage& package, FileFinder& finder) {
  std::vector<std::string> names = finder.files().list(package.path);
  std::erase_if(names, [&](const std::string& name) {
    return !finder.files().has_extension(name, rules_suffix) || name.starts_with('.');
  });
  for (const std::string& name : names) {
    const auto source = finder.open(join_path(package.path, name));
    if (source && !finder.was_included(source->file)) {
      const auto part = parse_name<RulesetPart>(name.substr(0, name.size() - rules_suffix.size()));
      package.documents.push_back(
          {finder.read_sections(*source, package.mode, package.path), source->file, part});
    }
  }
  std::erase_if(package.documents,
                [&](const RulesDocument& document) { return finder.was_included(document.file); });
}

std::optional<RulesPackage> read_ruleset_package(const RulesetRequest& request,
                                                 FileFinder& finder) {
  RulesPackage ruleset{.role = PackageRole::ruleset};
  if (!locate(request.ruleset, ruleset, finder)) {
    return std::nullopt;
  }
  finder.files().allow(ruleset.path);
  avoid_other_versions(ruleset.name, home_of(ruleset, finder), request.dialect, finder);

  const bool tolerant = finder.files().is_first_edition();
  if (!has_header(ruleset.name, finder)) {
    ruleset.mode = {.dialect = request.dialect.value_or(Dialect::v3_0), .tolerant = tolerant};
    read_loose_documents(ruleset, finder);
  } else {
    const PartialFileParser read_until = [&](RulesetPart part, std::string_view stop_after) {
      const auto path = find_part(ruleset.name, part, finder);
      return path ? finder.read_until(*path, stop_after) : syntax::SectionFile();
    };
    const auto mode = request.dialect ? ReadMode{*request.dialect, true}
                                      : detect_dialect(read_until, finder.report());
    ruleset.mode = mode.value_or(ReadMode{});
    ruleset.mode.tolerant = tolerant;
    if (finder.files().is_second_edition()) {
      ruleset.mode.extended = true;
      ruleset.mode.development |= ruleset.mode.is({Dialect::v3_1, Dialect::v3_2});
    }
    if (!mode || !read_parts(ruleset, !request.dialect, finder)) {
      return std::nullopt;
    }
  }
  warn_of_bypassed_copies(ruleset, finder);
  ruleset.unread_scripts = find_scripts(ruleset.name, finder);
  read_worlds_files(ruleset, finder);
  return ruleset;
}

}  // namespace civrules::load
