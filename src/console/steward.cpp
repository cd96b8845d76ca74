#include "console/steward.hpp"

#include <algorithm>

namespace civrules::console {
namespace {

/// If the game refuses, the unit asks for orders or the city goes on as it was: the player need not
/// hear of a command that they never typed.
void attempt(match::Seat& seat, const game::Command& command) {
  static_cast<void>(seat.send(command));
}

}  // namespace

TileId Steward::best_site(const game::View& view, UnitId founder) const {
  std::vector<TileId> claimed = delegation_.missed_sites;
  for (const auto& [unit, site] : delegation_.settlers) {
    if (site && unit != founder) {
      claimed.push_back(site);
    }
  }
  return adviser_.site(view, founder, claimed);
}

void Steward::settle(UnitId founder, TileId site) {
  release(founder);
  std::vector<store::SettlerOrder>& settlers = delegation_.settlers;
  settlers.insert(std::ranges::lower_bound(settlers, founder, {}, &store::SettlerOrder::unit),
                  {founder, site});
}

void Steward::release(UnitId founder) {
  std::erase_if(delegation_.settlers,
                [&](const store::SettlerOrder& settler) { return settler.unit == founder; });
}

bool Steward::manages(CityId city) const {
  return delegation_.manages_all != (std::ranges::count(delegation_.exceptions, city) > 0);
}

void Steward::manage(CityId city, bool wanted) {
  std::erase(delegation_.exceptions, city);
  if (wanted != delegation_.manages_all) {
    delegation_.exceptions.push_back(city);
  }
}

void Steward::manage_all(bool wanted) {
  delegation_.manages_all = wanted;
  delegation_.exceptions.clear();
}

std::optional<game::Refusal> Steward::save(match::Seat& seat) {
  if (delegation_ == seat.record().delegation) {
    return std::nullopt;
  }
  std::optional<game::Refusal> failure = seat.delegate(delegation_);
  delegation_ = seat.record().delegation;
  return failure;
}

void Steward::found_cities(match::Seat& seat) {
  for (const auto& [unit, known] : std::vector(delegation_.settlers)) {
    if (!seat.view().owns(unit)) {
      release(unit);
      continue;
    }
    const TileId site = known ? known : best_site(seat.view(), unit);
    if (site && !known) {
      settle(unit, site);
      attempt(seat, site == seat.view().unit(unit).tile
                        ? game::Command(game::SetActivity{unit, {Activity::idle}})
                        : game::GoTo{unit, site});
    }
    if (seat.view().owns(unit) && seat.view().needs_orders(unit)) {
      // One that was stopped on the way asks for orders like any other.
      release(unit);
      if (seat.view().unit(unit).tile == site) {
        attempt(seat, game::Act{unit, id_of(Action::found_city)});
      } else if (site) {
        remember_miss(site);
      }
    }
  }
}

void Steward::remember_miss(TileId site) {
  constexpr std::size_t most_remembered = 4;
  std::vector<TileId>& missed = delegation_.missed_sites;
  if (missed.size() >= most_remembered) {
    missed.erase(missed.begin());
  }
  missed.push_back(site);
}

void Steward::answer(match::Seat& seat, Agenda& agenda) const {
  for (const Question& question : std::set(agenda.questions())) {
    if (!question.city || !manages(question.city)) {
      continue;
    }
    if (question.kind == Question::Kind::disorder) {
      attempt(seat, game::ArrangeWorkers{question.city});
    } else {
      const BuildItem item = adviser_.product(seat.view(), question.city);
      if (item && item != seat.view().data(question.city).production) {
        attempt(seat, game::SetProduction{question.city, item});
      }
    }
    agenda.drop(question);
  }
}

bool is_founder(const game::View& view, UnitId unit) {
  return view.tables().unit_types[view.unit(unit).type].may_do.contains(Action::found_city);
}

}  // namespace civrules::console
