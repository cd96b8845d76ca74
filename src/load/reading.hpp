#pragma once

#include <memory>
#include <vector>

#include "load/load.hpp"
#include "syntax/section_file.hpp"

namespace civrules::load {

/// A load with what it was made from, for tools that look at how the rules were written.
struct Reading {
  /// Null if there were errors.
  std::shared_ptr<const Ruleset> rules;
  /// The files of the ruleset and of the plugins asked for. Every section, table and value is
  /// marked as read if we or Freeciv make any use of it. They point into the report's sources.
  std::vector<syntax::SectionFile> files;
};

Reading read_ruleset_and_files(const Request& request, Files& files, Report& report);

}  // namespace civrules::load
