// Loading rules, stating facts, and asking about them.

#include <algorithm>
#include <array>

#include "capi/host.hpp"
#include "host/facts/fact_table.hpp"

using namespace civrules::testing;

namespace {

const std::string stores =
    section("effect_stores", "type = \"Growth_Food\"\nvalue = 20",
            {R"("Building", "Granary", "City")", R"("MinSize", "8", "City")"}) +
    section("effect_hearths", "type = \"Growth_Food\"\nvalue = 5", {R"("Tech", "Fire", "Player")"});

/// Those that have been set end in "!".
std::string facts_read(const Host& host) {
  const civrules_fact_read* each = nullptr;
  host.ok(civrules_facts_read(host.world(), &each));
  std::string all;
  for (; each != nullptr; each = each->next) {
    all += std::string(all.empty() ? "" : " ") + each->fact;
    all += each->name != nullptr ? std::string(":") + each->name : "";
    all += each->was_set != 0 ? "!" : "";
  }
  return all;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(facts, Host)

BOOST_AUTO_TEST_CASE(a_fault_comes_with_its_code_and_place) {
  write("more.ruleset", section("effect_a", "type = \"Growth_Food\"\nvalue = 1",
                                {R"("Tech", "Potery", "Player")"}));
  civrules_rules* rules = nullptr;
  civrules_report* report = nullptr;
  BOOST_TEST(civrules_rules_load(folder.c_str(), nullptr, &rules, &report) == CIVRULES_BAD_RULES);
  BOOST_TEST(rules == nullptr);
  const civrules_diagnostic* fault = civrules_report_first(report);
  BOOST_TEST_REQUIRE(fault != nullptr);
  BOOST_TEST(fault->is_error == 1);
  BOOST_TEST(fault->code == "unknown-name");
  BOOST_TEST(std::string(fault->file).ends_with("more.ruleset"));
  BOOST_TEST(fault->line == 5);
  BOOST_TEST(fault->column == 9);
  BOOST_TEST(std::string(fault->text).find("did you mean \"Pottery\"") != std::string::npos);
  BOOST_TEST(fault->next == nullptr);
  civrules_report_free(report);
}

BOOST_AUTO_TEST_CASE(a_missing_ruleset_or_dialect_is_reported) {
  const civrules_load_options unknown_dialect{.struct_size = sizeof unknown_dialect,
                                              .dialect = "9.9"};
  const std::string nowhere = folder / "nowhere";
  for (const auto& [ruleset, options, words] :
       {std::tuple(nowhere.c_str(), static_cast<const civrules_load_options*>(nullptr), "nowhere"),
        std::tuple(folder.c_str(), &unknown_dialect, "\"9.9\"")}) {
    civrules_rules* rules = nullptr;
    civrules_report* report = nullptr;
    BOOST_TEST(civrules_rules_load(ruleset, options, &rules, &report) == CIVRULES_BAD_RULES);
    const civrules_diagnostic* fault = civrules_report_first(report);
    BOOST_TEST_REQUIRE(fault != nullptr);
    BOOST_TEST(std::string(fault->message).find(words) != std::string::npos, fault->message);
    civrules_report_free(report);
  }
}

BOOST_AUTO_TEST_CASE(definitions_are_listed_and_no_plugin_comes_unasked) {
  const Rules rules = load();
  BOOST_TEST(names_of(rules.get(), "building") == Lines{"Granary"});
  BOOST_TEST(names_of(rules.get(), "terrain") == (Lines{"Plains", "Hills"}));
  BOOST_TEST(names_of(rules.get(), "plugin").empty());
  BOOST_TEST(names_of(load_hearth().get(), "plugin") == (Lines{"tidings", "old-ways"}));
  BOOST_TEST(std::ranges::count(names_of(rules.get(), "fact"), "city.size") == 1);
  const civrules_definition* first = nullptr;
  BOOST_TEST(civrules_rules_list(rules.get(), "spell", &first) == CIVRULES_UNKNOWN_NAME);
}

BOOST_AUTO_TEST_CASE(every_definition_can_be_described) {
  for (const Rules& rules : {load(), load_hearth()}) {
    for (const std::string_view kind : civrules::names_of<civrules::host::HostNameKind>) {
      for (const std::string& name : names_of(rules.get(), std::string(kind).c_str())) {
        const civrules_entry* first = nullptr;
        BOOST_TEST_REQUIRE(civrules_rules_describe(rules.get(), std::string(kind).c_str(),
                                                   name.c_str(), &first) == CIVRULES_OK);
        const civrules_entry* found = civrules_entry_find(first, "rule_name");
        BOOST_TEST((kind == "section" || (found != nullptr && found->text == name)), name);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(effects_follow_the_facts) {
  start(stores);
  const Prepared prepared = prepare(at_city(rome));
  const auto growth_is = [&](int expected) {
    BOOST_TEST(effect("Growth_Food", at_city(rome)) == expected);
    BOOST_TEST(effect("growth_food", prepared) == expected);
  };
  set("city.building", rome, "granary");
  growth_is(0);
  set("city.size", rome, nullptr, 8);
  growth_is(20);
  set("player.tech", blue, "Fire");
  growth_is(20);
  link("city.owner", rome, blue);
  growth_is(25);
  set("city.building", rome, "Granary", 0);
  growth_is(5);

  civrules_context alone = at_city(rome);
  alone.parts |= CIVRULES_EXACT;
  BOOST_TEST(effect("Growth_Food", prepare(alone)) == 0);
}

BOOST_AUTO_TEST_CASE(an_id_used_again_starts_afresh) {
  start(stores);
  set("player.tech", red, "Fire");
  const Prepared prepared = prepare(at_city(rome));
  BOOST_TEST(effect("Growth_Food", prepared) == 5);
  ok(civrules_remove_player(world(), red));
  int total = -1;
  refused(civrules_prepared_effect(prepared.get(), 0, &total), CIVRULES_UNKNOWN_ID, "no city 70");
  BOOST_TEST(total == 0);
  refused(civrules_remove_unit(world(), scout), CIVRULES_UNKNOWN_ID, "no unit 70");
  ok(civrules_add_player(world(), red));
  ok(civrules_add_city(world(), rome, red));
  set("city.size", rome, nullptr, 1);
  BOOST_TEST(effect("Growth_Food", prepared) == 0);
}

BOOST_AUTO_TEST_CASE(a_prepared_context_may_outlive_its_world) {
  start(stores);
  set("player.tech", red, "Fire");
  const Prepared prepared = prepare(at_city(rome));
  start();
  BOOST_TEST(effect("Growth_Food", prepared) == 5);
}

BOOST_AUTO_TEST_CASE(tiles_count_once_there_is_a_map) {
  start(section("effect_cover", "type = \"Defend_Bonus\"\nvalue = 50",
                {R"("Terrain", "Hills", "Tile")"}));
  const Prepared prepared = prepare(at_unit(scout));
  BOOST_TEST(test("Terrain", "Hills", "Adjacent", at_unit(scout)) == CIVRULES_MAYBE);
  ok(civrules_make_map(world(), 5, 4, 0, "Plains"));
  set("tile.terrain", 1 * 5 + 4, "Hills");
  link("unit.tile", scout, 1 * 5 + 0);
  BOOST_TEST(test("Terrain", "Hills", "Adjacent", at_unit(scout)) == CIVRULES_NO);
  link("unit.tile", scout, 2 * 5 + 3);
  BOOST_TEST(test("Terrain", "Hills", "Adjacent", at_unit(scout)) == CIVRULES_YES);
  BOOST_TEST(effect("Defend_Bonus", prepared) == 0);
  link("unit.tile", scout, 1 * 5 + 4);
  BOOST_TEST(effect("Defend_Bonus", prepared) == 50);

  start();
  ok(civrules_make_map(world(), 5, 4, CIVRULES_WRAP_X, "Plains"));
  set("tile.terrain", 1 * 5 + 4, "Hills");
  link("unit.tile", scout, 1 * 5 + 0);
  BOOST_TEST(test("Terrain", "Hills", "Adjacent", at_unit(scout)) == CIVRULES_YES);
}

BOOST_AUTO_TEST_CASE(distance_and_latitude_are_right_at_the_end_of_a_long_map) {
  start();
  constexpr int length = 1'100'000;
  ok(civrules_make_map(world(), 1, length, 0, "Plains"));
  civrules_context at{.struct_size = sizeof at, .parts = CIVRULES_TILE | CIVRULES_OTHER_TILE};
  at.tile = 65'536;
  BOOST_TEST(test("MaxDistanceSq", "4", "Tile", at) == CIVRULES_NO);
  at.tile = length - 1;
  BOOST_TEST(test("MaxLatitude", "-1000", "Tile", at) == CIVRULES_YES);
}

BOOST_AUTO_TEST_CASE(the_culture_of_many_great_cities_adds_up) {
  start();
  for (civrules_id city = 100; city < 400; ++city) {
    ok(civrules_add_city(world(), city, red));
    set("city.history", city, nullptr, 10'000'000);
  }
  BOOST_TEST(test("MinCulture", "1000", "Player", at_player(red)) == CIVRULES_YES);
}

BOOST_AUTO_TEST_CASE(requirement_lists_are_tested) {
  start(R"([actionenabler_raid]
action = "Attack"
actor_reqs = { "type", "name", "range"
  "DiplRel", "War", "Local"
})");
  const auto allows = [&](const char* kind, const char* name, const civrules_context& context) {
    const civrules_context target = at_city(ur);
    int truth = 2;
    ok(civrules_allows(world(), kind, name, &context, &target, &truth));
    return truth;
  };
  BOOST_TEST(allows("tech", "Pottery", at_player(red)) == CIVRULES_NO);
  set("player.tech", red, "Fire");
  BOOST_TEST(allows("tech", "Pottery", at_player(red)) == CIVRULES_YES);
  BOOST_TEST(allows("building", "Granary", at_city(rome)) == CIVRULES_NO);
  set("player.tech", red, "Pottery");
  BOOST_TEST(allows("tech", "Pottery", at_player(red)) == CIVRULES_NO);
  BOOST_TEST(allows("building", "Granary", at_city(rome)) == CIVRULES_YES);
  BOOST_TEST(allows("building", "Granary", {sizeof(civrules_context)}) == CIVRULES_MAYBE);
  set("city.building", rome, "Granary");
  BOOST_TEST(allows("building", "Granary", at_city(rome)) == CIVRULES_NO);
  BOOST_TEST(allows("unit_type", "Scout", at_city(ur)) == CIVRULES_YES);
  BOOST_TEST(allows("action", "Attack", at_unit(scout)) == CIVRULES_NO);
  ok(civrules_link(world(), "player.diplomacy", blue, red, "War", 1));
  BOOST_TEST(allows("action", "Attack", at_unit(scout)) == CIVRULES_YES);
}

BOOST_AUTO_TEST_CASE(why_names_each_rule_and_what_is_in_its_way) {
  start(stores + on("Hut", "luck", "type = \"Gold\"\nreq_random_range = 0, 25"));
  set("player.tech", red, "Fire");
  set("city.building", rome, "Granary");
  const civrules_context city = at_city(rome);
  const civrules_finding* found = nullptr;
  ok(civrules_why(world(), "effect", "Growth_Food", &city, nullptr, &found));
  BOOST_TEST_REQUIRE((found != nullptr && found->next != nullptr));
  BOOST_TEST(found->rule == "effect_stores");
  BOOST_TEST(std::string(found->place).find("more.ruleset:1:") != std::string::npos);
  BOOST_TEST(found->obstacles == R"(needs MinSize "8" (City), but the size is 1)");
  BOOST_TEST(found->next->value == 5);
  BOOST_TEST((found->next->obstacles == nullptr));

  ok(civrules_why(world(), "building", "Granary", &city, nullptr, &found));
  BOOST_TEST(found->obstacles == R"(needs Tech "Pottery" (Player), but the player lacks it)");
  const civrules_context unit = at_unit(scout);
  ok(civrules_why(world(), "event", "Hut", &unit, nullptr, &found));
  BOOST_TEST(found->value == 250'000);
}

BOOST_AUTO_TEST_CASE(the_host_learns_which_facts_the_rules_read) {
  write("Discoveries/d.json", R"({"discoveries": [{"id": "d", "name": "D",
      "gainConditions": ["cell_biome_type_presence: water"], "eventTimeToTrigger": 1}]})");
  start(stores);
  set("city.size", ur, nullptr, 2);
  BOOST_TEST(facts_read(*this) ==
             "city.building city.cell:biome_type:water city.neighbour city.size! player.tech");
  ok(civrules_make_map(world(), 4, 4, 0, "Plains"));
  BOOST_TEST(facts_read(*this) == "city.building city.size! city.tile player.tech tile.terrain");
}

BOOST_AUTO_TEST_CASE(each_fact_that_a_requirement_type_asks_for_is_one_that_a_host_can_set) {
  using namespace civrules;
  for (const RequirementInfo& type : requirement_kinds()) {
    const HostFactNames& facts = type.host_facts;
    for (const std::string_view names : {facts.at_local, facts.at_place, facts.at_player}) {
      for (const std::string_view name : split(names, ' ')) {
        BOOST_TEST((name.empty() ||
                    std::ranges::count(host::fact_table(), name, &host::HostFactInfo::name) == 1),
                   type.name << " asks for " << name);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(bad_ids_names_and_ranges_get_a_status_and_a_message) {
  start();
  civrules_world* const w = world();
  refused(civrules_set(w, "city.sise", rome, nullptr, 1), CIVRULES_UNKNOWN_NAME,
          "did you mean \"city.size\"");
  refused(civrules_set(w, "city.size", 5, nullptr, 1), CIVRULES_UNKNOWN_ID, "no city 5");
  refused(civrules_set(w, "city.size", rome, nullptr, 0), CIVRULES_OUT_OF_RANGE, "from 1 to 255");
  refused(civrules_set(w, "city.size", rome, "Fire", 1), CIVRULES_BAD_ARGUMENT, "takes no name");
  refused(civrules_set(w, "player.tech", red, nullptr, 1), CIVRULES_BAD_ARGUMENT, "some tech");
  refused(civrules_set(w, "player.tech", red, "\x1b[2J", 1), CIVRULES_UNKNOWN_NAME, "no tech");
  BOOST_TEST(std::string(civrules_error(w)).find('\x1b') == std::string::npos);
  refused(civrules_set(w, "city.owner", rome, nullptr, 1), CIVRULES_BAD_ARGUMENT, "is a link");
  refused(civrules_link(w, "city.tile", rome, 0, nullptr, 1), CIVRULES_UNKNOWN_ID, "has no map");
  refused(civrules_link(w, "unit.transport", scout, scout, nullptr, 1), CIVRULES_CONFLICT,
          "to itself");
  refused(civrules_add_city(w, rome, blue), CIVRULES_CONFLICT, "city 70 already");
  refused(civrules_make_map(w, INT32_MAX, 2, 0, "Plains"), CIVRULES_OUT_OF_RANGE, "width");
  refused(civrules_make_map(w, 2000, 2000, 0, "Plains"), CIVRULES_OUT_OF_RANGE, "2048000");
  int result = 0;
  refused(civrules_prepared_effect(prepare(at_city(rome)).get(), -1, &result),
          CIVRULES_OUT_OF_RANGE, "number");
  refused(civrules_test(w, "Tech", "Fire", "Adjacent", nullptr, &result), CIVRULES_UNKNOWN_NAME,
          "Adjacent");
  refused(civrules_allows(w, "terrain", "Hills", nullptr, nullptr, &result), CIVRULES_BAD_ARGUMENT,
          "no terrain has requirements");
}

BOOST_AUTO_TEST_CASE(a_context_must_say_its_size) {
  start(stores);
  set("player.tech", red, "Fire");
  civrules_context unsized = at_city(rome);
  unsized.struct_size = 0;
  int total = 0;
  refused(civrules_effect(world(), "Growth_Food", &unsized, &total), CIVRULES_BAD_ARGUMENT,
          "struct_size");

  struct {
    civrules_context known = at_city(rome);
    std::uint64_t added = 0;
  } later;
  later.known.struct_size = sizeof later;
  BOOST_TEST(effect("Growth_Food", later.known) == 5);
  later.added = 1;
  refused(civrules_effect(world(), "Growth_Food", &later.known, &total), CIVRULES_BAD_ARGUMENT,
          "has members that release");
}

BOOST_AUTO_TEST_CASE(null_is_refused_wherever_it_is_not_allowed) {
  start();
  civrules_world* const w = world();
  const civrules_rules* const rules = civrules_world_rules(w);
  const Prepared prepared = prepare(at_city(rome));
  civrules_rules* no_rules = nullptr;
  civrules_world* no_world = nullptr;
  const civrules_definition* definition = nullptr;
  const civrules_finding* finding = nullptr;
  const civrules_entry* entry = nullptr;
  const char* text = nullptr;
  const void* state = nullptr;
  std::size_t size = 0;
  std::int64_t value = 0;
  int number = 0;
  const auto statuses = std::to_array({
      civrules_rules_load(nullptr, nullptr, &no_rules, nullptr),
      civrules_rules_load(folder.c_str(), nullptr, nullptr, nullptr),
      civrules_rules_list(nullptr, "tech", &definition),
      civrules_rules_list(rules, nullptr, &definition),
      civrules_rules_list(rules, "tech", nullptr),
      civrules_world_new(nullptr, 1, &no_world),
      civrules_world_new(rules, 1, nullptr),
      civrules_use_rules(w, nullptr),
      civrules_reload(nullptr, nullptr),
      civrules_make_map(w, 4, 4, 0, nullptr),
      civrules_add_player(nullptr, 1),
      civrules_add_unit(w, 1, red, nullptr),
      civrules_set(w, nullptr, rome, nullptr, 1),
      civrules_link(w, nullptr, rome, red, nullptr, 1),
      civrules_get(w, nullptr, rome, "agriculture", &value),
      civrules_get(w, "city.knowledge", rome, "agriculture", nullptr),
      civrules_facts_read(w, nullptr),
      civrules_get_link(w, "city.owner", rome, red, nullptr, nullptr),
      civrules_get_all(w, "city.owner", rome, nullptr),
      civrules_rules_describe(rules, "tech", nullptr, &entry),
      civrules_rules_describe(rules, "tech", "Fire", nullptr),
      civrules_tile_output(w, nullptr, nullptr),
      civrules_city_figures(w, rome, nullptr),
      civrules_upkeep(w, nullptr, nullptr),
      civrules_combat_odds(w, scout, scout, nullptr),
      civrules_best_defender(w, scout, 0, nullptr, &number),
      civrules_move_rate(w, scout, nullptr),
      civrules_step_cost(w, scout, 0, 1, nullptr),
      civrules_tiles_within(w, 0, 2, nullptr, &size),
      civrules_build_cost(w, rome, nullptr, "Granary", &number),
      civrules_buy_price(w, rome, nullptr),
      civrules_tech_cost(w, red, "Fire", nullptr),
      civrules_legal(w, "tech", "Fire", nullptr, nullptr, nullptr),
      civrules_effect(w, nullptr, nullptr, &number),
      civrules_effect(w, "Growth_Food", nullptr, nullptr),
      civrules_effect_number(w, nullptr, &number),
      civrules_effect_number(w, "Growth_Food", nullptr),
      civrules_prepare(w, nullptr, nullptr),
      civrules_prepared_effect(nullptr, 0, &number),
      civrules_prepared_effect(prepared.get(), 0, nullptr),
      civrules_allows(w, nullptr, "Fire", nullptr, nullptr, &number),
      civrules_allows(w, "tech", nullptr, nullptr, nullptr, &number),
      civrules_allows(w, "tech", "Fire", nullptr, nullptr, nullptr),
      civrules_test(w, nullptr, "Fire", nullptr, nullptr, &number),
      civrules_test(w, "Tech", nullptr, nullptr, nullptr, &number),
      civrules_test(w, "Tech", "Fire", nullptr, nullptr, nullptr),
      civrules_why(w, nullptr, "Fire", nullptr, nullptr, &finding),
      civrules_why(w, "tech", nullptr, nullptr, nullptr, &finding),
      civrules_why(w, "tech", "Fire", nullptr, nullptr, nullptr),
      civrules_fire(w, nullptr, nullptr),
      civrules_next_outcome(w, nullptr),
      civrules_message(w, nullptr, &text),
      civrules_message(w, "", nullptr),
      civrules_save(w, nullptr, &size),
      civrules_save(w, &state, nullptr),
      civrules_restore(w, nullptr, 0, nullptr),
  });
  for (std::size_t i = 0; i < statuses.size(); ++i) {
    BOOST_TEST(statuses[i] == CIVRULES_BAD_ARGUMENT, "call " << i << " gave " << statuses[i]);
  }
  BOOST_TEST(civrules_error(w) == "the argument `state` is NULL");
  BOOST_TEST(civrules_error(nullptr) == "the argument `world` is NULL");
  civrules_rules_free(nullptr);
  civrules_report_free(nullptr);
  civrules_world_free(nullptr);
  civrules_prepared_free(nullptr);
}

BOOST_AUTO_TEST_SUITE_END()
