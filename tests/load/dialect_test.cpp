// Freeciv's own language: what each version takes, refuses and means.

#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "freeciv/stock_data.hpp"
#include "load/tiny_ruleset.hpp"
#include "load/with_syntax.hpp"

using namespace civrules;
using testing::effect_with, testing::TinyRuleset;

namespace {

TinyRuleset version(std::string_view number) {
  return TinyRuleset(fmt::format("+Freeciv-{}-ruleset", number));
}

std::string row_faults(const std::string& rows, std::string_view number = "3.0") {
  return version(number).with("effects", effect_with(rows)).faults();
}

std::string meaning(const std::string& rows, std::string_view number = "3.0") {
  return version(number).with("effects", effect_with(rows)).last_condition();
}

std::string_view dialect_of(std::string_view options) {
  return name_of(TinyRuleset(options).rules().dialect);
}

int total(const Ruleset& rules, EffectType type) {
  int sum = 0;
  for (const Effect& effect : rules.effects) {
    sum += effect.type == type ? effect.value : 0;
  }
  return sum;
}

constexpr std::string_view forked = "+Freeciv-ruleset-Devel-2017.Jan.02";

TinyRuleset freeciv21() {
  TinyRuleset tiny(forked);
  tiny.request.dialect = Dialect::freeciv21;
  return tiny;
}

TinyRuleset edited(TinyRuleset tiny, const std::string& part, std::string_view old,
                   std::string_view text) {
  std::string& file = tiny.disk.files.at("data/tiny/" + part + ".ruleset");
  file.replace(file.find(old), old.size(), text);
  return tiny;
}

bool is_unused(const Ruleset& rules, std::string_view key) {
  return std::ranges::count(rules.unused.keys, key) > 0;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_sound_ruleset_loads_in_silence) {
  TinyRuleset tiny;
  BOOST_TEST(tiny.faults() == "");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(rules.techs[rules.techs.find("the wheel")].req1.value() == 1);
  BOOST_TEST(rules.governments[rules.start.government].name == "Chiefs");
}

BOOST_AUTO_TEST_CASE(a_misspelt_name_is_reported_where_it_stands_with_a_hint) {
  TinyRuleset tiny;
  BOOST_TEST(tiny.with("effects", effect_with(R"("Tech", "Potery", "Player")")).faults() ==
             "effects:4:9 unknown-name");
  BOOST_TEST(tiny.report.diagnostics()[0].advice == "did you mean \"Pottery\"?");
}

BOOST_AUTO_TEST_CASE(rows_are_refused_as_freeciv_refuses_them) {
  BOOST_TEST(row_faults(R"("Tek", "Pottery", "Player")") == "effects:4:1 unknown-name");
  BOOST_TEST(row_faults(R"("Tech", "Pottery", "City")") == "effects:4:20 bad-range");
  BOOST_TEST(row_faults(R"("Tech", "Pottery", "Player", TRUE, TRUE)") == "effects:4:1 bad-value");
  BOOST_TEST(row_faults(R"("MinSize", 0, "City")") == "effects:4:12 bad-value");
  BOOST_TEST(row_faults(R"("MinSize", 1.5, "City")") == "effects:4:12 wrong-type");
  BOOST_TEST(row_faults(R"("Building", "Kiln", "Player")") == "effects:4:1 bad-range");
  BOOST_TEST(row_faults(R"("MinCalFrag", 0, "World")") == "effects:4:1 bad-value");
  BOOST_TEST(row_faults(R"("ServerSetting", "KillStack", "World")") == "effects:4:18 unknown-name");
  BOOST_TEST(row_faults(R"("MinLatitude", 5, "World")") == "effects:4:1 unknown-name");
}

BOOST_AUTO_TEST_CASE(what_freeciv_misreads_is_read_alike_with_a_warning) {
  BOOST_TEST(row_faults(R"("Tech", "Pottery", "Player", 0)") == "effects:4:30 wrong-type?");
  BOOST_TEST(meaning(R"("Tech", "Pottery", "Player", 0)") == "Tech \"Pottery\" (Player)");
  BOOST_TEST(row_faults(R"("Tech", "Pottery", "Everywhere")") == "effects:4:20 bad-range?");
  BOOST_TEST(meaning(R"("MinSize", "3 or so", "City")") == "MinSize \"3\" (City)");
  BOOST_TEST(meaning("Tech, \"Pottery\", \"Player\"\n\"MinSize\", 3, \"City\"") == "always");
}

BOOST_AUTO_TEST_CASE(a_combat_bonus_with_an_unknown_name_is_dropped_with_a_warning) {
  const std::string bonuses = R"(bonuses = { "flag", "type", "value"
"Setlers", "DefenseDivider", 1
"Settlers", "Ambush", 2
"Settlers", "DefenseMultiplier", 3
}
)";
  TinyRuleset tiny;
  BOOST_TEST(tiny.with("units", bonuses).faults() ==
             "units:2:1 unknown-name?; units:3:13 unknown-name?");
  BOOST_TEST(tiny.report.diagnostics().at(0).advice == "did you mean \"Settlers\"?");
  const std::vector<CombatBonus>& kept = tiny.rules().unit_types[UnitTypeId(0)].bonuses;
  BOOST_TEST_REQUIRE(kept.size() == 1U);
  BOOST_TEST(kept[0].value == 3);

  BOOST_TEST(
      TinyRuleset().with_plugin("[unit_x]\nname = \"X\"\nclass = \"Land\"\n" + bonuses).faults() ==
      "p.ruleset:5:1 unknown-name; p.ruleset:6:13 unknown-name");
}

