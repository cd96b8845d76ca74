#pragma once

#include <memory>
#include <string>
#include <vector>

#include "load/files.hpp"
#include "load/package.hpp"

// Loads that keep what they were made from, for the tools of authors.

namespace civrules::load {

/// The files under data/ that are compiled in.
std::string_view built_in_discovery_rules();
std::string_view built_in_dialect_rules();

/// A load with what it was made from, for tools that look at how the rules were written.
struct Reading {
  /// Null if the ruleset was not found. After errors it lacks whatever was faulty, may hold
  /// circles, and is not fit for play.
  std::shared_ptr<const Ruleset> rules;
  /// The files of the ruleset and of the plugins asked for. They point into the report's sources.
  std::vector<syntax::SectionFile> files;
  /// The folders, or single files, of the plugins asked for.
  std::vector<std::string> plugin_paths;
};

/// Also reports what nothing reads in Freeciv's own sections, which other loads let pass.
Reading read_ruleset_and_files(const Request& request, Files& files, Report& report);

/// A load with all that went into it, for tools that write the rules anew.
struct Contents {
  /// Null if there were errors.
  std::shared_ptr<const Ruleset> rules;
  /// In load order. Only what we make use of is marked as read.
  std::vector<Package> packages;
  /// Every `*include` and `*path*` string in them.
  std::vector<Inclusion> inclusions;
};

Contents read_contents(const Request& request, Files& files, Report& report);

}  // namespace civrules::load
