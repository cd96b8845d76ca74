#include "author/lsp/section_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/encoding.hpp"

namespace civrules::author::lsp {
namespace {

constexpr auto not_found = std::string_view::npos;

struct TypedToken {
  /// For a word, 0.
  char mark = 0;
  TypedWord word;
  bool has_cursor = false;
};

/// Where the line ends, or the last of the lines that backslashes join to it.
std::size_t end_of_joined_lines(std::string_view text, std::size_t at) {
  for (at = text.find('\n', at); at != not_found; at = text.find('\n', at + 1)) {
    if (!text.substr(0, at).ends_with('\\') && !text.substr(0, at).ends_with("\\\r")) {
      return at;
    }
  }
  return text.size();
}

/// Where each section's opening bracket is.
std::vector<std::size_t> header_offsets(std::string_view text) {
  std::vector<std::size_t> offsets;
  std::size_t at = syntax::byte_order_mark_size(text);
  while ((at = text.find_first_not_of(" \t\r\n", at)) != not_found) {
    if (text[at] == '[') {
      offsets.push_back(at);
    }
    const bool is_comment = text[at] == ';' || text[at] == '#';
    at = is_comment ? text.find('\n', at) : end_of_joined_lines(text, at);
  }
  return offsets;
}

/// Splits the body of one section. It adds an empty word at the cursor, if that is between tokens.
class TypedTokenizer {
 public:
  TypedTokenizer(std::string_view text, std::size_t start, std::size_t cursor)
      : text_(text), at_(start), cursor_(cursor) {}

  std::vector<TypedToken> run() {
    while (at_ < text_.size()) {
      const char letter = text_[at_];
      if (letter == '"') {
        read_string();
      } else if (is_in_word(letter)) {
        read_word();
      } else {
        mark_cursor();
        read_mark(letter);
      }
    }
    mark_cursor();
    return std::move(tokens_);
  }

 private:
  static bool is_in_word(char letter) {
    return std::string_view(" \t\r\n=,{}();#\"").find(letter) == not_found;
  }

  void mark_cursor() {
    if (at_ == cursor_) {
      add_word({{at_, at_}});
    }
  }

  void add_word(TypedWord word) {
    word.text = word.range.of(text_);
    const bool has_cursor = word.range.touches(cursor_);
    tokens_.push_back({0, word, has_cursor});
    cursor_ = has_cursor ? not_found : cursor_;
  }

  void read_mark(char letter) {
    if (letter == ';' || letter == '#') {
      at_ = std::min(text_.find('\n', at_), text_.size());
      cursor_ = cursor_ <= at_ ? not_found : cursor_;
      return;
    }
    if (std::string_view("\n=,{}").find(letter) != not_found) {
      tokens_.push_back({letter, {{at_, at_ + 1}}});
    }
    ++at_;
  }

  void read_word() {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_in_word(text_[at_])) {
      ++at_;
    }
    // The mark of a translation, as in _("Text"), is no value.
    if (!text_.substr(start).starts_with("_(")) {
      add_word({{start, at_}});
    }
  }

  /// A string that is not closed ends with its line.
  void read_string() {
    const std::size_t start = ++at_;
    if (start > line_end_) {
      line_end_ = end_of_joined_lines(text_, start);
    }
    while (at_ < line_end_ && text_[at_] != '"') {
      at_ += text_[at_] == '\\' ? 2 : 1;
    }
    at_ = std::min(at_, line_end_);
    const bool is_closed = at_ < line_end_;
    const bool has_return = !is_closed && at_ > start && text_[at_ - 1] == '\r';
    add_word({{start, at_ - (has_return ? 1 : 0)}, {}, true, is_closed});
    at_ += is_closed ? 1 : 0;
    // Nothing can be typed straight after the closing quote.
    cursor_ = cursor_ == at_ ? not_found : cursor_;
  }

  std::string_view text_;
  std::size_t at_;
  std::size_t cursor_;
  std::size_t line_end_ = 0;
  std::vector<TypedToken> tokens_;
};

/// Gathers tokens into entries, and notes where the cursor's word ends up.
class TypedEntryReader {
 public:
  explicit TypedEntryReader(SectionCursor& cursor) : cursor_(cursor) {}