BOOST_AUTO_TEST_CASE(a_clash_points_to_both_rows) {
  for (const char* rows : {
           "\"Gov\", \"Chaos\", \"Player\"\n\"Gov\", \"Chiefs\", \"Player\"",
           "\"Tech\", \"Pottery\", \"Player\"\n\"Tech\", \"Pottery\", \"Player\", FALSE",
           "\"DiplRel\", \"War\", \"Local\"\n\"DiplRel\", \"Is foreign\", \"Local\", FALSE",
           "\"DiplRel\", \"War\", \"Player\"\n\"DiplRel\", \"War\", \"World\", FALSE",
           "\"Building\", \"Kiln\", \"Local\"\n\"BuildingGenus\", \"Special\", \"Local\"",
           "\"MinMoveFrags\", 3, \"Local\"\n\"MinMoveFrags\", 2, \"Local\", FALSE",
           "\"Terrain\", \"Plains\", \"Local\"\n\"TerrainClass\", \"Land\", \"Local\"",
       }) {
    TinyRuleset tiny;
    BOOST_TEST_REQUIRE(tiny.with("effects", effect_with(rows)).faults() ==
                       "effects:5:1 contradiction");
    BOOST_TEST(tiny.report.sources().place(tiny.report.diagnostics()[0].related.at(0).span).line ==
               4);
  }
}

BOOST_AUTO_TEST_CASE(the_ruleset_as_a_whole_is_checked) {
  BOOST_TEST(
      TinyRuleset().with("effects", "[effect_x]\ntype = \"Has_Senate\"\nvalue = -1\n").faults() ==
      "effects:1:1 bad-value");
  BOOST_TEST(TinyRuleset().with("game", "[actionenabler_x]\naction = \"Bribe Unit\"\n").faults() ==
             "game:1:1 incomplete-rules");
  BOOST_TEST(TinyRuleset().with("buildings", "flags = \"Gold\"\n").faults().ends_with("bad-value"));
  BOOST_TEST(TinyRuleset().with("techs", "[advance_x]\nname = \"X\"\nreq1 = \"None\"\n").faults() ==
             "techs:1:1 missing-key");
  BOOST_TEST(TinyRuleset().with("nations", "[nation_b]\nname = \"ARAN\"\n").faults() ==
             "nations:2:8 duplicate");
}

