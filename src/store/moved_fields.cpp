#include "store/moved_fields.hpp"

#include "store/packing.hpp"

namespace civrules::store {
namespace {

// These have the shape of an earlier state, cut down to the fields that have moved.

struct EarlierResearch {
  std::optional<int> bulbs;

  static void fields(auto& self, auto& visit) { visit("bulbs", self.bulbs); }
};

struct EarlierPlayer {
  std::optional<int> gold;
  std::optional<PlayerId> research_holder;
  EarlierResearch research;

  static void fields(auto& self, auto& visit) {
    visit("gold", self.gold);
    visit("research_holder", self.research_holder);
    visit("research", self.research);
  }
};

struct EarlierCity {
  std::optional<int> food_stock;
  std::optional<int> shield_stock;

  static void fields(auto& self, auto& visit) {
    visit("food_stock", self.food_stock);
    visit("shield_stock", self.shield_stock);
  }
};

struct EarlierState {
  IdVector<PlayerId, std::optional<EarlierPlayer>> players;
  IdVector<CityId, std::optional<EarlierCity>> cities;

  static void fields(auto& self, auto& visit) {
    visit("players", self.players);
    visit("cities", self.cities);
  }
};

struct EarlierScripts {
  std::optional<std::vector<game::TileLabel>> labels;

  static void fields(auto& self, auto& visit) { visit("labels", self.labels); }
};

struct EarlierSnapshot {
  EarlierState state;
  std::optional<EarlierScripts> scripts;

  static void fields(auto& self, auto& visit) {
    visit("state", self.state);
    visit("scripts", self.scripts);
  }
};

void move_into(Player& player, const EarlierPlayer& earlier) {
  player.gold = earlier.gold.value_or(player.gold);
  player.bulbs = earlier.research.bulbs.value_or(player.bulbs);
  player.research_holder = earlier.research_holder.value_or(player.research_holder);
}

void move_into(City& city, const EarlierCity& earlier) {
  city.food_stock = earlier.food_stock.value_or(city.food_stock);
  city.shield_stock = earlier.shield_stock.value_or(city.shield_stock);
}

void move_each_into(auto& present, const auto& earlier) {
  for (const auto id : earlier.ids()) {
    if (earlier[id] && present.contains(id) && present[id]) {
      move_into(*present[id], *earlier[id]);
    }
  }
}

}  // namespace

void read_moved_fields(std::string_view bytes, const DefinitionNames& definitions,
                       game::GameSnapshot& snapshot) {
  EarlierSnapshot earlier;
  StateUnpacker(bytes, definitions).get(earlier);
  move_each_into(snapshot.facts.players, earlier.state.players);
  move_each_into(snapshot.facts.cities, earlier.state.cities);
  if (earlier.scripts && earlier.scripts->labels) {
    snapshot.state.labels = std::move(*earlier.scripts->labels);
  }
}

}  // namespace civrules::store
