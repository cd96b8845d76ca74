// Hiding must not go too far: while a player's memory is fresh, what it is told is never false.

#include "mechanics/fog/observer.hpp"

#include <boost/test/unit_test.hpp>

#include "game/fog_games.hpp"
#include "game/view.hpp"
#include "mechanics/unit/actions.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/least_price.hpp"
#include "rules/wording.hpp"

namespace {

using namespace civrules;
using namespace civrules::game;

void for_each_game(const auto& test) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      RandomStream random(seed, "observer");
      test(foggy_game(foggy_rules(random, false), random), random);
    }
  }
}

std::vector<Context> known_contexts(const Game& game) {
  const View view(game, viewer);
  std::vector<Context> contexts;
  for (const KnownCity& city : view.known_cities()) {
    contexts.push_back(game.world.context(city.id));
  }
  for (const SeenUnit& unit : view.foreign_units()) {
    contexts.push_back(game.world.context(unit.id));
  }
  for (const UnitId unit : view.player().units) {
    contexts.push_back(game.world.context(unit));
  }
  return contexts;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_truth_lies_between_the_worst_and_the_best_assumption) {
  RequirementKinds decided;
  for_each_game([&](const Game& game, RandomStream& random) {
    const FogObserver observer(game, viewer);
    for (Context context : known_contexts(game)) {
      context.other_player = random.pick(game.world.players());
      for (const Condition& atom : every_requirement(game.rules(), random)) {
        const Condition condition =
            random.chance(20)
                ? Condition::at_least(2, Condition::Op::neighbour_cells, Condition::negation(atom))
                : atom;
        const Truth truth = evaluate(game.world, condition, context);
        const Truth worst = observer.evaluate(condition, context, FogAssumption::worst);
        const Truth best = observer.evaluate(condition, context, FogAssumption::best);
        if (truth < worst || truth > best) {
          BOOST_FAIL(describe(game.rules(), condition));
        }
        if (worst == best) {
          decided.insert(atom.requirement.kind);
        }
      }
    }
  });
  // Only the total of an effect, a formula and the size of a continent are never known.
  BOOST_TEST(decided.size() == static_cast<int>(requirement_kind_count) - 3);
}

BOOST_AUTO_TEST_CASE(no_price_is_below_the_least_that_a_player_is_told) {
  for_each_game([](const Game& game, RandomStream& /*random*/) {
    const FogObserver observer(game, viewer);
    const View view(game, viewer);
    for (const SeenUnit& unit : view.foreign_units()) {
      BOOST_TEST(least_bribe_price(observer, viewer, unit.id) <=
                 bribe_price(game, viewer, unit.id));
    }
    for (const KnownCity& city : view.known_cities()) {
      BOOST_TEST(least_incite_price(observer, city.tile) <= incite_price(game, viewer, city.id));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_possible_action_on_a_target_in_plain_sight_is_not_refused) {
  int possible = 0;
  for_each_game([&](const Game& game, RandomStream& /*random*/) {
    const FogObserver observer(game, viewer);
    for (const UnitId unit : game.player(viewer).units) {
      for (const TileId tile : game.grid().within(game.unit(unit).tile, 1)) {
        const bool is_plain = observer.sees_every_unit(tile) || observer.has_hidden_garrison(tile);
        for (const Action action : values_of<Action>()) {
          if (is_plain && check_action(game, unit, action, {tile})) {
            ++possible;
            BOOST_TEST(bool(check_action(observer, unit, action, {tile})), name_of(action));
          }
        }
      }
    }
  });
  BOOST_TEST(possible > 1000);
}

BOOST_AUTO_TEST_CASE(an_embassy_counts_future_techs_as_their_owner_does) {
  RandomStream random(1, "observer");
  Game game = foggy_game(foggy_rules(random, false), random);
  const PlayerId rival(1);
  game.world.set_future_techs(rival, 3);
  const EmbassyReport report = View(game, viewer).embassy_report(rival).value_or(EmbassyReport());
  BOOST_TEST(report.tech_count == report.techs.size() - 1 + 3);
}
