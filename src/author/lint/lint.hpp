#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author::lint {

struct LintOptions {
  /// The codes whose warnings are not wanted.
  std::vector<std::string> allowed;
  /// Keeps only the warnings that point into a plugin.
  bool plugins_only = false;
  /// If not null, it receives the names that the loader resolves.
  std::vector<NameUse>* name_uses = nullptr;
};

struct CheckedRules {
  Report report;
  load::RulesWithSyntax loaded;
};

/// Loads the rules and runs all checks. Returns the loader's faults and the checks' warnings, in
/// file order.
Report check(const load::RulesetRequest& request, const LintOptions& options);
/// The same through `files`, with all that was loaded.
CheckedRules check(const load::RulesetRequest& request, load::FileSystem& files,
                   const LintOptions& options);

/// The codes that a warning about rules may have, and so those that can be allowed.
std::span<const std::string_view> warning_codes();

}  // namespace civrules::author::lint
