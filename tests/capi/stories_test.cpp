// Targets, choices and delays, as a host sees them.

#include <cstddef>

#include "capi/host.hpp"

using namespace civrules::testing;

namespace {

const std::string toll = on("Turn_Start", "toll", R"(type = "Choice"
value = "choice_toll"
target = "target_largest"
once = "Player")") + R"(
[target_largest]
kind = "City"
pick = "Most"
by = "size"
[choice_toll]
title = "A toll"
text = "Does {city} pay?"
options = "option_pay", "option_refuse"
[option_pay]
text = "Pay."
type = "Gold"
value = "0 - 5 * size"
condition = "has: Formula, gold >= 5 * size"
[option_refuse]
text = "Refuse."
type = "Add_Citizens"
value = -1
delay = 2
weight = 7
)";

struct TollHost : Host {
  TollHost() {
    start(toll);
    set("city.size", rome, nullptr, 4);
    set("city.name", rome, "Rome");
  }

  const civrules_choice* first_choice(civrules_id player = red) const {
    const civrules_choice* first = nullptr;
    ok(civrules_choices(world(), player, &first));
    return first;
  }

  std::string outcomes_of_a_turn() const {
    ok(civrules_expire_variables(world()));
    return outcomes();
  }

  /// Saves the state, and restores it into a new world.
  std::size_t start_again(const std::string& rules) {
    const std::string state = saved_state(world());
    start(rules);
    std::size_t dropped = 0;
    ok(civrules_restore(world(), state.data(), state.size(), &dropped));
    return dropped;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(stories, TollHost)

BOOST_AUTO_TEST_CASE(a_choice_is_listed_with_what_its_options_would_do) {
  BOOST_TEST(outcomes_of("Turn_Start", at_player(red)) == "Choice choice_toll");
  BOOST_TEST(first_choice(blue) == nullptr);
  const civrules_choice& choice = *first_choice();
  BOOST_TEST(choice.text == "Does Rome pay?");
  BOOST_TEST(choice.context->city == rome);
  BOOST_TEST(choice.options->consequences == "-20 gold");
  BOOST_TEST(choice.options->closed_because == "it needs at least 20 gold");
  const civrules_option& second = *choice.options->next;
  BOOST_TEST(second.consequences == "-1 population in Rome after 2 turns");
  BOOST_TEST(second.is_default == 1);
  BOOST_TEST(second.weight == 7);
}

BOOST_AUTO_TEST_CASE(only_an_open_option_of_an_open_choice_can_be_taken) {
  fire("Turn_Start", at_player(red));
  refused(civrules_choose(world(), 1, nullptr), CIVRULES_BUSY, "waiting");
  BOOST_TEST(next()->amount == 1);
  BOOST_TEST(next() == nullptr);
  refused(civrules_choose(world(), 1, "option_pay"), CIVRULES_CONFLICT, "at least 20 gold");
  refused(civrules_choose(world(), 1, "option_flee"), CIVRULES_UNKNOWN_NAME, "option_flee");
  set("player.gold", red, nullptr, 20);
  BOOST_TEST(test("Formula", "gold = 5 * size", nullptr, at_city(rome)) == CIVRULES_YES);
  ok(civrules_choose(world(), 1, "option_pay"));
  BOOST_TEST(outcomes() == "Gold -20");
  refused(civrules_choose(world(), 1, nullptr), CIVRULES_UNKNOWN_ID, "no open choice 1");
}

BOOST_AUTO_TEST_CASE(choices_delays_and_once_are_in_the_state) {
  outcomes_of("Turn_Start", at_player(red));
  BOOST_TEST(start_again(toll) == 0U);
  BOOST_TEST(outcomes_of("Turn_Start", at_player(red)) == "");
  ok(civrules_choose(world(), first_choice()->number, nullptr));
  BOOST_TEST(outcomes() == "");
  BOOST_TEST(outcomes_of_a_turn() == "");
  BOOST_TEST(start_again(toll) == 0U);
  ok(civrules_expire_variables(world()));
  const civrules_outcome& due = *next();
  BOOST_TEST(due.kind == "Add_Citizens");
  BOOST_TEST(due.context->city == rome);
}

BOOST_AUTO_TEST_CASE(those_whose_rules_are_gone_are_dropped_and_counted) {
  outcomes_of("Turn_Start", at_player(red));
  BOOST_TEST(start_again("") == 2U);
  BOOST_TEST(first_choice() == nullptr);
}

BOOST_AUTO_TEST_CASE(a_delayed_outcome_never_reaches_a_city_that_took_a_gone_ones_id) {
  outcomes_of("Turn_Start", at_player(red));
  ok(civrules_choose(world(), 1, nullptr));
  outcomes();
  ok(civrules_remove_city(world(), rome));
  ok(civrules_add_city(world(), rome, red));
  outcomes_of_a_turn();
  ok(civrules_expire_variables(world()));
  BOOST_TEST(next()->state == CIVRULES_SKIPPED);
}

BOOST_AUTO_TEST_CASE(a_message_names_its_audience_and_a_reason_can_be_given) {
  start(section("effect_crash", "type = \"Message\"\nvalue = \"Down.\"\naudience = \"Everybody\"",
                {R"("Event", "Unit_Lost", "Local")", R"("Reason", "Fuel", "Local")"}));
  civrules_context lost = at_player(red);
  lost.reason = "Fuel";
  fire("Unit_Lost", lost);
  const civrules_outcome& outcome = *next();
  BOOST_TEST_REQUIRE(outcome.audience_count == 2U);
  BOOST_TEST(outcome.audience[1] == blue);
  outcomes();
  refused(civrules_fire(world(), "City_Lost", &lost), CIVRULES_BAD_ARGUMENT, "no reason");

  // A host built with the first release's header has a context that ends before `reason`.
  lost.struct_size = offsetof(civrules_context, reason);
  BOOST_TEST(outcomes_of("Unit_Lost", lost) == "");
}

BOOST_AUTO_TEST_SUITE_END()
