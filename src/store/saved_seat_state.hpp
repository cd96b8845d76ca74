#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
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

/// What a city's governor favours as it places the citizens. `off` is for a city without one.
enum class GovernorFocus : std::uint8_t { off, balanced, food, shields, gold, science };

}  // namespace civrules::store

template <>
inline constexpr auto civrules::names_of<civrules::store::GovernorFocus> =
    name_list("off", "balanced", "food", "shields", "gold", "science");

namespace civrules::store {

struct CityGovernor {
  CityId city;
  GovernorFocus focus = GovernorFocus::off;

  bool operator==(const CityGovernor&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("city", self.city);
    visit("focus", self.focus);
  }
};

/// The decisions that a person has left to the console, with `manage`, `govern` and `settle`.
struct DelegatedTasks {
  bool manages_all = false;
  /// The cities that are managed if `manages_all` is false, or not managed if it is true.
  std::vector<CityId> exceptions;
  /// Sorted by unit id.
  std::vector<SettlerOrder> settlers;
  /// The latest sites that a settler could not reach, so that the next settler is not sent there.
  std::vector<TileId> missed_sites;
  /// For the cities that have no entry in `governors`.
  GovernorFocus usual_focus = GovernorFocus::off;
  std::vector<CityGovernor> governors;

  bool operator==(const DelegatedTasks&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("manages_all", self.manages_all);
    visit("exceptions", self.exceptions);
    visit("settlers", self.settlers);
    visit("missed_sites", self.missed_sites);
    visit("usual_focus", self.usual_focus);
    visit("governors", self.governors);
  }
};

/// What a person knew of one nation as a turn began.
struct NationStanding {
  int turn = 0;
  PlayerId player;
  /// These count the cities that were known, except that an embassy gives the number of them all.
  int cities = 0;
  int citizens = 0;
  /// These take an embassy.
  std::optional<int> techs;
  std::optional<int> gold;
  std::optional<int> score;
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
  /// Oldest first.
  std::vector<NationStanding> standings;
};

using SavedSeatStates = std::map<PlayerId, SavedSeatState>;

}  // namespace civrules::store
