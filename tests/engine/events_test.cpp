#include <algorithm>
#include <cmath>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "engine/events/event_queue.hpp"
#include "engine/events/message.hpp"
#include "engine/tiny_world.hpp"

using namespace civrules;
using namespace civrules::testing;

namespace {

using Sections = std::vector<std::string>;

std::string effect(std::string_view name, std::string_view keys, std::string_view event = "Hut") {
  return fmt::format("[effect_{}]\n{}\nreqs = {{ \"type\", \"name\"\n\"Event\", \"{}\"\n}}\n", name,
                     keys, event);
}

std::string gold(std::string_view name, std::string_view keys) {
  return effect(name, fmt::format("type = \"Gold\"\n{}", keys));
}

Sections drain(World& world, EventQueue& events) {
  Sections sections;
  while (const QueuedOutcome* queued = events.next(world)) {
    sections.push_back(world.rules().outcomes[queued->outcome].section);
  }
  return sections;
}

constexpr int trials = 20'000;

/// The sections that fire in each of many huts.
std::vector<Sections> enter_huts(World world, std::uint64_t seed = 1) {
  EventQueue events(world.rules(), seed);
  std::vector<Sections> firings;
  for (int i = 0; i < trials; ++i) {
    events.fire(world, Event::hut, World::context(first_player));
    firings.push_back(drain(world, events));
  }
  return firings;
}

/// Whether the share of firings with all these sections is within four standard errors of `chance`.
bool fire_together(const std::vector<Sections>& firings, const Sections& wanted, double chance) {
  const auto hits = std::ranges::count_if(firings, [&](const Sections& fired) {
    return std::ranges::all_of(
        wanted, [&](const std::string& name) { return std::ranges::count(fired, name) > 0; });
  });
  return std::abs(static_cast<double>(hits) / trials - chance) <=
         4 * std::sqrt(chance * (1 - chance) / trials);
}

}  // namespace

BOOST_AUTO_TEST_CASE(ranges_of_one_die_fire_as_often_as_they_say_and_share_a_roll) {
  const auto firings =
      enter_huts(tiny_world({{"a.ruleset", gold("low", "req_random_range = 0, 20") +
                                               gold("twin", "req_random_range = 0, 20") +
                                               gold("next", "req_random_range = 20, 50") +
                                               gold("twelfths", "req_random_range = 1, 4, 12")}}));
  BOOST_TEST(fire_together(firings, {"effect_low"}, 0.2));
  BOOST_TEST(fire_together(firings, {"effect_next"}, 0.3));
  BOOST_TEST(fire_together(firings, {"effect_twelfths"}, 0.25));
  BOOST_TEST(fire_together(firings, {"effect_low", "effect_twin"}, 0.2));
  BOOST_TEST(fire_together(firings, {"effect_low", "effect_next"}, 0));
  BOOST_TEST(fire_together(firings, {"effect_low", "effect_twelfths"}, 0.2 - 1.0 / 12));
}

BOOST_AUTO_TEST_CASE(named_dice_and_other_plugins_dice_are_independent) {
  const std::string half = "req_random_range = 0, 50\n";
  const auto firings = enter_huts(tiny_world(
      {{"a.ruleset", gold("plain", half) + gold("named", half + "req_random_die = \"x\"")},
       {"b.ruleset", gold("other", half)}}));
  BOOST_TEST(fire_together(firings, {"effect_plain", "effect_named"}, 0.25));
  BOOST_TEST(fire_together(firings, {"effect_plain", "effect_other"}, 0.25));
  BOOST_TEST(fire_together(firings, {"effect_plain", "effect_named", "effect_other"}, 0.125));
}

BOOST_AUTO_TEST_CASE(adding_a_plugin_moves_no_roll_of_another) {
  const std::string own = gold("own", "req_random_range = 0, 30");
  const auto alone = enter_huts(tiny_world({{"b.ruleset", own}}));
  auto together = enter_huts(
      tiny_world({{"a.ruleset", gold("added", "req_random_range = 0, 60")}, {"b.ruleset", own}}));
  for (Sections& fired : together) {
    std::erase(fired, "effect_added");
  }
  BOOST_CHECK(together == alone);
  BOOST_CHECK(enter_huts(tiny_world({{"b.ruleset", own}}), 2) != alone);
}

BOOST_AUTO_TEST_CASE(a_follow_on_event_waits_until_the_firing_is_done) {
  World world = tiny_world(
      {{"a.ruleset", "[event_echo]\nname = \"Echo\"\n" + effect("late", "type = \"Gold\"", "Echo") +
                         effect("call", "type = \"Fire_Event\"\nvalue = \"Echo\"") +
                         gold("early", "")}});
  EventQueue events(world.rules(), 1);
  events.fire(world, Event::hut, World::context(first_player));
  BOOST_TEST(drain(world, events) == (Sections{"effect_call", "effect_early", "effect_late"}));
  BOOST_TEST(events.empty());
}

BOOST_AUTO_TEST_CASE(an_impossible_outcome_brings_its_otherwise) {
  World world = tiny_world(
      {{"a.ruleset", effect("kill", "type = \"Kill_Unit\"\notherwise = \"outcome_tech\"") + R"(
[outcome_tech]
type = "Give_Imm_Tech"
otherwise = "outcome_gold"
[outcome_gold]
type = "Gold"
value = "2 + 3 * turn"
message = "{player} gets {value} on turn {turn}."
)"}});
  EventQueue events(world.rules(), 1);
  const UnitId scout = world.add_unit(first_player, UnitTypeId(0), TileId(0));
  events.fire(world, Event::hut, world.context(scout));
  world.remove_unit(scout);

  BOOST_CHECK(events.next(world)->status == QueuedOutcome::Status::skipped);
  BOOST_CHECK(events.next(world)->status == QueuedOutcome::Status::to_apply);
  events.impossible();
  BOOST_TEST(render_message(world, *events.next(world), {.player = "Ada"}) ==
             "Ada gets 5 on turn 1.");
  BOOST_TEST(events.next(world) == nullptr);
}

BOOST_AUTO_TEST_CASE(a_loop_is_cut_off_and_named_while_other_events_go_on) {
  const std::string call = "type = \"Fire_Event\"\nvalue = \"Echo\"";
  World world =
      tiny_world({{"a.ruleset", "[event_echo]\nname = \"Echo\"\n" + effect("start", call) +
                                    effect("again", call, "Echo") +
                                    effect("pay", "type = \"Gold\"", "Turn_Start")}});
  EventQueue events(world.rules(), 1);
  events.fire(world, Event::hut, World::context(first_player));
  // More than the limit, but each by itself.
  for (int i = 0; i < 2 * limits::chained_firings; ++i) {
    events.fire(world, Event::turn_start, World::context(first_player));
  }
  const Sections fired = drain(world, events);
  BOOST_TEST(std::ranges::count(fired, "effect_again") == limits::chained_firings);
  BOOST_TEST(std::ranges::count(fired, "effect_pay") == 2 * limits::chained_firings);
  const std::vector<OutcomeId> loop = events.take_runaway();
  BOOST_TEST_REQUIRE(loop.size() == 1U);
  BOOST_TEST(world.rules().outcomes[loop[0]].section == "effect_again");
}