BOOST_AUTO_TEST_CASE(rules_that_refer_to_themselves_are_refused) {
  const auto effect = [](std::string_view type, std::string_view row) {
    return fmt::format(
        "[effect_x]\ntype = \"{}\"\nreqs = {{ \"type\", \"name\", \"range\"\n{}\n}}\n", type, row);
  };
  BOOST_TEST(
      TinyRuleset().with("effects", effect("Performance", R"("MinCulture", 5, "City")")).faults() ==
      "effects:4:1 self-reference");
  BOOST_TEST(TinyRuleset()
                 .with("effects", effect("Have_Embassies", R"("DiplRel", "Has embassy", "Player")"))
                 .faults() == "effects:4:1 self-reference");
  BOOST_TEST(
      TinyRuleset().with("effects", effect("History", R"("MinCulture", 5, "City")")).faults() ==
      "");
  BOOST_TEST(TinyRuleset()
                 .with("buildings",
                       "obsolete_by = { \"type\", \"name\", \"range\"\n\"Building\", \"Tower\", "
                       "\"World\"\n}\n")
                 .faults() == "buildings:2:1 self-reference");
  BOOST_TEST(TinyRuleset()
                 .with("techs", "[advance_x]\nname = \"X\"\nreq1 = \"X\"\nreq2 = \"None\"\n")
                 .faults() == "techs:3:8 self-reference");
}

BOOST_AUTO_TEST_CASE(our_additions_warn_a_stock_ruleset_but_not_a_plugin) {
  const std::string text =
      " [effect_x]\nname = \"Growth_Food\"\nreqs = { \"type\", \"name\"\n\"Tech\", \"Pottery\"\n}";
  BOOST_TEST(TinyRuleset().with("effects", text).faults() ==
             "effects:1:2 not-stock-freeciv?; effects:2:8 not-stock-freeciv?; "
             "effects:4:1 not-stock-freeciv?; effects:5:1 not-stock-freeciv?");
  BOOST_TEST(TinyRuleset().with("effects", text).last_condition() == "Tech \"Pottery\" (Player)");
  BOOST_TEST(TinyRuleset().with_plugin(text).faults() == "");
  BOOST_TEST(TinyRuleset("+Freeciv-3.0-ruleset civrules").with("effects", text).faults() == "");
}

BOOST_AUTO_TEST_CASE(from_3_0_a_stock_effect_has_no_nreqs) {
  const std::string text =
      "[effect_x]\ntype = \"Growth_Food\"\nnreqs = { \"type\", \"name\", \"range\"\n\"Tech\", "
      "\"Pottery\", \"Player\"\n}\n";
  const std::string excluded = "not Tech \"Pottery\" (Player)";
  for (const char* number : {"3.0", "3.2"}) {
    BOOST_TEST(version(number).with("effects", text).faults() == "effects:3:1 bad-value?");
    BOOST_TEST(version(number).with("effects", text).last_condition() == "always");
  }
  BOOST_TEST(version("2.6").with("effects", text).last_condition() == excluded);
  BOOST_TEST(TinyRuleset().with_plugin(text).last_condition() == excluded);
  BOOST_TEST(TinyRuleset().as_first_edition().with("effects", text).last_condition() == excluded);
  TinyRuleset saved;
  saved.with_file("(built in)/edition", "2").with("effects", text);
  BOOST_TEST(saved.last_condition() == excluded);
  BOOST_TEST(TinyRuleset("+Freeciv-3.0-ruleset civrules").with("effects", text).last_condition() ==
             excluded);
}

