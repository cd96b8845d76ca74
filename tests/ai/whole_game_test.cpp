#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "ai/duel_fixture.hpp"
#include "engine/derived_facts.hpp"
#include "freeciv/stock_data.hpp"
#include "game/consistency/invariants.hpp"
#include "game/execute.hpp"
#include "game/setup.hpp"

using namespace civrules;

namespace {

game::Game new_game(std::shared_ptr<const Ruleset> rules) {
  const game::PlayerSetup seat{.ai = AiLevel::hard};
  return *game::new_game(std::move(rules),
                         {.seed = 1, .players = {seat, seat, seat}, .width = 32, .height = 32});
}

/// Fills the empty land that the player does not see with its rivals' soldiers, and makes those
/// rivals rich with whom it has no embassy. It gives the number of soldiers.
int plant_secrets(game::Game& game, PlayerId player) {
  const UnitTypeId soldier = game.rules().unit_types.find("Axehands");
  int planted = 0;
  for (const TileId tile : game.grid().tiles()) {
    const PlayerId owner = game.tile(tile).owner;
    const bool is_hidden = std::ranges::none_of(
        game.grid().neighbours(tile), [&](TileId near) { return game::sees(game, player, near); });
    if (owner && owner != player && is_hidden && !game.tile(tile).city &&
        !execute(game, game::the_operator, game::AddUnit{"", owner, soldier, tile})) {
      game.world.details(owner).gold += has_embassy(game.world, player, owner) ? 0 : 100;
      ++planted;
    }
  }
  return planted;
}

/// The commands of one turn, none of which is carried out, since a move might uncover a secret.
std::vector<std::uint64_t> choices(const game::Game& game, PlayerId player) {
  std::vector<std::uint64_t> given;
  const auto note = [&]<class Order>(const Order& order) {
    if constexpr (requires { order.to.index(); }) {
      given.push_back(order.to.index());
    }
    if constexpr (std::is_same_v<Order, game::SetProduction>) {
      given.insert(given.end(), {order.item.unit.index(), order.item.building.index()});
    }
  };
  ai::ComputerPlayer().play_turn(game::View(game, player), [&](const game::Command& command) {
    given.push_back(command.index());
    std::visit(note, command);
    return false;
  });
  return given;
}

void expect_cities_and_techs(const std::string& ruleset) {
  const std::shared_ptr<const Ruleset> rules = test::ruleset_named(ruleset);
  BOOST_TEST_REQUIRE(bool(rules));
  game::Game game = new_game(rules);
  const int techs = game.world.facts().techs_ever_known.size();
  ai::ComputerPlayer computer;
  for (int turn = 0; turn < 110; ++turn) {
    test::play_round(game, computer);
    const std::vector<std::string> faults = game::check_invariants(game);
    BOOST_TEST_REQUIRE(faults.empty(), (faults.empty() ? "" : faults.front()));
  }
  BOOST_TEST(game.world.cities().size() >= 9U);
  BOOST_TEST(game.world.facts().techs_ever_known.size() >= techs + 4);
  // A realm that cannot make up its mind changes every few turns.
  BOOST_TEST(game.events.times_fired(id_of(Event::government_changed)) <= 15);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(whole_game)

BOOST_AUTO_TEST_CASE(hearth_sees_cities_founded_and_techs_learnt) {
  expect_cities_and_techs("hearth");
}

BOOST_AUTO_TEST_CASE(freecivs_rulesets_see_cities_founded_and_techs_learnt,
                     *test::needs_freeciv_data()) {
  for (const char* name : {"classic", "civ2civ3", "alien", "civ1"}) {
    BOOST_TEST_CONTEXT(name) {
      expect_cities_and_techs(name);
    }
  }
}

BOOST_AUTO_TEST_CASE(what_a_player_cannot_see_changes_none_of_its_choices) {
  game::Game game = new_game(test::ruleset_named("hearth"));
  ai::ComputerPlayer computer;
  int secrets = 0;
  for (int turn = 0; turn < 80; ++turn) {
    test::play_round(game, computer);
    game::Game altered = game;
    secrets += plant_secrets(altered, PlayerId(0));
    BOOST_TEST_REQUIRE(choices(game, PlayerId(0)) == choices(altered, PlayerId(0)),
                       "turn " << turn);
  }
  BOOST_TEST(secrets > 1000);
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
