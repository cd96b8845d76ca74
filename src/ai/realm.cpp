#include "ai/realm.hpp"

#include <algorithm>
#include <utility>

#include "ai/arms.hpp"

namespace civrules::ai {
namespace {

/// In steps, beyond a foe's moves in one turn.
constexpr int warning_distance = 2;
/// More than this many guards cost more than the buildings that would do their work.
constexpr int most_police = 3;

int police_allowed(const game::View& view, CityId city) {
  if (view.effect(EffectType::martial_law_each, view.context(city)) <= 0) {
    return 0;
  }
  const int most = view.effect(EffectType::martial_law_max, view.context(city));
  return most > 0 ? std::min(most, most_police) : most_police;
}

std::vector<game::SeenUnit> foes_in_sight(const Seat& seat) {
  const bool has_foe = std::ranges::any_of(seat.view.player().stances.ids(),
                                           [&](PlayerId other) { return seat.is_foe(other); });
  return has_foe ? seat.view.foreign_units() : std::vector<game::SeenUnit>();
}

/// Those now to be seen on the tiles of `before`, which is in tile order.
std::vector<game::SeenUnit> units_left(const Seat& seat,
                                       const std::vector<game::SeenUnit>& before) {
  std::vector<game::SeenUnit> left;
  TileId last;
  for (const game::SeenUnit& seen : before) {
    if (std::exchange(last, seen.tile) != seen.tile) {
      std::ranges::copy(seat.view.units_at(seen.tile), std::back_inserter(left));
    }
  }
  return left;
}

}  // namespace

Realm::Realm(const Seat& seat) : Realm(seat, foes_in_sight(seat)) {}

Realm::Realm(const Seat& seat, const Realm& earlier)
    : Realm(seat, units_left(seat, earlier.foes)) {}

Realm::Realm(const Seat& seat, std::vector<game::SeenUnit> seen)
    : foes(std::move(seen)), content_size(seat.view.content_by_nature()), seat_(&seat) {
  const game::View& view = seat.view;
  towns.reserve(view.player().cities.size());
  for (const CityId id : view.player().cities) {
    const City& city = view.city(id);
    towns.push_back({id, city.tile, view.region(city.tile), city.size});
    citizens += city.size;
    if (const UnitTypeId type = view.data(id).production.unit) {
      ++in_training[seat.lore.units[type].job];
    }
  }
  martial_law_ = towns.empty() ? 0 : police_allowed(view, towns.front().id);
  count_units();
  weigh_threats();
}

void Realm::count_units() {
  const game::View& view = seat_->view;
  for (const UnitId id : view.player().units) {
    const Lore::UnitLore& lore = seat_->lore_of(id);
    const bool works = view.data(id).order == game::StandingOrder::work;
    units[works ? Job::worker : lore.job].push_back(id);
    sails_open_sea =
        sails_open_sea || (lore.job == Job::ferry && !keeps_to_coast(view.type_of(id)));
    if (lore.job != Job::soldier || view.unit(id).transport) {
      continue;
    }
    if (const TileId goal = seat_->destination(id)) {
      if (Town* town = town_at(goal)) {
        ++town->guards_coming;
      }
    } else if (Town* town = town_at(seat_->tile_of(id))) {
      ++town->guards;
      town->best_guard = std::max(town->best_guard, lore.defense);
    }
  }
}

void Realm::weigh_threats() {
  std::erase_if(foes, [&](const game::SeenUnit& seen) { return !seat_->is_foe(seen.owner); });
  for (const game::SeenUnit& foe : foes) {
    const Lore::UnitLore& lore = seat_->lore.units[foe.type];
    if (lore.job != Job::soldier) {
      continue;
    }
    const int reach = seat_->rules.unit_types[foe.type].move_rate + warning_distance;
    for (Town& town : towns) {
      if (seat_->distance(foe.tile, town.tile) <= reach) {
        town.threat += lore.attack;
      }
    }
  }
}

Town* Realm::town_at(TileId tile) {
  const auto found = std::ranges::find(towns, tile, &Town::tile);
  return found == towns.end() ? nullptr : &*found;
}

const CityFigures& Realm::figures(const Town& town) const {
  figures_.resize(towns.size());
  std::optional<CityFigures>& known = figures_[&town - towns.data()];
  if (!known) {
    known = seat_->view.figures(town.id);
  }
  return *known;
}

int Realm::restless(const Town& town) const {
  if (town.size <= content_size) {
    return 0;
  }
  const game::View& view = seat_->view;
  const int soothed = view.effect(EffectType::make_content, view.context(town.id));
  return std::max(0, town.size - content_size - soothed);
}

int Realm::guards_wanted(const Town& town) const {
  const int against_foes = 1 + (town.threat > 0 ? 1 : 0) + (town.threat > 4 * town.best_guard);
  return std::max(against_foes, martial_law_ > 1 ? std::min(martial_law_, restless(town)) : 0);
}

int Realm::sea_at(TileId tile) const {
  const game::View& view = seat_->view;
  for (const TileId next : view.grid().neighbours(tile)) {
    if (const Ground* ground = view.ground(next)) {
      const Terrain& terrain = seat_->rules.terrains[ground->terrain];
      if (terrain.is_water() && !terrain.flags.contains(TerrainFlag::fresh_water)) {
        return view.region(next);
      }
    }
  }
  return 0;
}

void retire_to_town(const Seat& seat, const Realm& realm, UnitId unit) {
  const TileId here = seat.tile_of(unit);
  const int region = seat.view.region(here);
  const Town* home =
      realm.nearest_town(here, [&](const Town& town) { return town.region == region; });
  if (home != nullptr && seat.send(unit, home->tile)) {
    return;
  }
  const bool is_burden = !seat.own_city_at(here) && realm.foes.empty() &&
                         seat.view.unit(unit).home && seat.lore_of(unit).job != Job::leader;
  if (!is_burden || !seat.dismiss(unit)) {
    seat.dig_in(unit);
  }
}

}  // namespace civrules::ai
