// What civrules adds: events, variables, amendments and discoveries.

#include <boost/test/unit_test.hpp>

#include "load/tiny_ruleset.hpp"
#include "syntax/support.hpp"

using namespace civrules;
using testing::effect_with, testing::TinyRuleset;

namespace {

/// An effect of the Hut event, whose own keys start on line 5.
std::string on_hut(const std::string& keys) {
  return "[effect_x]\nreqs = { \"type\", \"name\"\n\"Event\", \"Hut\"\n}\n" + keys + "\n";
}

std::string hut_faults(const std::string& keys) {
  return TinyRuleset().with_plugin(on_hut(keys)).faults();
}

std::string gain_condition(const std::string& list) {
  TinyRuleset tiny;
  const Ruleset& rules = tiny.with_discovery("\"gainConditions\": " + list).rules();
  return describe(rules, rules.discoveries[DiscoveryId(0)].gain);
}

/// The item starts in column 3 of line 3.
std::string item_faults(const std::string& key, const std::string& item) {
  return TinyRuleset().with_discovery("\"" + key + "\": [\n \"" + item + "\"]").faults();
}

std::int64_t quantity(const Ruleset& rules, const Terrain& terrain, CellQuantity::Kind kind,
                      std::string_view name) {
  for (const CellQuantityId id : rules.cell_quantities.ids()) {
    if (rules.cell_quantities[id].kind == kind && rules.cell_quantities[id].name == name) {
      return terrain.cell[id];
    }
  }
  return -1;
}

const std::string full_plugin = R"plugin([event_feast]
name = "Feast"
parts = "city"
[knowledge_brewing]
name = "brewing"
drive = "[INV]cell_hilliness"
initial = 0.5
[discovery_layer_clay]
name = "clay"
max = 10
[discovery_cell_plains]
terrain = "Plains"
hilliness_pct = 40
layers = { "name", "value"
"clay", 7
}
[effect_feast]
type = "Units"
value = "units_guests"
otherwise = "outcome_gold"
req_random_range = 1, 4, 12
message = "{city} feasts for the {var:feasts}th time"
condition = "(has: Tech, The Wheel)[OR]cell_layer_value: clay, 5"
reqs = { "type", "name", "range"
"Event", "Feast"
"Variable", "feasts >= 3", "World"
"Knowledge", "brewing > 1.25"
}
[units_guests]
units = { "id", "type_by_name", "hp"
"new", "Digger", 1
}
[cities_hall]
cities = { "id", "improvements", "nspe0"
"self", "Kiln; Tower"
}
[outcome_gold]
type = "Gold"
value = "min(8, 1 + rand(size))"
[amend_digger]
unit = "Digger"
nreqs = { "type", "name"
"GroupSkill", "idling"
}
)plugin";

}  // namespace

BOOST_AUTO_TEST_CASE(an_event_effect_loads_with_all_its_parts) {
  TinyRuleset tiny;
  BOOST_TEST(tiny.with_plugin(full_plugin).faults() == "");
  const Ruleset& rules = tiny.rules();
  const EventEffect& effect = rules.event_effects[EventEffectId(0)];
  BOOST_TEST(rules.events[effect.event].parts.contains(ContextSlot::tile));
  BOOST_TEST(effect.chance.value().sides == 12);
  BOOST_TEST(describe(rules, effect.condition) ==
             "Variable \"feasts >= 3\" (World) and Knowledge \"brewing > 1.25\" (City) and "
             "(Tech \"The Wheel\" (Player) or cell \"clay >= 5\" (Tile))");

  const Outcome& outcome = rules.outcomes[effect.outcome];
  BOOST_TEST(outcome.units.at(0).hit_points.value() == 1);
  BOOST_TEST(rules.variables[outcome.message.at(1).variable].name == "feasts");
  BOOST_TEST((rules.outcomes[outcome.otherwise].amount.op == Formula::Op::min));
  BOOST_TEST(describe(rules, rules.unit_types[UnitTypeId(0)].reqs) ==
             "not GroupSkill \"idling\" (City)");
  BOOST_TEST(rules.knowledges[rules.knowledges.find("brewing")].initial_value == 50);
}