  void read(const std::vector<TypedToken>& tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const TypedToken& token = tokens[i];
      if (token.mark == 0) {
        take_word(token, i + 1 < tokens.size() && tokens[i + 1].mark == '=');
      } else {
        take_mark(token.mark);
      }
      if (token.mark != '\n' && !token.has_cursor) {
        cursor_.section.range.end =
            token.word.range.end + (token.word.is_string && token.word.is_closed ? 1 : 0);
      }
    }
  }

 private:
  enum class Expected : std::uint8_t { key, values, rows };
  using Place = SectionCursor::Place;

  void take_mark(char mark) {
    std::vector<TypedEntry>& entries = cursor_.section.entries;
    if (mark == '\n') {
      const bool ends_list = !goes_on_ && expected_ == Expected::values;
      expected_ = ends_list ? Expected::key : expected_;
      starts_row_ = starts_row_ || !goes_on_;
      return;
    }
    goes_on_ = mark == ',' || mark == '=';
    if (mark == '}' || entries.empty()) {
      expected_ = Expected::key;
    } else if (mark != ',') {
      expected_ = mark == '=' ? Expected::values : Expected::rows;
      starts_row_ = true;
    }
  }

  void take_word(const TypedToken& token, bool is_before_equals) {
    std::vector<TypedEntry>& entries = cursor_.section.entries;
    Place place = Place::key;
    std::string_view key;
    if (expected_ == Expected::key || is_before_equals) {
      entries.push_back({token.word});
      place = token.word.is_string ? Place::nothing : Place::key;
    } else if (expected_ == Expected::values) {
      entries.back().values.push_back(token.word);
      place = Place::value;
      key = entries.back().key.text;
    } else {
      auto& rows = entries.back().rows;
      rows.resize(rows.size() + (std::exchange(starts_row_, false) ? 1 : 0));
      rows.back().push_back(token.word);
      place = rows.size() == 1 ? Place::column : Place::cell;
      key = rows.back().size() <= rows.front().size() ? rows.front()[rows.back().size() - 1].text
                                                      : "";
    }
    goes_on_ = false;
    if (token.has_cursor) {
      cursor_.place = place;
      cursor_.word = token.word;
      cursor_.entry = entries.size() - 1;
      cursor_.row = std::max<std::size_t>(entries.back().rows.size(), 1) - 1;
      cursor_.key = key;
    }
  }

  SectionCursor& cursor_;
  Expected expected_ = Expected::key;
  /// Whether the next line continues this one, as it does after a comma.
  bool goes_on_ = false;
  bool starts_row_ = false;
};

SectionCursor read_typed_section(std::string_view text, TextRange section, std::size_t offset) {
  text = text.substr(0, section.end);
  const TextRange name{section.start + 1,
                       std::min(text.find_first_of("]\r\n", section.start), text.size())};
  const bool is_closed = text.substr(name.end).starts_with(']');
  const std::size_t body = name.end + (is_closed ? 1 : 0);
  SectionCursor cursor{.section = {{name, name.of(text), false, is_closed}, {section.start, body}}};
  TypedEntryReader(cursor).read(
      TypedTokenizer(text, body, offset > body ? offset : not_found).run());
  if (name.touches(offset)) {
    cursor.place = SectionCursor::Place::header;
    cursor.word = cursor.section.name;
  }
  return cursor;
}

}  // namespace

std::string_view TypedEntry::cell(std::size_t row, std::string_view column) const {
  for (std::size_t i = 0; i < std::min(rows.front().size(), rows[row].size()); ++i) {
    if (same_name(rows.front()[i].text, column)) {
      return rows[row][i].text;
    }
  }
  return {};
}

std::string_view TypedSection::value(std::string_view key) const {
  const auto found = std::ranges::find_if(
      entries, [&](const TypedEntry& entry) { return same_name(entry.key.text, key); });
  return found == entries.end() || found->values.empty() ? "" : found->values.front().text;
}

std::vector<TypedSection> typed_sections(std::string_view text) {
  std::vector<std::size_t> starts = header_offsets(text);
  starts.push_back(text.size());
  std::vector<TypedSection> sections;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    sections.push_back(read_typed_section(text, {starts[i], starts[i + 1]}, not_found).section);
  }
  return sections;
}

SectionCursor section_cursor(std::string_view text, std::size_t offset) {
  const std::vector<std::size_t> starts = header_offsets(text);
  const auto next = std::ranges::lower_bound(starts, offset);
  if (next == starts.begin()) {
    return {};
  }
  return read_typed_section(text, {*(next - 1), next == starts.end() ? text.size() : *next},
                            offset);
}

}  // namespace civrules::author::lsp
