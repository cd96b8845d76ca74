#include "ai/war/field_works.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// In steps. A worker from further away would come too late, or be caught on the way.
constexpr int furthest_fort_builder = 2;
constexpr int longest_fort_work = 4;

bool is_being_done(const ActingPlayer& player, TileId tile, Activity activity) {
  return std::ranges::count(player.view.units_at(tile), activity, &game::SeenUnit::activity) > 0;
}

bool start_work(const ActingPlayer& player, UnitId unit, UnitTask task) {
  const game::SetActivity order{unit, task};
  return !player.view.check(order) && player.submit(order);
}

/// The bases that would shield the unit and are not there yet, best first.
std::vector<ExtraId> forts_for(const ActingPlayer& player, UnitId soldier) {
  const ExtraSet& present = player.view.ground(player.tile_of(soldier))->extras;
  std::vector<ExtraId> forts;
  for (const ExtraId id : player.view.tables().caused_by[ExtraCause::base] - present) {
    const Extra& base = player.rules.extras[id];
    if (base.buildable && base.defense_bonus > 0 &&
        base.native_to.contains(player.view.type_of(soldier).unit_class) &&
        player.view.may_hold(base.reqs, {.tile = player.tile_of(soldier)})) {
      forts.push_back(id);
    }
  }
  std::ranges::stable_sort(forts, std::greater(),
                           [&](ExtraId id) { return player.rules.extras[id].defense_bonus; });
  return forts;
}

bool start_fort(const ActingPlayer& player, UnitId builder, std::span<const ExtraId> forts) {
  return player.is_ready(builder) && std::ranges::any_of(forts, [&](ExtraId fort) {
           const UnitTask task{Activity::base, fort};
           return player.view.turns_for(builder, task) <= longest_fort_work &&
                  start_work(player, builder, task);
         });
}

}  // namespace

bool is_at_field_work(const ActingPlayer& player, UnitId unit) {
  const Activity activity = player.view.unit(unit).activity;
  return activity == Activity::pillage || activity == Activity::base;
}

bool pillage(const ActingPlayer& player, UnitId unit) {
  const game::View& view = player.view;
  const TileId tile = player.tile_of(unit);
  const PlayerId owner = view.owner(tile);
  if (!player.skill.uses_all_arms || !owner || !player.is_foe(owner) ||
      is_being_done(player, tile, Activity::pillage)) {
    return view.unit(unit).activity == Activity::pillage;
  }
  // Roads are spared, since the next army will need them.
  const ExtraSet improvements =
      view.tables().caused_by[ExtraCause::irrigation] | view.tables().caused_by[ExtraCause::mine];
  return player.is_ready(unit) &&
         std::ranges::any_of(view.ground(tile)->extras & improvements, [&](ExtraId extra) {
           return start_work(player, unit, {Activity::pillage, extra});
         });
}

bool build_fort(const ActingPlayer& player, const EmpireSurvey& empire, UnitId soldier) {
  const TileId tile = player.tile_of(soldier);
  if (!player.skill.uses_all_arms || player.view.city_id_at(tile) ||
      is_being_done(player, tile, Activity::base)) {
    return player.view.unit(soldier).activity == Activity::base;
  }
  const std::vector<ExtraId> forts = forts_for(player, soldier);
  if (forts.empty() || start_fort(player, soldier, forts)) {
    return !forts.empty();
  }
  BestChoice<UnitId> nearest{-furthest_fort_builder - 1};
  for (const UnitId worker : empire.units[UnitCategory::worker]) {
    if (player.view.owns(worker)) {
      nearest.offer(worker, -player.distance(player.tile_of(worker), tile));
    }
  }
  if (const UnitId worker = nearest.choice) {
    if (player.destination(worker) != tile) {
      player.send(worker, tile);
    }
    if (player.view.owns(worker) && player.tile_of(worker) == tile) {
      start_fort(player, worker, forts);
    }
  }
  return false;
}

}  // namespace civrules::ai
