#include "syntax/section_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/encoding.hpp"

namespace civrules::syntax {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::array<std::string_view, 2> booleans{"TRUE", "FALSE"};

/// Whether a string probably lacks its closing quote. One that spans lines on purpose nearly always
/// has a backslash, or nothing, at the end of its first line.
bool seems_unclosed(std::string_view literal) {
  const std::size_t line_end = literal.find('\n');
  const std::string_view first_line = trim(literal.substr(0, line_end));
  return line_end != npos && first_line.size() > 1 && !first_line.ends_with('\\');
}

/// A hint for text that cannot be parsed, if it looks like a common mistake. Otherwise empty.
std::string hint_for_common_mistake(std::string_view text, bool wants_value) {
  const std::string_view line = trim(text.substr(0, text.find_first_of(";#\n")));
  const std::string_view word = line.substr(
      0, line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"));
  if (const std::string_view advice = advice_on_quotes(line); !advice.empty()) {
    return std::string(advice);
  }
  if (line.starts_with("\u00A0")) {
    return "this is a no-break space, which only looks like a space";
  }
  if (line.starts_with("//") || line.starts_with("/*") || line.starts_with("--")) {
    return fmt::format("a comment starts with ; or #, not with {}", line.substr(0, 2));
  }
  if (wants_value) {
    if (line.starts_with('(')) {
      return "a table stands between the braces { and }";
    }
    const bool is_half_quoted = line.substr(word.size()).starts_with('"');
    return word.empty() ? ""
                        : fmt::format("{}: \"{}\"",
                                      is_half_quoted ? "a string needs an opening quote too"
                                                     : "a string needs quotes",
                                      word);
  }
  if (line.starts_with('"') || line.starts_with('{')) {
    return "a row belongs in a table, which starts with its name, = and the brace {";
  }
  if (word.empty() || line.find('=') != npos) {
    return {};
  }
  return line.substr(word.size()) == "]" ? fmt::format("did you mean [{}]?", word)
                                         : fmt::format("is the = missing after \"{}\"?", word);
}

}  // namespace

SectionReader::SectionReader(SourceText source, const SectionFileOptions& options, Report& report)
    : options_(options), diagnostics_(report), builder_(options, diagnostics_) {
  push_file(source);
}

void SectionReader::push_file(SourceText source) {
  files_.push_back({source, 0, is_utf8(source.text), source.text.find('\r') != npos});
  if (source.text.starts_with(byte_order_mark)) {
    files_.back().position = byte_order_mark.size();
    builder_.add_extension(SyntaxExtension::Kind::byte_order_mark, {source.file});
  }
}

void SectionReader::note_unended_line(const OpenFile& file) {
  const std::string_view text = file.source.text;
  const std::string_view line = trim(text.substr(text.rfind('\n') + 1));
  if (!line.empty() && line != byte_order_mark && line[0] != ';' && line[0] != '#') {
    builder_.add_extension(SyntaxExtension::Kind::unended_line, span_of(line));
  }
}

std::string_view SectionReader::next_input() {
  if (included_) {
    push_file(*std::exchange(included_, std::nullopt));
  }
  while (!files_.empty() && !stopped_ && !diagnostics_.has_given_up()) {
    const OpenFile& file = files_.back();
    if (file.position < file.source.text.size()) {
      return file.source.text.substr(file.position);
    }
    note_unended_line(file);
    files_.pop_back();
  }
  return {};
}

void SectionReader::end_line(const char* position) {
  if (!std::exchange(abandoned_, false)) {
    advance(position);
  }
}

void SectionReader::advance(const char* position) {
  files_.back().position = static_cast<std::size_t>(position - files_.back().source.text.data());
}

SectionFile SectionReader::finish() {
  if (files_.empty()) {
    close_open_entry();
  }
  return builder_.finish();
}

Span SectionReader::span_of(std::string_view part) const {
  return files_.back().source.span_of(part);
}

Diagnostic& SectionReader::error(Span span, std::string message) {
  builder_.mark_damaged();
  return diagnostics_.error(code::syntax, span, std::move(message));
}

void SectionReader::recover(std::string_view where, const std::string& message,
                            const std::string& hint) {
  if (state_ == LineContext::in_table && !values_.empty() && where.starts_with('}')) {
    error(last_separator_.span, "no value follows this comma")
        .also(span_of(where), "the table ends here");
  } else if (state_ == LineContext::table_head && values_.empty() && where.starts_with('}')) {
    error(open_brace_, fmt::format("the table \"{}\" is empty", key_.text))
        .hint("leave it out, or name its columns and give each row a line");
  } else {
    const std::string_view rest = files_.back().source.text.substr(span_of(where).offset);
    // The grammar's other messages say what is wrong by themselves.
    const bool is_vague = message == unreadable_value || message == unreadable_line;
    const std::string specific_hint =
        is_vague ? hint_for_common_mistake(rest, message == unreadable_value) : "";
    error(span_of(where), message).advice = specific_hint.empty() ? hint : specific_hint;
  }
  abandon_line(where.data());
}

/// Skips the rest of a faulty line. The values before the fault are kept for a list, where they are
/// often a name that other rules refer to, but not for a row.
void SectionReader::abandon_line(const char* position) {
  advance(position);
  OpenFile& file = files_.back();
  const std::string_view rest = file.source.text.substr(file.position);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  file.position += std::min(line.size() + 1, rest.size());

  if (state_ == LineContext::table_head) {
    values_.clear();
    take_columns();
  } else if (state_ != LineContext::in_table && !values_.empty()) {
    builder_.add_entry(key_, values_);
  }
  values_.clear();
  if (state_ != LineContext::in_table || line.find('}') != npos) {
    state_ = LineContext::between_entries;
    recovering_ = true;
  }
}

void SectionReader::close_open_entry() {
  if (state_ == LineContext::table_head || state_ == LineContext::in_table) {
    error(open_brace_, fmt::format("the table \"{}\" is never closed", key_.text))
        .hint("end it with a \"}}\" on a line of its own");
  } else if (state_ == LineContext::after_equals) {
    error(last_separator_.span, fmt::format("\"{}\" has no value", key_.text))
        .hint("to give nothing, write \"\"");
  } else if (state_ == LineContext::in_list) {
    error(last_separator_.span, "no value follows this comma");
    builder_.add_entry(key_, values_);
  }
  values_.clear();
  state_ = LineContext::between_entries;
}

std::optional<SourceText> SectionReader::open(Token path) {
  // Even an empty file counts towards the limit, so that files which include each other many times
  // cannot be read for ever.
  constexpr std::size_t least_cost = 1024;
  if (!options_.open) {
    error(path.span, "this file cannot take in other files");
    return std::nullopt;
  }
  const std::optional<SourceText> source = options_.open(path);
  included_bytes_ += std::max(least_cost, source ? source->text.size() : 0);
  if (included_bytes_ > limits::load_bytes) {
    diagnostics_.error(code::limit_exceeded, path.span,
                       fmt::format("the included files come to more than the limit of {} MiB",
                                   limits::load_bytes / limits::mebibyte));
    stopped_ = true;
    return std::nullopt;
  }
  return source;
}

void SectionReader::include(std::string_view quoted_path) {
  const Token path{inside_of(quoted_path), span_of(quoted_path)};
  const std::optional<SourceText> source = open(path);
  if (!source) {
    return;
  }
  if (std::ranges::any_of(files_, [&](auto& file) { return file.source.file == source->file; })) {
    diagnostics_.error(
        code::include_cycle, path.span,
        fmt::format("\"{}\" includes itself, directly or through others", path.text));
  } else if (std::ssize(files_) > limits::include_depth) {
    diagnostics_.error(
        code::limit_exceeded, path.span,
        fmt::format("includes nest deeper than the limit of {}", limits::include_depth));
  } else {
    included_ = source;
  }
}

void SectionReader::header(std::string_view indented_brackets) {
  close_open_entry();
  recovering_ = false;
  if (!options_.stop_after.empty() && builder_.section_name() == options_.stop_after) {
    stopped_ = true;
    return;
  }
  const std::string_view brackets = trim(indented_brackets);
  if (!brackets.ends_with(']')) {
    builder_.leave_section();
    error(span_of(brackets), "this section's name has no closing \"]\"");
    return;
  }
  builder_.open_section({inside_of(brackets), span_of(inside_of(brackets))}, span_of(brackets));
  // The carriage return of an LF CR line end is no indentation.
  if (!indented_brackets.starts_with('[') && !indented_brackets.starts_with("\r[")) {
    builder_.add_extension(SyntaxExtension::Kind::indented_header, span_of(brackets));
  }
}

void SectionReader::key(std::string_view name) {
  key_ = {name, span_of(name)};
}

void SectionReader::junk_after_key(std::string_view junk) {
  if (!recovering_) {
    builder_.defer_diagnostic(
        {code::dropped_value, span_of(trim(junk)),
         fmt::format("the text between \"{}\" and \"=\" is ignored", key_.text),
         fmt::format("nothing may stand between \"{}\" and \"=\"", key_.text)});
  }
}

void SectionReader::equals(std::string_view sign) {
  last_separator_ = {sign, span_of(sign)};
  state_ = LineContext::after_equals;
  recovering_ = false;
}

void SectionReader::open_table(std::string_view brace) {
  open_brace_ = span_of(brace);
  state_ = LineContext::table_head;
}

void SectionReader::close_table() {
  state_ = LineContext::between_entries;
}

void SectionReader::add_value(std::string_view literal, EntryValue::Kind kind,
                              std::int32_t number) {
  values_.push_back({literal, span_of(literal), number, kind});
}

void SectionReader::add_string(std::string_view literal, std::string_view inside,
                               StringQuoting quoting) {
  add_value(literal, EntryValue::Kind::string);
  values_.back().text = inside;
  const bool may_have_returns = files_.back().has_returns || quoting == StringQuoting::file;
  const bool has_escapes =
      inside.find('\\') != npos || (may_have_returns && inside.find('\r') != npos);
  if (state_ != LineContext::table_head && has_escapes) {
    decode(inside, quoting, options_.syntax_variant, decoded_);
    values_.back().text = builder_.keep(decoded_);
  }
}

void SectionReader::drop(std::string_view literal, std::string_view reason) {
  add_value(literal, EntryValue::Kind::dropped);
  values_.back().read = true;
  const std::string value =
      fmt::format("the value {}{}in \"{}\"", literal, literal.empty() ? "" : " ", key_.text);
  builder_.defer_diagnostic({code::dropped_value, span_of(literal),
                             value + " is ignored, as Freeciv does", "cannot read " + value,
                             std::string(reason)});
}

void SectionReader::string(std::string_view literal) {
  if (literal.starts_with('\'') && options_.syntax_variant != SyntaxVariant::early_freeciv) {
    drop(literal, "a string takes double quotes");
    return;
  }
  add_string(literal, inside_of(literal),
             literal.starts_with('$') ? StringQuoting::raw : StringQuoting::escaped);
  if (state_ == LineContext::table_head && literal.starts_with('$')) {
    values_.back().kind = EntryValue::Kind::dropped;
  }
  if (!files_.back().is_utf8 && !is_utf8(literal)) {
    builder_.defer_diagnostic({.code = code::encoding,
                               .span = span_of(literal),
                               .warning = "this string is not valid UTF-8, and may be Latin-1",
                               .advice = "save the file as UTF-8"});
  }
}

void SectionReader::file_string(std::string_view literal) {
  const std::optional<SourceText> source = open({inside_of(literal), span_of(literal)});
  add_string(literal, source ? source->text : "", StringQuoting::file);
}

void SectionReader::unclosed_translation(std::string_view where) {
  builder_.defer_diagnostic(
      {code::syntax, span_of(where), "the \"_(\" before this string has no \")\""});
}

void SectionReader::number(std::string_view literal) {
  if (literal.find('.') != npos) {
    add_value(literal, EntryValue::Kind::real);
    return;
  }
  const std::optional<ParsedInteger> integer = integer_of(literal, options_.syntax_variant);
  if (!integer) {
    drop(literal, "Freeciv21 takes 32 bits at most, and reads octal after a leading 0");
    return;
  }
  add_value(literal, EntryValue::Kind::integer, integer->value);
  if (integer->wrapped) {
    builder_.defer_diagnostic(
        {code::bad_value, span_of(literal),
         fmt::format("{} does not fit in 32 bits, and is read as {}", literal, integer->value),
         fmt::format("{} does not fit in 32 bits", literal)});
  }
}

void SectionReader::word(std::string_view literal) {
  if (const std::optional<bool> truth = boolean_of(literal, options_.syntax_variant)) {
    add_value(literal, EntryValue::Kind::boolean, *truth ? 1 : 0);
    if (const std::string_view meaning = booleans[*truth ? 0 : 1]; !same_name(literal, meaning)) {
      builder_.defer_diagnostic({code::bad_value, span_of(literal),
                                 fmt::format("{} is read as {}", literal, meaning),
                                 fmt::format("{} is neither TRUE nor FALSE", literal)});
    }
  } else if (literal.empty()) {
    drop(literal, "nothing stands before the comma");
  } else if (const auto near = closest_name(literal, booleans)) {
    drop(literal, fmt::format("did you mean {}?", *near));
  } else {
    drop(literal, fmt::format("a word other than TRUE or FALSE needs quotes: \"{}\"", literal));
  }
}

void SectionReader::trailing_comma(std::string_view comma) {
  last_separator_ = {comma, span_of(comma)};
  state_ = state_ == LineContext::after_equals ? LineContext::in_list : state_;
}

void SectionReader::take_columns() {
  const auto unquoted = std::ranges::find_if_not(values_, &EntryValue::is_string);
  if (unquoted != values_.end()) {
    error(unquoted->span, "the name of a column must be in double quotes");
    values_.clear();
  }
  builder_.open_table(key_, values_);
  state_ = LineContext::in_table;
}

void SectionReader::end_list() {
  if (state_ == LineContext::table_head) {
    take_columns();
  } else if (state_ == LineContext::in_table) {
    builder_.add_row(values_);
  } else {
    builder_.add_entry(key_, values_);
    state_ = LineContext::between_entries;
  }
  values_.clear();
}

void SectionReader::stray_text(std::string_view rest_of_line) {
  const SourceText& source = files_.back().source;
  const Span last = values_.back().span;
  const std::string_view literal = source.text.substr(last.offset, last.length);
  const Span stray = span_of(rest_of_line.substr(0, rest_of_line.find_first_of(" \t\r,")));
  const bool touches = stray.offset == last.offset + last.length;
  abandoned_ = true;

  if (seems_unclosed(literal)) {
    error({last.file, last.offset, 1}, "this string is not closed on its line")
        .hint("add the closing {}", literal[0]);
    values_.pop_back();
    abandon_line(literal.data());
    return;
  }
  if (rest_of_line.starts_with('}')) {
    error(stray, "the \"}\" that ends a table must be on a line of its own");
  } else if (rest_of_line.starts_with(')') && !touches) {
    error(stray, "this \")\" must come straight after the closing quote");
  } else if (touches && values_.back().is_string()) {
    error(stray, "a comma or the end of the line must follow the string")
        .hint("inside a string, write a quote as \\\"");
  } else if (touches) {
    error(last, fmt::format("cannot read the value {}{}", literal,
                            source.text.substr(stray.offset, stray.length)))
        .hint(forms_of_values);
  } else {
    error(stray, "a comma is missing before this")
        .hint("put one after {}", literal.substr(0, literal.find('\n')));
  }
  abandon_line(rest_of_line.data());
}

}  // namespace civrules::syntax
