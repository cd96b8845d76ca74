#include "author/export/unsupported_rules.hpp"

#include <fmt/core.h>

namespace civrules::author {

void UnsupportedRules::refuse(std::string_view rule, std::span<const ExportProblem> problems) {
  const bool skips = are_skipped();
  for (const ExportProblem& problem : problems) {
    report_.add(skips ? Severity::warning : Severity::error, code::not_exportable, problem.span,
                fmt::format("{} {}: {}", rule, skips ? "is left out" : "cannot be exported",
                            problem.reason));
  }
  rules_.emplace_back(rule);
}

bool UnsupportedRules::accept_or_refuse(std::string_view rule, const ExportProblems& problems) {
  if (!problems.empty()) {
    refuse(rule, problems);
  }
  return problems.empty();
}

}  // namespace civrules::author
