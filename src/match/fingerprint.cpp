#include "match/fingerprint.hpp"

#include "base/fields.hpp"

namespace civrules::match {
namespace {

void add_player_totals(StateHasher& hash, const game::Game& game, PlayerId id) {
  const Player& player = game.player(id);
  hash.add(player.cities.size());
  hash.add(player.units.size());
  hash.add(player.tech_count());
  hash.add(player.researching);
  hash.add(player.government);
  hash.add(game.player(id).gold);
  hash.add(game.data(id).rates);
  hash.add(game.bulbs(id));
}

template <class Order>
void add_named_unit_or_city(StateHasher& hash, const game::Game& game, const Order& order) {
  if constexpr (requires { UnitId{order.unit}; }) {
    if (game.world.has(order.unit)) {
      hash.add(game.unit(order.unit));
      hash.add(game.data(order.unit));
    }
  } else if constexpr (requires { CityId{order.city}; }) {
    if (game.world.has(order.city)) {
      hash.add(game.city(order.city));
      hash.add(game.data(order.city));
    }
  }
}

}  // namespace

std::uint64_t fingerprint_after(const game::Command& command, const game::Game& game) {
  StateHasher hash;
  hash.add(game.turn());
  hash.add(game.state.random);
  if (game.scripts.state) {
    hash.add(game.scripts.state->random);
  }
  for (const PlayerId player : game.world.players()) {
    add_player_totals(hash, game, player);
  }
  std::visit([&](const auto& order) { add_named_unit_or_city(hash, game, order); }, command);
  return hash.value();
}

}  // namespace civrules::match
