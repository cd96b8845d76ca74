#include "load/files/ini_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <ini.h>

#include "base/text.hpp"
#include "syntax/encoding.hpp"

namespace civrules::load {
namespace {

using syntax::Token;

/// Strips a "#" comment and no-break spaces. inih ends a value only at " ;", and does not treat a
/// no-break space as white space.
std::string_view bare_value(std::string_view text) {
  if (!text.starts_with('"')) {
    text = text.substr(0, std::min(text.find(" # "), text.find("\t# ")));
  }
  return trim_with_no_break_spaces(text);
}

/// Feeds inih a line at a time, because it neither tells which line a key is on nor refuses one
/// that is too long for it.
class IniReader {
 public:
  IniReader(syntax::SourceText source, std::span<const std::string_view> long_keys, Report& report,
            LetterCase letter_case)
      : source_(source),
        rest_(source.text),
        long_keys_(long_keys),
        report_(report),
        letter_case_(letter_case) {}

  std::vector<IniEntry> read() {
    const auto next = [](char* buffer, int size, void* self) {
      return static_cast<IniReader*>(self)->next_line(buffer, static_cast<std::size_t>(size));
    };
    const auto take = [](void* self, const char* section, const char* key, const char* value) {
      static_cast<IniReader*>(self)->take_entry(section, key, value);
      return 1;
    };
    if (const int bad_line = ini_parse_stream(next, this, take, this); bad_line > 0) {
      const auto lines = split(source_.text, '\n');
      report_.error(code::syntax, source_.span_of(lines.at(static_cast<std::size_t>(bad_line) - 1)),
                    "expected a [section] or a line such as name = value");
    }
    return std::move(entries_);
  }

 private:
  /// inih passes copies of the text. This finds one in the current line, to recover its position.
  Token locate_in_line(std::string_view copy, std::size_t from) const {
    const std::size_t at = line_.find(copy, from);
    const auto part = at == std::string_view::npos ? trim(line_) : line_.substr(at, copy.size());
    return {part, source_.span_of(part)};
  }

  char* next_line(char* buffer, std::size_t size) {
    if (rest_.empty()) {
      return nullptr;
    }
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    line_.remove_suffix(line_.ends_with('\r') ? 1 : 0);
    check_after_heading();
    if (line_.size() + 3 > size) {
      if (!trim(line_).starts_with(';') && !trim(line_).starts_with('#')) {
        report_
            .error(code::limit_exceeded, source_.span_of(line_),
                   "this line is longer than the limit of {} bytes", size - 3)
            .hint("go on with the value on an indented line");
      }
      line_ = line_.substr(0, 0);
    }
    *std::ranges::copy(line_, buffer).out = '\0';
    return buffer;
  }

  /// inih drops whatever follows a section's name.
  void check_after_heading() {
    const std::size_t end = line_.find(']');
    if (letter_case_ == LetterCase::exact || !line_.starts_with('[') ||
        end == std::string_view::npos) {
      return;
    }
    const std::string_view rest = trim(line_.substr(end + 1));
    if (rest.find('=') < rest.find_first_of(";#")) {
      report_.error(code::syntax, source_.span_of(rest), "a key must be on a line of its own");
    }
  }

  std::string folded(std::string_view name) const {
    return letter_case_ == LetterCase::any ? lower_case(trim(name)) : std::string(name);
  }

  void take_entry(std::string_view section, std::string_view key, std::string_view text) {
    text = bare_value(text);
    if (const std::string_view advice = syntax::advice_on_quotes(text); !advice.empty()) {
      report_.error(code::syntax, locate_in_line(text, 0).span, "this value is in curly quotes")
          .hint("{}", advice);
    }
    const bool is_indented = line_.starts_with(' ') || line_.starts_with('\t');
    const auto [known, is_new] =
        positions_.emplace(std::pair(folded(section), folded(key)), entries_.size());
    if (is_new) {
      entries_.push_back({folded(section),
                          folded(key),
                          locate_in_line(key, 0),
                          {locate_in_line(text, line_.find_first_of("=:") + 1)}});
    } else if (is_indented && known->second + 1 == entries_.size()) {
      add_continuation(entries_.back(), locate_in_line(text, 0));
    } else {
      report_.error(code::duplicate, locate_in_line(key, 0).span, "\"{}\" is set twice", key)
          .also(entries_[known->second].key.span, "it is first set here");
    }
  }

  void add_continuation(IniEntry& entry, Token line) {
    if (std::ranges::count(long_keys_, entry.name) > 0) {
      entry.lines.push_back(line);
    } else {
      report_.error(code::syntax, line.span, "an indented line goes on with \"{}\"", entry.key.text)
          .hint("start each key at the very start of its line");
    }
  }

  syntax::SourceText source_;
  std::string_view rest_;
  std::string_view line_;
  std::span<const std::string_view> long_keys_;
  Report& report_;
  LetterCase letter_case_;
  std::vector<IniEntry> entries_;
  /// The index of each entry in `entries_`, by section and key.
  std::map<std::pair<std::string, std::string>, std::size_t> positions_;
};

}  // namespace

std::vector<IniEntry> read_ini(syntax::SourceText source,
                               std::span<const std::string_view> long_keys, Report& report,
                               LetterCase letter_case) {
  return IniReader(source, long_keys, report, letter_case).read();
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return quoted ? syntax::inside_of(text) : text;
}

}  // namespace civrules::load
