#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "game/messages.hpp"

namespace civrules::store {

/// A unit that is to found a city once it arrives.
struct Settler {
  UnitId unit;
  /// Nothing while it explores for a site.
  TileId site;

  bool operator==(const Settler&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("unit", self.unit);
    visit("site", self.site);
  }
};

/// The decisions that a person has left to the console, with `manage` and `settle`.
struct Delegation {
  bool manages_all = false;
  /// The cities that go against `manages_all`.
  std::vector<CityId> exceptions;
  /// In order of unit.
  std::vector<Settler> settlers;
  /// The latest sites that a settler could not reach, so that the next is not sent the same way.
  std::vector<TileId> missed_sites;

  bool operator==(const Delegation&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("manages_all", self.manages_all);
    visit("exceptions", self.exceptions);
    visit("settlers", self.settlers);
    visit("missed_sites", self.missed_sites);
  }
};

/// What a save keeps for one person. No rule can see it, so it is no part of the game's state.
struct SeatRecord {
  /// Oldest first.
  std::vector<game::Message> news;
  /// How many of them have been shown or sent to the player.
  std::size_t news_seen = 0;
  Delegation delegation;
  /// A service has kept this seat for a person, who may since have died or been replaced.
  bool is_kept = false;
};

using SeatRecords = std::map<PlayerId, SeatRecord>;

}  // namespace civrules::store
