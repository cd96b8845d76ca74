#include "author/lsp/quick_fixes.hpp"

#include <algorithm>

#include "author/lsp/diagnostics.hpp"
#include "author/lsp/section_text.hpp"
#include "command/words.hpp"

namespace civrules::author::lsp {
namespace {

struct Replacement {
  Span span;
  std::string text;
};

/// The text between `before` and `after`, where they first stand in that order.
std::optional<std::string_view> between(std::string_view text, std::string_view before,
                                        std::string_view after) {
  const std::size_t start = text.find(before);
  const std::size_t end =
      start == std::string_view::npos ? start : text.find(after, start + before.size());
  return end == std::string_view::npos
             ? std::nullopt
             : std::optional(text.substr(start + before.size(), end - start - before.size()));
}

/// The part of the fault's span that its message quotes, or else all of it but any quotes.
Span misspelt_part(const Diagnostic& fault, const SourceFiles& sources) {
  const std::string_view written = sources.text(fault.span);
  const std::vector<std::string_view> pieces = split(fault.message, '"');
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    if (const std::size_t at = written.rfind(pieces[i]);
        !pieces[i].empty() && at != std::string_view::npos) {
      return sources.span_of(fault.span.file, written.substr(at, pieces[i].size()));
    }
  }
  const bool is_delimited =
      written.size() > 1 && std::string_view("\"'{").find(written[0]) != std::string_view::npos;
  return is_delimited ? sources.span_of(fault.span.file, syntax::inside_of(written)) : fault.span;
}

/// The fault's span is a whole row of requirements.
std::optional<Replacement> in_range_column(const Diagnostic& fault, std::string_view range,
                                           const SourceFiles& sources) {
  const std::string_view text = sources.text(fault.span.file);
  const SectionCursor cursor = section_cursor(text, fault.span.offset + 1);
  if (cursor.place != SectionCursor::Place::cell) {
    return std::nullopt;
  }
  const std::string_view cell = cursor.own_entry().cell(cursor.row, "range");
  return cell.empty() ? std::nullopt
                      : std::optional<Replacement>(
                            {sources.span_of(fault.span.file, cell), std::string(range)});
}

/// Reads back the hints that name one thing to write, such as `did you mean "Wheel"?`.
std::optional<Replacement> replacement_for(const Diagnostic& fault, const SourceFiles& sources) {
  const std::string_view hint = fault.advice;
  const std::string_view written = sources.text(fault.span);
  if (const auto range = between(hint, "did you mean the range ", "?")) {
    return in_range_column(fault, *range, sources);
  }
  auto name = between(hint, "did you mean \"", "\"?");
  name = name || !hint.starts_with("write \"") || fault.code != code::unknown_name
             ? name
             : between(hint, "\"", "\"");
  if (name && !written.empty()) {
    const Span part = misspelt_part(fault, sources);
    const bool is_bare_word =
        language_of(std::string(sources.path(part.file))) == FileLanguage::scenario &&
        part == fault.span;
    return Replacement{part, is_bare_word ? command::as_word(*name) : std::string(*name)};
  }
  if (const auto header = between(hint, "did you mean [", "]?");
      header && !header->ends_with("...")) {
    const std::string_view line = sources.text(sources.line_of(fault.span));
    return Replacement{sources.span_of(fault.span.file, trim(line.substr(0, line.find(']') + 1))),
                       fmt::format("[{}]", *header)};
  }
  if (const auto word = between(hint, "did you mean ", "?"); word == "TRUE" || word == "FALSE") {
    return Replacement{fault.span, std::string(*word)};
  }
  if (hint.ends_with("a slip for it?") && !fault.related.empty()) {
    const Span key = fault.related.front().span;
    const std::string_view meant = between(fault.message, "has no \"", "\"").value_or("");
    return Replacement{
        key,
        fmt::format(fmt::runtime(sources.text(key).starts_with('"') ? "\"{}\"" : "{}"), meant)};
  }
  if (hint == "leave out the quotes") {
    return Replacement{fault.span, std::string(syntax::inside_of(written))};
  }
  return std::nullopt;
}

}  // namespace

Json quick_fixes(Workspace& workspace, const Document& document, TextRange range) {
  const auto index = workspace.current(document.project);
  const Analysis& analysis = index->analysis();
  const SourceFiles& sources = analysis.sources();
  const std::vector<FileId> files = analysis.files_at(document.path);
  const auto is_in_range = [&](Span span) {
    const Span line = sources.line_of(span);
    return std::ranges::count(files, span.file) > 0 && line.offset <= range.end &&
           range.start <= std::max(line.offset + line.length, span.offset + span.length);
  };
  Locator locator(workspace, analysis);
  Json actions = Json::array();
  for (const Diagnostic& fault : analysis.report.diagnostics()) {
    const auto fix = locator.has(fault.span) ? replacement_for(fault, sources) : std::nullopt;
    if (!fix || (!is_in_range(fault.span) && !is_in_range(fix->span))) {
      continue;
    }
    Json action{{"title", fmt::format("Change {} to {}", sources.text(fix->span), fix->text)},
                {"kind", "quickfix"},
                {"isPreferred", true},
                {"diagnostics", Json::array({json_of(fault, locator)})}};
    action["edit"]["changes"][locator.uri(fix->span)].push_back(
        {{"range", locator.range(fix->span)}, {"newText", fix->text}});
    if (std::ranges::count(actions, action) == 0) {
      actions.push_back(std::move(action));
    }
  }
  return actions;
}

}  // namespace civrules::author::lsp
