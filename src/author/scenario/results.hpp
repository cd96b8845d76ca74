#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/report.hpp"

namespace civrules::author {

/// The result of one test of a scenario file.
struct TestResult {
  std::string title;
  int line = 0;
  Report report;

  bool passed() const { return !report.has_errors(); }
};

/// The results of all the tests of one scenario file.
struct ScenarioResult {
  std::string file;
  std::vector<TestResult> tests;

  int failures() const;
};

/// The plain report: a line for the file, then each diagnostic under its test's title.
std::string as_text(const ScenarioResult& result, ColourMode colour);
/// Lines of the Test Anything Protocol, numbered on from `tests_before`. The caller prints the
/// plan line, `1..N`.
std::string as_tap(const ScenarioResult& result, int tests_before);
/// Turns each line of the text into a TAP comment.
std::string as_tap_comment(std::string_view text);
/// A whole JUnit XML document.
std::string as_junit(std::span<const ScenarioResult> results);
/// Whether a file that begins with this text is JUnit XML.
bool is_junit(std::string_view start);

}  // namespace civrules::author
