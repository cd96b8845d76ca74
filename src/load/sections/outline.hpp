#pragma once

#include <span>
#include <utility>
#include <vector>

#include "load/packages/package.hpp"
#include "rules/dialect.hpp"
#include "syntax/section_file.hpp"

namespace civrules::load {

/// A place in the sources, in a form that sorts by file and then by offset.
using SourceSortKey = std::pair<FileId, std::uint32_t>;

inline SourceSortKey start_of(Span span) {
  return {span.file, span.offset};
}

inline SourceSortKey end_of(Span span) {
  return {span.file, span.offset + span.length};
}

inline bool holds_requirements(const syntax::SectionTable& table) {
  const std::string_view name = table.name.text;
  return name.ends_with("reqs") || name == "obsolete_by" || name == "if_attacker";
}

/// Whether a requirement list has the old column "negated" instead of "present".
bool uses_negated(const syntax::SectionTable& table, Dialect dialect);

/// The sections of all files, sorted by position, for finding the section that contains a span.
class SectionOutline {
 public:
  /// The packages must outlive this object.
  explicit SectionOutline(std::span<const RulesPackage> packages);

  /// A file that is included twice has its sections here twice.
  std::span<const syntax::Section* const> sections() const { return sections_; }
  /// The section that contains the span. Null before a file's first header, and in a file that has
  /// no sections.
  const syntax::Section* section_at(Span span) const;
  /// The text from the header before the span to the header after it. Empty where `section_at`
  /// gives null.
  std::string_view text_around(Span span, const SourceFiles& sources) const;
  /// The span of the section's last value or row that is in the same file as its header.
  static Span last_of(const syntax::Section& section);

 private:
  std::vector<const syntax::Section*> sections_;
};

}  // namespace civrules::load
