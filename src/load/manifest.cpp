#include <algorithm>

#include <ini.h>

#include "load/names.hpp"
#include "load/package.hpp"

namespace civrules::load {
namespace {

using syntax::Token;

constexpr auto keys = name_list("name", "version", "description", "requires", "disable");

/// Feeds inih a line at a time, because it neither tells which line a key is on nor refuses one
/// that is too long for it.
class ManifestReader {
 public:
  ManifestReader(syntax::SourceText source, Package& plugin, Report& report)
      : source_(source), rest_(source.text), plugin_(plugin), report_(report) {}

  void read() {
    const auto next = [](char* buffer, int size, void* self) {
      return static_cast<ManifestReader*>(self)->next_line(buffer, static_cast<std::size_t>(size));
    };
    const auto take = [](void* self, const char* section, const char* key, const char* value) {
      static_cast<ManifestReader*>(self)->take_entry(section, key, value);
      return 1;
    };
    if (const int bad_line = ini_parse_stream(next, this, take, this); bad_line > 0) {
      const auto lines = split(source_.text, '\n');
      report_.error(code::syntax, span_of(lines.at(static_cast<std::size_t>(bad_line) - 1)),
                    "expected a [section] or a line such as name = value");
    }
  }

 private:
  Span span_of(std::string_view part) const {
    return {source_.file, static_cast<std::uint32_t>(part.data() - source_.text.data()),
            static_cast<std::uint32_t>(part.size())};
  }
  /// inih hands over copies; this finds one in the line again.
  Token in_line(std::string_view copy, std::size_t from) const {
    const std::size_t at = line_.find(copy, from);
    const auto part = at == std::string_view::npos ? trim(line_) : line_.substr(at, copy.size());
    return {part, span_of(part)};
  }

  char* next_line(char* buffer, std::size_t size) {
    if (rest_.empty()) {
      return nullptr;
    }
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    if (line_.size() + 3 > size) {
      if (!trim(line_).starts_with(';') && !trim(line_).starts_with('#')) {
        report_
            .error(code::limit_exceeded, span_of(line_),
                   "this line is longer than the limit of {} bytes", size - 3)
            .hint("go on with the value on an indented line");
      }
      line_ = line_.substr(0, 0);
    }
    *std::ranges::copy(line_, buffer).out = '\0';
    return buffer;
  }

  void take_entry(std::string_view section, std::string_view key, std::string_view text) {
    const bool continues = key == last_key_ && (line_.starts_with(' ') || line_.starts_with('\t'));
    const Token value = in_line(text, continues ? 0 : line_.find_first_of("=:") + 1);
    last_key_ = key;
    if (continues || accepts(section, in_line(key, 0))) {
      assign(section == "plugin" ? key : "", value, continues);
    }
  }

  bool accepts(std::string_view section, Token key) {
    if (section != "plugin" || std::ranges::find(keys, key.text) == keys.end()) {
      Diagnostic& fault =
          report_.warning(code::unknown_key, key.span, "\"{}\" is ignored", key.text);
      fault.advice = section == "plugin" ? suggestion(key.text, keys) : "it must be under [plugin]";
      return false;
    }
    if (const auto first = std::ranges::find(seen_, key.text, &Token::text); first != seen_.end()) {
      report_.error(code::duplicate, key.span, "\"{}\" is set twice", key.text)
          .also(first->span, "it is first set here");
      return false;
    }
    seen_.push_back(key);
    return true;
  }

  static std::string_view unquoted(std::string_view text) {
    const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
    return quoted ? syntax::inside_of(text) : text;
  }

  void assign(std::string_view key, Token value, bool continues) {
    const std::string_view text = unquoted(value.text);
    if (key == "requires" || key == "disable") {
      for (const std::string_view item : split(value.text, ',')) {
        if (const std::string_view name = unquoted(trim(item)); !name.empty()) {
          (key == "requires" ? plugin_.required : plugin_.disabled)
              .push_back({name, span_of(name)});
        }
      }
    } else if (key == "description") {
      plugin_.description.append(continues ? " " : "").append(text);
    } else if (continues) {
      report_.error(code::syntax, value.span, "an indented line goes on with \"{}\"", last_key_)
          .hint("start each key at the very start of its line");
    } else if (key == "version") {
      plugin_.version = text;
    } else if (key == "name" && !text.empty()) {
      plugin_.name = text;
    }
  }

  syntax::SourceText source_;
  std::string_view rest_;
  std::string_view line_;
  std::string last_key_;
  std::vector<Token> seen_;
  Package& plugin_;
  Report& report_;
};

}  // namespace

void read_manifest(syntax::SourceText source, Package& plugin, Report& report) {
  ManifestReader(source, plugin, report).read();
}

}  // namespace civrules::load
