#pragma once

#include <map>
#include <set>

#include "ai/adviser.hpp"
#include "console/agenda.hpp"
#include "match/seat.hpp"

namespace civrules::console {

/// Does the chores that a player hands over, with a computer player's judgement and by ordinary
/// commands. What it has been asked to do lasts for the sitting.
class Steward {
 public:
  explicit Steward(const game::View& view) : adviser_(view) {}

  const ai::Adviser& adviser() const { return adviser_; }

  /// Where the unit had best found a city, apart from where others are bound. May be nothing.
  TileId best_site(const game::View& view, UnitId founder) const;
  /// Has the unit found a city once it gets to the site; without one, to the first that comes to be
  /// known.
  void settle(UnitId founder, TileId site) { sites_[founder] = site; }
  void release(UnitId founder) { sites_.erase(founder); }

  /// Whether it answers the city's questions.
  bool manages(CityId city) const { return manages_all_ != exceptions_.contains(city); }
  void manage(CityId city, bool wanted);
  /// Cities to come, too.
  void manage_all(bool wanted);

  // These give the commands that are due.

  void found_cities(match::Seat& seat);
  void answer(match::Seat& seat, Agenda& agenda) const;

 private:
  void remember_miss(TileId site);

  ai::Adviser adviser_;
  std::map<UnitId, TileId> sites_;
  /// The latest that a founder could not get to, so that the next is not sent the same way.
  std::vector<TileId> missed_sites_;
  bool manages_all_ = false;
  std::set<CityId> exceptions_;
};

/// Whether units of its type can found cities.
bool is_founder(const game::View& view, UnitId unit);

}  // namespace civrules::console
