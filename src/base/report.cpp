#include "base/report.hpp"

#include <algorithm>

#include "base/text_width.hpp"
#include "base/utf8.hpp"

namespace civrules {
namespace {

/// These are the parameters of ANSI colour sequences.
constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "32";
constexpr std::string_view yellow = "1;33";

std::string coloured(std::string_view text, std::string_view style, ColourMode colour) {
  return colour == ColourMode::on ? fmt::format("\x1b[{}m{}\x1b[0m", style, text)
                                  : std::string(text);
}

std::string printable_without_tabs(std::string_view source_text) {
  std::string text = printable(source_text);
  std::ranges::replace(text, '\t', ' ');
  return text;
}

/// The span's source line, with the span underlined. A very long line is cut to the part around the
/// span.
std::string excerpt(const SourceFiles& sources, Span span, std::string_view advice,
                    ColourMode colour) {
  constexpr std::size_t context_bytes = 120;
  const Span line = sources.line_of(span);
  const std::string_view text = sources.text(line);
  const std::size_t start = std::min<std::size_t>(span.offset - line.offset, text.size());
  const std::size_t cut = start > context_bytes ? start - context_bytes : 0;

  const std::string before =
      (cut > 0 ? "..." : "") + printable_without_tabs(text.substr(cut, start - cut));
  const std::string_view rest = text.substr(start, context_bytes);
  const auto indent = static_cast<std::size_t>(width_of(before));
  const auto marked =
      static_cast<std::size_t>(width_of(printable_without_tabs(rest.substr(0, span.length))));
  const std::string caret = "^" + std::string(std::max<std::size_t>(marked, 1) - 1, '~');
  const std::string note = advice.empty() ? caret : caret + " " + printable(advice);
  return fmt::format("{:5} | {}{}{}\n      | {}{}\n", sources.place(span).line, before,
                     printable_without_tabs(rest), start + context_bytes < text.size() ? "..." : "",
                     std::string(indent, ' '), coloured(note, green, colour));
}

std::string with_location(const SourceFiles& sources, Span span, std::string_view headline,
                          std::string_view advice, ColourMode colour) {
  if (!span.file) {
    return fmt::format("{}\n{}", headline, advice.empty() ? "" : "  " + printable(advice) + "\n");
  }
  return fmt::format("{} {}\n{}", coloured(printable(sources.describe(span)) + ":", bold, colour),
                     headline, excerpt(sources, span, advice, colour));
}

}  // namespace

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

Diagnostic& Diagnostic::also(Span other, std::string note) {
  related.push_back({other, std::move(note)});
  return *this;
}

Diagnostic& Report::add(Severity severity, DiagnosticCode code, Span span, std::string message) {
  return add({severity, code, span, std::move(message)});
}

Diagnostic& Report::add(Diagnostic diagnostic) {
  error_count_ += diagnostic.severity == Severity::error ? 1 : 0;
  return diagnostics_.emplace_back(std::move(diagnostic));
}

void Report::note_name(NameUse use, std::string_view text) {
  if (name_uses_ == nullptr || use.id < 0 || !use.span.file || text.empty()) {
    return;
  }
  // The last occurrence, since a qualifier in front may repeat the name.
  const std::string_view written = sources_.text(use.span);
  if (const std::size_t at = written.rfind(text); at != std::string_view::npos) {
    use.span = sources_.span_of(use.span.file, written.substr(at, text.size()));
  } else if (written.size() > 2 && written.ends_with('"')) {
    // The name is written with escapes.
    use.span = sources_.span_of(use.span.file, written.substr(1, written.size() - 2));
  }
  name_uses_->push_back(use);
}

void Report::sort() {
  std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& diagnostic) {
    return std::pair(diagnostic.span.file, diagnostic.span.offset);
  });
}

std::string render(const Diagnostic& diagnostic, const SourceFiles& sources, ColourMode colour) {
  const std::string severity =
      coloured(fmt::format("{}:", name_of(diagnostic.severity)),
               diagnostic.severity == Severity::error ? red : yellow, colour);
  const std::string headline =
      fmt::format("{} {} [{}]", severity, printable(diagnostic.message), diagnostic.code.name);
  std::string text = with_location(sources, diagnostic.span, headline, diagnostic.advice, colour);
  for (const auto& [span, note] : diagnostic.related) {
    text += with_location(sources, span, "note: " + printable(note), "", colour);
  }
  return text;
}

std::string render(const Report& report, ColourMode colour) {
  std::string text;
  for (const Diagnostic& diagnostic : report.diagnostics()) {
    text += render(diagnostic, report.sources(), colour);
  }
  return text;
}

}  // namespace civrules
