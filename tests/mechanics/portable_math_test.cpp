// Freeciv calls the C library in three formulas. The portable functions must lead each of them to
// the same whole number.

#include "mechanics/portable_math.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

#include "base/limits.hpp"

using namespace civrules;

BOOST_AUTO_TEST_CASE(whole_powers_of_two_are_exact) {
  for (int power = -1000; power <= 1000; ++power) {
    BOOST_TEST(portable_exp2(power) == std::ldexp(1.0, power));
  }
}

BOOST_AUTO_TEST_CASE(a_trade_revenue_bonus_gives_the_same_gold_as_with_pow) {
  for (int bonus = -10'000; bonus <= 10'000; ++bonus) {
    const double ours = portable_exp2(bonus / 1000.0);
    const double theirs = std::pow(2.0, bonus / 1000.0);
    for (int revenue = 1; revenue <= 2000; ++revenue) {
      if (std::ceil(revenue * ours) != std::ceil(revenue * theirs)) {
        BOOST_FAIL("a bonus of " << bonus << " on a revenue of " << revenue);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_logarithmic_caravan_bonus_is_the_same_as_with_log) {
  for (int trade = 1; trade <= 1'000'000; ++trade) {
    const double ours = 2 * portable_log(trade);
    const double theirs = 2 * std::log(trade);
    if (static_cast<int>(ours * ours) != static_cast<int>(theirs * theirs)) {
      BOOST_FAIL("a trade of " << trade);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_plague_risk_from_crowding_is_the_same_as_with_exp) {
  for (int excess = 1; excess <= 2 * limits::city_size; ++excess) {
    const double ours = (1 - portable_exp(-excess / 10.0)) * 10;
    const double theirs = (1 - std::exp(-excess / 10.0)) * 10;
    for (int factor = 0; factor <= 10'000; ++factor) {
      if (static_cast<int>(ours * factor) != static_cast<int>(theirs * factor)) {
        BOOST_FAIL(excess << " citizens too many, with a base factor of " << factor);
      }
    }
  }
}
