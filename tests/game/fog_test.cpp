// Two games that differ only in what a player cannot see give that player the same answers.

#include <cstdlib>

#include <boost/test/unit_test.hpp>

#include "game/consistency/invariants.hpp"
#include "game/fog_answers.hpp"
#include "game/fog_games.hpp"
#include "game/fog_secrets.hpp"

namespace {

using namespace civrules;
using namespace civrules::game;

void expect_the_same(const Answers& first, const Answers& second, std::uint64_t seed) {
  BOOST_TEST_REQUIRE(first.size() == second.size());
  for (const auto& [kind, lines] : first) {
    const std::vector<std::string>& others = second.at(kind);
    const auto [one, other] = std::ranges::mismatch(lines, others);
    BOOST_TEST((lines == others), "seed " << seed << ", " << kind << ":\n"
                                          << (one != lines.end() ? *one : "") << "\nagainst\n"
                                          << (other != others.end() ? *other : ""));
  }
}

}  // namespace

/// CIVRULES_TEST_SEEDS asks for a longer search.
BOOST_AUTO_TEST_CASE(what_a_player_cannot_see_changes_no_answer) {
  const char* wanted = std::getenv("CIVRULES_TEST_SEEDS");
  const std::uint64_t seeds = wanted == nullptr ? 12 : std::stoull(wanted);
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    RandomStream random(seed, "fog");
    const bool varies_yields = seed % 3 == 0;
    const Game game = foggy_game(foggy_rules(random, varies_yields), random);
    BOOST_TEST_REQUIRE(check_invariants(game).empty());
    const Game twin = with_other_secrets(game, random);
    BOOST_TEST_REQUIRE(twin.state_hash() != game.state_hash());

    expect_the_same(ask_about_the_world({game, viewer}, seed),
                    ask_about_the_world({twin, viewer}, seed), seed);
    // A player is told what its own cities truly make, whatever the rules make that depend on.
    if (!varies_yields) {
      expect_the_same(ask_about_the_realm(game), ask_about_the_realm(twin), seed);
    }
  }
}
