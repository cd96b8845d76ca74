// From Freeciv 3.1 a step, a landing, entering a hut and terrain work are actions with enablers.
// The computer player must do with them what it does in 3.0.

#include <algorithm>
#include <map>

#include <boost/test/unit_test.hpp>

#include "ai/assessment/ruleset_analysis.hpp"
#include "ai/duel_fixture.hpp"
#include "freeciv/stock_data.hpp"

using namespace civrules;

namespace {

std::shared_ptr<const Ruleset> classic_of(const std::string& version) {
  static std::map<std::string, std::shared_ptr<const Ruleset>> loaded;
  std::shared_ptr<const Ruleset>& rules = loaded[version];
  if (!rules) {
    rules = test::ruleset_named("classic", {test::freeciv_data_of(version)});
  }
  BOOST_TEST_REQUIRE(bool(rules));
  return rules;
}

void in_each_version(auto&& check) {
  for (const char* version : {"3.1", "3.2"}) {
    BOOST_TEST_CONTEXT(version) {
      test::DuelFixture duel(classic_of(version), "Grassland", "Ocean");
      check(duel);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(later_versions,
                      *test::needs_freeciv_data("3.1") * test::needs_freeciv_data("3.2"))

BOOST_AUTO_TEST_CASE(enters_a_hut) {
  in_each_version([](test::DuelFixture& duel) {
    duel.run(game::EditTile{.tile = duel.at(8, 4), .add = {duel.game.rules().extras.find("Hut")}});
    duel.unit(duel.computer, "Explorer", duel.at(6, 4));
    BOOST_TEST(
        duel.play_until(40, [&] { return duel.game.data(duel.computer).huts_entered == 1; }));
  });
}

BOOST_AUTO_TEST_CASE(founds_a_city_and_improves_its_land) {
  in_each_version([](test::DuelFixture& duel) {
    duel.unit(duel.computer, "Settlers", duel.at(5, 4));
    duel.unit(duel.computer, "Workers", duel.at(5, 4));
    const auto is_improved = [&](TileId tile) {
      return duel.game.tile(tile).worked_by && !duel.game.tile(tile).city &&
             !duel.game.world.ground(tile).extras.empty();
    };
    BOOST_TEST(duel.play_until(
        15, [&] { return std::ranges::any_of(duel.game.grid().tiles(), is_improved); }));
  });
}

BOOST_AUTO_TEST_CASE(boards_lands_and_takes_a_guarded_city) {
  in_each_version([](test::DuelFixture& duel) {
    duel.flood(4, 6);
    duel.city(duel.computer, duel.at(3, 4), 2);
    const CityId prize = duel.city(duel.person, duel.at(8, 4), 4);
    duel.unit(duel.person, "Warriors", duel.at(8, 4));
    for (int count = 0; count < 4; ++count) {
      duel.unit(duel.computer, "Legion", duel.at(3, 4));
    }
    duel.unit(duel.computer, "Caravel", duel.at(3, 4));
    duel.reveal_map();
    BOOST_TEST(duel.play_until(30, [&] {
      return duel.game.world.has(prize) && duel.game.city(prize).owner == duel.computer;
    }));
  });
}

BOOST_AUTO_TEST_CASE(prices_a_building_by_the_effects_of_its_flag) {
  test::DuelFixture duel(classic_of("3.2"), "Grassland", "Ocean");
  const Ruleset& rules = duel.game.rules();
  const CityId city = duel.city(duel.computer, duel.at(5, 4));
  const ai::RulesetAnalysis analysis(rules, duel.game.tables());
  const auto makes_veterans = [&](std::string_view building) {
    const game::View view(duel.game, duel.computer);
    Context context = view.context(city);
    context.unit_type = rules.unit_types.find("Warriors");
    return std::ranges::any_of(analysis.buildings[rules.buildings.find(building)].effects,
                               [&](const ai::GrantedEffect& effect) {
                                 return effect.type == EffectType::veteran_build &&
                                        effect.value > 0 &&
                                        view.may_hold(effect.other_requirements, context);
                               });
  };
  BOOST_TEST(makes_veterans("Barracks"));
  BOOST_TEST(makes_veterans("Barracks II"));
  BOOST_TEST(!makes_veterans("Temple"));
  duel.give({.city = city}, "Building", "Barracks");
  BOOST_TEST(!makes_veterans("Barracks II"));
}

BOOST_AUTO_TEST_SUITE_END()
