#include "load/packages/scripts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "load/dialects/detection.hpp"
#include "load/files/file_finder.hpp"
#include "load/packages/stock_plugins.hpp"
#include "rules/ruleset.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::load {
namespace {

/// A ruleset may decline them, so as to play alike whether or not Freeciv is installed.
bool takes_default_scripts(const RulesPackage& ruleset) {
  const RulesDocument* game = ruleset.find(RulesetPart::game);
  return game == nullptr || !has_option(game->syntax, "no-default-scripts");
}

/// Looks where Freeciv does.
std::optional<std::string> find_script(const RulesPackage& ruleset, std::string_view name,
                                       FileFinder& finder) {
  auto path = finder.find(fmt::format("{}/{}", ruleset.name, name));
  if (!path && ruleset.mode.stock) {
    if (takes_default_scripts(ruleset)) {
      path = finder.find_in_own_version(fmt::format("default/{}", name));
    }
    path = path ? path : finder.find(fmt::format("{}_{}", ruleset.name, name));
  }
  return path;
}

void add_script(const std::optional<std::string>& path, ScriptRole role, RulesPackage& package,
                FileFinder& finder) {
  if (const auto source = path ? finder.open(*path) : std::nullopt) {
    const std::size_t start =
        source->text.size() - syntax::without_lua_preamble(source->text).size();
    package.script_files.push_back({.file = source->file, .start = start, .role = role});
    std::erase(package.unread_scripts, *path);
  }
}

void add_strings(const syntax::EntrySet& entries, const std::string& prefix,
                 RulesPackage& ruleset) {
  for (const syntax::SectionEntry& entry : entries.entries) {
    for (std::size_t i = 0; i < entry.values.size(); ++i) {
      // Freeciv names the later values of a list "key,1" and so on.
      if (entry.values[i].is_string()) {
        ruleset.script_data.emplace(
            fmt::format("{}{}{}", prefix, entry.key.text, i > 0 ? fmt::format(",{}", i) : ""),
            entry.values[i].text);
      }
    }
  }
}

void read_script_data(RulesPackage& ruleset, FileFinder& finder) {
  const auto path = find_script(ruleset, "luadata.txt", finder);
  const auto source = path ? finder.open(*path) : std::nullopt;
  if (!source) {
    return;
  }
  const syntax::SectionFile file = finder.read_sections(*source, ruleset.mode);
  for (const syntax::Section& section : file.sections) {
    add_strings(section, fmt::format("{}.", section.name), ruleset);
    for (const syntax::SectionTable& table : section.tables) {
      for (std::size_t row = 0; row < table.rows.size(); ++row) {
        add_strings(table.rows[row], fmt::format("{}.{}{}.", section.name, table.name.text, row),
                    ruleset);
      }
    }
  }
}

void read_ruleset_scripts(RulesPackage& ruleset, FileFinder& finder) {
  add_script(find_script(ruleset, "script.lua", finder), ScriptRole::ruleset, ruleset, finder);
  if (dialects::since(Dialect::v3_1).contains(ruleset.mode.dialect)) {
    add_script(find_script(ruleset, "parser.lua", finder), ScriptRole::parser, ruleset, finder);
    read_script_data(ruleset, finder);
  }
  add_script(find_script(ruleset, "default.lua", finder), ScriptRole::defaults, ruleset, finder);
}

}  // namespace

bool reads_scripts(const RulesetRequest& request, FileFinder& finder) {
  return request.scripts != ScriptsToRead::none && !finder.files().predates_scripts();
}

void read_scripts(std::span<RulesPackage> packages, ScriptsToRead which, FileFinder& finder) {
  RulesPackage& ruleset = *std::ranges::find(packages, PackageRole::ruleset, &RulesPackage::role);
  if (!dialects::since(Dialect::v3_0).contains(ruleset.mode.dialect)) {
    return;
  }
  if (which == ScriptsToRead::all) {
    read_ruleset_scripts(ruleset, finder);
  }
  for (RulesPackage& package : packages) {
    if (package.role == PackageRole::plugin && !package.unread_scripts.empty()) {
      add_script(package.unread_scripts.front(), ScriptRole::plugin, package, finder);
    }
  }
}

RulesetScripts collect_scripts(std::span<const RulesPackage> packages, const Ruleset& rules) {
  RulesetScripts scripts;
  for (const RulesPackage& package : packages) {
    for (ScriptFile file : package.script_files) {
      if (file.role == ScriptRole::plugin) {
        file.plugin = rules.plugins.find(package.name);
      }
      scripts.files.push_back(file);
    }
    scripts.is_for_stock_server |= package.mode.is_stock_only();
    scripts.data.insert(package.script_data.begin(), package.script_data.end());
    std::ranges::copy(package.unread_scripts, std::back_inserter(scripts.not_run));
  }
  std::ranges::stable_sort(scripts.files, {}, &ScriptFile::role);
  scripts.displaced_signals = displaced_signals(packages);
  return scripts;
}

}  // namespace civrules::load
