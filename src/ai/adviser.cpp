#include "ai/adviser.hpp"

#include <algorithm>

#include "ai/production.hpp"
#include "ai/research.hpp"
#include "ai/settling.hpp"

namespace civrules::ai {
namespace {

/// All that a computer player consults, at a seat from which nothing can be ordered.
struct Study {
  Study(const game::View& view, const Lore& lore) : seat(view, lore, refuse_all), realm(seat) {
    sites.reset(seat);
  }

  const Submit refuse_all = [](const game::Command& /*command*/) { return false; };
  Seat seat;
  Realm realm;
  Sites sites;
};

}  // namespace

Adviser::Adviser(const game::View& view)
    : lore_(std::make_shared<Lore>(view.rules(), view.tables())) {}

TileId Adviser::site(const game::View& view, UnitId founder,
                     std::span<const TileId> claimed) const {
  Study study(view, *lore_);
  for (const TileId tile : claimed) {
    study.sites.claim(tile);
  }
  return best_site(study.seat, study.sites, founder);
}

BuildItem Adviser::product(const game::View& view, CityId city) const {
  Study study(view, *lore_);
  if (const UnitTypeId present = view.data(city).production.unit) {
    --study.realm.in_training[lore_->units[present].job];
  }
  return best_product(study.seat, study.realm, study.sites,
                      *study.realm.town_at(view.city(city).tile));
}

TechId Adviser::tech(const game::View& view) const {
  const Study study(view, *lore_);
  const TechId goal = study.realm.towns.empty() ? TechId() : best_goal(study.seat, study.realm);
  if (!goal) {
    return {};
  }
  const TechSet way = view.techs_toward(goal);
  const std::vector<TechId> open = view.researchable();
  const auto step = std::ranges::find_if(open, [&](TechId tech) { return way.contains(tech); });
  return step != open.end() ? *step : TechId();
}

}  // namespace civrules::ai
