#include <boost/test/unit_test.hpp>

#include "ai/duel_fixture.hpp"
#include "game/execute.hpp"

using namespace civrules;
using game::TreatyClauseKind;

namespace {

/// A computer player of nine cities and a person, who are at peace and have embassies.
struct Neighbours : test::DuelFixture {
  Neighbours() {
    for (const int x : {1, 4, 7}) {
      for (const int y : {1, 4, 7}) {
        unit(computer, "Spearhands", game.city(city(computer, at(x, y), 4)).tile);
      }
    }
    reveal_map();
    run(game::SetRelation{computer, person, DiplomaticState::peace});
    open_embassies(computer, person);
  }

  void open_embassies(PlayerId a, PlayerId b) {
    game.world.details(a, b).embassy = game.world.details(b, a).embassy = true;
  }

  void settle(PlayerId owner, int first_x, int last_x, int size) {
    for (int x = first_x; x <= last_x; x += 3) {
      for (const int y : {1, 4, 7}) {
        city(owner, at(x, y), size);
      }
    }
    reveal_map();
  }

  void raise_army() {
    for (int count = 0; count < 10; ++count) {
      unit(computer, "Axehands", at(7, 4));
    }
  }

  DiplomaticState state(PlayerId other) const { return game.world.stance(computer, other).state; }

  bool accepts(TreatyClauseKind pact) {
    const DiplomaticState before = state(person);
    run(game::Propose{computer, {{pact, person}}}, person);
    play(1);
    return state(person) != before;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(diplomacy, Neighbours)

BOOST_AUTO_TEST_CASE(attacks_a_weak_neighbour_once_it_has_an_army) {
  settle(person, 12, 12, 4);
  play(3);
  BOOST_TEST((state(person) == DiplomaticState::peace));
  raise_army();
  BOOST_TEST(play_until(4, [&] { return state(person) == DiplomaticState::war; }));
  BOOST_TEST(!accepts(TreatyClauseKind::peace));
}

BOOST_AUTO_TEST_CASE(a_novice_starts_no_war) {
  run(game::SetController{computer, AiLevel::novice});
  settle(person, 12, 12, 4);
  raise_army();
  BOOST_TEST(!play_until(10, [&] { return state(person) == DiplomaticState::war; }));
}

BOOST_AUTO_TEST_CASE(leaves_a_strong_neighbour_alone_until_it_is_about_to_win) {
  settle(person, 11, 17, 12);
  raise_army();
  BOOST_TEST_REQUIRE(!play_until(6, [&] { return state(person) == DiplomaticState::war; }));
  for (const TechId tech : game.tables().techs[game.rules().techs.find("Everflame")].closure) {
    game.world.set_tech(person, tech, true);
  }
  BOOST_TEST(play_until(4, [&] { return state(person) == DiplomaticState::war; }));
}

BOOST_AUTO_TEST_CASE(refuses_peace_to_one_who_broke_a_treaty) {
  run(game::SetController{computer, AiLevel::novice});
  settle(person, 12, 12, 4);
  run(game::SetRelation{computer, person, DiplomaticState::war});
  BOOST_TEST_REQUIRE(accepts(TreatyClauseKind::peace));
  run(game::CancelTreaty{computer}, person);
  BOOST_TEST(!accepts(TreatyClauseKind::peace));
}

BOOST_AUTO_TEST_CASE(two_with_a_common_foe_ally_of_their_own_accord) {
  run(game::AddPlayer{.name = "Friend", .ai = AiLevel::novice});
  const PlayerId friendly(2);
  run(game::SetController{computer, AiLevel::novice});
  settle(person, 11, 11, 4);
  settle(friendly, 17, 17, 4);
  run(game::SetRelation{computer, person, DiplomaticState::war});
  run(game::SetRelation{computer, friendly, DiplomaticState::peace});
  open_embassies(computer, friendly);
  BOOST_TEST(play_until(25, [&] { return state(friendly) == DiplomaticState::alliance; }));
}

BOOST_AUTO_TEST_CASE(does_not_ally_without_a_common_foe) {
  run(game::SetController{computer, AiLevel::novice});
  settle(person, 12, 12, 4);
  BOOST_TEST(!accepts(TreatyClauseKind::alliance));
}

BOOST_FIXTURE_TEST_CASE(gives_up_when_its_last_city_falls, test::DuelFixture) {
  unit(computer, "Firebearers", at(3, 4));
  BOOST_TEST_REQUIRE(play_until(5, [&] { return !game.player(computer).cities.empty(); }));
  const TileId home = game.city(game.player(computer).cities.front()).tile;
  unit(computer, "Wayfinder", at(18, 8));
  run(game::Move{unit(person, "Axehands", game.grid().neighbours(home).front()), home}, person);
  BOOST_TEST_REQUIRE(game.player(computer).alive);
  play(1);
  BOOST_TEST(!game.player(computer).alive);
}

BOOST_AUTO_TEST_SUITE_END()
