#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "ai/duel_fixture.hpp"
#include "game/execute.hpp"

using namespace civrules;
using game::TreatyClauseKind;

namespace {

struct RichEmptyCity : test::DuelFixture {
  RichEmptyCity() {
    const CityId home = city(computer, at(5, 4), 2);
    run(game::SetProduction{home, game.rules().unit_types.find("Firebearers")}, computer);
    run(game::SetField{{.player = computer}, game::EditableField::gold, 200});
    run(game::AdvanceTurn());
    run(game::AdvanceTurn());
    run(game::AdvanceTurn());
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(computer_player, test::DuelFixture)

BOOST_AUTO_TEST_CASE(grows_from_one_founder_to_several_cities) {
  unit(computer, "Firebearers", at(5, 4));
  play(2);
  BOOST_TEST(game.player(computer).cities.size() == 1U);
  BOOST_TEST(play_until(40, [&] { return game.player(computer).cities.size() >= 4; }));
}

BOOST_AUTO_TEST_CASE(enters_a_hut) {
  const ExtraId hut = *game.tables().caused_by[ExtraCause::hut].begin();
  run(game::EditTile{.tile = at(8, 4), .add = {hut}});
  unit(computer, "Wayfinder", at(6, 4));
  BOOST_TEST(play_until(40, [&] { return game.data(computer).huts_entered == 1; }));
}

BOOST_FIXTURE_TEST_CASE(buys_a_defender_when_a_foe_nears_an_empty_city, RichEmptyCity) {
  unit(person, "Axehands", at(7, 4));
  play(1);
  BOOST_TEST_REQUIRE(game.tile(at(5, 4)).units.size() == 1U);
  BOOST_TEST(game.name(game.tile(at(5, 4)).units.front()) == "Firewatch");
}

BOOST_FIXTURE_TEST_CASE(takes_no_notice_of_a_foe_that_it_cannot_see, RichEmptyCity) {
  const UnitId lurker = unit(person, "Outriders", at(9, 4));
  BOOST_TEST_REQUIRE(!game::sees(game, computer, lurker));
  play(1);
  for (const UnitId bought : game.player(computer).units) {
    BOOST_TEST(game.name(bought) == "Firebearers");
  }
  BOOST_TEST(game.player(computer).units.size() == 1U);
}

BOOST_AUTO_TEST_CASE(improves_the_land_that_it_works) {
  const CityId home = city(computer, at(5, 4), 3);
  unit(computer, "Crofters", at(5, 4));
  const auto is_improved = [&](TileId tile) {
    return game.tile(tile).worked_by == home && tile != at(5, 4) &&
           !game.world.ground(tile).extras.empty();
  };
  BOOST_TEST(
      play_until(15, [&] { return std::ranges::count_if(game.grid().tiles(), is_improved) >= 2; }));
}

BOOST_AUTO_TEST_CASE(calms_a_city_that_riots) {
  const CityId home = city(computer, at(5, 4), 7);
  for (const TileId tile : game.grid().within_squared(at(5, 4), 5)) {
    if (const game::SetWorker order{home, tile}; !validate(game, computer, order)) {
      run(order, computer);
    }
  }
  run(game::AdvanceTurn());
  BOOST_TEST_REQUIRE(game.data(home).disorder_turns > 0);
  play(1);
  BOOST_TEST(game.data(home).disorder_turns == 0);
}

BOOST_AUTO_TEST_CASE(attacks_only_at_good_odds) {
  const UnitId weak = unit(person, "Firewatch", at(3, 2));
  const UnitId strong = unit(person, "Ironguard", at(15, 7));
  play(3);
  unit(computer, "Stonethrower", at(2, 2));
  const UnitId timid = unit(computer, "Firewatch", at(14, 7));
  play(4);
  BOOST_TEST(!game.world.has(weak));
  BOOST_TEST(game.world.has(timid));
  BOOST_TEST(game.unit(strong).hit_points == game.world.type_of(strong).hit_points);
}

BOOST_AUTO_TEST_CASE(marches_on_a_city_and_takes_it) {
  city(computer, at(3, 4), 2);
  const CityId prize = city(person, at(11, 4), 6);
  unit(person, "Spearhands", at(11, 4));
  for (int count = 0; count < 5; ++count) {
    unit(computer, "Axehands", at(3, 4));
  }
  reveal_map();
  BOOST_TEST(play_until(25, [&] { return game.city(prize).owner == computer; }));
}

BOOST_AUTO_TEST_CASE(ferries_a_founder_to_another_land) {
  flood(0, 1);
  flood(4, 5);
  city(computer, at(3, 2));
  city(computer, at(3, 6));
  unit(computer, "Firebearers", at(3, 2));
  unit(computer, "Skiff", at(3, 6));
  reveal_map();
  BOOST_TEST(play_until(15, [&] {
    return game.grid().position(game.city(game.player(computer).cities.front()).tile).x > 5;
  }));
}

BOOST_AUTO_TEST_CASE(invades_across_the_sea) {
  flood(4, 6);
  city(computer, at(3, 4), 2);
  const CityId prize = city(person, at(8, 4), 6);
  for (int count = 0; count < 4; ++count) {
    unit(computer, "Axehands", at(3, 4));
  }
  unit(computer, "Longboat", at(3, 4));
  reveal_map();
  BOOST_TEST(play_until(30, [&] { return game.city(prize).owner == computer; }));
}

BOOST_AUTO_TEST_CASE(adopts_a_better_government) {
  for (const int x : {2, 6, 10, 14}) {
    city(computer, at(x, 4), 4);
  }
  const GovernmentId first = game.player(computer).government;
  give({.player = computer}, "Tech", "Common Weal");
  BOOST_TEST(play_until(20, [&] {
    const GovernmentId now = game.player(computer).government;
    return now != first && now != game.rules().revolution_government;
  }));
}

BOOST_AUTO_TEST_CASE(takes_no_garrison_for_an_army_abroad_in_a_game_without_borders) {
  run(game::ChangeSetting{"borders", "DISABLED"});
  for (const int x : {2, 6, 10, 14}) {
    const CityId home = city(computer, at(x, 4), 4);
    game.world.set_home(unit(computer, "Ironguard", at(x, 4)), home);
  }
  give({.player = computer}, "Tech", "Common Weal");
  const GovernmentId peaceable = game.rules().governments.find("Fellowship");
  BOOST_TEST(play_until(20, [&] { return game.player(computer).government == peaceable; }));
}

BOOST_AUTO_TEST_CASE(builds_what_wins_the_game) {
  flood(0, 2);
  flood(8, 19);
  city(computer, at(5, 4), 7);
  unit(computer, "Ironguard", at(5, 4));
  unit(computer, "Ironguard", at(5, 4));
  give({.player = computer}, "Tech", "Everflame");
  const BuildingId fire = game.rules().buildings.find("Undying Fire");
  const auto builds_it = [&](CityId id) { return game.data(id).production.building == fire; };
  BOOST_TEST(
      play_until(80, [&] { return std::ranges::any_of(game.player(computer).cities, builds_it); }));
}

BOOST_AUTO_TEST_CASE(makes_peace_but_gives_nothing_away) {
  city(computer, at(5, 4));
  unit(person, "Wayfinder", at(6, 4));
  run(game::SetField{{.player = computer}, game::EditableField::gold, 50});
  run(game::Propose{computer, {{TreatyClauseKind::peace, person}}}, person);
  play(1);
  BOOST_TEST((game.world.stance(person, computer).state == DiplomaticState::armistice));

  const int gold = game.player(person).gold;
  run(game::Propose{computer, {{TreatyClauseKind::gold, computer, 10}}}, person);
  play(1);
  BOOST_TEST(game.player(person).gold == gold);
}

BOOST_AUTO_TEST_SUITE_END()
