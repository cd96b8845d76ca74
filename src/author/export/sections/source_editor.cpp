#include "author/export/sections/source_editor.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::author {
namespace {

constexpr auto not_found = std::string_view::npos;

Span empty_span_at(FileId file, std::size_t offset) {
  return {file, static_cast<std::uint32_t>(offset)};
}

std::size_t end_offset(Span span) {
  return span.offset + span.length;
}

/// The offset of the next `wanted` that is not in a comment.
std::size_t find_outside_comments(std::string_view text, std::size_t from, char wanted) {
  const std::string stops{wanted, ';', '#'};
  std::size_t at = text.find_first_of(stops, from);
  while (at != not_found && text[at] != wanted) {
    at = text.find_first_of(stops, text.find('\n', at));
  }
  return at;
}

/// The offset of the brace that closes a table. `from` is the table's name or its last value.
std::size_t find_closing_brace(std::string_view text, std::size_t from) {
  for (std::size_t line = text.find('\n', from); line != not_found;
       line = text.find('\n', line + 1)) {
    const std::size_t first = text.find_first_not_of(" \t\r", line + 1);
    if (first != not_found && text[first] == '}') {
      return first;
    }
  }
  return text.size();
}

bool has_braces(std::string_view text, Span name) {
  std::size_t at = find_outside_comments(text, name.offset, '=');
  while (at != not_found) {
    at = text.find_first_not_of(" \t\r\n", at + 1);
    if (at == not_found || (text[at] != ';' && text[at] != '#')) {
      break;
    }
    at = text.find('\n', at);
  }
  return at != not_found && text[at] == '{';
}

}  // namespace

void EditedText::add(std::string_view text, Span origin, bool is_verbatim) {
  pieces_.push_back({text_.size(), origin, is_verbatim});
  text_ += text;
}

Span EditedText::origin_of(Span span) const {
  const auto after = std::ranges::upper_bound(pieces_, std::size_t{span.offset}, {}, &Piece::start);
  if (after == pieces_.begin()) {
    return {};
  }
  const Piece& piece = *std::prev(after);
  const auto inside = static_cast<std::uint32_t>(span.offset - piece.start);
  return piece.is_verbatim ? Span{piece.origin.file, piece.origin.offset + inside, span.length}
                           : piece.origin;
}

void SourceEditor::replace(Span old, std::string text) {
  files_[old.file].edits.push_back({old, std::move(text), old});
}

void SourceEditor::append(FileId file, std::string lines, Span cause) {
  files_[file].additions.push_back({{}, std::move(lines), cause});
}

void SourceEditor::insert(const syntax::Section& section, std::string_view lines) {
  if (!lines.empty()) {
    lines.remove_suffix(1);
    const FileId file = section.span.file;
    files_[file].edits.push_back({empty_span_at(file, end_offset(sources_.line_of(section.span))),
                                  fmt::format("\n{}", lines), section.span});
  }
}

void SourceEditor::remove_key(const syntax::Section& section, std::string_view key) {
  if (const syntax::SectionEntry* entry = section.peek(key)) {
    remove_entry(*entry);
  }
  if (const syntax::SectionTable* table = section.table(key)) {
    remove_table(*table);
  }
}

void SourceEditor::remove_section(const syntax::Section& section, std::string_view why) {
  remove_lines(section.span, section.span);
  insert(section, fmt::format("; ({})\n", why));
  for (const syntax::SectionEntry& entry : section.entries) {
    remove_entry(entry);
    remove_header_above(entry.key.span, section.name);
  }
  for (const syntax::SectionTable& table : section.tables) {
    remove_table(table);
    remove_header_above(table.name.span, section.name);
  }
}

void SourceEditor::remove_lines(Span first, Span last) {
  const std::string_view text = sources_.text(first.file);
  const std::size_t end =
      std::max(end_offset(first), last.file == first.file ? end_offset(last) : 0);
  std::size_t line = sources_.line_of(first).offset;
  while (line <= end && line < text.size()) {
    files_[first.file].removed_lines.insert(static_cast<std::uint32_t>(line));
    line = std::min(text.find('\n', line), text.size()) + 1;
  }
}

void SourceEditor::remove_entry(const syntax::SectionEntry& entry) {
  remove_lines(entry.key.span, entry.values.back().span);
  for (const syntax::EntryValue& value : entry.values) {
    remove_lines(value.span, value.span);
  }
}

void SourceEditor::remove_table(const syntax::SectionTable& table) {
  const Span name = table.name.span;
  const std::string_view text = sources_.text(name.file);
  const bool is_braced = has_braces(text, name);
  std::size_t end = name.offset;
  for (const syntax::EntrySet& row : table.rows) {
    for (const syntax::SectionEntry& cell : row.entries) {
      const Span last = cell.values.back().span;
      // A table's header row has its keys in quotes. A flat entry such as `reqs0.type` has none.
      const Span key = cell.key.span;
      if (key.offset == 0 || sources_.text(key.file)[key.offset - 1] != '"') {
        remove_entry(cell);
      } else if (last.file == name.file) {
        end = std::max(end, end_offset(last));
      }
    }
  }
  if (is_braced) {
    remove_lines(name, empty_span_at(name.file, find_closing_brace(text, end)));
  }
}

/// Removes the nearest header of the section above the key, as a section's header may be repeated.
void SourceEditor::remove_header_above(Span key, std::string_view section) {
  const std::string header = fmt::format("[{}]", section);
  const std::string_view text = sources_.text(key.file);
  if (const std::size_t at = text.rfind(header, key.offset); at != not_found) {
    const Span found = empty_span_at(key.file, at);
    if (trim(sources_.text(sources_.line_of(found))).starts_with(header)) {
      remove_lines(found, found);
    }
  }
}

EditedText SourceEditor::edited_text(FileId file) const {
  const auto found = files_.find(file);
  FileEdits changes = found != files_.end() ? found->second : FileEdits{};
  for (const std::uint32_t line : changes.removed_lines) {
    changes.edits.push_back({empty_span_at(file, line), "; "});
  }
  std::ranges::stable_sort(changes.edits, {}, [](const Edit& edit) {
    return std::pair(edit.old.offset, edit.old.length);
  });

  const std::string_view text = sources_.text(file);
  EditedText copy;
  std::size_t done = 0;
  for (const Edit& edit : changes.edits) {
    // A file that is included twice gets each edit twice. Only the first is applied.
    if (edit.old.offset >= done) {
      copy.add(text.substr(done, edit.old.offset - done), empty_span_at(file, done), true);
      copy.add(edit.text, edit.cause, false);
      done = end_offset(edit.old);
    }
  }
  copy.add(text.substr(done), empty_span_at(file, done), true);
  for (const Edit& addition : changes.additions) {
    copy.add("\n" + addition.text, addition.cause, false);
  }
  return copy;
}

}  // namespace civrules::author