BOOST_AUTO_TEST_CASE(the_options_tell_the_dialect) {
  BOOST_TEST(dialect_of("1.9") == "2.1");
  BOOST_TEST(dialect_of("1.9+2007.Oct.26") == "2.2");
  BOOST_TEST(dialect_of("Freeciv-2.4-ruleset") == "2.4");
  BOOST_TEST(dialect_of("+Freeciv-ruleset-Devel-2013.Apr.23") == "2.5");
  BOOST_TEST(dialect_of("+Freeciv-ruleset-Devel-2014.September.14c") == "2.6");
  BOOST_TEST(dialect_of("web-compatible,+Freeciv-3.2-ruleset") == "3.2");
  BOOST_TEST(dialect_of("+Freeciv-ruleset-3.4-Devel-2025.Jan.17") == "3.4-dev");
  BOOST_TEST(dialect_of(forked) == "3.1");
  BOOST_TEST(dialect_of(std::string(forked) + " +Vision_Layer") == "freeciv21");
  BOOST_TEST(version("4.0").faults() == "tiny/game.ruleset:2:11 unsupported-version");
}

BOOST_AUTO_TEST_CASE(a_name_or_the_user_settles_what_the_options_cannot) {
  TinyRuleset named(forked);
  BOOST_TEST(
      name_of(named.with("effects", "[effect_x]\ntype = \"HP_Regen_Min\"\n").rules().dialect) ==
      "freeciv21");
  TinyRuleset chosen(forked);
  chosen.request.dialect = Dialect::freeciv21;
  BOOST_TEST(total(chosen.rules(), EffectType::bombard_limit_pct) == 1);
  BOOST_TEST(total(chosen.rules(), EffectType::nation_intelligence) == 13);
}

