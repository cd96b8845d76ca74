#pragma once

#include <memory>
#include <string>
#include <vector>

#include "load/files/file_system.hpp"
#include "load/packages/package.hpp"
#include "load/sections/expected_names.hpp"

// Loads that also return the parsed files, for the authoring tools.

namespace civrules::load {

/// The text of the files under data/ that are compiled into the library.
std::string_view built_in_discovery_rules();
std::string_view built_in_dialect_rules();

/// A ruleset with the syntax trees of its files, for tools such as `check` that look at how the
/// rules are written.
struct RulesWithSyntax {
  /// Null if the ruleset was not found. After errors it lacks whatever was faulty, may contain
  /// cycles, and must not be played.
  std::shared_ptr<const Ruleset> rules;
  /// The ruleset and the plugins asked for. Their files point into the report's sources.
  std::vector<RulesPackage> packages;
  std::vector<FileInclusion> inclusions;
  /// The sections and keys that the loader looked for.
  ExpectedNames expected_names;
};

/// Also reports unread keys in Freeciv's own sections, which the other loads do not.
RulesWithSyntax load_with_syntax(const RulesetRequest& request, FileSystem& files, Report& report);

/// A ruleset with every package that went into it, for tools such as `export` that write the rules
/// out again.
struct RulesWithPackages {
  /// Null if there were errors.
  std::shared_ptr<const Ruleset> rules;
  /// In load order. Only the entries that civrules uses are marked as read.
  std::vector<RulesPackage> packages;
  /// Every `*include` and `*path*` string in them.
  std::vector<FileInclusion> inclusions;
};

RulesWithPackages load_with_packages(const RulesetRequest& request, FileSystem& files,
                                     Report& report);

}  // namespace civrules::load
