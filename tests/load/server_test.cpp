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
      tiny_.disk.files[path].insert(text.find("options"), "format_version = 10\n");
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
    return add(version_ == "3.2" ? "actions" : "game", text);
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
