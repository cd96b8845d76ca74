#pragma once

#include <span>
#include <vector>

#include "load/packages/package.hpp"
#include "rules/scripts/script_files.hpp"

namespace civrules::load {

/// Whether this load reads Lua. A host runs none, and nor does a game that was saved by a release
/// that ran none.
bool reads_scripts(const RulesetRequest& request, FileFinder& finder);

/// Reads the Lua files and luadata.txt of the ruleset and its plugins into their packages.
void read_scripts(std::span<RulesPackage> packages, ScriptsToRead which, FileFinder& finder);

/// The scripts that `read_scripts` found, for a ruleset whose plugins are declared.
RulesetScripts collect_scripts(std::span<const RulesPackage> packages, const Ruleset& rules);

}  // namespace civrules::load