BOOST_AUTO_TEST_CASE(faults_of_event_effects_are_reported_where_they_stand) {
  BOOST_TEST(hut_faults("type = \"Growth_Food\"") == "p.ruleset:5:8 unknown-name");
  BOOST_TEST(hut_faults("type = \"Give_Building\"") == "p.ruleset:1:1 missing-key");
  BOOST_TEST(hut_faults("type = \"Give_Imm_Tech\"\nvalue = \"Wheel\"") ==
             "p.ruleset:6:9 unknown-name");
  BOOST_TEST(hut_faults("type = \"Units\"\nvalue = \"units_none\"") ==
             "p.ruleset:6:9 unknown-name");
  BOOST_TEST(hut_faults("type = \"Gold\"\nvalue = \"2 * sise\"") == "p.ruleset:6:14 unknown-name");
  BOOST_TEST(hut_faults("type = \"Gold\"\nmessage = \"to {citty}\"") ==
             "p.ruleset:6:15 unknown-name");
  BOOST_TEST(hut_faults("type = \"Gold\"\nreq_random_range = 50, 20") ==
             "p.ruleset:6:20 bad-value");
  BOOST_TEST(hut_faults("type = \"Gold\"\nreq_random_range = 20") == "p.ruleset:6:20 bad-value");
  BOOST_TEST(hut_faults("type = \"Gold\"\nreqs1.type = \"Event\"\nreqs1.name = \"Hut\"")
                 .ends_with("contradiction"));
  BOOST_TEST(TinyRuleset().with_plugin("[effect_x]\ntype = \"Gold\"\n").faults() ==
             "p.ruleset:2:8 unknown-name");
}

BOOST_AUTO_TEST_CASE(an_amount_beyond_32_bits_never_wraps_in_silence) {
  BOOST_TEST(hut_faults("type = \"Gold\"\nvalue = \"5000000000\"") == "p.ruleset:6:9 bad-value");
  BOOST_TEST(hut_faults("type = \"Gold\"\nvalue = 5000000000") == "p.ruleset:6:9 bad-value");
  BOOST_TEST(item_faults("gainEffects", "apply: Gold, -5000000000") == "d.json:3:16 bad-value");
}

BOOST_AUTO_TEST_CASE(some_requirements_belong_to_events) {
  BOOST_TEST(TinyRuleset().with_plugin(effect_with(R"("Effect", "Growth_Food > 0")")).faults() ==
             "p.ruleset:4:1 bad-value");
  BOOST_TEST(TinyRuleset()
                 .with_plugin("[amend_x]\nunit = \"Digger\"\ncondition = \"has: Event, Hut\"\n")
                 .faults() == "p.ruleset:3:14 bad-value");
}

BOOST_AUTO_TEST_CASE(otherwise_cannot_lead_in_a_circle) {
  BOOST_TEST(TinyRuleset()
                 .with_plugin("[outcome_a]\ntype = \"Gold\"\notherwise = \"outcome_b\"\n"
                              "[outcome_b]\ntype = \"Gold\"\notherwise = \"outcome_a\"\n")
                 .faults() == "p.ruleset:1:1 self-reference");
}

BOOST_AUTO_TEST_CASE(a_table_of_units_needs_a_type_and_warns_of_other_columns) {
  BOOST_TEST(TinyRuleset()
                 .with_plugin("[units_x]\nunits = { \"id\", \"facing\"\n\"new\", 8\n}\n")
                 .faults() == "p.ruleset:2:17 unknown-key?; p.ruleset:3:1 missing-key");
}

BOOST_AUTO_TEST_CASE(each_plugin_has_its_own_sections_and_dice) {
  const std::string text = on_hut("type = \"Gold\"\nreq_random_range = 0, 20");
  TinyRuleset tiny;
  const Ruleset& rules = tiny.with_plugin(text).with_plugin(text, "data/q.ruleset").rules();
  BOOST_TEST(rules.dice.size() == 2U);
  BOOST_TEST(event_effect_names(rules)[EventEffectId(1)] == "q:effect_x");
}

