#include "syntax/json.hpp"

#include <charconv>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/utf8.hpp"
#include "syntax/encoding.hpp"
#include "syntax/grammar.hpp"

namespace civrules::syntax {
namespace {

using namespace grammar;

/// The code point of two escapes that make a surrogate pair, or `low` if it is no low surrogate.
char32_t join_surrogates(char32_t high, char32_t low) {
  return low >= 0xDC00 && low < 0xE000 ? 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00) : low;
}

/// Builds the tree from what the grammar matches.
class JsonBuilder {
 public:
  JsonBuilder(SourceText source, Report& report) : source_(source), report_(report), open_(1) {}

  JsonNode finish() { return std::move(open_.front().items.front()); }

  void open(std::string_view bracket) {
    if (std::ssize(open_) > limits::nesting_depth) {
      throw ParseError{bracket,
                       fmt::format("this nests deeper than the limit of {}", limits::nesting_depth),
                       {},
                       code::limit_exceeded};
    }
    open_.push_back(
        start(bracket == "[" ? JsonNode::Kind::array : JsonNode::Kind::object, bracket));
  }
  void close() {
    JsonNode whole = std::move(open_.back());
    open_.pop_back();
    open_.back().items.push_back(std::move(whole));
  }
  void unclosed() const {
    const std::string_view bracket = source_.text.substr(open_.back().span.offset, 1);
    throw ParseError{bracket, fmt::format("this \"{}\" is never closed", bracket)};
  }

  void key(std::string_view literal) { key_ = decode(literal); }
  void string(std::string_view literal) { add(JsonNode::Kind::string, literal, decode(literal)); }
  void number(std::string_view literal) { add(JsonNode::Kind::number, literal); }
  void word(std::string_view literal) {
    add(literal == "null" ? JsonNode::Kind::null : JsonNode::Kind::boolean, literal);
  }

  void comment(std::string_view text) { report_error(text, "JSON has no comments"); }
  void trailing_comma(std::string_view comma) {
    report_error(comma, "JSON allows no trailing comma before a closing bracket");
  }
  void missing_comma(std::string_view where) {
    report_error(where, "a comma is missing before this");
  }

 private:
  void report_error(std::string_view where, std::string message) {
    constexpr int max_errors = 200;
    if (++error_count_ == max_errors) {
      throw ParseError{where, std::move(message)};
    }
    report_.add(Severity::error, code::syntax, source_.span_of(where), std::move(message));
  }

  JsonNode start(JsonNode::Kind kind, std::string_view literal) {
    return {.kind = kind, .span = source_.span_of(literal), .key = std::exchange(key_, {})};
  }
  void add(JsonNode::Kind kind, std::string_view literal, std::optional<LocatedString> text = {}) {
    open_.back().items.push_back(start(kind, literal));
    open_.back().items.back().text =
        text ? std::move(*text) : LocatedString({literal, source_.span_of(literal)});
  }

  /// Takes `\uXXXX` from the front of `rest`, if it is there.
  static std::optional<char32_t> take_code_unit(std::string_view& rest) {
    constexpr std::size_t length = 6;
    std::uint32_t unit = 0;
    if (rest.size() < length || !rest.starts_with("\\u") ||
        std::from_chars(&rest[2], rest.data() + length, unit, 16).ptr != rest.data() + length) {
      return std::nullopt;
    }
    rest.remove_prefix(length);
    return unit;
  }

  static std::string take_escape(std::string_view& rest) {
    constexpr std::string_view letters = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    std::string meaning;
    if (const std::size_t known = letters.find(rest[1]); known != std::string_view::npos) {
      meaning = meanings[known];
      rest.remove_prefix(2);
    } else if (const auto unit = take_code_unit(rest)) {
      const auto low = *unit >= 0xD800 && *unit < 0xDC00 ? take_code_unit(rest) : std::nullopt;
      meaning = utf8_of(low ? join_surrogates(*unit, *low) : *unit);
    } else {
      throw ParseError{rest.substr(0, 2), "JSON has no such escape", R"(write a backslash as \\)"};
    }
    return meaning;
  }

