#pragma once

#include <map>
#include <tuple>

#include "ai/adviser.hpp"
#include "console/session/question_tracker.hpp"
#include "match/player_seat.hpp"

namespace civrules::console {

/// Carries out the tasks that a player delegates with `settle`, `manage` and `governor`. It decides
/// as a computer player would, and acts through ordinary commands.
class PlayerAutomation {
 public:
  explicit PlayerAutomation(const match::PlayerSeat& seat)
      : adviser_(seat.view()), delegation_(seat.record().delegation) {}

  const ai::Adviser& adviser() const { return adviser_; }

  /// The best city site for the unit, excluding those that other settlers are heading for. Null if
  /// none is known.
  TileId best_site(const game::View& view, UnitId founder) const;
  /// Has the unit found a city when it reaches the site. With a null site, the unit goes to the
  /// first one that becomes known.
  void settle(UnitId founder, TileId site);
  /// Cancels settle() for the unit.
  void release(UnitId founder);

  /// Whether the city's questions are answered automatically.
  bool manages(CityId city) const;
  void manage(CityId city, bool wanted);
  /// Applies to future cities too.
  void manage_all(bool wanted);

  store::GovernorFocus focus_of(CityId city) const;
  void govern(CityId city, store::GovernorFocus focus);
  /// Applies to future cities too.
  void govern_all(store::GovernorFocus focus);

  /// Has the seat save any change to the delegated tasks. On failure, the changes are reverted.
  [[nodiscard]] std::optional<game::Refusal> save(match::PlayerSeat& seat);

  // These send the commands that the delegated tasks now call for.

  void found_cities(match::PlayerSeat& seat);
  void place_citizens(match::PlayerSeat& seat);
  void answer_questions(match::PlayerSeat& seat, QuestionTracker& question_tracker) const;

 private:
  void remember_missed_site(TileId site);

  ai::Adviser adviser_;
  store::DelegatedTasks delegation_;
  /// The turn, the size and the focus for which each city's governor last placed its citizens.
  std::map<CityId, std::tuple<int, int, store::GovernorFocus>> placed_for_;
};

/// Whether units of its type can found cities.
bool is_founder(const game::View& view, UnitId unit);

}  // namespace civrules::console
