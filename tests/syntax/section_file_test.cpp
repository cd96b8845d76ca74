#include "syntax/section_file.hpp"

#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "syntax/encoding.hpp"
#include "syntax/support.hpp"

using namespace civrules;
using namespace civrules::syntax;
using namespace std::string_literals;

namespace {

struct Read {
  explicit Read(const std::string& text, SyntaxVariant syntax_variant = SyntaxVariant::freeciv,
                const std::map<std::string, std::string>& others = {}) {
    std::map<std::string_view, SourceText> sources;
    for (const auto& [name, contents] : others) {
      sources[name] = add(name, contents);
    }
    const auto open = [&](Token path) { return std::optional(sources.at(path.text)); };
    file = read_section_file(add("f", text), {syntax_variant, open}, report);
    report.sort();
  }

  SourceText add(const std::string& name, const std::string& text) {
    const FileId id = report.sources().add(name, text);
    return {id, report.sources().text(id)};
  }
  const Section& section() const { return file.sections.at(0); }
  std::string faults() const { return testing::faults_of(report); }

  Report report;
  SectionFile file;
};

std::string decoded(const std::string& literal,
                    SyntaxVariant syntax_variant = SyntaxVariant::freeciv) {
  const Read read("[s]\nk = " + literal + "\n", syntax_variant);
  return read.faults() + std::string(read.section().string("k").value_or("(none)"));
}

}  // namespace

BOOST_AUTO_TEST_CASE(values_keep_their_kinds_and_are_never_converted) {
  const Read read("[s]\na = 010\nb = -7.5 ; note\nc = Falsehood\nd = _(\"text\")#note\n");
  BOOST_TEST(read.faults() == "f:4:5 bad-value?");
  BOOST_TEST(read.section().integer("a").value() == 10);
  BOOST_TEST(!read.section().integer("b"));
  BOOST_TEST(!read.section().boolean("c").value());
  BOOST_TEST(!read.section().boolean("a"));
  BOOST_TEST(read.section().string("d").value() == "text");
}

BOOST_AUTO_TEST_CASE(strings_decode_as_in_freeciv) {
  BOOST_TEST(decoded(R"("a\nb\tc\\d\\ne\"f")") == "a\nbtcd\ne\"f");
  BOOST_TEST(decoded("\"a\\\r\n  b\r\nc\"") == "a  b\nc");
  BOOST_TEST(decoded("$a\\$\\n\"\\\nb$") == "a\\$\\n\"b");
  BOOST_TEST(decoded("\"; not a comment\n*include \\\"x\\\"\"") ==
             "; not a comment\n*include \"x\"");
}

BOOST_AUTO_TEST_CASE(other_versions_have_readers_of_their_own) {
  BOOST_TEST(decoded(R"("a\\b")", SyntaxVariant::freeciv21) == "a\\b");
  BOOST_TEST(decoded("$a\\\nb$", SyntaxVariant::freeciv21) == "a\nb");
  BOOST_TEST(decoded("'old'", SyntaxVariant::early_freeciv) == "old");
  BOOST_TEST(decoded("'old'") == "f:2:5 dropped-value?(none)");

  const Read fork("[s]\na = 010\nb = Falsehood\nc = 4294967303\n", SyntaxVariant::freeciv21);
  BOOST_TEST(fork.section().integer("a").value() == 8);
  BOOST_TEST(fork.faults() == "f:3:5 dropped-value?; f:4:5 dropped-value?");
}

BOOST_AUTO_TEST_CASE(a_number_that_overflows_wraps_with_a_warning) {
  const Read read("[s]\nk = 4294967303\n");
  BOOST_TEST(read.section().integer("k").value() == 7);
  BOOST_TEST(read.faults() == "f:2:5 bad-value?");
}

BOOST_AUTO_TEST_CASE(a_list_goes_on_after_a_comma_and_ends_at_a_gap) {
  const Read read("[s]\nk =\n 1,\n\n ; note\n 2\nk,2 = 3\ngap = 1, word, 3\n");
  BOOST_TEST(read.section().values("k").size() == 3U);
  BOOST_TEST(read.section().values("gap").size() == 1U);
  BOOST_TEST(read.faults() == "f:8:10 dropped-value?");
}

