#include "console/session/player_automation.hpp"

#include <algorithm>

namespace civrules::console {
namespace {

/// Sends a command and ignores a refusal, since the player never typed it. The unit then asks for
/// orders, or the city goes on as it was.
void send_ignoring_refusal(match::PlayerSeat& seat, const game::Command& command) {
  static_cast<void>(seat.send(command));
}

/// For food, shields, trade, gold, luxury and science. Trade counts only by what it turns into.
OutputAmounts weights_for(store::GovernorFocus focus) {
  using enum store::GovernorFocus;
  switch (focus) {
    case food: return {{30, 5, 0, 2, 0, 2}};
    case shields: return {{5, 20, 0, 2, 0, 2}};
    case gold: return {{4, 3, 0, 20, 0, 2}};
    case science: return {{4, 3, 0, 2, 0, 20}};
    case balanced:
    case off: break;
  }
  return {{10, 7, 0, 4, 0, 4}};
}

}  // namespace

TileId PlayerAutomation::best_site(const game::View& view, UnitId founder) const {
  std::vector<TileId> claimed = delegation_.missed_sites;
  for (const auto& [unit, site] : delegation_.settlers) {
    if (site && unit != founder) {
      claimed.push_back(site);
    }
  }
  return adviser_.site(view, founder, claimed);
}

void PlayerAutomation::settle(UnitId founder, TileId site) {
  release(founder);
  std::vector<store::SettlerOrder>& settlers = delegation_.settlers;
  settlers.insert(std::ranges::lower_bound(settlers, founder, {}, &store::SettlerOrder::unit),
                  {founder, site});
}

void PlayerAutomation::release(UnitId founder) {
  std::erase_if(delegation_.settlers,
                [&](const store::SettlerOrder& settler) { return settler.unit == founder; });
}

bool PlayerAutomation::manages(CityId city) const {
  return delegation_.manages_all != (std::ranges::count(delegation_.exceptions, city) > 0);
}

void PlayerAutomation::manage(CityId city, bool wanted) {
  std::erase(delegation_.exceptions, city);
  if (wanted != delegation_.manages_all) {
    delegation_.exceptions.push_back(city);
  }
}

void PlayerAutomation::manage_all(bool wanted) {
  delegation_.manages_all = wanted;
  delegation_.exceptions.clear();
}

store::GovernorFocus PlayerAutomation::focus_of(CityId city) const {
  const auto own = std::ranges::find(delegation_.governors, city, &store::CityGovernor::city);
  return own != delegation_.governors.end() ? own->focus : delegation_.usual_focus;
}

void PlayerAutomation::govern(CityId city, store::GovernorFocus focus) {
  std::erase_if(delegation_.governors,
                [&](const store::CityGovernor& governor) { return governor.city == city; });
  if (focus != delegation_.usual_focus) {
    delegation_.governors.push_back({city, focus});
  }
}

void PlayerAutomation::govern_all(store::GovernorFocus focus) {
  delegation_.usual_focus = focus;
  delegation_.governors.clear();
}

void PlayerAutomation::place_citizens(match::PlayerSeat& seat) {
  for (const CityId city : std::vector(seat.view().player().cities)) {
    const store::GovernorFocus focus = focus_of(city);
    const std::tuple now(seat.view().date().turn, seat.view().city(city).size, focus);
    if (std::exchange(placed_for_[city], now) != now && focus != store::GovernorFocus::off) {
      send_ignoring_refusal(seat, game::ArrangeWorkers{city, weights_for(focus)});
    }
  }
}

std::optional<game::Refusal> PlayerAutomation::save(match::PlayerSeat& seat) {
  if (delegation_ == seat.record().delegation) {
    return std::nullopt;
  }
  std::optional<game::Refusal> failure = seat.delegate(delegation_);
  delegation_ = seat.record().delegation;
  return failure;
}

void PlayerAutomation::found_cities(match::PlayerSeat& seat) {
  for (const auto& [unit, known] : std::vector(delegation_.settlers)) {
    if (!seat.view().owns(unit)) {
      release(unit);
      continue;
    }
    const TileId site = known ? known : best_site(seat.view(), unit);
    if (site && !known) {
      settle(unit, site);
      send_ignoring_refusal(seat, site == seat.view().unit(unit).tile
                                      ? game::Command(game::SetActivity{unit, {Activity::idle}})
                                      : game::GoTo{unit, site});
    }
    if (seat.view().owns(unit) && seat.view().needs_orders(unit)) {
      // A unit that was stopped on the way asks for orders like any other.
      release(unit);
      if (seat.view().unit(unit).tile == site) {
        send_ignoring_refusal(seat, game::Act{unit, id_of(Action::found_city)});
      } else if (site) {
        remember_missed_site(site);
      }
    }
  }
}

void PlayerAutomation::remember_missed_site(TileId site) {
  constexpr std::size_t most_remembered = 4;
  std::vector<TileId>& missed = delegation_.missed_sites;
  if (missed.size() >= most_remembered) {
    missed.erase(missed.begin());
  }
  missed.push_back(site);
}

void PlayerAutomation::answer_questions(match::PlayerSeat& seat,
                                        QuestionTracker& question_tracker) const {
  for (const PlayerQuestion& question : std::set(question_tracker.questions())) {
    if (!question.city || !manages(question.city)) {
      continue;
    }
    if (question.kind == PlayerQuestion::Kind::disorder) {
      send_ignoring_refusal(seat, game::ArrangeWorkers{question.city});
    } else {
      const BuildItem item = adviser_.product(seat.view(), question.city);
      if (item && item != seat.view().data(question.city).production) {
        send_ignoring_refusal(seat, game::SetProduction{question.city, item});
      }
    }
    question_tracker.drop(question);
  }
}

bool is_founder(const game::View& view, UnitId unit) {
  return view.tables().unit_types[view.unit(unit).type].may_do.contains(Action::found_city);
}

}  // namespace civrules::console