BOOST_AUTO_TEST_CASE(version_2_0_is_refused_by_name) {
  TinyRuleset tiny("1.9");
  tiny.disk.files.erase("data/tiny/effects.ruleset");
  BOOST_TEST(tiny.faults() == "tiny/game.ruleset:2:11 unsupported-version");
  BOOST_TEST(tiny.report.diagnostics()[0].message.find("2.0") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(local_means_the_tile_until_3_2) {
  const auto extra_range = [](std::string_view number, const std::string& range) {
    return version(number)
        .with("terrain", "[extra_well]\nname = \"Well\"\n")
        .with("effects", effect_with("\"Extra\", \"Well\", \"" + range + "\""))
        .last_condition();
  };
  BOOST_TEST(extra_range("3.1", "Local") == "Extra \"Well\" (Tile)");
  BOOST_TEST(extra_range("3.2", "Local") == "Extra \"Well\" (Local)");
  BOOST_TEST(extra_range("3.2", "Tile") == "Extra \"Well\" (Tile)");
  BOOST_TEST(row_faults(R"("Terrain", "Plains", "Local")", "3.2") == "effects:4:22 bad-range");
  BOOST_TEST(row_faults(R"("Terrain", "Plains", "Here")", "3.2") == "effects:4:22 bad-range");
}

BOOST_AUTO_TEST_CASE(later_versions_may_know_more_than_our_tables) {
  BOOST_TEST(row_faults(R"("MinCities", 3, "Player")", "3.1") == "effects:4:1 unknown-name");
  BOOST_TEST(row_faults(R"("FutureTechs", 3, "Player")", "3.3") ==
             "effects:4:1 not-stock-freeciv?");
  BOOST_TEST(row_faults(R"("UnitTypeFlag", "Novel", "Local")", "3.3") ==
             "effects:4:17 unknown-name?");
  BOOST_TEST(row_faults(R"("Action", "Juggle", "Local")", "3.3") == "effects:4:11 unknown-name?");
  BOOST_TEST(row_faults(R"("UnitFlag", "Novel", "Local")") == "effects:4:13 unknown-name");
  BOOST_TEST(row_faults(R"("DiplRel", "Is foreign", "Local")", "3.2") ==
             "effects:4:12 unknown-name");
  BOOST_TEST(meaning(R"("DiplRel", "Foreign", "Local")", "3.2") ==
             "DiplRel \"Is foreign\" (Local)");
}

BOOST_AUTO_TEST_CASE(old_versions_keep_their_own_meaning) {
  BOOST_TEST(meaning(R"("Tech", "Pottery", "World")", "2.5") == "Tech \"Pottery\" (World, ever)");
  BOOST_TEST(meaning(R"("Building", "Kiln", "Local")", "2.5") ==
             "(Building \"Kiln\" (Local) and Building \"Kiln\" (City))");
  BOOST_TEST(meaning(R"("Special", "Irrigation", "Local")", "2.5") ==
             "Extra \"Irrigation\" (Tile)");
  BOOST_TEST(meaning(R"("Tech", "Nonsense", "Player")", "2.3") == "None \"\" (Local)");
  BOOST_TEST(version("2.4")
                 .with("effects", effect_with(R"("Tech", "Pottery", "Player", 1)",
                                              R"("type", "name", "range", "negated")"))
                 .last_condition() == "not Tech \"Pottery\" (Player)");
}

BOOST_AUTO_TEST_CASE(before_2_3_an_exclusion_with_nothing_to_test_does_not_block) {
  const auto exclusion = [](std::string_view options) {
    TinyRuleset tiny(options);
    tiny.with("effects",
              "[effect_x]\nname = \"Growth_Food\"\nnreqs = { \"type\", \"name\", "
              "\"range\"\n\"MinSize\", \"3\", \"City\"\n}\n");
    const Ruleset& rules = tiny.rules();
    return std::ranges::find(rules.effects, "effect_x", &Effect::section)
        ->condition.operand()
        .operand()
        .op;
  };
  BOOST_TEST((exclusion("1.9") == Condition::Op::certainly));
  BOOST_TEST((exclusion("+Freeciv-2.5-ruleset") == Condition::Op::atom));
}

BOOST_AUTO_TEST_CASE(every_rule_built_into_the_oldest_version_comes_through) {
  TinyRuleset tiny("1.9");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(total(rules, EffectType::turn_years) == 1);
  BOOST_TEST(total(rules, EffectType::irrig_possible) == 3);
  BOOST_TEST(rules.terrains[TerrainId(0)].native_to.size() == 5);
  for (const Action action :
       {Action::found_city, Action::attack, Action::conquer_city, Action::incite_city,
        Action::incite_city_escape, Action::help_wonder, Action::paradrop_unit}) {
    BOOST_TEST(std::ranges::count(rules.enablers, id_of(action), &ActionEnabler::action) > 0,
               name_of(action));
  }
}

BOOST_AUTO_TEST_CASE(goods_that_a_city_provides_itself_must_not_ask_for_themselves) {
  const std::string salt = R"([goods_salt]
name = "Salt"
reqs = { "type", "name", "range"
"Good", "Salt", "City"
}
)";
  BOOST_TEST(version("3.3").with("game", salt).faults() == "");
  BOOST_TEST(version("3.3").with("game", salt + "flags = \"Self-Provided\"\n").faults() ==
             "game:4:1 self-reference");
}

BOOST_AUTO_TEST_CASE(later_fields_map_onto_the_same_mechanics) {
  TinyRuleset tiny = version("3.3");
  tiny.with("units",
            "reqs = { \"type\", \"name\", \"range\"\n\"Tech\", \"Pottery\", \"Player\"\n}\n")
      .with("actions", R"([enabler_dig]
action = "Build Irrigation"
[enabler_recover]
action = "Disband Unit Recover"
[enabler_second]
action = "Bombard 2"
[actions]
bombard_2_max_range = 3
)");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(rules.unit_types[UnitTypeId(0)].tech_req.value() == 1);
  BOOST_TEST(total(rules, EffectType::irrig_possible) == 1);
  BOOST_TEST((rules.enablers[ActionEnablerId(1)].action == id_of(Action::recycle_unit)));
  const ActionType& second = rules.actions[rules.actions.find("Bombard 2")];
  BOOST_TEST((second.result == ActionResult::bombard));
  BOOST_TEST(second.max_distance == 3);
}

BOOST_AUTO_TEST_CASE(an_action_has_its_name_in_the_version_and_the_old_one_as_an_alias) {
  const auto name_in = [](TinyRuleset tiny, Action action) {
    const Ruleset& rules = tiny.rules();
    BOOST_TEST((rules.actions.find(name_of(action)) == id_of(action)));
    return rules.actions[id_of(action)].name;
  };
  BOOST_TEST(name_in(version("3.0"), Action::recycle_unit) == "Recycle Unit");
  BOOST_TEST(name_in(freeciv21(), Action::recycle_unit) == "Recycle Unit");
  BOOST_TEST(name_in(TinyRuleset(forked), Action::recycle_unit) == "Recycle Unit");
  BOOST_TEST(name_in(version("3.1"), Action::recycle_unit) == "Disband Unit Recover");
  BOOST_TEST(name_in(version("3.2"), Action::conquer_city) == "Conquer City");
  BOOST_TEST(name_in(version("3.3"), Action::conquer_city) == "Conquer City Shrink");
}

BOOST_AUTO_TEST_CASE(up_to_2_4_an_unknown_reference_is_none) {
  const auto slip = [](std::string_view number) {
    return edited(version(number), "terrain", "transform_result = \"no\"",
                  "transform_result = \"terrain_steppe\"");
  };
  BOOST_TEST(slip("2.3").faults() == "tiny/terrain.ruleset:20:20 unknown-name?");
  BOOST_TEST(!slip("2.4").rules().terrains[TerrainId(0)].transform.result);
  BOOST_TEST(slip("2.5").faults() == "tiny/terrain.ruleset:20:20 unknown-name");
  BOOST_TEST(version("2.3").with("terrain", "resources = \"resource_x\"\n").faults() ==
             "terrain:1:13 unknown-name?");
  const std::string keys = "impr_req = \"Kilm\"\nconvert_to = \"Diger\"\n";
  BOOST_TEST(version("2.3").with("units", keys).faults() ==
             "units:1:12 unknown-name?; units:2:14 unknown-name?");
  BOOST_TEST(version("2.5").with("units", keys).faults() ==
             "units:1:12 unknown-name; units:2:14 unknown-name");
  TinyRuleset sound = version("2.3");
  sound.with("units", "impr_req = \"Tower\"\n");
  BOOST_TEST(sound.rules().unit_types[UnitTypeId(0)].building_req.value() == 1);
}

BOOST_AUTO_TEST_CASE(freeciv21_has_keys_and_values_of_its_own) {
  const auto sentries = [](int range) {
    TinyRuleset tiny = freeciv21();
    tiny.with("units", fmt::format("[control]\nsentry_range = {}\n", range));
    return tiny;
  };
  BOOST_TEST(!is_unused(sentries(3).rules(), "control.sentry_range"));
  BOOST_TEST(is_unused(sentries(5).rules(), "control.sentry_range"));
  BOOST_TEST(sentries(16).faults() == "units:2:16 bad-value?");

  TinyRuleset harmless = edited(freeciv21(), "units", "firepower = 1", "firepower = 0");
  BOOST_TEST(harmless.faults() == "");
  BOOST_TEST(is_unused(harmless.rules(), "unit_digger.firepower"));

  const std::string style =
      "[settings]\nset = { \"name\", \"value\"\n\"caravan_bonus_style\", \"LINEAR\"\n}\n";
  BOOST_TEST(freeciv21().with("game", style).rules().settings[Setting::caravan_bonus_style] == 2);
  BOOST_TEST(version("3.2").with("game", style).rules().settings[Setting::caravan_bonus_style] ==
             0);
  BOOST_TEST(version("3.2").with("game", style).faults() == "game:3:24 bad-value?");
}

BOOST_AUTO_TEST_CASE(the_rulesets_of_freeciv_load_with_no_fault_and_nothing_unread,
                     *test::needs_freeciv_data()) {
  const std::string data = test::freeciv_data_folder;
  for (const char* name :
       {"alien", "civ1", "civ2", "civ2civ3", "classic", "experimental", "multiplayer", "sandbox"}) {
    Report report;
    load::FileSystem disk;
    const auto reading =
        load::load_with_syntax({.ruleset = name, .data_path = {data}}, disk, report);
    BOOST_TEST(render(report) == "");
    BOOST_TEST(reading.packages.front().documents.size() == 10U);
  }
}
