#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"

namespace civrules::author {

/// One reason why stock Freeciv cannot follow a rule.
struct ExportProblem {
  Span span;
  std::string reason;
};
using ExportProblems = std::vector<ExportProblem>;

/// What to do with a rule that cannot be exported: fail the whole export, or leave the rule out.
enum class UnsupportedPolicy : bool { refuse, skip };

/// Reports the rules that cannot be exported: as errors, or as warnings if they are to be skipped.
class UnsupportedRules {
 public:
  UnsupportedRules(Report& report, UnsupportedPolicy policy) : report_(report), policy_(policy) {}

  /// Reports each problem and records the rule. `rule` names it in the message, such as
  /// "[effect_x]".
  void refuse(std::string_view rule, std::span<const ExportProblem> problems);
  void refuse(std::string_view rule, ExportProblem problem) { refuse(rule, {&problem, 1}); }
  /// Returns true if there are no problems. Otherwise refuses the rule.
  bool accept_or_refuse(std::string_view rule, const ExportProblems& problems);

  bool are_skipped() const { return policy_ == UnsupportedPolicy::skip; }
  /// The names of the refused rules.
  const std::vector<std::string>& rules() const { return rules_; }

 private:
  Report& report_;
  UnsupportedPolicy policy_;
  std::vector<std::string> rules_;
};

}  // namespace civrules::author
