#include "load/packages/ruleset_names.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::load {
namespace {

constexpr std::string_view modpack_suffix = ".modpack";

/// Neither a modpack nor a script may point outside the data path.
std::optional<std::string> if_plain_name(std::string_view name) {
  return name.empty() || is_path(name) ? std::nullopt : std::optional(std::string(name));
}

std::string_view string_in(const syntax::SectionFile& file, std::string_view section,
                           std::string_view key) {
  const syntax::Section* found = file.find(section);
  return found != nullptr ? found->string(key).value_or("") : "";
}

std::optional<std::string> ruleset_of_modpack(const syntax::SectionFile& modpack,
                                              FileFinder& finder) {
  const auto script = if_plain_name(string_in(modpack, "ruleset", "serv"));
  if (!script) {
    return if_plain_name(string_in(modpack, "ruleset", "rulesetdir"));
  }
  return ruleset_of_script(script->ends_with(".serv") ? *script : *script + ".serv", finder);
}

std::optional<std::string> find_modpack_ruleset(std::string_view name, FileFinder& finder) {
  FileSystem& files = finder.files();
  for (const std::string& folder : finder.data_path()) {
    for (const std::string& entry : files.list_unrecorded(folder)) {
      if (!files.has_extension(entry, modpack_suffix)) {
        continue;
      }
      const syntax::SectionFile modpack = finder.read_until(join_path(folder, entry));
      const bool is_named = same_name(string_in(modpack, "modpack", "name"), name) ||
                            same_name(entry, fmt::format("{}{}", name, modpack_suffix));
      if (auto ruleset = is_named ? ruleset_of_modpack(modpack, finder) : std::nullopt) {
        return ruleset;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> ruleset_of_script(std::string_view file, FileFinder& finder) {
  const auto path = finder.find(file);
  const auto script = path ? finder.open(*path) : std::nullopt;
  if (!script) {
    return std::nullopt;
  }
  std::optional<std::string> ruleset;
  std::string_view first_other;
  for (const std::string_view line : split(script->text, '\n')) {
    const std::string_view command = trim(line.substr(0, line.find('#')));
    const std::string_view verb = command.substr(0, command.find_first_of(" \t"));
    if (verb == "rulesetdir" || verb == "/rulesetdir") {
      ruleset = if_plain_name(trim(command.substr(verb.size())));
    } else if (first_other.empty()) {
      first_other = command;
    }
  }
  if (ruleset && !first_other.empty()) {
    Report& report = finder.report();
    report.warning(code::unread_file, report.sources().span_of(script->file, first_other),
                   "only the rulesetdir command of this script is followed");
  }
  return ruleset;
}

std::optional<std::string> ruleset_behind_name(std::string_view name, FileFinder& finder) {
  auto ruleset = find_modpack_ruleset(name, finder);
  return ruleset ? ruleset : ruleset_of_script(fmt::format("{}.serv", name), finder);
}

}  // namespace civrules::load
