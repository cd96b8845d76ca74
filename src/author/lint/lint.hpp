#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "load/load.hpp"

namespace civrules::author::lint {

struct LintOptions {
  /// The codes whose warnings are not wanted.
  std::vector<std::string> allowed;
  /// Keeps only the warnings that point into a plugin.
  bool plugins_only = false;
};

/// Loads the rules and runs all checks. Returns the loader's faults and the checks' warnings, in
/// file order.
Report check(const load::RulesetRequest& request, const LintOptions& options);

/// The codes that a warning about rules may have, and so those that can be allowed.
std::span<const std::string_view> warning_codes();

}  // namespace civrules::author::lint
