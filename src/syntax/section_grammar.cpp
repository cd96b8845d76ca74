#include "syntax/grammar.hpp"
#include "syntax/section_reader.hpp"

// The grammar parses one line at a time, because an `*include` may stand inside a list or a table.

namespace civrules::syntax {
namespace {

using namespace grammar;
using x3::char_, x3::eps, x3::lit;

std::size_t line_length(std::string_view text) {
  return std::min(text.find('\n'), text.size());
}

std::size_t blanks_length(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r' && c != '\n'); };
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_blank) - text.begin());
}

const auto blanks = FunctionParser<blanks_length>();
const auto rest_of_line = FunctionParser<line_length>();
const auto line_end = blanks >> -((lit(';') | '#') >> rest_of_line) >> (lit('\n') | x3::eoi);
const auto end_of_value = &(lit(',') | char_(" \t\r\f\v") | line_end);

const auto string = &(lit('"') | '$' | '\'') >>
                    (on_match<&SectionReader::string>(FunctionParser<string_length>()) |
                     fail("this string is never closed"));
const auto translated_string = lit("_(") >> blanks >>
                               (string | fail("a string must follow \"_(\"")) >>
                               (lit(')') |
                                on_match<&SectionReader::unclosed_translation>(end_of_value) | eps);
const auto file_string = &lit('*') >>
                         (on_match<&SectionReader::file_string>('*' >> *~char_("*\n") >> '*') |
                          fail("this file name has no closing \"*\"",
                               "an *include must be in lower case, at the very start of its line"));
const auto sign = lit('+') | '-';
const auto number = on_match<&SectionReader::number>(-sign >> +digit >> -('.' >> *digit));
const auto word =
    on_match<&SectionReader::word>(((+(letter | digit) | sign) >> end_of_value) | &lit(','));
const auto value = blanks >> (string | number | translated_string | word | file_string |
                              fail(unreadable_value, forms_of_values));

const auto list = value % (blanks >> ',' >> !line_end) >> blanks >>
                  ((on_match<&SectionReader::trailing_comma>(lit(',')) >> line_end) |
                   on_match<&SectionReader::end_list>(line_end) |
                   on_match<&SectionReader::stray_text>(rest_of_line));
const auto table_start = blanks >> on_match<&SectionReader::open_table>(lit('{')) >>
                         (line_end | list);
const auto table_end = blanks >> on_match<&SectionReader::close_table>(lit('}')) >>
                       (line_end | (blanks >> fail("nothing may follow \"}\" on its line")));

const auto key = +~char_(" \t\r\f\v\n=;#");
const auto up_to_equals = key >> *~char_("=;#\n") >> '=';
const auto entry =
    blanks >> ((!lit('}')) | fail("this \"}\" closes no table")) >>
    ((!lit(',')) | fail("a comma must end the line before, and cannot start one")) >>
    (&up_to_equals | fail(unreadable_line)) >> on_match<&SectionReader::key>(key) >> blanks >>
    -on_match<&SectionReader::junk_after_key>(+~char_('=')) >> on_match<&SectionReader::equals>(
                                                                   lit('=')) >>
    (line_end | table_start | list);
/// Matches a line that starts a new entry, and so is not the value that an earlier line waits for.
const auto start_of_entry = blanks >> letter >> *(letter | digit | char_("_.")) >> blanks >> '=';

const auto header = on_match<&SectionReader::header>(blanks >> '[' >> *~char_("]\n") >>
                                                     -lit(']')) >>
                    (line_end |
                     (blanks >> fail("nothing may follow a section's name on its line")));
const auto include = lit("*include") >> blanks >>
                     (&('"' >> *~char_("\"\n") >> '"' >> line_end) |
                      fail("*include takes a file name in double quotes, and nothing else")) >>
                     on_match<&SectionReader::include>('"' >> *~char_('"') >> '"') >> line_end;

const auto line_to_skip =
    when<&SectionReader::is_recovering>() >> blanks >> !up_to_equals >> rest_of_line;

/// Half of all lines, those of nations' cities, are of this kind, so it is tried first.
const auto more_strings = when<&SectionReader::in_list>() >> blanks >> &lit('"') >> list;

const auto line = more_strings | line_end | include | header | line_to_skip |
                  ((when<&SectionReader::between_entries>() |
                    on_match<&SectionReader::close_open_entry>(&start_of_entry)) >>
                   entry) |
                  (when<&SectionReader::after_equals>() >> table_start) |
                  (when<&SectionReader::between_rows>() >> table_end) | list;

}  // namespace

SectionFile read_section_file(SourceText source, const SectionFileOptions& options,
                              Report& report) {
  SectionReader reader(source, options, report);
  for (auto input = reader.next_input(); !input.empty(); input = reader.next_input()) {
    const char* position = input.data();
    if (const auto fault = parse(position, input.data() + input.size(), line, reader)) {
      reader.recover(fault->where, fault->message, fault->hint);
    } else {
      reader.end_line(position);
    }
  }
  return reader.finish();
}

}  // namespace civrules::syntax
