#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "ai/duel_fixture.hpp"
#include "freeciv/stock_data.hpp"

using namespace civrules;

namespace {

std::shared_ptr<const Ruleset> classic_rules() {
  static const auto rules = test::ruleset_named("classic", {test::freeciv_data_of("3.2")});
  return rules;
}

/// Freeciv's classic, which has every arm. The computer player has a guarded city at 3,4.
struct ClassicWar : test::DuelFixture {
  ClassicWar() : DuelFixture(classic_rules(), "Grassland", "Ocean") {
    city(computer, at(3, 4), 2);
    unit(computer, "Mech. Inf.", at(3, 4));
  }

  bool is_gone(UnitId id) const { return !game.world.has(id); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(war, test::DuelFixture)

BOOST_AUTO_TEST_CASE(waits_until_it_has_enough_and_then_takes_city_after_city) {
  city(computer, at(2, 4), 1);
  unit(computer, "Ironguard", at(2, 4));
  for (const int x : {9, 13, 17}) {
    city(person, at(x, 4), 6);
    unit(person, "Spearhands", at(x, 4));
  }
  reveal_map();
  const UnitId first = unit(computer, "Ram", at(2, 4));
  play(4);
  BOOST_TEST((game.unit(first).tile == at(2, 4)));
  for (int count = 0; count < 9; ++count) {
    unit(computer, count < 3 ? "Ironguard" : "Stonethrower", at(2, 4));
  }
  BOOST_TEST_REQUIRE(play_until(45, [&] { return game.player(person).cities.empty(); }));
  BOOST_TEST(!game.tile(at(9, 4)).units.empty());
}

BOOST_AUTO_TEST_CASE(goes_out_to_meet_an_invader) {
  city(computer, at(5, 4), 3);
  unit(computer, "Ironguard", at(5, 4));
  unit(computer, "Lancers", at(5, 4));
  const UnitId ram = unit(person, "Ram", at(7, 4));
  BOOST_TEST(play_until(4, [&] { return !game.world.has(ram); }));
}

BOOST_AUTO_TEST_CASE(reinforces_a_city_in_danger) {
  for (const int x : {2, 6}) {
    city(computer, at(x, 4), 1);
    unit(computer, "Spearhands", at(x, 4));
  }
  const UnitId spare = unit(computer, "Shieldwall", at(1, 1));
  unit(person, "Firelances", at(8, 4));
  play(7);
  BOOST_TEST((game.unit(spare).tile == at(6, 4)));
}

BOOST_AUTO_TEST_CASE(pulls_a_worker_out_of_reach) {
  city(computer, at(5, 4), 3);
  unit(computer, "Ironguard", at(5, 4));
  const UnitId worker = unit(computer, "Crofters", at(6, 4));
  play(3);
  unit(person, "Axehands", at(7, 5));
  play(3);
  BOOST_TEST((game.unit(worker).tile == at(5, 4)));
}

BOOST_AUTO_TEST_CASE(pillages_where_it_is_too_weak_to_attack) {
  city(computer, at(2, 4), 1);
  unit(computer, "Ironguard", at(2, 4));
  city(person, at(12, 4), 8);
  unit(person, "Ironguard", at(12, 4));
  give({.player = computer}, "Tech", "Crucibles");
  const ExtraId field = game.rules().extras.find("Irrigation");
  run(game::EditTile{.tile = at(11, 4), .add = {field}});
  reveal_map();
  play(3);
  unit(computer, "Bowhands", at(11, 4));
  BOOST_TEST(play_until(6, [&] { return !game.world.has_extra(at(11, 4), field); }));
}

BOOST_AUTO_TEST_CASE(has_a_fort_built_for_a_siege_that_must_wait) {
  city(computer, at(1, 4), 1);
  unit(computer, "Ironguard", at(1, 4));
  give({.player = computer}, "Tech", "Drystone");
  give({.player = computer}, "Tech", "Crucibles");
  city(person, at(17, 4), 8);
  unit(person, "Ironguard", at(17, 4));
  reveal_map();
  play(3);
  unit(computer, "Ironguard", at(16, 4));
  unit(computer, "Crofters", at(16, 4));
  for (int count = 0; count < 4; ++count) {
    unit(computer, "Ram", at(0, 0));
  }
  const ExtraId fort = game.rules().extras.find("Fort");
  BOOST_TEST(play_until(8, [&] { return game.world.has_extra(at(16, 4), fort); }));
}

BOOST_AUTO_TEST_CASE(remembers_a_site_that_an_unseen_city_forbade) {
  run(game::ChangeSetting{"borders", "DISABLED"});
  run(game::ChangeSetting{"citymindist", "5"});
  const CityId unseen = city(person, at(9, 4));
  const UnitId founder = unit(computer, "Firebearers", at(5, 4));
  run(game::Act{founder, id_of(Action::found_city)}, computer);
  BOOST_TEST(!game::knows(game, computer, game.city(unseen).tile));
  BOOST_TEST(play_until(30, [&] { return !game.player(computer).cities.empty(); }));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(arms, ClassicWar, *test::needs_freeciv_data("3.2"))

BOOST_AUTO_TEST_CASE(a_warship_sinks_a_transport) {
  flood(4, 12);
  unit(computer, "Battleship", at(4, 4));
  const UnitId prey = unit(person, "Transport", at(6, 4));
  BOOST_TEST(play_until(4, [&] { return is_gone(prey); }));
}

BOOST_AUTO_TEST_CASE(a_warship_sails_to_shell_a_port) {
  flood(4, 14);
  city(person, at(15, 4), 8);
  const UnitId guard = unit(person, "Phalanx", at(15, 4));
  unit(computer, "Battleship", at(3, 4));
  reveal_map();
  BOOST_TEST(play_until(10, [&] { return is_gone(guard); }));
}

BOOST_AUTO_TEST_CASE(aircraft_strike_and_come_home) {
  city(person, at(18, 8));
  for (const char* type : {"Fighter", "Bomber"}) {
    const UnitId plane = unit(computer, type, at(3, 4));
    const UnitId prey = unit(person, "Catapult", at(5, 4));
    BOOST_TEST(play_until(5, [&] { return is_gone(prey); }), type);
    play(3);
    BOOST_TEST_REQUIRE(!is_gone(plane), type);
    BOOST_TEST((game.unit(plane).tile == at(3, 4)), type);
    run(game::Act{plane, id_of(Action::disband_unit)}, computer);
  }
}

BOOST_AUTO_TEST_CASE(a_missile_is_kept_for_a_target_that_is_worth_it) {
  const UnitId missile = unit(computer, "Cruise Missile", at(3, 4));
  unit(person, "Warriors", at(1, 4));
  play(5);
  BOOST_TEST_REQUIRE(!is_gone(missile));
  const UnitId prey = unit(person, "Howitzer", at(5, 4));
  play(1);
  BOOST_TEST(is_gone(prey));
}

BOOST_AUTO_TEST_CASE(a_nuclear_missile_hits_a_large_city) {
  const CityId target = city(person, at(12, 4), 12);
  unit(person, "Mech. Inf.", at(12, 4));
  unit(computer, "Nuclear", at(3, 4));
  reveal_map();
  BOOST_TEST(play_until(2, [&] { return game.city(target).size <= 6; }));
}

BOOST_AUTO_TEST_CASE(paratroopers_drop_into_an_empty_city) {
  run(game::ChangeSetting{"fogofwar", "FALSE"});
  flood(5, 9);
  const CityId prize = city(person, at(11, 4), 5);
  unit(computer, "Paratroopers", at(3, 4));
  reveal_map();
  BOOST_TEST(play_until(3, [&] { return game.city(prize).owner == computer; }));
}

BOOST_AUTO_TEST_CASE(a_diplomat_buys_a_city) {
  const CityId prize = city(person, at(9, 4), 3);
  unit(person, "Mech. Inf.", at(9, 4));
  play(3);
  unit(computer, "Diplomat", at(7, 4));
  run(game::SetField{{.player = computer}, game::EditableField::gold, 20000});
  reveal_map();
  BOOST_TEST(play_until(12, [&] { return game.city(prize).owner == computer; }));
}

BOOST_AUTO_TEST_SUITE_END()
