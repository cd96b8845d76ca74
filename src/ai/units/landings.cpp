#include "ai/units/landings.hpp"

#include <algorithm>
#include <limits>

#include "ai/assessment/unit_types.hpp"
#include "ai/units/settling.hpp"

namespace civrules::ai {
namespace {

/// How many turns at sea it is worth to land one step nearer to the target.
constexpr double turns_per_step = 1.5;
constexpr int longest_march_inland = 8;

UnitTypeId cargo_type(const ActingPlayer& player, UnitId ferry) {
  return player.view.unit(player.view.unit(ferry).cargo.front()).type;
}

/// The landing with the highest `score(shore, turns)`, if that is above `floor`. `limit(turns)` is
/// an upper bound on the score at that distance, and ends the search once it is no better than the
/// best so far.
FerryLanding best_landing(const ActingPlayer& player, game::PathRequest request, UnitTypeId cargo,
                          double floor, auto&& score, auto&& limit) {
  const game::View& view = player.view;
  const UnitClassId passenger = player.rules.unit_types[cargo].unit_class;
  request.max_turns = longest_voyage / std::max(1, player.rules.unit_types[request.type].move_rate);

  BestChoice<FerryLanding> best{floor};
  game::PathSearch search = view.search(request);
  while (const TileId sea_tile = search.next()) {
    const int turns = search.turns(sea_tile) + (sea_tile == request.start ? 0 : 1);
    if (limit(turns) <= best.score) {
      break;
    }
    if (search.is_hostile(sea_tile)) {
      continue;
    }
    for (const TileId shore : view.grid().neighbours(sea_tile)) {
      const TerrainWithExtras* ground = view.ground(shore);
      if (ground == nullptr || !ground->native_to.contains(passenger) || view.region(shore) < 0) {
        continue;
      }
      const double its_score = score(shore, turns);
      if (its_score > best.score && !view.has_stranger(shore) && !view.city_id_at(shore)) {
        best.offer({sea_tile, shore}, its_score);
      }
    }
  }
  return best.choice;
}

}  // namespace

FerryLanding best_settling_landing(const ActingPlayer& player, CitySiteEvaluator& sites,
                                   UnitId ferry) {
  return best_landing(
      player, player.view.path_request(ferry), cargo_type(player, ferry), 0,
      [&](TileId shore, int turns) { return discounted_site_worth(sites.worth(shore), turns); },
      [](int turns) { return discounted_site_worth(CitySiteEvaluator::excellent, turns); });
}

FerryLanding best_attack_landing(const ActingPlayer& player, game::PathRequest request,
                                 UnitTypeId cargo, TileId target) {
  const game::View& view = player.view;
  const auto score = [&](TileId shore, int turns) {
    const PlayerId owner = view.owner(shore);
    const bool is_closed =
        owner && owner != view.me() && view.relation(owner) == DiplomaticState::peace;
    const int steps = player.distance(shore, target);
    if (view.region(shore) != view.region(target) || is_closed || steps > longest_march_inland) {
      return std::numeric_limits<double>::lowest();
    }
    const int defense = player.rules.terrains[view.ground(shore)->terrain].defense_bonus;
    return -turns - turns_per_step * steps + std::min(defense, 100) / 100.0 - 1;
  };
  request.through_unknown = !keeps_to_coast(player.rules.unit_types[request.type]);
  return best_landing(player, request, cargo, -longest_voyage, score,
                      [](int turns) { return -turns - turns_per_step; });
}

FerryLanding best_attack_landing(const ActingPlayer& player, UnitId ferry, TileId target) {
  return best_attack_landing(player, player.view.path_request(ferry), cargo_type(player, ferry),
                             target);
}

bool land_at(const ActingPlayer& player, UnitId ferry, FerryLanding landing) {
  if (!landing.sea_tile) {
    return false;
  }
  bool moved = player.send(ferry, landing.sea_tile);
  if (player.view.owns(ferry) && player.tile_of(ferry) == landing.sea_tile) {
    for (const UnitId unit : copy_of(player.view.unit(ferry).cargo)) {
      if (player.is_ready(unit) && player.view.can_step(unit, landing.shore)) {
        moved = player.submit(game::Move{unit, landing.shore}) || moved;
      }
    }
  }
  return moved;
}

}  // namespace civrules::ai
