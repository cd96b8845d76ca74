#include "author/export/manuscript.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace civrules::author {
namespace {

constexpr auto nowhere = std::string_view::npos;

Span point(FileId file, std::size_t offset) {
  return {file, static_cast<std::uint32_t>(offset)};
}

std::size_t end_of(Span span) {
  return span.offset + span.length;
}

/// Where the character next stands outside a comment.
std::size_t find_outside_comments(std::string_view text, std::size_t from, char wanted) {
  const std::string stops{wanted, ';', '#'};
  std::size_t at = text.find_first_of(stops, from);
  while (at != nowhere && text[at] != wanted) {
    at = text.find_first_of(stops, text.find('\n', at));
  }
  return at;
}

/// The brace that ends a table, looked for from its name or its last value.
std::size_t find_closing_brace(std::string_view text, std::size_t from) {
  for (std::size_t line = text.find('\n', from); line != nowhere;
       line = text.find('\n', line + 1)) {
    const std::size_t first = text.find_first_not_of(" \t\r", line + 1);
    if (first != nowhere && text[first] == '}') {
      return first;
    }
  }
  return text.size();
}

bool has_braces(std::string_view text, Span name) {
  std::size_t at = find_outside_comments(text, name.offset, '=');
  while (at != nowhere) {
    at = text.find_first_not_of(" \t\r\n", at + 1);
    if (at == nowhere || (text[at] != ';' && text[at] != '#')) {
      break;
    }
    at = text.find('\n', at);
  }
  return at != nowhere && text[at] == '{';
}

}  // namespace

void FairCopy::add(std::string_view text, Span origin, bool is_verbatim) {
  pieces_.push_back({text_.size(), origin, is_verbatim});
  text_ += text;
}

Span FairCopy::origin_of(Span span) const {
  const auto after = std::ranges::upper_bound(pieces_, std::size_t{span.offset}, {}, &Piece::start);
  if (after == pieces_.begin()) {
    return {};
  }
  const Piece& piece = *std::prev(after);
  const auto inside = static_cast<std::uint32_t>(span.offset - piece.start);
  return piece.is_verbatim ? Span{piece.origin.file, piece.origin.offset + inside, span.length}
                           : piece.origin;
}

void Manuscript::replace(Span old, std::string text) {
  files_[old.file].edits.push_back({old, std::move(text), old});
}

void Manuscript::append(FileId file, std::string lines, Span cause) {
  files_[file].additions.push_back({{}, std::move(lines), cause});
}

void Manuscript::insert(const syntax::Section& section, std::string_view lines) {
  if (!lines.empty()) {
    lines.remove_suffix(1);
    const FileId file = section.span.file;
    files_[file].edits.push_back({point(file, end_of(sources_.line_of(section.span))),
                                  fmt::format("\n{}", lines), section.span});
  }
}

void Manuscript::remove_key(const syntax::Section& section, std::string_view key) {
  if (const syntax::Entry* entry = section.peek(key)) {
    remove_entry(*entry);
  }
  if (const syntax::Table* table = section.table(key)) {
    remove_table(*table);
  }
}

void Manuscript::remove_section(const syntax::Section& section, std::string_view why) {
  remove_lines(section.span, section.span);
  insert(section, fmt::format("; ({})\n", why));
  for (const syntax::Entry& entry : section.entries) {
    remove_entry(entry);
    remove_header_above(entry.key.span, section.name);
  }
  for (const syntax::Table& table : section.tables) {
    remove_table(table);
    remove_header_above(table.name.span, section.name);
  }
}

void Manuscript::remove_lines(Span first, Span last) {
  const std::string_view text = sources_.text(first.file);
  const std::size_t end = std::max(end_of(first), last.file == first.file ? end_of(last) : 0);
  std::size_t line = sources_.line_of(first).offset;
  while (line <= end && line < text.size()) {
    files_[first.file].removed_lines.insert(static_cast<std::uint32_t>(line));
    line = std::min(text.find('\n', line), text.size()) + 1;
  }
}

void Manuscript::remove_entry(const syntax::Entry& entry) {
  remove_lines(entry.key.span, entry.values.back().span);
  for (const syntax::Value& value : entry.values) {
    remove_lines(value.span, value.span);
  }
}

void Manuscript::remove_table(const syntax::Table& table) {
  const Span name = table.name.span;
  const std::string_view text = sources_.text(name.file);
  const bool is_braced = has_braces(text, name);
  std::size_t end = name.offset;
  for (const syntax::Record& row : table.rows) {
    for (const syntax::Entry& cell : row.entries) {
      const Span last = cell.values.back().span;
      // The head of a table has its keys in quotes, and an entry such as `reqs0.type` has not.
      const Span key = cell.key.span;
      if (key.offset == 0 || sources_.text(key.file)[key.offset - 1] != '"') {
        remove_entry(cell);
      } else if (last.file == name.file) {
        end = std::max(end, end_of(last));
      }
    }
  }
  if (is_braced) {
    remove_lines(name, point(name.file, find_closing_brace(text, end)));
  }
}

/// A section may have its header more than once.
void Manuscript::remove_header_above(Span key, std::string_view section) {
  const std::string header = fmt::format("[{}]", section);
  const std::string_view text = sources_.text(key.file);
  if (const std::size_t at = text.rfind(header, key.offset); at != nowhere) {
    const Span found = point(key.file, at);
    if (trim(sources_.text(sources_.line_of(found))).starts_with(header)) {
      remove_lines(found, found);
    }
  }
}

FairCopy Manuscript::fair_copy(FileId file) const {
  const auto found = files_.find(file);
  Changes changes = found != files_.end() ? found->second : Changes{};
  for (const std::uint32_t line : changes.removed_lines) {
    changes.edits.push_back({point(file, line), "; "});
  }
  std::ranges::stable_sort(changes.edits, {}, [](const Edit& edit) {
    return std::pair(edit.old.offset, edit.old.length);
  });

  const std::string_view text = sources_.text(file);
  FairCopy copy;
  std::size_t done = 0;
  for (const Edit& edit : changes.edits) {
    // A file that is included twice asks for each edit twice.
    if (edit.old.offset >= done) {
      copy.add(text.substr(done, edit.old.offset - done), point(file, done), true);
      copy.add(edit.text, edit.cause, false);
      done = end_of(edit.old);
    }
  }
  copy.add(text.substr(done), point(file, done), true);
  for (const Edit& addition : changes.additions) {
    copy.add("\n" + addition.text, addition.cause, false);
  }
  return copy;
}

}  // namespace civrules::author
