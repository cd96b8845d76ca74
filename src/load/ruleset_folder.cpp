#include <algorithm>

#include "load/package.hpp"
#include "load/recognition.hpp"
#include "load/shelf.hpp"

namespace civrules::load {
namespace {

constexpr std::string_view rules_suffix = ".ruleset";

/// Finds one of the ruleset's own files, without falling back to `default/`.
std::optional<std::string> find_own_part(const std::string& ruleset, Part part, Shelf& shelf) {
  const auto path = shelf.find(fmt::format("{}/{}.ruleset", ruleset, name_of(part)));
  return path ? path : shelf.find(fmt::format("{}_{}.ruleset", ruleset, name_of(part)));
}

std::optional<std::string> find_part(const std::string& ruleset, Part part, Shelf& shelf) {
  for (const std::string& start : {ruleset + "/", std::string("default/"), ruleset + "_"}) {
    if (auto path = shelf.find(fmt::format("{}{}.ruleset", start, name_of(part)))) {
      return path;
    }
  }
  return std::nullopt;
}

void report_unknown_ruleset(const std::string& name, Shelf& shelf) {
  std::vector<std::string> known;
  for (const std::string& folder : shelf.data_path()) {
    for (const std::string& entry : shelf.files().list(folder)) {
      const std::string candidate = without_final_slashes(entry);
      if (shelf.files().is_file(join_path(join_path(folder, candidate), "game.ruleset")) &&
          std::ranges::find(known, candidate) == known.end()) {
        known.push_back(candidate);
      }
    }
  }
  Diagnostic& fault =
      shelf.report().error(code::missing_file, {}, "no ruleset is named \"{}\"", name);
  if (known.empty()) {
    fault.hint("looked in: {}", join_list(shelf.data_path(), "and"));
  } else {
    fault.hint("choose from {}, or give a folder", join_list(known, "and"));
  }
}

bool holds_rules(const std::string& folder, Files& files) {
  return std::ranges::any_of(files.list(folder), [&](const std::string& entry) {
    return files.has_extension(entry, rules_suffix) || files.is_same_name(entry, "Discoveries/");
  });
}

/// Finds the ruleset's folder, and sets the package's name and path. Reports a failure and returns
/// false.
bool locate(const std::string& wanted, Package& ruleset, Shelf& shelf) {
  Files& files = shelf.files();
  for (const Part part : values_of<Part>()) {
    const auto path = is_path(wanted) ? std::nullopt : find_own_part(wanted, part, shelf);
    if (path) {
      ruleset.name = wanted;
      ruleset.path = parent_of(*path);
      if (!ruleset.path.ends_with("/" + wanted)) {
        ruleset.path = join_path(ruleset.path, wanted);
      }
      return true;
    }
  }
  ruleset.path = without_final_slashes(wanted);
  if (wanted.empty() || !files.is_folder(ruleset.path)) {
    if (is_path(wanted)) {
      shelf.report().error(code::missing_file, {}, "there is no folder {}", wanted);
    } else {
      report_unknown_ruleset(wanted, shelf);
    }
    return false;
  }
  if (files.find_file(join_path(ruleset.path, "plugin.ini")) || !holds_rules(ruleset.path, files)) {
    shelf.report()
        .error(code::missing_file, {}, "the folder {} is not a ruleset", wanted)
        .hint("a ruleset has files such as techs.ruleset, and no plugin.ini");
    return false;
  }
  ruleset.name = files.name_of(ruleset.path);
  const bool ends_in_name = ("/" + ruleset.path).ends_with("/" + ruleset.name);
  shelf.put_first(ends_in_name ? parent_of(ruleset.path) : join_path(ruleset.path, ".."));
  return true;
}

bool has_header(const std::string& ruleset, Shelf& shelf) {
  return std::ranges::any_of(values_of<Part>(), [&](Part part) {
    const auto path = find_own_part(ruleset, part, shelf);
    return path && !option_tokens(shelf.skim(*path, "datafile")).empty();
  });
}

bool is_needed(Part part, Manner manner) {
  switch (part) {
    case Part::styles: return manner.dialect >= Dialect::v2_6;
    case Part::actions: return manner.is(dialects::mainline(Dialect::v3_2));
    default: return true;
  }
}

/// Returns false if a file could not be read. The load must then stop, since every reference to
/// that file's definitions would be an error.
bool read_parts(Package& ruleset, bool check_headers, Shelf& shelf) {
  bool complete = true;
  for (const Part part : values_of<Part>()) {
    if (!is_needed(part, ruleset.manner)) {
      continue;
    }
    const auto path = find_part(ruleset.name, part, shelf);
    if (!path && part == Part::actions && ruleset.manner.development) {
      continue;
    }
    if (!path) {
      shelf.report().error(code::missing_file, {}, "{} has no {}.ruleset", ruleset.path,
                           name_of(part));
    }
    const auto source = path ? shelf.open(*path) : std::nullopt;
    if (!source) {
      complete = false;
      continue;
    }
    ruleset.documents.push_back({shelf.read_sections(*source, ruleset.manner), source->file, part});
    if (check_headers) {
      check_header(ruleset.documents.back(), ruleset.manner, shelf.report());
    }
  }
  return complete;
}

std::vector<std::string> find_scripts(const std::string& ruleset, Shelf& shelf) {
  std::vector<std::string> scripts;
  for (const std::string_view script : {"/script.lua", "/default.lua", "/parser.lua"}) {
    if (auto path = shelf.find(ruleset + std::string(script))) {
      scripts.push_back(std::move(*path));
    }
  }
  return scripts;
}

}  // namespace

void read_loose_documents(Package& package, Shelf& shelf) {
  std::vector<std::string> names = shelf.files().list(package.path);
  std::erase_if(names, [&](const std::string& name) {
    return !shelf.files().has_extension(name, rules_suffix) || name.starts_with('.');
  });
  for (const std::string& name : names) {
    const auto source = shelf.open(join_path(package.path, name));
    if (source && !shelf.was_included(source->file)) {
      const auto part = parse_name<Part>(name.substr(0, name.size() - rules_suffix.size()));
      package.documents.push_back(
          {shelf.read_sections(*source, package.manner, package.path), source->file, part});
    }
  }
  std::erase_if(package.documents,
                [&](const Document& document) { return shelf.was_included(document.file); });
}

std::optional<Package> read_ruleset_package(const Request& request, Shelf& shelf) {
  Package ruleset{.role = Package::Role::ruleset};
  if (!locate(request.ruleset, ruleset, shelf)) {
    return std::nullopt;
  }
  shelf.files().allow(ruleset.path);

  const bool tolerant = shelf.files().is_first_edition();
  if (!has_header(ruleset.name, shelf)) {
    ruleset.manner = {.dialect = request.dialect.value_or(Dialect::v3_0), .tolerant = tolerant};
    read_loose_documents(ruleset, shelf);
  } else {
    const Skim skim = [&](Part part, std::string_view stop_after) {
      const auto path = find_part(ruleset.name, part, shelf);
      return path ? shelf.skim(*path, stop_after) : syntax::SectionFile();
    };
    const auto manner =
        request.dialect ? Manner{*request.dialect, true} : recognise(skim, shelf.report());
    ruleset.manner = manner.value_or(Manner{});
    ruleset.manner.tolerant = tolerant;
    if (!manner || !read_parts(ruleset, !request.dialect, shelf)) {
      return std::nullopt;
    }
  }
  ruleset.scripts = find_scripts(ruleset.name, shelf);
  read_worlds_files(ruleset, shelf);
  return ruleset;
}

}  // namespace civrules::load
