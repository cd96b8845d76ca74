#pragma once

#include <string>
#include <vector>

#include "base/report.hpp"
#include "command/words.hpp"

namespace civrules::author {

struct ScenarioLine {
  /// From the line's first word to its last.
  Span span;
  /// Never empty. The words' offsets count from the start of the file.
  std::vector<command::CommandWord> words;

  bool starts_with(std::string_view verb) const;
};

/// A `test "title"` line, with the lines that follow it.
struct ScenarioTest {
  std::string title;
  Span span;
  std::vector<ScenarioLine> lines;
};

/// A scenario file, split into tests, lines and words.
struct ScenarioFile {
  /// The lines before the first test, which build the state that every test starts from.
  std::vector<ScenarioLine> setup;
  std::vector<ScenarioTest> tests;
};

/// `file` must be among the report's sources.
ScenarioFile parse_scenario(FileId file, Report& report);

/// Reports a command's parse error at its place in the scenario file.
void report_fault(const command::CommandParseError& fault, FileId file, Report& report);

}  // namespace civrules::author
