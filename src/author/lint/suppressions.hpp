#pragma once

#include <set>
#include <string_view>
#include <utility>

#include "author/lint/findings.hpp"

namespace civrules::author::lint {

/// The comments by which an author silences warnings. `; check: allow CODE, ...` applies to the
/// line that it ends, or to the next one if it stands alone; on a section's header it applies to
/// the whole section. `; check: allow-file CODE, ...` applies to the whole file. In Lua they
/// begin with `--`.
class LintSuppressions {
 public:
  /// Warns of codes that do not exist. The outline and the findings' sources must outlive it.
  LintSuppressions(const SectionOutline& outline, LintFindings& findings);

  /// Whether a comment silences the warning's code at any of the places that the warning names.
  bool suppresses(const Diagnostic& warning) const;

 private:
  void read_comment(Span comment, LintFindings& findings);
  bool suppresses(Span span, DiagnosticCode code) const;

  const SectionOutline& outline_;
  const SourceFiles& sources_;
  /// The start of each line that has a comment, with each code that it silences.
  std::set<std::pair<SourceSortKey, std::string_view>> lines_;
  std::set<std::pair<FileId, std::string_view>> files_;
};

}  // namespace civrules::author::lint
