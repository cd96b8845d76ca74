#include <boost/test/unit_test.hpp>

#include "ai/table.hpp"
#include "game/invariants.hpp"
#include "game/setup.hpp"

using namespace civrules;

namespace {

game::Game new_game(std::shared_ptr<const Ruleset> rules) {
  const game::Seat seat{.ai = AiLevel::hard};
  return *game::new_game(std::move(rules),
                         {.seed = 1, .seats = {seat, seat, seat}, .width = 32, .height = 32});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(whole_game)

BOOST_AUTO_TEST_CASE(every_ruleset_sees_cities_founded_and_techs_learnt) {
  for (const char* name : {"hearth", "classic", "civ2civ3", "alien", "civ1"}) {
    const std::shared_ptr<const Ruleset> rules = test::ruleset_named(name);
    if (!rules) {
      BOOST_TEST_REQUIRE(std::string_view(name) != "hearth");
      continue;
    }
    BOOST_TEST_CONTEXT(name) {
      game::Game game = new_game(rules);
      const int techs = game.world.facts().techs_ever_known.size();
      ai::ComputerPlayer computer;
      for (int turn = 0; turn < 80; ++turn) {
        test::play_round(game, computer);
        const std::vector<std::string> faults = game::check_invariants(game);
        BOOST_TEST_REQUIRE(faults.empty(), (faults.empty() ? "" : faults.front()));
      }
      BOOST_TEST(game.world.cities().size() >= 9U);
      BOOST_TEST(game.world.facts().techs_ever_known.size() >= techs + 4);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_new_computer_player_plays_on_as_the_old_one_would) {
  game::Game kept = new_game(test::ruleset_named("hearth"));
  game::Game reloaded = kept;
  ai::ComputerPlayer old_hand;
  for (int turn = 0; turn < 100; ++turn) {
    test::play_round(kept, old_hand);
    ai::ComputerPlayer newcomer;
    test::play_round(reloaded, newcomer);
  }
  BOOST_TEST(kept.state_hash() == reloaded.state_hash());
}

BOOST_AUTO_TEST_SUITE_END()
