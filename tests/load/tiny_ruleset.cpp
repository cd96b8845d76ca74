#include "load/tiny_ruleset.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "load/with_syntax.hpp"
#include "syntax/support.hpp"

namespace civrules::testing {
namespace {

constexpr std::string_view techs = R"(
[advance_pottery]
name = _("Pottery")
req1 = "None"
req2 = "None"
[advance_wheel]
name = _("?tech:The Wheel")
req1 = "Pottery"
req2 = "None"
)";

constexpr std::string_view buildings = R"(
[building_kiln]
name = "Kiln"
genus = "Improvement"
build_cost = 20
upkeep = 1
sabotage = 100
[building_tower]
name = "Tower"
genus = "GreatWonder"
build_cost = 200
upkeep = 0
sabotage = 0
)";

constexpr std::string_view governments = R"(
[governments]
during_revolution = "Chaos"
[government_chaos]
name = "Chaos"
graphic = "-"
ruler_male_title = "%s"
ruler_female_title = "%s"
[government_chiefs]
name = "Chiefs"
graphic = "-"
ruler_male_title = "%s"
ruler_female_title = "%s"
)";

constexpr std::string_view terrain = R"(
[terrain_plains]
name = "Plains"
identifier = "p"
graphic = "-"
color.r = 0
color.g = 99
color.b = 0
class = "Land"
movement_cost = 1
defense_bonus = 0
irrigation_result = "yes"
irrigation_food_incr = 1
irrigation_time = 5
mining_result = "no"
mining_shield_incr = 0
mining_time = 0
transform_result = "no"
transform_time = 0
road_time = 2
base_time = 1
native_to = "Land"
)";

constexpr std::string_view units = R"(
[unitclass_land]
name = "Land"
min_speed = 1
hp_loss_pct = 0
[unit_digger]
name = "Digger"
graphic = "-"
class = "Land"
tech_req = "None"
obsolete_by = "None"
build_cost = 20
pop_cost = 0
attack = 0
defense = 1
hitpoints = 10
firepower = 1
move_rate = 1
vision_radius_sq = 2
transport_cap = 0
fuel = 0
uk_happy = 0
flags = "Settlers"
)";

}  // namespace

TinyRuleset::TinyRuleset(std::string_view options) {
  const auto add = [&](std::string_view part, std::string_view body) {
    disk.files[fmt::format("data/tiny/{}.ruleset", part)] =
        fmt::format("[datafile]\noptions = \"{}\"\n{}", options, body);
  };
  for (const std::string_view part : {"game", "cities", "styles", "effects", "actions"}) {
    add(part, "");
  }
  add("techs", techs);
  add("buildings", buildings);
  add("governments", governments);
  add("terrain", terrain);
  add("units", units);
  add("nations", "[compatibility]\ndefault_government = \"Chiefs\"\n[nation_a]\nname = \"Aran\"\n");
}

TinyRuleset& TinyRuleset::with(const std::string& part, const std::string& text) {
  disk.files["data/tiny/" + part + ".ruleset"] += fmt::format("*include \"{}\"\n", part);
  return with_file("data/" + part, text);
}

TinyRuleset& TinyRuleset::with_file(const std::string& path, const std::string& text) {
  disk.files[path] = text;
  return *this;
}

TinyRuleset& TinyRuleset::with_plugin(const std::string& text, const std::string& path) {
  request.plugins.push_back(path);
  return with_file(path, text);
}

TinyRuleset& TinyRuleset::with_discovery(const std::string& keys) {
  return with_plugin(
      R"({"discoveries": [{"id": "d", "name": "a discovery", "eventTimeToTrigger": 5475000000,)"
      "\n" +
          keys + "}]}",
      "data/d.json");
}

TinyRuleset& TinyRuleset::as_first_edition() {
  return with_file("(built in)/discoveries.ruleset", std::string(load::built_in_discovery_rules()));
}

std::string TinyRuleset::faults() {
  report = Report();
  load::FileSystem files(disk);
  rules_ = load::load_ruleset(request, files, report);
  BOOST_TEST_REQUIRE((rules_ == nullptr) == report.has_errors());
  std::string text = faults_of(report);
  for (auto at = text.find("data/"); at != std::string::npos; at = text.find("data/")) {
    text.erase(at, std::string_view("data/").size());
  }
  return text;
}

const Ruleset& TinyRuleset::rules() {
  faults();
  BOOST_TEST_REQUIRE(!report.has_errors(), render(report));
  return *rules_;
}

std::string TinyRuleset::last_condition() {
  const Ruleset& loaded = rules();
  std::string text;
  for (const Effect& effect : loaded.effects) {
    text = effect.section.empty() ? text : describe(loaded, effect.condition);
  }
  return text;
}

std::string plugin_names(const Ruleset& rules) {
  std::string names;
  for (const Plugin& plugin : rules.plugins) {
    names += plugin.name + (plugin.automatic ? "* " : " ");
  }
  return names;
}

std::string on_event(std::string_view name, std::string_view event, std::string_view type,
                     std::string_view value, std::string_view more) {
  return fmt::format(
      "[effect_{}]\ntype = \"{}\"\nvalue = \"{}\"\n{}reqs = {{ \"type\", \"name\"\n\"Event\", "
      "\"{}\"\n}}\n",
      name, type, value, more, event);
}

std::string effect_with(const std::string& rows, const std::string& columns) {
  return fmt::format("[effect_x]\ntype = \"Growth_Food\"\nreqs = {{ {}\n{}\n}}\n", columns, rows);
}

}  // namespace civrules::testing
