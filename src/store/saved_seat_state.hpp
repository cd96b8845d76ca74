#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "game/messages/outbox.hpp"

namespace civrules::store {

/// A standing order for a unit to go to a site and found a city there.
struct SettlerOrder {
  UnitId unit;
  /// Nothing while the unit is still exploring for a site.
  TileId site;

  bool operator==(const SettlerOrder&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("unit", self.unit);
    visit("site", self.site);
  }
};

/// The decisions that a person has left to the console, with `manage` and `settle`.
struct DelegatedTasks {
  bool manages_all = false;
  /// The cities that are managed if `manages_all` is false, or not managed if it is true.
  std::vector<CityId> exceptions;
  /// Sorted by unit id.
  std::vector<SettlerOrder> settlers;
  /// The latest sites that a settler could not reach, so that the next settler is not sent there.
  std::vector<TileId> missed_sites;

  bool operator==(const DelegatedTasks&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("manages_all", self.manages_all);
    visit("exceptions", self.exceptions);
    visit("settlers", self.settlers);
    visit("missed_sites", self.missed_sites);
  }
};

/// What a save holds for one human player besides the game's state. No rule can see it.
struct SavedSeatState {
  /// Oldest first.
  std::vector<game::Message> news;
  /// How many messages of `news` have been shown or sent to the player.
  std::size_t news_seen = 0;
  DelegatedTasks delegation;
  /// Whether a service has reserved this seat for a person, who may since have died or been
  /// replaced.
  bool is_reserved = false;
};

using SavedSeatStates = std::map<PlayerId, SavedSeatState>;

}  // namespace civrules::store