BOOST_AUTO_TEST_CASE(both_dialects_of_discovery_lists_mean_the_same) {
  BOOST_TEST(
      gain_condition(
          R"("'[NOT]group_has_knowledge: this, shipbuilding_knowledge' , 'cell_is_sea: neighbor'")") ==
      gain_condition(
          R"(["[NOT]group_has_knowledge:shipbuilding", "[ANY_N_CELL]cell_biome_trait_presence:sea"])"));
  BOOST_TEST(
      gain_condition(R"(["cell_arability: 0.3", "group_has_knowledge: agriculture, 0.299"])") ==
      "cell \"arability >= 0.3\" (Tile) and Knowledge \"agriculture >= 0.29\" (City)");
}

BOOST_AUTO_TEST_CASE(operators_on_neighbours_become_counts) {
  BOOST_TEST(gain_condition(R"(["[AT_LEAST_N_GROUPS:0]group_population:5"])") ==
             "at least 1 of the neighbouring cities: group_population \"5\" (City)");
  BOOST_TEST(gain_condition(R"(["[THIS_AND_ALL_N_CELLS]cell_hilliness"])") ==
             "(cell \"hilliness >= 0.01\" (Tile) and not at least 1 of the neighbouring tiles: not "
             "cell \"hilliness >= 0.01\" (Tile))");
}

BOOST_AUTO_TEST_CASE(faults_of_discoveries_are_reported_inside_their_strings) {
  BOOST_TEST(item_faults("gainConditions", "[ANY_NEIGHBOR]cell_has_sea") ==
             "d.json:3:4 unknown-name");
  BOOST_TEST(item_faults("gainConditions", "[ANY_N_CELL]group_population:5") ==
             "d.json:3:15 bad-value");
  BOOST_TEST(item_faults("gainConditions", "[NOT:2]cell_has_sea") == "d.json:3:8 bad-value");
  BOOST_TEST(item_faults("holdConditions", "cell_arability:1.5") == "d.json:3:18 bad-value");
  BOOST_TEST(item_faults("holdConditions", "cell_altitude") == "d.json:3:3 bad-value");
  BOOST_TEST(item_faults("holdConditions", "cell_biome_presence:moon") ==
             "d.json:3:23 unknown-name");
  BOOST_TEST(item_faults("gainEffects", "add_group_activity:farming,0.1") ==
             "d.json:3:30 bad-value");
  BOOST_TEST(item_faults("gainEffects", "add_group_skill:neighbor,rowing") ==
             "d.json:3:19 bad-value");
  BOOST_TEST(item_faults("lossEffects", "remove_group_knowledge:magic") ==
             "d.json:3:26 unknown-name");
  BOOST_TEST(item_faults("eventTimeToTriggerFactors", "[NOT]cell_hilliness") ==
             "d.json:3:4 unknown-name");
  BOOST_TEST(item_faults("loseEffects", "anything (") == "d.json:2:2 unknown-key?");
}

BOOST_AUTO_TEST_CASE(effects_and_factors_of_a_discovery_load) {
  TinyRuleset tiny;
  const Ruleset& rules = tiny.with_discovery(R"(
    "gainEffects": ["group_gains_knowledge: this, agriculture", "apply: Gold, 50",
                    "add_group_property:CAN_FORM_POLITY:tribe", "form_polity_on_group:tribe"],
    "eventTimeToTriggerFactors": ["[SQ][INV]cell_flowing_water:100"])")
                             .rules();
  const Discovery& discovery = rules.discoveries[DiscoveryId(0)];
  BOOST_TEST(discovery.days == 5'475'000'000);
  BOOST_TEST_REQUIRE(discovery.gain_effects.size() == 3U);
  BOOST_TEST(discovery.gain_effects[0].amount == 10 * knowledge_unit);
  BOOST_TEST(rules.outcomes[discovery.gain_effects[1].outcome].amount.number == 50);
  BOOST_TEST((discovery.gain_effects[2].trait == rules.discovery.polity));
  BOOST_TEST(discovery.factors.at(0).operands.at(0).operands.at(0).scale == 100 * cell_unit);
}

BOOST_AUTO_TEST_CASE(a_repeated_id_replaces_the_discovery_in_its_place) {
  TinyRuleset tiny;
  tiny.with_discovery(R"("gainConditions": ["cell_has_sea"])")
      .with_plugin(R"({"discoveries": [{"id": "D", "name": "other", "eventTimeToTrigger": 1},
                                       {"id": "d", "name": "later", "eventTimeToTrigger": 2}]})",
                   "data/e.json");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(rules.discoveries.size() == 2U);
  BOOST_TEST(rules.discoveries[DiscoveryId(0)].display_name == "later");
  BOOST_TEST(rules.discoveries[DiscoveryId(0)].gain.is_trivial());
}

