// `check` gives the verdict of the ruleset's own server. Each fault here is one that the real
// server of that version refuses.

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "load/tiny_ruleset.hpp"
#include "load/with_syntax.hpp"

using namespace civrules;
using testing::effect_with, testing::TinyRuleset;

namespace {

constexpr std::string_view whole_game = R"([research]
free_tech_method = "Goal"
[playercolors]
background.r = 0
background.g = 0
background.b = 0
[goods_salt]
name = "Salt"
)";

constexpr std::string_view whole_cities = R"([specialist_bard]
name = "Bard"
graphic = "-"
[missing_unit_upkeep]
shield_wipe = TRUE
)";

constexpr std::string_view whole_styles = R"([style_plain]
name = "Plain"
[citystyle_plain]
name = "Plain"
reqs = { "type", "name", "range"
"Style", "Plain", "Player"
}
)";

constexpr std::string_view whole_effects = R"([effect_sight]
type = "City_Vision_Radius_Sq"
[effect_rates]
type = "Max_Rates"
)";

/// A tiny ruleset with all that its version's server needs, loaded as `check` loads it.
class WholeRuleset {
 public:
  explicit WholeRuleset(std::string_view version)
      : tiny_(fmt::format("+Freeciv-{}-ruleset", version)), version_(version) {
    const bool is_later = version != "3.0";
    for (const auto& [path, text] : tiny_.disk.files) {
      tiny_.disk.files[path].insert(text.find("options"),
                                    fmt::format("format_version = {}\n", format()));
    }
    add("game", whole_game)
        .add("cities", whole_cities)
        .add("styles", whole_styles)
        .add("effects", whole_effects);
    add("units", fmt::format("roles = \"FirstBuild\", \"Ferryboat\", "
                             "\"ExplorerStartUnit\"\n[veteran_system]\nveteran_names = \"green\"\n"
                             "veteran_power_fact = 100\nveteran_{}raise_chance = "
                             "0\nveteran_work_raise_chance = 0\nveteran_move_bonus = 0\n",
                             is_later ? "base_" : ""));
    replace("terrain", "class = \"Land\"", "class = \"Oceanic\"");
    if (is_later) {
      add("game", "[clause_gold]\ntype = \"Gold\"\n");
      replace("terrain", "irrigation_result = \"yes\"",
              "cultivate_result = \"no\"\ncultivate_time = 0");
      replace("terrain", "mining_result = \"no\"", "plant_result = \"no\"\nplant_time = 0");
    }
    if (version == "3.2") {
      replace("units", "tech_req = \"None\"\n", "");
    }
  }

  int format() const { return 10 * (version_.back() - '0' + 1); }
  WholeRuleset& with_format(int number) {
    for (const std::string_view part :
         {"game", "cities", "styles", "effects", "actions", "techs", "buildings", "governments",
          "terrain", "units", "nations"}) {
      replace(part, fmt::format("format_version = {}", format()),
              fmt::format("format_version = {}", number));
    }
    return *this;
  }
  /// Adds to the file that has the actions.
  WholeRuleset& actions(std::string_view text) {
    return add(version_ == "3.2" ? "actions" : "game", text);
  }
  WholeRuleset& add(std::string_view part, std::string_view text) {
    file(part) += text;
    return *this;
  }
  WholeRuleset& replace(std::string_view part, std::string_view old, std::string_view text) {
    file(part).replace(file(part).find(old), old.size(), text);
    return *this;
  }
  WholeRuleset& enabler(std::string_view action, std::string_view actor,
                        std::string_view target = "") {
    std::string text = fmt::format("[actionenabler_x]\naction = \"{}\"\n", action);
    for (const auto& [side, rows] : {std::pair("actor", actor), std::pair("target", target)}) {
      if (!rows.empty()) {
        text += fmt::format("{}_reqs = {{ \"type\", \"name\", \"range\", \"present\"\n{}\n}}\n",
                            side, rows);
      }
    }
    return actions(text);
  }