BOOST_AUTO_TEST_CASE(rows_may_be_short_overlong_or_written_flat) {
  const Read read(R"([s]
t = { "a", "b"
      1
      2, 3, 4
    }
t0.b = 5
t2.a = 6
t9.a = 7
)");
  const auto rows = read.section().rows("t");
  BOOST_TEST_REQUIRE(rows.size() == 3U);
  BOOST_TEST(rows[0].integer("b").value() == 5);
  BOOST_TEST(rows[1].values("b").size() == 2U);
  BOOST_TEST(rows[2].integer("a").value() == 6);
  BOOST_TEST(read.section().integer("t9.a").value() == 7);
}

BOOST_AUTO_TEST_CASE(values_remember_whether_they_were_read) {
  const Read read("[s]\nused = 1, 2\nunused = 3\n");
  read.section().integer("used");
  BOOST_TEST(read.section().peek("used")->values[0].read);
  BOOST_TEST(!read.section().peek("used")->values[1].read);
  BOOST_TEST(!read.section().peek("unused")->value().read);
}

BOOST_AUTO_TEST_CASE(a_repeated_header_joins_its_section_but_a_repeated_key_is_refused) {
  const Read read("[s]\na = 1\n[t]\n[s]\nb = 2\na = 1\n");
  BOOST_TEST(read.file.sections.size() == 2U);
  BOOST_TEST(read.section().integer("b").value() == 2);
  BOOST_TEST(read.faults() == "f:6:1 duplicate");
  BOOST_TEST(read.report.sources().describe(read.report.diagnostics()[0].related[0].span) ==
             "f:2:1");
}

BOOST_AUTO_TEST_CASE(what_is_left_open_is_reported_where_it_opens) {
  BOOST_TEST(Read("[s]\na = \"open\nb = 2\nc = \"x\"\n").faults() == "f:2:5 syntax");
  BOOST_TEST(Read("[s]\na = \"open\n").faults() == "f:2:5 syntax");
  BOOST_TEST(Read("[s]\nt = { \"a\"\n 1\n[next]\n").faults() == "f:2:5 syntax");
  BOOST_TEST(Read("[s]\nt = { \"a\"\n 1\nb = 2\n").faults() == "f:2:5 syntax");
  BOOST_TEST(Read("[s]\na =\nb = 2,\n").faults() == "f:2:3 syntax; f:3:6 syntax");
}

BOOST_AUTO_TEST_CASE(one_run_reports_each_fault_once_and_keeps_the_rest) {
  const Read read(R"([s]
a = 0x10
t = { "a", "b"
      "x" "y"
      "x", "y"
    }
u { "a"
    1
  }
v = { "a" }
last = 1
)");
  BOOST_TEST(read.faults() == "f:2:5 syntax; f:4:11 syntax; f:7:1 syntax; f:10:11 syntax");
  BOOST_TEST(read.section().rows("t").size() == 1U);
  BOOST_TEST(read.section().integer("last").value() == 1);
  BOOST_TEST(read.section().damaged);
}

BOOST_AUTO_TEST_CASE(names_that_freeciv_drops_get_a_warning) {
  const Read read("early = 1\n[a b]\nk = 1\n[s]\nk! = 1\nk junk = 2\n");
  BOOST_TEST(
      read.faults() ==
      "f:1:1 dropped-value?; f:2:1 dropped-value?; f:5:1 dropped-value?; f:6:3 dropped-value?");
  BOOST_TEST(read.section().integer("k").value() == 2);
}

BOOST_AUTO_TEST_CASE(an_include_works_beneath_tables_and_sections) {
  const Read read("[s]\nt = { \"a\"\n*include \"rows\"\n}\nk = *text*\n", SyntaxVariant::freeciv,
                  {{"rows", "1\n2\n"}, {"text", "whole\n"}});
  BOOST_TEST(read.faults() == "");
  BOOST_TEST(read.section().rows("t").size() == 2U);
  BOOST_TEST(read.section().string("k").value() == "whole\n");
}

