#include "author/scenario/results.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/markup.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace civrules::author {
namespace {

/// Escapes a test's description, in which `#` would begin a TAP directive such as SKIP.
std::string tap_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    escaped += letter == '#' || letter == '\\' ? "\\" : "";
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string as_junit_test_case(const TestResult& test, const std::string& file) {
  const std::string start =
      fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}")",
                  markup_escaped(test.title), markup_escaped(file), test.line);
  if (test.passed()) {
    return start + "/>\n";
  }
  const Diagnostic& first =
      *std::ranges::find(test.report.diagnostics(), Severity::error, &Diagnostic::severity);
  return fmt::format(
      "{}>\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n    </testcase>\n", start,
      first.code.name, markup_escaped(first.message), markup_escaped(render(test.report)));
}

}  // namespace

int ScenarioResult::failures() const {
  return static_cast<int>(std::ranges::count(tests, false, &TestResult::passed));
}

std::string as_text(const ScenarioResult& result, ColourMode colour) {
  const auto status_label = [&](bool passed) -> std::string_view {
    if (colour == ColourMode::on) {
      return passed ? "\x1b[32mok\x1b[0m  " : "\x1b[1;31mFAIL\x1b[0m";
    }
    return passed ? "ok  " : "FAIL";
  };
  const int failures = result.failures();
  std::string text =
      fmt::format("{} {}: {} of {} passed\n", status_label(failures == 0), printable(result.file),
                  std::ssize(result.tests) - failures, result.tests.size());
  for (const TestResult& test : result.tests) {
    if (!test.report.diagnostics().empty()) {
      text += fmt::format("\n{} \"{}\"\n{}", status_label(test.passed()), printable(test.title),
                          render(test.report, colour));
    }
  }
  return failures > 0 ? text + "\n" : text;
}

std::string as_tap(const ScenarioResult& result, int tests_before) {
  std::string text;
  for (const TestResult& test : result.tests) {
    text += fmt::format("{} {} - {}: {}\n", test.passed() ? "ok" : "not ok", ++tests_before,
                        tap_escaped(result.file), tap_escaped(test.title));
    text += as_tap_comment(render(test.report));
  }
  return text;
}

std::string as_tap_comment(std::string_view text) {
  std::string comment;
  for (const std::string_view line : split(text, '\n')) {
    comment += line.empty() ? "" : fmt::format("# {}\n", printable(line));
  }
  return comment;
}

std::string as_junit(std::span<const ScenarioResult> results) {
  std::string suites;
  std::size_t tests = 0;
  int failures = 0;
  for (const ScenarioResult& result : results) {
    tests += result.tests.size();
    failures += result.failures();
    suites += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n",
                          markup_escaped(result.file), result.tests.size(), result.failures());
    for (const TestResult& test : result.tests) {
      suites += as_junit_test_case(test, result.file);
    }
    suites += "  </testsuite>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites tests=\"{}\" failures=\"{}\">\n{}</testsuites>\n",
      tests, failures, suites);
}

bool is_junit(std::string_view start) {
  if (const std::size_t end = start.find("?>"); start.starts_with("<?xml") && end < start.size()) {
    start.remove_prefix(end + 2);
  }
  return trim(start).starts_with("<testsuite");
}

}  // namespace civrules::author
