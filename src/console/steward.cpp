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
  std::vector<TileId> claimed = missed_sites_;
  for (const auto& [unit, site] : sites_) {
    if (site && unit != founder) {
      claimed.push_back(site);
    }
  }
  return adviser_.site(view, founder, claimed);
}

void Steward::manage(CityId city, bool wanted) {
  if (wanted == manages_all_) {
    exceptions_.erase(city);
  } else {
    exceptions_.insert(city);
  }
}

void Steward::manage_all(bool wanted) {
  manages_all_ = wanted;
  exceptions_.clear();
}

void Steward::found_cities(match::Seat& seat) {
  for (const auto& [unit, known] : std::map(sites_)) {
    if (!seat.view().owns(unit)) {
      sites_.erase(unit);
      continue;
    }
    const TileId site = known ? known : best_site(seat.view(), unit);
    if (site && !known) {
      sites_[unit] = site;
      attempt(seat, site == seat.view().unit(unit).tile
                        ? game::Command(game::SetActivity{unit, {Activity::idle}})
                        : game::GoTo{unit, site});
    }
    if (seat.view().owns(unit) && seat.view().needs_orders(unit)) {
      // One that was stopped on the way asks for orders like any other.
      sites_.erase(unit);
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
  if (missed_sites_.size() == most_remembered) {
    missed_sites_.erase(missed_sites_.begin());
  }
  missed_sites_.push_back(site);
}

void Steward::answer(match::Seat& seat, Agenda& agenda) const {
  for (const Question& question : std::set(agenda.questions())) {
    if (!question.city || !manages(question.city)) {
      continue;
    }
    if (question.kind == Question::Kind::disorder) {
      attempt(seat, game::ArrangeWorkers{question.city});
    } else {
      const game::Item item = adviser_.product(seat.view(), question.city);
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