BOOST_AUTO_TEST_CASE(includes_that_never_end_are_refused) {
  BOOST_TEST(
      Read("*include \"a\"\n", SyntaxVariant::freeciv, {{"a", "*include \"a\"\n"}}).faults() ==
      "a:1:10 include-cycle");

  std::map<std::string, std::string> chain;
  std::map<std::string, std::string> tree{{"10", ""}};
  for (int i = 0; i < 20; ++i) {
    const std::string line = fmt::format("*include \"{}\"\n", i + 1);
    chain[std::to_string(i)] = line;
    for (int copies = 0; copies < 10 && i < 10; ++copies) {
      tree[std::to_string(i)] += line;
    }
  }
  BOOST_TEST(Read("*include \"0\"\n", SyntaxVariant::freeciv, chain).faults() ==
             "15:1:10 limit-exceeded");
  BOOST_TEST(
      Read("*include \"0\"\n", SyntaxVariant::freeciv, tree).faults().ends_with("limit-exceeded"));
}

BOOST_AUTO_TEST_CASE(what_only_we_accept_is_noted) {
  const Read read("\xEF\xBB\xBF[s]\r\n  [t]\r\nk = 7");
  BOOST_TEST(read.faults() == "");
  BOOST_TEST(read.file.extensions.size() == 3U);
  BOOST_TEST(read.file.find("t")->integer("k").value() == 7);
}

BOOST_AUTO_TEST_CASE(other_encodings_are_converted_or_named) {
  BOOST_TEST(*to_utf8("\xFF\xFEk\0\xE9\0\x3D\xD8\x00\xDE"s) == "\xEF\xBB\xBFké😀");
  BOOST_TEST(*to_utf8("\0\0\xFE\xFF\0\0\0k"s) == "\xEF\xBB\xBFk");
  BOOST_TEST(to_utf8("[\0s\0"s).error().reason.find("UTF-16") != std::string::npos);
  BOOST_TEST(to_utf8("\x1F\x8B\x08").error().reason.find("gzip") != std::string::npos);
  BOOST_TEST(Read("[s]\nk = \"caf\xE9\"\n").faults() == "f:2:5 encoding?");
}

BOOST_AUTO_TEST_CASE(broken_utf_16_is_refused_with_its_line_or_else_skipped) {
  const std::string lone_surrogate = "\xFF\xFEk\0\n\0\x3D\xD8v\0"s;
  const std::string half_a_unit = "\xFF\xFEk\0\n\0v\0\n"s;
  for (const std::string& bytes : {lone_surrogate, half_a_unit}) {
    BOOST_TEST(to_utf8(bytes).error().reason.starts_with("is not valid UTF-16LE on line 2"));
    BOOST_TEST(*to_utf8(bytes, InvalidCodeUnitPolicy::skip) == "\xEF\xBB\xBFk\nv");
  }
}

BOOST_AUTO_TEST_CASE(a_place_inside_a_string_is_found_through_its_escapes) {
  const Read read("[s]\nk = \"\\\"a\\\"\\\n  here\"\n");
  const LocatedString text =
      text_of(read.section().peek("k")->value(), read.report.sources(), SyntaxVariant::freeciv);
  const Span span = text.token(text.chars().substr(text.chars().find("here"))).span;
  BOOST_TEST(read.report.sources().describe(span) == "f:3:3");
  BOOST_TEST(read.report.sources().text(span) == "here");
}

BOOST_AUTO_TEST_CASE(a_file_full_of_errors_is_given_up) {
  std::string text = "[s]\n";
  for (int i = 0; i < 10'000; ++i) {
    text += "k = 1 2\n";
  }
  BOOST_TEST(Read(text).report.error_count() <= 200);
}

BOOST_AUTO_TEST_CASE(no_slip_in_a_section_file_breaks_the_reader) {
  const std::string sound = R"([one] ; note
name = _("a \"b\"\
 c"), $raw$, TRUE, -1.5
t = { "a", "b"
      1, "x",
      2
    }
t1.a = 3
k,1 = 2
[two]
k = 1
)";
  RandomStream random(1, "section files");
  for (int round = 0; round < 5000; ++round) {
    const std::string text = testing::mutated(sound, random);
    Report report;
    const FileId file = report.sources().add("f", text);
    read_section_file({file, report.sources().text(file)}, {}, report);
    BOOST_TEST_REQUIRE(testing::is_well_formed(report), text);
  }
}
