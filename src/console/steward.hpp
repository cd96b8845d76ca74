#pragma once

#include "ai/adviser.hpp"
#include "console/agenda.hpp"
#include "match/seat.hpp"

namespace civrules::console {

/// Does the chores that a player hands over, with a computer player's judgement and by ordinary
/// commands.
class Steward {
 public:
  explicit Steward(const match::Seat& seat)
      : adviser_(seat.view()), delegation_(seat.record().delegation) {}

  const ai::Adviser& adviser() const { return adviser_; }

  /// Where the unit had best found a city, apart from where others are bound. May be nothing.
  TileId best_site(const game::View& view, UnitId founder) const;
  /// Has the unit found a city once it gets to the site; without one, to the first that comes to be
  /// known.
  void settle(UnitId founder, TileId site);
  void release(UnitId founder);

  /// Whether it answers the city's questions.
  bool manages(CityId city) const;
  void manage(CityId city, bool wanted);
  /// Cities to come, too.
  void manage_all(bool wanted);

  /// Has the seat save what has changed of all that. If it cannot, the changes are undone.
  [[nodiscard]] std::optional<game::Refusal> save(match::Seat& seat);

  // These give the commands that are due.

  void found_cities(match::Seat& seat);
  void answer(match::Seat& seat, Agenda& agenda) const;

 private:
  void remember_miss(TileId site);

  ai::Adviser adviser_;
  store::DelegatedTasks delegation_;
};

/// Whether units of its type can found cities.
bool is_founder(const game::View& view, UnitId unit);

}  // namespace civrules::console
