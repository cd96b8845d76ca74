#pragma once

#include <set>
#include <string_view>
#include <utility>

#include "author/lint/findings.hpp"

namespace civrules::author::lint {

/// The comments by which an author silences warnings: `; check: allow CODE, ...` for the line that
/// it ends or else the next, which is a whole section if that line is a header; and
/// `; check: allow-file CODE, ...`.
class Allowances {
 public:
  /// Warns of codes that do not exist. The outline and the findings' sources must outlive it.
  Allowances(const Outline& outline, Findings& findings);

  /// Whether any place of the warning is allowed its code.
  bool cover(const Diagnostic& warning) const;

 private:
  void read_comment(Span comment, Findings& findings);
  bool cover(Span span, Code code) const;

  const Outline& outline_;
  const Sources& sources_;
  /// By the start of a line.
  std::set<std::pair<Position, std::string_view>> lines_;
  std::set<std::pair<FileId, std::string_view>> files_;
};

}  // namespace civrules::author::lint
