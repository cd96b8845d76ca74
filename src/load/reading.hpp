#pragma once

#include <memory>
#include <string>
#include <vector>

#include "load/lexicon.hpp"
#include "load/package.hpp"

// Loads that keep what they were made from, for the tools of authors.

namespace civrules::load {

/// The files under data/ that are compiled in.
std::string_view built_in_discovery_rules();
std::string_view built_in_dialect_rules();
/// How their paths begin.
inline constexpr std::string_view built_in_folder = "(built in)/";

/// A load with what it was made from, for tools that look at how the rules were written.
struct Reading {
  /// Null if the ruleset was not found. After errors it lacks whatever was faulty, may hold
  /// circles, and is not fit for play.
  std::shared_ptr<const Ruleset> rules;
  /// The files of the ruleset and of the plugins asked for. Every section, table and value is
  /// marked as read if we or Freeciv make any use of it. They point into the report's sources.
  std::vector<syntax::SectionFile> files;
  /// The folders, or single files, of the plugins asked for.
  std::vector<std::string> plugin_paths;
  Lexicon lexicon;
};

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