  /// The codes of the faults, each with `?` if it is a warning.
  std::string codes() {
    Report report;
    load::FileSystem files(tiny_.disk);
    rules = load::load_with_syntax(tiny_.request, files, report).rules;
    std::string text;
    for (const Diagnostic& fault : report.diagnostics()) {
      text += fmt::format("{}{}{}", text.empty() ? "" : " ", fault.code.name,
                          fault.severity == Severity::warning ? "?" : "");
    }
    return text;
  }

  std::shared_ptr<const Ruleset> rules;

 private:
  std::string& file(std::string_view part) {
    return tiny_.disk.files.at(fmt::format("data/tiny/{}.ruleset", part));
  }

  TinyRuleset tiny_;
  std::string_view version_;
};

/// The codes for 3.0, 3.1 and 3.2, separated by slashes.
std::string by_version(const auto& edit) {
  std::string text;
  for (const std::string_view version : {"3.0", "3.1", "3.2"}) {
    WholeRuleset ruleset(version);
    edit(ruleset);
    text += (version == "3.0" ? "" : "/") + ruleset.codes();
  }
  return text;
}

std::string after_adding(std::string_view part, const std::string& text) {
  return by_version([&](WholeRuleset& ruleset) { ruleset.add(part, text); });
}

std::string after_replacing(std::string_view part, std::string_view old, std::string_view text) {
  return by_version([&](WholeRuleset& ruleset) { ruleset.replace(part, old, text); });
}

std::string with_option(const std::string& line, std::string_view section = "actions") {
  return by_version(
      [&](WholeRuleset& one) { one.actions(fmt::format("[{}]\n{}\n", section, line)); });
}

std::string with_rows(const std::string& rows) {
  return after_adding("effects", effect_with(rows));
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_whole_ruleset_has_no_fault_in_any_version) {
  BOOST_TEST(after_adding("game", "") == "//");
}

BOOST_AUTO_TEST_CASE(a_name_is_refused_by_the_versions_that_lack_it) {
  BOOST_TEST(with_rows(R"("UnitState", "OnDomesticTile", "Local")") ==
             "/unknown-name/unknown-name");
  BOOST_TEST(with_rows(R"("PlayerFlag", "AI", "Player")") == "unknown-name/unknown-name/");
  BOOST_TEST(with_rows(R"("Activity", "Pollution", "Local")") == "unknown-name//unknown-name");
  BOOST_TEST(with_rows(R"("ServerSetting", "alltemperate", "World")") == "//unknown-name");
  BOOST_TEST(with_rows(R"("UnitFlag", "OneAttack", "Local")") == "/unknown-name/unknown-name");
  BOOST_TEST(with_rows(R"("Terrain", "Plains", "Tile")") == "bad-range?/bad-range/");
  BOOST_TEST(after_adding("effects", "[effect_x]\ntype = \"User_Effect_1\"\n") == "unknown-name//");
  BOOST_TEST(after_adding("terrain", "flags = \"EnterBorders\"\n") == "unknown-name/unknown-name/");
  BOOST_TEST(after_replacing("buildings", "\"GreatWonder\"", "\"Convert\"") ==
             "unknown-name/unknown-name/");
  BOOST_TEST(after_replacing("game", "\"Goal\"", "\"Gaol\"") ==
             "unknown-name/unknown-name/unknown-name");
}

BOOST_AUTO_TEST_CASE(later_servers_find_more_clashes_in_a_list) {
  BOOST_TEST(
      with_rows("\"UnitType\", \"Digger\", \"Local\"\n\"UnitClass\", \"Land\", \"Local\", FALSE") ==
      "/contradiction/contradiction");
  BOOST_TEST(with_rows("\"MinSize\", 2, \"City\"\n\"MinSize\", 3, \"City\"") ==
             "contradiction/contradiction/contradiction");
  BOOST_TEST(
      with_rows(
          "\"CityTile\", \"Center\", \"Adjacent\"\n\"CityTile\", \"Claimed\", \"Adjacent\"") ==
      "contradiction//");
  BOOST_TEST(with_rows("\"CityTile\", \"Center\", \"Adjacent\"\n\"CityTile\", \"Claimed\", "
                       "\"Adjacent\", FALSE") == "//contradiction");
  BOOST_TEST(with_rows(R"("ServerSetting", "singlepole", "World")") ==
             "/incomplete-rules/unknown-name");
}

