#include <array>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "base/bit_set.hpp"
#include "base/random.hpp"
#include "base/report.hpp"
#include "base/spelling.hpp"
#include "base/utf8.hpp"

using namespace civrules;

BOOST_AUTO_TEST_CASE(a_fault_shows_its_place_line_and_hint) {
  Report report;
  const FileId file = report.sources().add("effects.ruleset", "[x]\r\n é\t\"Whel\", 1\r\n");
  report.error(code::unknown_name, {file, 9, 6}, "no tech is named \"{}\"", "Whel")
      .hint("did you mean \"{}\"?", "Wheel");
  BOOST_TEST(render(report) ==
             "effects.ruleset:2:4: error: no tech is named \"Whel\" [unknown-name]\n"
             "    2 |  é \"Whel\", 1\n"
             "      |    ^~~~~~ did you mean \"Wheel\"?\n");
}

BOOST_AUTO_TEST_CASE(the_caret_allows_for_wide_letters) {
  Report report;
  report.error(code::unknown_name, {report.sources().add("a", "北京 上海"), 7, 6}, "what?");
  BOOST_TEST(render(report).ends_with("| 北京 上海\n      |      ^~~~\n"), render(report));
}

BOOST_AUTO_TEST_CASE(a_huge_line_is_cut_around_the_fault) {
  Report report;
  const FileId file = report.sources().add("big", std::string(100'000, 'x'));
  report.error(code::syntax, {file, 50'000, 1}, "here");
  BOOST_TEST(render(report).size() < 500U);
  BOOST_TEST(render(report).starts_with("big:1:50001: error"));
}

BOOST_AUTO_TEST_CASE(escapes_and_broken_text_never_reach_a_terminal) {
  BOOST_TEST(printable("a\x1b[2Jb\xff\xc2\x9b é") == "a\uFFFD[2Jb\uFFFD\uFFFD é");
  BOOST_TEST(!is_utf8("\xed\xa0\x80"));
  BOOST_TEST(cut_to("café", 4) == "caf");
  BOOST_TEST(cut_to("café", 5) == "café");
}

BOOST_AUTO_TEST_CASE(a_near_name_is_suggested_and_a_far_one_is_not) {
  const std::array<std::string_view, 3> names{"Pottery", "The Wheel", "value"};
  BOOST_TEST(closest_name("potery", names).value_or("") == "Pottery");
  BOOST_TEST(closest_name("vaule", names).value_or("") == "value");
  BOOST_TEST(closest_name("Wheel", names).value_or("") == "The Wheel");
  BOOST_TEST(!closest_name("Gunpowder", names));
}

BOOST_AUTO_TEST_CASE(a_bit_set_lists_its_members_in_order_across_words) {
  using Key = Id<struct Tag>;
  const BitSet<Key, 200> set{Key(130), Key(0), Key(63), Key(64)};
  std::vector<int> members;
  for (const Key key : set) {
    members.push_back(key.value());
  }
  BOOST_TEST(members == (std::vector{0, 63, 64, 130}));
  BOOST_TEST(!set.contains(Key()));
}

BOOST_AUTO_TEST_CASE(named_streams_repeat_and_are_independent) {
  RandomStream map(7, "map");
  RandomStream again(7, "map");
  RandomStream combat(7, "combat");
  int agreements = 0;
  for (int draw = 0; draw < 10'000; ++draw) {
    const int face = map.below(10);
    BOOST_TEST_REQUIRE(face == again.below(10));
    agreements += face == combat.below(10) ? 1 : 0;
  }
  BOOST_TEST(std::abs(agreements - 1000) < 120);
}

BOOST_AUTO_TEST_CASE(columns_count_characters_all_along_a_long_line) {
  std::string text = "é\n";
  for (int i = 0; i < 2000; ++i) {
    text += "a€";
  }
  SourceFiles sources;
  const FileId file = sources.add("a.json", text);
  for (std::uint32_t i = 0; i <= 2000; ++i) {
    BOOST_TEST_REQUIRE(sources.describe({file, 3 + 4 * i}) ==
                       "a.json:2:" + std::to_string(2 * i + 1));
  }
}
