#pragma once

#include <map>
#include <span>
#include <string>

#include "base/report.hpp"

namespace civrules::author {

/// Adds another report's diagnostics to `report`, with the files of `sources` that they point into.
inline void copy_diagnostics(std::span<const Diagnostic> faults, const SourceFiles& sources,
                             Report& report) {
  // Each report numbers its files for itself.
  std::map<FileId, FileId> ids;
  const auto renumber = [&](Span& span) {
    if (span.file && !ids.contains(span.file)) {
      ids[span.file] = report.sources().add(std::string(sources.path(span.file)),
                                            std::string(sources.text(span.file)));
    }
    span.file = ids[span.file];
  };
  for (Diagnostic fault : faults) {
    renumber(fault.span);
    for (Diagnostic::RelatedPlace& related : fault.related) {
      renumber(related.span);
    }
    report.add(std::move(fault));
  }
}

}  // namespace civrules::author
