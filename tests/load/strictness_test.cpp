// An invalid value is an error, except in Freeciv's own sections and in old saves.

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "load/tiny_ruleset.hpp"

using namespace civrules;
using testing::on_event, testing::TinyRuleset;

namespace {

struct InvalidValueCase {
  std::string text;
  std::string_view fault;
};

/// The keys start on line 2.
std::string hut_rule(std::string_view keys) {
  return fmt::format("[effect_x]\n{}\nreqs = {{ \"type\", \"name\"\n\"Event\", \"Hut\"\n}}\n",
                     keys);
}

/// The row is on line 3.
std::string table(std::string_view kind, std::string_view columns, std::string_view row) {
  return fmt::format("[{0}_x]\n{0} = {{ {1}\n{2}\n}}\n", kind, columns, row);
}

std::string digger(std::string_view column, std::string_view value) {
  return table("units", fmt::format(R"("{}", "type_by_name")", column),
               fmt::format(R"({}, "Digger")", value));
}

std::vector<InvalidValueCase> slips_in_our_sections() {
  return {
      {hut_rule("value = 1,000\ntype = \"Gold\""), "2:11 dropped-value"},
      {hut_rule("value = 4294967346\ntype = \"Gold\""), "2:9 bad-value"},
      {hut_rule("value = ten\ntype = \"Gold\""), "2:9 dropped-value"},
      {hut_rule("value now = 5\ntype = \"Gold\""), "2:7 dropped-value"},
      {hut_rule("vaule = 5\ntype = \"Gold\""), "2:1 unknown-key"},
      {hut_rule("message = 5\ntype = \"Gold\""), "2:11 wrong-type"},
      {hut_rule("message = \"{value gold\"\ntype = \"Gold\""), "2:12 syntax"},
      {hut_rule("message = \"caf\xE9\"\ntype = \"Gold\""), "2:11 encoding"},
      {hut_rule("req_random_die = \"a\"\ntype = \"Gold\""), "2:1 unknown-key"},
      {hut_rule("req_random_range = 0, 1, 2.5\ntype = \"Gold\""), "2:26 wrong-type"},
      {hut_rule("value = 3\ntype = \"Barbarians\""), "2:9 bad-value"},
      {hut_rule("value = -3\ntype = \"Reveal_Map\""), "2:9 bad-value"},
      {hut_rule("value = \"1 / (2 - 2)\"\ntype = \"Gold\""), "2:9 bad-value"},
      {hut_rule("value = 5\ntype = \"Variable\""), "2:9 bad-value"},
      {hut_rule("turns = -1\ntype = \"Variable\"\nvalue = \"v\""), "2:9 bad-value"},
      {hut_rule("turns = TRUE\ntype = \"Variable\"\nvalue = \"v\""), "2:9 wrong-type"},
      {hut_rule("amount = 9\ntype = \"Variable\"\nvalue = \"v\""), "2:1 unknown-key"},
      {table("cities", R"("size")", "-1"), "3:1 bad-value"},
      {table("cities", R"("size")", "2, 3"), "3:4 dropped-value"},
      {table("cities", R"("sise")", "2"), "2:12 unknown-key"},
      {table("cities", R"("food_stock")", "-5"), "3:1 bad-value"},
      {table("cities", R"("x")", "5"), "3:1 bad-value"},
      {table("cities", R"("id")", "5"), "3:1 bad-value"},
      {table("cities", R"("was_happy")", "Falsehood"), "3:1 bad-value"},
      {table("cities", R"("new", "2")", ""), "2:1 missing-key"},
      {digger("hp", "11"), "3:1 bad-value"},
      {digger("veteran", "1"), "3:1 bad-value"},
      {digger("activity", "99"), "3:1 bad-value"},
      {"[event_x]\nparts = 3\nname = \"X\"\n", "2:9 wrong-type"},
      {"[knowledge_x]\ndays = 0\nname = \"x\"\n", "2:8 bad-value"},
      {"[knowledge_x]\nlimit = 2\ninitial = 3\nname = \"x\"\n", "2:9 bad-value"},
      {"[knowledge_x]\ninitial = 0.001\nname = \"x\"\n", "2:11 bad-value"},
      {"[discovery_settings]\ncontact_pct = 101\n", "2:15 bad-value"},
      {"[discovery_settings]\npolity_property = \"none\"\n", "2:19 bad-value"},
      {"[discovery_cell_x]\nhilliness_pct = 150\nterrain = \"Plains\"\n", "2:17 bad-value"},
      {"[discovery_cell_x]\nrainfall = -5\nterrain = \"Plains\"\n", "2:12 bad-value"},
      {"[discovery_cell_x]\nbiomes = { \"name\", \"pct\"\n\"forest\", 70\n\"desert\", 70\n}\n"
       "terrain = \"Plains\"\n",
       "4:1 bad-value"},
  };
}

std::vector<InvalidValueCase> slips_in_freecivs_sections() {
  return {
      {"[effect_x]\nvalue = \"3\"\ntype = \"Make_Happy\"\n", "2:9 wrong-type"},
      {"[effect_x]\nreq_random_range = 0, 5\ntype = \"Make_Happy\"\n", "2:20 dropped-value"},
      {testing::effect_with(R"("MinSize", "2", "City", FALSE)", R"("type", "name", "range")"),
       "4:25 lost-negation"},
      {testing::effect_with(R"("MinSize", "2", "City", 0)"), "4:25 wrong-type"},
      {"[efect_x]\ntype = \"Make_Happy\"\n", "1:1 unknown-section"},
      {"[effect x]\ntype = \"Make_Happy\"\n", "1:1 dropped-value"},
      {"[civstyle]\nfood_cost = -2\n", "2:13 bad-value"},
      {"[settings]\nset = { \"name\", \"value\"\n\"gold\", -5\n}\n", "3:9 bad-value"},
      {"[settings]\nset = { \"name\", \"value\"\n\"golf\", 5\n}\n", "3:1 unknown-name"},
      {"[settings]\nset = { \"name\", \"value\"\n\"gold\", 5\n\"gold\", 6\n}\n", "4:1 bad-value"},
  };
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_slip_in_our_own_sections_is_an_error_in_any_file) {
  for (const auto& [text, fault] : slips_in_our_sections()) {
    BOOST_TEST_CONTEXT(text) {
      BOOST_TEST(TinyRuleset().with_plugin(text).faults() == fmt::format("p.ruleset:{}", fault));
      BOOST_TEST(TinyRuleset().with("effects", text).faults() == fmt::format("effects:{}", fault));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_slip_in_freecivs_sections_is_an_error_only_in_a_plugin) {
  for (const auto& [text, fault] : slips_in_freecivs_sections()) {
    BOOST_TEST_CONTEXT(text) {
      BOOST_TEST(TinyRuleset().with_plugin(text).faults() == fmt::format("p.ruleset:{}", fault));
      TinyRuleset tiny;
      tiny.with("game", text).faults();
      BOOST_TEST(!tiny.report.has_errors());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_slip_in_a_manifest_or_a_discovery_is_an_error) {
  const auto manifest = [](const std::string& text) {
    return TinyRuleset().with_plugin(text, "data/a/plugin.ini").faults();
  };
  BOOST_TEST(manifest("[plugin]\nrequire = b\n") == "a/plugin.ini:2:1 unknown-key");
  BOOST_TEST(manifest("disable = building_kiln\n") == "a/plugin.ini:1:1 unknown-key");
  BOOST_TEST(manifest("[plugin]\ndisable = b:effect_x\n") == "a/plugin.ini:2:11 unknown-name");
  BOOST_TEST(manifest("[plugin]\ndisable = stock-huts:effect_x\n") == "");
  BOOST_TEST(TinyRuleset().with_discovery(R"("gainCondition": [])").faults() ==
             "d.json:2:2 unknown-key");
  BOOST_TEST(TinyRuleset().with_discovery(R"("name": "b")").faults() == "d.json:2:2 duplicate");
}

BOOST_AUTO_TEST_CASE(a_plugin_may_have_comments_and_what_only_freeciv_uses) {
  const std::string text =
      "[datafile]\noptions = \"+Freeciv-3.0-ruleset\"\n"
      "[about]\nname = \"Mine\"\n"
      "[advance_x]\nname = \"Writing\"\ngraphic = \"a.writing\"\n" +
      hut_rule("type = \"Gold\"\ncomment = \"A tip\"");
  BOOST_TEST(TinyRuleset().with_plugin(text).faults() == "");
  BOOST_TEST(TinyRuleset().with_plugin(digger("facing", "\"2\"")).faults() ==
             "p.ruleset:2:11 unknown-key?");
  BOOST_TEST(TinyRuleset().with_discovery(R"("comment": "Mine")").faults() == "");
}

BOOST_AUTO_TEST_CASE(an_empty_table_is_named) {
  for (const std::string table : {"{}", "{ }", "{\n}"}) {
    TinyRuleset tiny;
    tiny.with_plugin("[effect_x]\ntype = \"Make_Happy\"\nreqs = " + table + "\n");
    BOOST_TEST(tiny.faults() == "p.ruleset:3:8 syntax");
    BOOST_TEST(tiny.report.diagnostics().at(0).message == "the table \"reqs\" is empty");
  }
}

BOOST_AUTO_TEST_CASE(a_game_of_the_first_edition_opens_whatever_its_slips) {
  for (const auto& invalid_values : {slips_in_our_sections(), slips_in_freecivs_sections()}) {
    for (const InvalidValueCase& invalid : invalid_values) {
      TinyRuleset tiny;
      tiny.as_first_edition().with_plugin(invalid.text).faults();
      BOOST_TEST(!tiny.report.has_errors(), render(tiny.report));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_game_of_the_first_edition_has_no_stories) {
  const std::string keys =
      "type = \"Gold\"\nvalue = 7\ntarget = \"the player\"\nthen = \"a feast\"\ndelay = 3\n"
      "once = TRUE\naudience = \"all\"";
  TinyRuleset tiny;
  tiny.as_first_edition().with_plugin(hut_rule(keys) + "\n[target_a]\n[choice_b]\n[option_c]\n");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST_REQUIRE(rules.event_effects.size() == 1U);
  const EventEffect& effect = *rules.event_effects.begin();
  BOOST_TEST(!effect.once.has_value());
  BOOST_TEST(!rules.outcomes[effect.outcome].delay.has_value());
}

BOOST_AUTO_TEST_CASE(a_game_of_the_first_edition_reads_no_more_than_it_did) {
  TinyRuleset tiny;
  tiny.request.plugins = {"a"};
  // Its save has the names of the files that were not read, and no text for them.
  tiny.as_first_edition()
      .with_file("data/a/a.ruleset", hut_rule("type = \"Gold\"\nValue = 7"))
      .with_file("data/a/Discoveries/D.JSON", "")
      .with_file("data/a/plugin.ini", "[plugin]\nDisable = building_kiln\n");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(rules.outcomes[OutcomeId(0)].amount.number == 1);
  BOOST_TEST(rules.buildings.size() == 2U);
}