BOOST_AUTO_TEST_CASE(an_effect_of_3_2_cannot_keep_an_extra_at_local) {
  const auto edit = [](WholeRuleset& one) {
    one.add("terrain", "[extra_well]\nname = \"Well\"\ncategory = \"Infra\"\n")
        .add("effects", effect_with(R"("Extra", "Well", "Local")"));
  };
  BOOST_TEST(by_version(edit) == "//bad-range");
}

BOOST_AUTO_TEST_CASE(an_enabler_needs_the_rows_that_its_version_demands) {
  BOOST_TEST(by_version([](WholeRuleset& one) { one.enabler("Found City", ""); }) ==
             "/incomplete-rules/incomplete-rules");
  BOOST_TEST(by_version([](WholeRuleset& one) {
               one.enabler("Found City", "", R"("TerrainFlag", "NoCities", "Adjacent", FALSE)");
             }) == "/incomplete-rules/incomplete-rules");
  BOOST_TEST(WholeRuleset("3.2")
                 .enabler("Found City", "", R"("TerrainFlag", "NoCities", "Tile", FALSE)")
                 .codes() == "");
  // No unit type here is NonMil, which is enough from 3.1 on.
  BOOST_TEST(by_version([](WholeRuleset& one) {
               one.enabler("Attack", R"("DiplRel", "War", "Local")");
             }) == "incomplete-rules//");
  BOOST_TEST(WholeRuleset("3.1")
                 .enabler("Conquer Extras 2", R"("MinMoveFrags", 2, "Local")",
                          R"("CityTile", "Extras Owned", "Local", FALSE)")
                 .codes() == "");
  BOOST_TEST(
      WholeRuleset("3.1").enabler("Conquer Extras 2", R"("MinMoveFrags", 2, "Local")").codes() ==
      "incomplete-rules");
  BOOST_TEST(
      WholeRuleset("3.2").enabler("Explode Nuclear", R"("DiplRel", "War", "Local")").codes() ==
      "incomplete-rules");
  BOOST_TEST(WholeRuleset("3.2")
                 .enabler("Explode Nuclear", R"("DiplRel", "War", "Local")",
                          R"("CityTile", "Claimed", "Tile")")
                 .codes() == "");
}

BOOST_AUTO_TEST_CASE(keys_must_be_there_within_bounds_and_agree) {
  BOOST_TEST(after_replacing("terrain", "transform_time = 0", "transform_time = 5") ==
             "/contradiction/contradiction");
  BOOST_TEST(after_replacing("terrain", "road_time = 2", "road_time = 7000") ==
             "bad-value/bad-value/bad-value");
  BOOST_TEST(after_replacing("buildings", "upkeep = 0", "upkeep = 1") ==
             "bad-value?/bad-value/bad-value");
  BOOST_TEST(after_replacing("units", "fuel = 0", "fuel = 0\nveteran_move_bonus = 1") ==
             "missing-key/missing-key/missing-key");
  BOOST_TEST(after_replacing("units", ", \"ExplorerStartUnit\"", "") ==
             "/incomplete-rules/incomplete-rules");
  BOOST_TEST(after_replacing("styles", R"("Style", "Plain", "Player")", "") ==
             "incomplete-rules/incomplete-rules/incomplete-rules");
  BOOST_TEST(after_replacing("effects", "Max_Rates", "Make_Happy") == "//incomplete-rules");
  BOOST_TEST(after_replacing("game", "[goods_salt]\nname = \"Salt\"", "") ==
             "incomplete-rules/incomplete-rules/incomplete-rules");
}

BOOST_AUTO_TEST_CASE(what_a_server_passes_over_gets_a_warning) {
  BOOST_TEST(after_replacing("cities", "[missing_unit_upkeep]\nshield_wipe = TRUE", "") ==
             "incomplete-rules?/incomplete-rules?/incomplete-rules?");
  BOOST_TEST(WholeRuleset("3.1").replace("game", "[clause_gold]\ntype = \"Gold\"", "").codes() ==
             "incomplete-rules?");
  BOOST_TEST(WholeRuleset("3.1").add("game", "[actions]\nui_name_road = \"%sRoad%s\"\n").codes() ==
             "");
  BOOST_TEST(WholeRuleset("3.1").add("game", "[actions]\nui_name_road = \"%Road%s\"\n").codes() ==
             "wrong-type?");
  BOOST_TEST(
      WholeRuleset("3.2").add("actions", "[actions]\nui_name_road = \"%sRoad%s\"\n").codes() ==
      "unknown-key?");
}

