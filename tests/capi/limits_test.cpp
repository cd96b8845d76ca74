// What a host is told when rules or its own calls meet a limit, and states that no release wrote.

#include <array>
#include <iomanip>
#include <random>
#include <sstream>

#include "capi/host.hpp"

using namespace civrules::testing;

namespace {

std::string outcome(const std::string& type, const std::string& value) {
  return "type = \"" + type + "\"\nvalue = \"" + value + "\"\n";
}

const std::string plague =
    on("City_Turn", "spread",
       outcome("Variable", "plague") +
           "range = \"City\"\ncondition = \"[ANY_N_GROUP]has: Variable, plague, City\"");

std::string sealed(const std::string& body) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : body) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  }
  std::ostringstream state;
  state << body << "end\t" << std::hex << std::setfill('0') << std::setw(16) << hash << '\n';
  return state.str();
}

/// Puts an extreme in the place of one field.
void spoil(std::string& body, std::mt19937& random) {
  constexpr std::array extremes{"0",
                                "1",
                                "-1",
                                "70",
                                "1000000",
                                "2000000000",
                                "-2000000000",
                                "2147483647",
                                "1000000000000000000",
                                "2000000000000000000",
                                "9223372036854775807",
                                "",
                                "%",
                                "%0",
                                "boats",
                                "\t",
                                "\n"};
  const std::size_t start = body.rfind('\t', random() % body.size());
  if (start != std::string::npos) {
    const std::size_t end = body.find_first_of("\t\n", start + 1);
    body.replace(start + 1, end - start - 1, extremes[random() % extremes.size()]);
  }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(limits, Host)

BOOST_AUTO_TEST_CASE(a_formula_without_a_value_is_skipped_with_its_fault) {
  start(on("Hut", "share", outcome("Gold", "10 / size") + "otherwise = \"outcome_coins\"") +
        "[outcome_coins]\n" + outcome("Gold", "100000 * 100000 / 100000"));
  fire("Hut", at_player(red));
  const civrules_outcome* first = next();
  BOOST_TEST(first->state == CIVRULES_SKIPPED);
  BOOST_TEST(first->fault == "The Gold of [effect_share] is skipped: its amount divides by 0.");
  const civrules_outcome* second = next();
  BOOST_TEST(second->amount == 100'000);
  BOOST_TEST((second->fault == nullptr));
}

BOOST_AUTO_TEST_CASE(a_variable_takes_an_amount_of_64_bits) {
  start(on("Hut", "hoard", outcome("Add_Variable", "x") + "amount = \"5000000000 * turn\""));
  fire("Hut", at_player(red));
  BOOST_TEST(next()->amount64 == 5'000'000'000);
  BOOST_TEST(get("player.variable", red, "x") == 5'000'000'000);
}

BOOST_AUTO_TEST_CASE(a_total_beyond_an_int_is_refused) {
  const std::string keys = "type = \"Growth_Food\"\nvalue = 2000000000";
  start(section("effect_a", keys, {R"("MinSize", "1", "City")"}) +
        section("effect_b", keys, {R"("MinSize", "2", "City")"}));
  const civrules_context city = at_city(rome);
  const Prepared prepared = prepare(city);
  BOOST_TEST(effect("Growth_Food", prepared) == 2'000'000'000);
  set("city.size", rome, nullptr, 2);
  int total = 0;
  refused(civrules_effect(world(), "Growth_Food", &city, &total), CIVRULES_OUT_OF_RANGE,
          "4000000000");
  int number = 0;
  ok(civrules_effect_number(world(), "Growth_Food", &number));
  refused(civrules_prepared_effect(prepared.get(), number, &total), CIVRULES_OUT_OF_RANGE,
          "4000000000");
  set("city.size", rome, nullptr, 1);
  BOOST_TEST(effect("Growth_Food", prepared) == 2'000'000'000);
}

BOOST_AUTO_TEST_CASE(a_loop_through_a_discoverys_own_outcomes_is_reported) {
  write("Discoveries/boats.json", R"({"discoveries": [{"id": "boats", "name": "Boats",
      "gainEffects": ["apply: Gold, 7"], "eventTimeToTrigger": 1}]})");
  start();
  ok(civrules_advance_discoveries(world(), 10));
  const civrules_outcome* taken = nullptr;
  civrules_status status = CIVRULES_OK;
  while ((status = civrules_next_outcome(world(), &taken)) == CIVRULES_OK && taken != nullptr) {
    set("city.discovery", rome, "boats", 0);
    ok(civrules_advance_discoveries(world(), 10));
  }
  refused(status, CIVRULES_RUNAWAY, "boats");
}

BOOST_AUTO_TEST_CASE(a_plague_moves_one_step_a_round_in_either_order) {
  for (const bool rising : {true, false}) {
    start(plague);
    for (civrules_id city = 0; city < 7; ++city) {
      ok(civrules_add_city(world(), city, red));
      if (city > 0) {
        link("city.neighbour", city - 1, city);
      }
    }
    set("city.variable", 3, "plague");
    for (const char* expected : {"0011100", "0111110"}) {
      for (civrules_id i = 0; i < 7; ++i) {
        outcomes_of("City_Turn", at_city(rising ? i : 6 - i));
      }
      std::string sick;
      for (civrules_id city = 0; city < 7; ++city) {
        sick += std::to_string(get("city.variable", city, "plague"));
      }
      BOOST_TEST(sick == expected);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_world_takes_its_limit_of_units_and_cities_and_no_more) {
  start();
  constexpr civrules_id first = 1000;
  for (civrules_id id = first; id < first + 100; ++id) {
    ok(civrules_add_player(world(), id));
  }
  civrules_id units = 1;
  while (units <= 250'000 &&
         civrules_add_unit(world(), first + units, first + units % 100, "Scout") == CIVRULES_OK) {
    ++units;
  }
  BOOST_TEST(units == 250'000U);
  refused(civrules_add_unit(world(), 1, red, "Scout"), CIVRULES_OUT_OF_RANGE, "250000 units");
  civrules_id cities = 2;
  while (cities <= 250'000 &&
         civrules_add_city(world(), first + cities, first + cities % 100) == CIVRULES_OK) {
    ++cities;
  }
  BOOST_TEST(cities == 250'000U);
  refused(civrules_add_city(world(), 1, red), CIVRULES_OUT_OF_RANGE, "250000 cities");

  ok(civrules_remove_player(world(), first));
  ok(civrules_add_unit(world(), first + 100, red, "Scout"));
  ok(civrules_add_city(world(), first + 100, red));
}

BOOST_AUTO_TEST_CASE(a_million_events_may_wait) {
  start(on("Turn_Start", "pay", outcome("Gold", "1")));
  const civrules_context player = at_player(red);
  int fired = 0;
  while (fired <= 1'000'000 && civrules_fire(world(), "Turn_Start", &player) == CIVRULES_OK) {
    ++fired;
  }
  BOOST_TEST(fired == 1'000'000);
  refused(civrules_advance_discoveries(world(), 1), CIVRULES_OUT_OF_RANGE,
          "1000000 waiting events");
}

BOOST_AUTO_TEST_CASE(a_forged_state_is_refused_or_can_be_played_on) {
  write("Discoveries/boats.json", R"({"discoveries": [
      {"id": "boats", "name": "Boats", "eventTimeToTrigger": 1, "holdConditions": ["has: MinSize, 2"],
       "gainEffects": ["add_group_skill: sea", "add_group_knowledge: agriculture, 10",
                       "apply_cell_arability_modifier: 1", "apply: Gold, 7"]}]})");
  start(on("City_Turn", "count",
           outcome("Add_Variable", "x") + "turns = 3\namount = \"2000000000000000000 - turn\"") +
        on("City_Turn", "mark", outcome("Variable", "x") + "turns = 3") + plague);
  link("city.neighbour", rome, ur);
  const auto play_turn = [&] {
    ok(civrules_expire_variables(world()));
    outcomes_of("City_Turn", at_city(rome));
    ok(civrules_advance_discoveries(world(), 0));
    ok(civrules_inherit_discoveries(world(), rome));
    outcomes();
  };
  set("city.size", rome, nullptr, 2);
  play_turn();
  const std::string sound = saved_state(world());

  std::mt19937 random(1);
  int taken = 0;
  constexpr int trials = 3000;
  for (int trial = 0; trial < trials; ++trial) {
    std::string body = sound.substr(0, sound.rfind("end\t"));
    spoil(body, random);
    spoil(body, random);
    const std::string forged = sealed(body);
    const std::string before = saved_state(world());
    const civrules_status status = civrules_restore(world(), forged.data(), forged.size(), nullptr);
    if (status == CIVRULES_OK) {
      ++taken;
      play_turn();
    } else {
      BOOST_REQUIRE(status == CIVRULES_BAD_STATE || status == CIVRULES_UNKNOWN_ID);
      BOOST_REQUIRE_EQUAL(saved_state(world()), before);
    }
  }
  BOOST_TEST(taken > 0);
  BOOST_TEST(taken < trials);
}

BOOST_AUTO_TEST_SUITE_END()
