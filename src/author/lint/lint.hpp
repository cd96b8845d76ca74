#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "load/load.hpp"

namespace civrules::author::lint {

struct Options {
  /// The codes whose warnings are not wanted.
  std::vector<std::string> allowed;
  /// Leaves out the warnings that concern the ruleset alone, and none of the plugins.
  bool plugins_only = false;
};

/// Loads the rules, and gives the loader's faults together with those that loading does not need
/// to look for, in the order of the files.
Report check(const load::RulesetRequest& request, const Options& options);

/// The codes that a warning about rules may have, and so those that can be allowed.
std::span<const std::string_view> warning_codes();

}  // namespace civrules::author::lint
