#include "ai/empire/endgame.hpp"

#include <algorithm>

#include "mechanics/player/spaceship.hpp"

namespace civrules::ai {
namespace {

/// A ship that takes up to so many times as long as a complete one is not worth waiting on.
constexpr int slowest_flight_factor = 2;

}  // namespace

void review_spaceship(const ActingPlayer& player) {
  const Spaceship& ship = player.view.data().spaceship;
  if (ship.arrival_year || !can_fly(ship.parts) || player.view.check(game::LaunchSpaceship{})) {
    return;
  }
  if (player.strategy().front_runner ||
      flight_years(ship.parts) <= slowest_flight_factor * flight_years(complete_ship)) {
    player.submit(game::LaunchSpaceship{});
  }
}

void concede_if_beaten(const ActingPlayer& player) {
  const Player& self = player.view.player();
  const auto is_founder = [&](UnitId unit) {
    return player.profile_of(unit).category == UnitCategory::founder;
  };
  if (self.cities.empty() && self.had_first_city && self.ai != AiLevel::away &&
      std::ranges::none_of(self.units, is_founder)) {
    player.submit(game::Surrender{});
  }
}

}  // namespace civrules::ai