BOOST_AUTO_TEST_CASE(worlds_0_3_4_is_refused_with_one_message) {
  BOOST_TEST(
      TinyRuleset()
          .with_plugin(
              R"json({"discoveries": [{"id": "a", "gainEffects": ["target.skills.add(x)"]}]})json",
              "data/d.json")
          .faults() == "d.json:1:46 unsupported-version");
}

BOOST_AUTO_TEST_CASE(an_override_keeps_the_other_quantities_of_a_terrain) {
  using Kind = CellQuantity::Kind;
  TinyRuleset tiny;
  const Ruleset& rules = tiny.with_plugin(full_plugin).rules();
  const Terrain& plains = rules.terrains[TerrainId(0)];
  BOOST_TEST(plains.cell[id_of(CellMeasure::hilliness)] == cell_unit * 40 / 100);
  BOOST_TEST(plains.cell[id_of(CellMeasure::arability)] == cell_unit / 2);
  BOOST_TEST(quantity(rules, plains, Kind::layer, "clay") == 7 * cell_unit);
  BOOST_TEST(quantity(rules, plains, Kind::biome_type, "land") == cell_unit);
}

BOOST_AUTO_TEST_CASE(a_terrain_with_no_row_warns_only_if_a_discovery_reads_cells) {
  TinyRuleset tiny;
  tiny.with_plugin("[terrain_mere]\nname = \"Mere\"\nclass = \"Oceanic\"\n");
  BOOST_TEST(tiny.faults() == "");
  BOOST_TEST(tiny.with_discovery(R"("gainConditions": ["cell_has_sea"])").faults() ==
             "p.ruleset:1:1 incomplete-rules?");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(quantity(rules, rules.terrains[TerrainId(1)], CellQuantity::Kind::biome_trait,
                      "sea") == cell_unit);
}

BOOST_AUTO_TEST_CASE(a_requirement_is_resolved_from_words) {
  TinyRuleset tiny;
  tiny.request.variables = {"visits"};
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(describe(rules, *load::resolve_requirement(rules, "terrain", "plains", "local")) ==
             "Terrain \"Plains\" (Tile)");
  BOOST_TEST(describe(rules, *load::resolve_requirement(rules, "Variable", "visits<2")) ==
             "Variable \"visits < 2\" (Player)");
  BOOST_TEST(load::resolve_requirement(rules, "Tech", "Wheel").error() ==
             "no tech is named \"Wheel\"; did you mean \"The Wheel\"?");
}

BOOST_AUTO_TEST_CASE(no_slip_in_any_file_breaks_the_loader) {
  RandomStream random(1, "rulesets");
  const std::array versions{"1.9", "+Freeciv-2.5-ruleset", "+Freeciv-3.0-ruleset",
                            "+Freeciv-3.3-ruleset",
                            "+Freeciv-ruleset-Devel-2017.Jan.02 Wonder_Visible"};
  for (int round = 0; round < 1500; ++round) {
    TinyRuleset tiny(random.pick(versions));
    tiny.with("effects", effect_with(R"("Building", "Tower", "World", TRUE, TRUE)"))
        .with_plugin(full_plugin)
        .with_discovery(
            R"json("gainConditions": ["[NOT](cell_is_sea: neighbor[OR]has: Gov, Chiefs)"],
            "gainEffects": "'apply: Gold, 2 * turn', 'add_group_knowledge: brewing, 5'")json");
    const auto file = std::next(tiny.disk.files.begin(), random.below(tiny.disk.files.size()));
    std::string& text = random.chance(30) ? tiny.disk.files["data/p.ruleset"] : file->second;
    text = testing::mutated(text, random);
    tiny.faults();
    BOOST_TEST_REQUIRE(testing::is_well_formed(tiny.report), text);
  }
}