  LocatedString decode(std::string_view literal) const {
    std::string_view rest = inside_of(literal);
    LocatedString text(source_.span_of(rest));
    while (!rest.empty()) {
      const std::uint32_t offset = source_.span_of(rest).offset;
      const std::string_view plain = rest.substr(0, rest.find('\\'));
      rest.remove_prefix(plain.size());
      text.append(plain.empty() ? take_escape(rest) : std::string(plain), offset);
    }
    return text;
  }

  SourceText source_;
  Report& report_;
  /// A stack of the arrays and objects that are still open. The bottom one is a dummy that receives
  /// the document.
  std::vector<JsonNode> open_;
  LocatedString key_;
  int error_count_ = 0;
};

using x3::char_, x3::eoi, x3::eps, x3::lit;

const x3::rule<class ValueRule> value = "value";

const auto spaces = *char_(" \t\r\n");
const auto comment = ("//" >> *~char_('\n')) | ("/*" >> *(char_ - "*/") >> (lit("*/") | eoi));
const auto gap = spaces >> *(on_match<&JsonBuilder::comment>(comment) >> spaces);

const auto string = '"' >> *(('\\' >> ~char_('\n')) | ~char_("\"\n")) >> '"';
const auto unclosed_string = &lit('"') >> fail("this string is not closed on its line");
const auto number = -lit('-') >> (lit('0') | +digit) >> -('.' >> +digit) >>
                    -(char_("eE") >> -char_("+-") >> +digit) >> !(digit | letter | '.');

auto bracketed(char opening, const auto& item, char closing) {
  const auto comma = on_match<&JsonBuilder::trailing_comma>(',' >> &(spaces >> closing)) |
                     lit(',') | on_match<&JsonBuilder::missing_comma>(&char_("\"{["));
  return on_match<&JsonBuilder::open>(lit(opening)) >> gap >>
         *(!(lit(closing) | eoi) >> item >> gap >>
           (comma | &(lit(closing) | eoi) | fail("expected a comma or the closing bracket")) >>
           gap) >>
         (on_match<&JsonBuilder::close>(lit(closing)) | on_match<&JsonBuilder::unclosed>(eps));
}

const auto member = (on_match<&JsonBuilder::key>(string) | unclosed_string |
                     fail("expected a key in double quotes")) >>
                    gap >> (lit(':') | fail("expected \":\" after the key")) >> gap >> value;
const auto value_def = bracketed('{', member, '}') | bracketed('[', value, ']') |
                       on_match<&JsonBuilder::string>(string) | unclosed_string |
                       on_match<&JsonBuilder::number>(number) |
                       on_match<&JsonBuilder::word>(lit("true") | "false" | "null") |
                       fail("expected a JSON value", "a string takes double quotes");

BOOST_SPIRIT_DEFINE(value)

const auto document = gap >> value >> gap >> (eoi | fail("the JSON value has ended before this"));

}  // namespace

const JsonNode* JsonNode::find(std::string_view name) const {
  const auto found = std::find_if(items.rbegin(), items.rend(),
                                  [&](const JsonNode& item) { return item.key.chars() == name; });
  return found == items.rend() ? nullptr : &*found;
}

std::string_view describe(JsonNode::Kind kind) {
  switch (kind) {
    case JsonNode::Kind::null: return "null";
    case JsonNode::Kind::boolean: return "true or false";
    case JsonNode::Kind::number: return "a number";
    case JsonNode::Kind::string: return "a string";
    case JsonNode::Kind::array: return "an array";
    case JsonNode::Kind::object: return "an object";
  }
  return {};
}

std::optional<JsonNode> read_json(FileId file, Report& report, Severity encoding_severity) {
  const SourceText source{file, report.sources().text(file)};
  std::string_view text = source.text;
  text.remove_prefix(byte_order_mark_size(text));
  check_utf8(file, encoding_severity, report);
  JsonBuilder builder(source, report);
  const char* position = text.data();
  if (const auto fault = parse(position, text.data() + text.size(), document, builder)) {
    const auto on_quotes = advice_on_quotes({fault->where.data(), text.data() + text.size()});
    report.add(Severity::error, fault->code, source.span_of(fault->where), fault->message).advice =
        on_quotes.empty() ? fault->hint : on_quotes;
    return std::nullopt;
  }
  return builder.finish();
}

}  // namespace civrules::syntax
