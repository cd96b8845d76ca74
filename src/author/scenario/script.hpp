#pragma once

#include <string>
#include <vector>

#include "base/report.hpp"
#include "command/words.hpp"

namespace civrules::author {

/// A scenario file, cut into lines of words.
struct Script {
  struct Line {
    /// From its first word to its last.
    Span span;
    /// Their extents count from the start of the file. Never empty.
    std::vector<command::Word> words;

    bool starts_with(std::string_view verb) const;
  };
  struct Test {
    std::string title;
    Span span;
    std::vector<Line> lines;
  };

  /// What builds the state that each test starts from.
  std::vector<Line> setup;
  std::vector<Test> tests;
};

/// The file is among the report's sources.
Script read_script(FileId file, Report& report);

/// For a fault in a line of that file.
void report_fault(const command::Fault& fault, FileId file, Report& report);

}  // namespace civrules::author
