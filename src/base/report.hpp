#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/codes.hpp"
#include "base/name_use.hpp"
#include "base/source.hpp"

namespace civrules {

enum class Severity : std::uint8_t { warning, error };

std::string_view name_of(Severity severity);

/// An error or a warning about the user's files.
struct Diagnostic {
  /// Another place that bears on the diagnostic.
  struct RelatedPlace {
    Span span;
    std::string note;
  };

  Severity severity = Severity::error;
  DiagnosticCode code;
  Span span;
  std::string message;
  /// How to mend the fault. It is set by hint(), and may be empty.
  std::string advice;
  std::vector<RelatedPlace> related;

  template <class... Args>
  Diagnostic& hint(fmt::format_string<Args...> text, Args&&... args) {
    advice = fmt::format(text, std::forward<Args>(args)...);
    return *this;
  }
  /// Points to a second place, such as the other half of a clash.
  Diagnostic& also(Span other, std::string note);
  /// For a place that shows a diagnostic on one line.
  std::string message_with_advice() const {
    return advice.empty() ? message : message + "; " + advice;
  }
};

/// The diagnostics found so far, with the text of the files that they point into.
class Report {
 public:
  /// Each of these adds a diagnostic, and gives a reference that is valid until the next is added.
  template <class... Args>
  Diagnostic& error(DiagnosticCode code, Span span, fmt::format_string<Args...> text,
                    Args&&... args) {
    return add(Severity::error, code, span, fmt::format(text, std::forward<Args>(args)...));
  }
  template <class... Args>
  Diagnostic& warning(DiagnosticCode code, Span span, fmt::format_string<Args...> text,
                      Args&&... args) {
    return add(Severity::warning, code, span, fmt::format(text, std::forward<Args>(args)...));
  }
  Diagnostic& add(Severity severity, DiagnosticCode code, Span span, std::string message);
  Diagnostic& add(Diagnostic diagnostic);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  int error_count() const { return error_count_; }
  int warning_count() const { return static_cast<int>(diagnostics_.size()) - error_count_; }
  bool has_errors() const { return error_count_ > 0; }
  /// Orders the diagnostics by file, then by position.
  void sort();

  /// Makes `note_name` add to `uses`, which must outlive the report. Otherwise it does nothing.
  void collect_names(std::vector<NameUse>& uses) { name_uses_ = &uses; }
  /// Notes a use of the name `text`, which is written somewhere within `use.span`.
  void note_name(NameUse use, std::string_view text);

  SourceFiles& sources() { return sources_; }
  const SourceFiles& sources() const { return sources_; }

 private:
  SourceFiles sources_;
  std::vector<Diagnostic> diagnostics_;
  int error_count_ = 0;
  std::vector<NameUse>* name_uses_ = nullptr;
};

/// Whether text is written with terminal colours.
enum class ColourMode : bool { off, on };

/// `file:line:column: severity: message [code]`, then the source line with a caret and the hint.
std::string render(const Diagnostic& diagnostic, const SourceFiles& sources,
                   ColourMode colour = ColourMode::off);
std::string render(const Report& report, ColourMode colour = ColourMode::off);

}  // namespace civrules
