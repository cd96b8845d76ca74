#include "ai/assessment/empire_survey.hpp"

#include <algorithm>
#include <utility>

#include "ai/assessment/unit_types.hpp"

namespace civrules::ai {
namespace {

/// An enemy threatens a city from this many steps beyond its moves in one turn.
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

std::vector<game::SeenUnit> foes_in_sight(const ActingPlayer& player) {
  std::vector<PlayerId> foes = player.view.others();
  std::erase_if(foes, [&](PlayerId other) { return !player.is_foe(other); });
  return player.view.units_of(foes);
}

/// The units now visible on the tiles of `before`, which must be in tile order.
std::vector<game::SeenUnit> units_left(const ActingPlayer& player,
                                       const std::vector<game::SeenUnit>& before) {
  std::vector<game::SeenUnit> left;
  TileId last;
  for (const game::SeenUnit& seen : before) {
    if (std::exchange(last, seen.tile) != seen.tile) {
      std::ranges::copy(player.view.units_at(seen.tile), std::back_inserter(left));
    }
  }
  return left;
}

}  // namespace

EmpireSurvey::EmpireSurvey(const ActingPlayer& player)
    : EmpireSurvey(player, foes_in_sight(player)) {}

EmpireSurvey::EmpireSurvey(const ActingPlayer& player, const EmpireSurvey& earlier)
    : EmpireSurvey(player, units_left(player, earlier.foes)) {}

EmpireSurvey::EmpireSurvey(const ActingPlayer& player, std::vector<game::SeenUnit> seen)
    : foes(std::move(seen)), content_size(player.view.content_by_nature()), player_(&player) {
  const game::View& view = player.view;
  cities.reserve(view.player().cities.size());
  for (const CityId id : view.player().cities) {
    const City& city = view.city(id);
    cities.push_back({id, city.tile, view.region(city.tile), city.size});
    citizens += city.size;
    if (const UnitTypeId type = view.data(id).production.unit) {
      ++in_production[player.analysis.units[type].category];
    }
  }
  martial_law_ = cities.empty() ? 0 : police_allowed(view, cities.front().id);
  count_units();
  weigh_threats();
}

void EmpireSurvey::count_units() {
  const game::View& view = player_->view;
  for (const UnitId id : view.player().units) {
    const UnitProfile& profile = player_->profile_of(id);
    const bool works = view.data(id).order == game::StandingOrder::work;
    units[works ? UnitCategory::worker : profile.category].push_back(id);
    sails_open_sea = sails_open_sea ||
                     (profile.category == UnitCategory::ferry && !keeps_to_coast(view.type_of(id)));
    if (profile.category != UnitCategory::soldier || view.unit(id).transport) {
      continue;
    }
    if (const TileId goal = player_->destination(id)) {
      if (SurveyedCity* city = city_at(goal)) {
        ++city->guards_coming;
      }
    } else if (SurveyedCity* city = city_at(player_->tile_of(id))) {
      ++city->guards;
      city->best_defense = std::max(city->best_defense, profile.defense);
    }
  }
}

void EmpireSurvey::weigh_threats() {
  std::erase_if(foes, [&](const game::SeenUnit& seen) { return !player_->is_foe(seen.owner); });
  for (const game::SeenUnit& foe : foes) {
    const UnitProfile& profile = player_->analysis.units[foe.type];
    if (profile.category != UnitCategory::soldier) {
      continue;
    }
    const int reach = player_->rules.unit_types[foe.type].move_rate + warning_distance;
    for (SurveyedCity& city : cities) {
      if (player_->distance(foe.tile, city.tile) <= reach) {
        city.threat += profile.attack;
      }
    }
  }
}

SurveyedCity* EmpireSurvey::city_at(TileId tile) {
  const auto found = std::ranges::find(cities, tile, &SurveyedCity::tile);
  return found == cities.end() ? nullptr : &*found;
}

const CityFigures& EmpireSurvey::figures(const SurveyedCity& city) const {
  figures_.resize(cities.size());
  std::optional<CityFigures>& known = figures_[&city - cities.data()];
  if (!known) {
    known = player_->view.figures(city.id);
  }
  return *known;
}

int EmpireSurvey::discontented(const SurveyedCity& city) const {
  if (city.size <= content_size) {
    return 0;
  }
  const game::View& view = player_->view;
  const int made_content = view.effect(EffectType::make_content, view.context(city.id));
  return std::max(0, city.size - content_size - made_content);
}

int EmpireSurvey::guards_wanted(const SurveyedCity& city) const {
  const double threat = player_->skill.is_watchful ? city.threat : 0;
  const int against_foes = 1 + (threat > 0 ? 1 : 0) + (threat > 4 * city.best_defense ? 1 : 0);
  return std::max(against_foes, martial_law_ > 1 ? std::min(martial_law_, discontented(city)) : 0);
}

int EmpireSurvey::sea_at(TileId tile) const {
  const game::View& view = player_->view;
  for (const TileId next : view.grid().neighbours(tile)) {
    if (const TerrainWithExtras* ground = view.ground(next)) {
      const Terrain& terrain = player_->rules.terrains[ground->terrain];
      if (terrain.is_water() && !terrain.flags.contains(TerrainFlag::fresh_water)) {
        return view.region(next);
      }
    }
  }
  return 0;
}

}  // namespace civrules::ai