BOOST_AUTO_TEST_CASE(a_key_that_the_version_ignores_is_ignored_with_a_warning) {
  WholeRuleset leftover("3.2");
  BOOST_TEST(leftover.replace("units", "fuel = 0", "fuel = 0\ntech_req = \"Nonesuch\"").codes() ==
             "unknown-key?");
  WholeRuleset early("3.1");
  early.replace("units", "fuel = 0",
                "fuel = 0\nreqs = { \"type\", \"name\", \"range\"\n\"MinSize\", 3, \"City\"\n}");
  BOOST_TEST(early.codes() == "unknown-key?");
  BOOST_TEST(early.rules->unit_types[UnitTypeId(0)].reqs.is_trivial());
}

BOOST_AUTO_TEST_CASE(an_effect_sees_no_more_than_its_version_shows_it) {
  const auto condition = [](std::string_view version, std::string_view row) {
    return TinyRuleset(fmt::format("+Freeciv-{}-ruleset", version))
        .with("effects", fmt::format("[effect_x]\ntype = \"Attack_Bonus\"\nreqs = {{ \"type\", "
                                     "\"name\", \"range\", \"present\"\n{}\n}}\n",
                                     row))
        .last_condition();
  };
  BOOST_TEST(condition("3.2", R"("MinVeteran", 1, "Local")") == "MinVeteran \"1\" (Local)");
  BOOST_TEST(condition("3.1", R"("MinVeteran", 1, "Local")") ==
             "MinVeteran \"1\" (Local) and never");
  BOOST_TEST(condition("3.0", R"("Action", "Attack", "Local", FALSE)") == "always");
}

BOOST_AUTO_TEST_CASE(an_action_goes_by_the_name_that_its_version_has) {
  const auto enabling = [](std::string_view action) {
    return by_version([&](WholeRuleset& one) { one.enabler(action, ""); });
  };
  BOOST_TEST(enabling("Recycle Unit") == "/unknown-name/unknown-name");
  BOOST_TEST(enabling("Disband Unit Recover") == "unknown-name//");
  BOOST_TEST(with_rows(R"("Action", "Recycle Unit", "Local")") == "/unknown-name/unknown-name");
  BOOST_TEST(with_rows(R"("Action", "Conquer City Shrink", "Local")") ==
             "unknown-name/unknown-name/unknown-name");
  BOOST_TEST(after_adding("cities", "shield_unit_act = \"Recycle Unit\"\n") ==
             "/unknown-name/unknown-name");
  BOOST_TEST(with_option(R"(quiet_actions = "Attack", "Unit Move")") == "unknown-name//");
  BOOST_TEST(with_option(R"(quiet_actions = "")") == "unknown-name/unknown-name/unknown-name");
}

BOOST_AUTO_TEST_CASE(an_option_must_suit_its_action_even_if_nothing_enables_that) {
  const std::string_view refused = "unknown-key?/bad-value/bad-value";
  const std::string_view taken = "unknown-key?//";
  BOOST_TEST(with_option(R"(diplchance_initial_odds = "Spread Plague")") == taken);
  BOOST_TEST(with_option(R"(diplchance_initial_odds = "User Action 1")") == refused);
  BOOST_TEST(with_option(R"(attack_actions = "Bombard 2")", "auto_attack") == taken);
  BOOST_TEST(with_option(R"(attack_actions = "Nuke Units")", "auto_attack") == refused);
  BOOST_TEST(with_option(R"(attack_blocked_by = "Bombard")") == taken);
  BOOST_TEST(with_option(R"(attack_blocked_by = "User Action 1")") == refused);
  BOOST_TEST(with_option("attack_blocked_by = \"User Action 1\"\nuser_action_1_target_kind = "
                         "\"Tile\"") == "unknown-key? unknown-key?//");
  BOOST_TEST(with_option(R"(pillage_target_kind = "Extras")") == taken);
  BOOST_TEST(with_option(R"(pillage_target_kind = "City")") == refused);
  BOOST_TEST(with_option(R"(nuke_city_target_kind = "Stack")") == refused);
  BOOST_TEST(with_option(R"(unit_stack_death = "Unit Move")") == taken);
  BOOST_TEST(with_option(R"(unit_stack_death = "Unit Mvoe")") ==
             "unknown-key?/unknown-name/unknown-name");
}

