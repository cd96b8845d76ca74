// The values of the setting caravan_bonus_style that Freeciv21 added.

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "command/hearth.hpp"
#include "mechanics/city/trade.hpp"

using namespace civrules;

namespace {

/// A tile of heath yields 1 trade and a centre 3, so a city could make its size plus 3. Far has the
/// size 1.
int revenue(std::string_view style, int size, int steps) {
  const game::Game game = hearth_game({"map 120x12 Heath", "player Ash", "player Elm",
                                       fmt::format("city Home Ash 3,3 {}", size),
                                       fmt::format("city Far Elm {},6", 3 + steps),
                                       fmt::format("setting caravan_bonus_style {}", style)});
  return caravan_revenue(game, CityId(0), CityId(1), GoodsId(0), Action::establish_trade_route,
                         UnitTypeId());
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_linear_bonus_goes_by_the_steps_and_the_greatest_trade) {
  BOOST_TEST(revenue("LINEAR", 1, 14) == 8);
  BOOST_TEST(revenue("LINEAR", 4, 14) == 11);
  BOOST_TEST(revenue("LINEAR", 4, 38) == 22);
}

BOOST_AUTO_TEST_CASE(a_distance_bonus_goes_by_the_steps_alone) {
  BOOST_TEST(revenue("DISTANCE", 1, 14) == 24);
  BOOST_TEST(revenue("DISTANCE", 4, 38) == 48);
}
