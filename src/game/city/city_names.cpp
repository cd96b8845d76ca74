#include "game/city/city_names.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "game/map/vision.hpp"

namespace civrules::game {
namespace {

/// A factor on the name's place in its list: below 1 if the site suits it, and above 1 if not.
double site_misfit(const Game& game, const CityName& name, TileId tile) {
  constexpr double per_hint = 1.4;
  double factor = 1;
  for (const CitySiteHint& hint : name.hints) {
    const auto has_terrain = [&](TileId near) {
      return game.world.ground(near).terrain == hint.terrain;
    };
    const bool is_there = hint.terrain
                              ? std::ranges::any_of(game.grid().within(tile, 1), has_terrain)
                              : game.world.ground(tile).road_flags.contains(RoadFlag::river);
    factor = is_there == hint.present ? factor / per_hint : factor * per_hint;
  }
  return factor;
}

/// Null if the player knows a city of each of the nation's names. Only known cities count: skipping
/// the name of an unseen city would reveal that it exists.
const CityName* best_free_name(const Game& game, PlayerId player, NationId nation, TileId tile) {
  const std::vector<CityName>& names = game.rules().nations[nation].city_names;
  const bool by_site = game.settings().is_on(Setting::naturalcitynames);
  const CityName* best = nullptr;
  double least = 0;
  // Starting at 10 lets a name that suits the site overtake a few that come before it.
  int place = 10;
  for (const CityName& name : names) {
    if (find_known_city(game, player, name.text)) {
      continue;
    }
    const double score = place++ * (by_site ? site_misfit(game, name, tile) : 1);
    if (best == nullptr || score < least) {
      best = &name;
      least = score;
    }
  }
  return best;
}

/// The nation itself, those that can split off from it, and those that it can split off from.
std::vector<NationId> related_nations(const Ruleset& rules, NationId nation) {
  std::vector<NationId> related = rules.nations[nation].civil_war_nations;
  related.insert(related.begin(), nation);
  for (const NationId other : rules.nations.ids()) {
    if (std::ranges::count(rules.nations[other].civil_war_nations, nation) > 0) {
      related.push_back(other);
    }
  }
  return related;
}

}  // namespace

std::string next_city_name(const Game& game, PlayerId player, TileId tile) {
  const NationId own = game.player(player).nation;
  for (const NationId nation : own ? related_nations(game.rules(), own) : std::vector<NationId>()) {
    if (const CityName* name = best_free_name(game, player, nation, tile)) {
      return name->text;
    }
  }
  for (std::size_t number = game.state.cities.size() + 1;; ++number) {
    if (std::string name = fmt::format("City {}", number); !find_known_city(game, player, name)) {
      return name;
    }
  }
}

}  // namespace civrules::game
