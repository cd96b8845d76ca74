// JSON, and the languages inside strings.

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "syntax/expression.hpp"
#include "syntax/json.hpp"
#include "syntax/support.hpp"

using namespace civrules;
using namespace civrules::syntax;

namespace {

struct Input {
  explicit Input(const std::string& chars)
      : file(report.sources().add("f", chars)),
        text(Token{chars, {file, 0, static_cast<std::uint32_t>(chars.size())}}) {}

  Report report;
  FileId file;
  LocatedString text;
};

/// As `name<argument, argument>(operand, operand)`.
std::string shape(const Expression& expression) {
  std::string arguments;
  for (const Token& argument : expression.arguments) {
    arguments.append(arguments.empty() ? "<" : ", ").append(argument.text);
  }
  std::string operands;
  for (const Expression& operand : expression.operands) {
    operands.append(operands.empty() ? "(" : ", ").append(shape(operand));
  }
  return fmt::format("{}{}{}{}{}", expression.name.text, arguments, arguments.empty() ? "" : ">",
                     operands, operands.empty() ? "" : ")");
}

std::string parsed(const std::string& chars, decltype(parse_expression)* parse = parse_expression) {
  Input input(chars);
  const auto expression = parse(input.text, input.text.chars(), input.report);
  return expression ? shape(*expression) : testing::faults_of(input.report);
}

std::string json_faults(const std::string& chars) {
  Input input(chars);
  read_json(input.file, input.report);
  return testing::faults_of(input.report);
}

}  // namespace

BOOST_AUTO_TEST_CASE(json_values_know_their_places) {
  Input input(
      "\xEF\xBB\xBF{\"a\": [1, true, null],\r\n \"b\": \"\\u00e9\\ud83d\\ude00\\\" here\"}");
  const JsonNode json = read_json(input.file, input.report).value();
  BOOST_TEST(json.items_of("a").size() == 3U);
  const LocatedString& text = json.find("b")->text;
  BOOST_TEST(text.chars() == "é😀\" here");
  const Span span = text.token(text.chars().substr(text.chars().find("here"))).span;
  BOOST_TEST(input.report.sources().describe(span) == "f:2:29");
}

BOOST_AUTO_TEST_CASE(json_slips_are_all_reported_in_one_run) {
  BOOST_TEST(json_faults("{\"a\": [1,], // note\n \"b\": 1 \"c\": 2}") ==
             "f:1:9 syntax; f:1:13 syntax; f:2:9 syntax");
}

BOOST_AUTO_TEST_CASE(broken_json_is_reported_where_it_starts) {
  BOOST_TEST(json_faults("{\"a\": [1,\n 2") == "f:1:7 syntax");
  BOOST_TEST(json_faults("{\"a\": \"open\n}") == "f:1:7 syntax");
  BOOST_TEST(json_faults("[\"\\q\"]") == "f:1:3 syntax");
  BOOST_TEST(json_faults("[01]") == "f:1:2 syntax");
  BOOST_TEST(json_faults("") == "f:1:1 syntax");
  BOOST_TEST(json_faults(std::string(100'000, '[')) == "f:1:65 limit-exceeded");
}

BOOST_AUTO_TEST_CASE(conditions_nest_and_stack) {
  BOOST_TEST(parsed("[NOT](a[OR]([NOT]b)[or]c: 1, 2)") == "NOT(<OR, or>(a, NOT(b), c<1, 2>))");
  BOOST_TEST(parsed(" a [AND] [NOT][AT_LEAST_N_CELLS:3] b") ==
             "<AND>(a, NOT(AT_LEAST_N_CELLS<3>(b)))");
  BOOST_TEST(parsed("add: CAN_FORM:tribe") == "add<CAN_FORM:tribe>");
  BOOST_TEST(parsed("(has: Tech, The Wheel )[OR]has: A, \"B, (C)\"") ==
             "<OR>(has<Tech, The Wheel>, has<A, B, (C)>)");
}

BOOST_AUTO_TEST_CASE(an_ambiguous_condition_is_shown_bracketed_both_ways) {
  Input input("[NOT]a[OR]b");
  BOOST_TEST(!parse_expression(input.text, input.text.chars(), input.report));
  BOOST_TEST(input.report.diagnostics().at(0).advice == "write ([NOT]a)[OR]b or [NOT](a[OR]b)");
  BOOST_TEST(parsed("a[AND]b[OR]c") == "f:1:8 syntax");
}

BOOST_AUTO_TEST_CASE(broken_conditions_are_reported_where_they_go_wrong) {
  BOOST_TEST(parsed("a[OR](b") == "f:1:6 syntax");
  BOOST_TEST(parsed("(a)junk") == "f:1:4 syntax");
  BOOST_TEST(parsed("a[OR]") == "f:1:6 syntax");
  BOOST_TEST(parsed("a: 1,") == "f:1:6 syntax");
  BOOST_TEST(parsed("[ NOT ]a") == "f:1:1 syntax");
  BOOST_TEST(parsed(std::string(100'000, '(')) == "f:1:65 limit-exceeded");
}

BOOST_AUTO_TEST_CASE(a_quoted_list_splits_only_between_quotes) {
  Input input("'a: this, b' , 'has: Building, King's Hall'");
  const auto items = parse_quoted_list(input.text, input.report).value();
  BOOST_TEST_REQUIRE(items.size() == 2U);
  BOOST_TEST(items[1] == "has: Building, King's Hall");

  for (const char* broken : {"a', 'b'", "'a', 'b"}) {
    Input bad(broken);
    BOOST_TEST(!parse_quoted_list(bad.text, bad.report));
  }
}

BOOST_AUTO_TEST_CASE(formulas_have_the_usual_precedence) {
  BOOST_TEST(parsed("1 + 2 * -size - min(3, (4 + 5) / 6)", parse_formula) ==
             "<+, ->(1, <*>(2, -(size)), min(3, </>(<+>(4, 5), 6)))");
  BOOST_TEST(parsed("1 +", parse_formula) == "f:1:4 syntax");
  BOOST_TEST(parsed("rand(3", parse_formula) == "f:1:5 syntax");
  BOOST_TEST(parsed(std::string(100'000, '-'), parse_formula) == "f:1:65 limit-exceeded");
}

BOOST_AUTO_TEST_CASE(no_slip_in_a_string_breaks_a_parser) {
  RandomStream random(1, "strings");
  for (int round = 0; round < 3000; ++round) {
    Input json(testing::mutated(R"({"a": ["x\n\u00e9", -1.5e3, {"b": null}], "c": true})", random));
    const bool has_json = read_json(json.file, json.report).has_value();
    BOOST_TEST_REQUIRE((has_json || json.report.has_errors()));
    BOOST_TEST_REQUIRE(testing::is_well_formed(json.report));

    Input input(testing::mutated("[NOT](a: 1, \"b\"[OR]([ANY_N_CELL:2]c))", random));
    parse_expression(input.text, input.text.chars(), input.report);
    parse_formula(input.text, input.text.chars(), input.report);
    parse_quoted_list(input.text, input.report);
    BOOST_TEST_REQUIRE(testing::is_well_formed(input.report), input.text.chars());
  }
}