BOOST_AUTO_TEST_CASE(the_ranges_of_an_action_have_bounds) {
  BOOST_TEST(with_option("user_action_1_min_range = 1") == "unknown-key?//");
  BOOST_TEST(with_option("user_action_1_min_range = 2") == "unknown-key?/bad-value/bad-value");
  BOOST_TEST(with_option("user_action_1_min_range = -1") ==
             "unknown-key?/bad-value? bad-value/bad-value? bad-value");
  BOOST_TEST(with_option(R"(bombard_max_range = "unlimited")") == "//");
  BOOST_TEST(with_option("bombard_max_range = 128017") == "//");
  BOOST_TEST(with_option("bombard_max_range = 128018") == "bad-value/bad-value/bad-value");
}

BOOST_AUTO_TEST_CASE(only_a_founder_needs_a_sound_city_size) {
  WholeRuleset ruleset("3.2");
  BOOST_TEST(ruleset.replace("units", "fuel = 0", "fuel = 0\ncity_size = 0").codes() ==
             "bad-value?");
  ruleset.enabler("Found City", R"("UnitFlag", "Settlers", "Local", FALSE)",
                  R"("TerrainFlag", "NoCities", "Tile", FALSE)");
  BOOST_TEST(ruleset.codes() == "bad-value?");
  ruleset.replace("actions", R"("Local", FALSE)", R"("Local", TRUE)");
  BOOST_TEST(ruleset.codes() == "bad-value? bad-value");
}

BOOST_AUTO_TEST_CASE(an_older_format_makes_the_server_convert_the_file) {
  const auto declaring = [](std::string_view flag, int format) {
    return by_version([&](WholeRuleset& one) {
      one.with_format(format).add(
          "units", fmt::format("[control]\nflags = {{ \"name\"\n\"{}\"\n}}\n", flag));
    });
  };
  BOOST_TEST(declaring("Cities", 7) == "duplicate//unsupported-version");
  BOOST_TEST(declaring("Cities", 99) == "//");
  BOOST_TEST(declaring("Cant_Fortify", 10) == "duplicate/duplicate/unsupported-version");
}

BOOST_AUTO_TEST_CASE(the_experimental_level_is_refused_by_3_0_and_later_is_hard) {
  const std::string row = R"("AI", "Experimental", "Player")";
  BOOST_TEST(with_rows(row) == "unknown-name//");
  BOOST_TEST(
      TinyRuleset("+Freeciv-3.1-ruleset").with("effects", effect_with(row)).last_condition() ==
      "AI \"Hard\" (Player)");
}

BOOST_AUTO_TEST_CASE(techs_of_one_cost_have_no_cheapest_and_embedded_nations_exist) {
  BOOST_TEST(after_replacing("game", "\"Goal\"", "\"Cheapest\"") ==
             "contradiction/contradiction/contradiction");
  BOOST_TEST(after_adding("nations", "[ruledit]\nembedded_nations = \"Aran\"\n") == "//");
  BOOST_TEST(after_adding("nations", "[ruledit]\nembedded_nations = \"Arran\"\n") ==
             "unknown-name/unknown-name/unknown-name");
}

BOOST_AUTO_TEST_CASE(only_3_2_has_a_default_for_hit_points) {
  BOOST_TEST(after_replacing("units", "hitpoints = 10\n", "") == "missing-key/missing-key/");
  WholeRuleset ruleset("3.2");
  ruleset.replace("units", "hitpoints = 10\n", "").codes();
  BOOST_TEST(ruleset.rules->unit_types[UnitTypeId(0)].hit_points == 10);
}
