#include "bench/turn_record.hpp"

#include <algorithm>

#include "base/copy_of.hpp"
#include "host/prepared_context.hpp"
#include "match/match.hpp"

namespace civrules::bench {
namespace {

/// Finds the changes to a World by comparing it with a copy, which it then brings up to date.
class ChangeFinder {
 public:
  ChangeFinder(World start, std::vector<TurnRecord::Change>& changes)
      : copy_(std::move(start)), changes_(changes) {}

  void catch_up(const World& world) {
    if (world.date().turn != copy_.date().turn) {
      change([date = world.date()](World& to) { to.set_date(date); });
    }
    for (const PlayerId id : world.players()) {
      follow(id, world.player(id));
    }
    for (const CityId id : copy_of(copy_.cities())) {
      if (!world.has(id)) {
        change([=](World& to) { to.remove_city(id); });
      }
    }
    for (const CityId id : world.cities()) {
      follow(id, world.city(id));
    }
    for (const UnitId id : world.facts().units.ids()) {
      if (world.has(id)) {
        follow(id, world.unit(id));
      } else if (copy_.has(id)) {
        change([=](World& to) { to.remove_unit(id); });
      }
    }
    for (const TileId id : world.grid().tiles()) {
      follow(id, world.tile(id), world.ground(id));
    }
  }

 private:
  void change(TurnRecord::Change made) {
    made(copy_);
    changes_.push_back(std::move(made));
  }

  /// Calls `set(world, member, is_present)` for each member that only one of the sets has.
  template <class Set>
  void follow_set(const Set& now, const Set& before, auto set) {
    if (now != before) {
      for (const auto member : (now - before) | (before - now)) {
        change([=, is_present = now.contains(member)](World& to) { set(to, member, is_present); });
      }
    }
  }

  void follow(PlayerId id, const Player& now) {
    if (!copy_.has(id)) {
      change([id, who = PlayerIdentity(now)](World& to) { to.add_player(who, id); });
    }
    const Player& before = copy_.player(id);
    follow_set(now.techs, before.techs,
               [id](World& to, TechId tech, bool on) { to.set_tech(id, tech, on); });
    if (now.government != before.government) {
      change([id, government = now.government](World& to) { to.set_government(id, government); });
    }
    for (const PlayerId other : copy_.players()) {
      if (const DiplomaticState state = now.stances[other].state;
          state != before.stances[other].state) {
        change([=](World& to) { to.set_diplomatic_state(id, other, state); });
      }
    }
  }

  void follow(CityId id, const City& now) {
    if (!copy_.has(id)) {
      change([id, owner = now.owner, tile = now.tile](World& to) { to.add_city(owner, tile, id); });
    }
    const City& before = copy_.city(id);
    follow_set(now.buildings, before.buildings, [id](World& to, BuildingId building, bool on) {
      to.set_building(id, building, on);
    });
    if (now.owner != before.owner) {
      change([id, owner = now.owner](World& to) { to.set_owner(id, owner); });
    }
    if (now.size != before.size) {
      change([id, size = now.size](World& to) { to.set_size(id, size); });
    }
    if (now.status != before.status) {
      change([id, status = now.status](World& to) { to.details(id).status = status; });
    }
  }

  void follow(UnitId id, const Unit& now) {
    if (!copy_.has(id)) {
      change([id, owner = now.owner, type = now.type](World& to) {
        to.add_unit(owner, type, {}, id);
      });
    }
    const Unit& before = copy_.unit(id);
    if (now.tile != before.tile) {
      change([id, tile = now.tile](World& to) { to.move_unit(id, tile); });
    }
    const auto key = [](const Unit& unit) {
      return std::tie(unit.type, unit.veteran, unit.hit_points, unit.moves, unit.activity,
                      unit.moved);
    };
    if (key(now) != key(before)) {
      change([id, details = UnitDetails(now)](World& to) { to.details(id) = details; });
    }
  }

  void follow(TileId id, const Tile& now, const TerrainWithExtras& ground) {
    if (ground.terrain != copy_.ground(id).terrain) {
      change([id, terrain = ground.terrain](World& to) { to.set_terrain(id, terrain); });
    }
    follow_set(ground.extras, ExtraSet(copy_.ground(id).extras),
               [id](World& to, ExtraId extra, bool on) { to.set_extra(id, extra, on); });
    if (now.owner != copy_.tile(id).owner || now.worked_by != copy_.tile(id).worked_by) {
      change([id, details = TileDetails(now)](World& to) { to.details(id) = details; });
    }
  }

  World copy_;
  std::vector<TurnRecord::Change>& changes_;
};

}  // namespace

TurnRecord::TurnRecord(match::OpenedGame opened, const std::vector<EffectType>& wanted)
    : start(opened.game.world) {
  ChangeFinder finder(start, changes);
  const World* world = nullptr;
  opened.game.before_effect = [&](EffectType type, const Context& context) {
    if (world != nullptr && std::ranges::count(wanted, type) > 0) {
      finder.catch_up(*world);
      queries.push_back({context, type, host::is_usual_for_city(*world, context), changes.size(),
                         world->effect(type, context)});
    }
  };
  match::Match match(std::move(opened));
  world = &match.game().world;
  match.play_turn();
}

std::size_t TurnRecord::replay(World& world) const {
  std::size_t made = 0;
  std::size_t right = 0;
  for (const Query& query : queries) {
    for (; made < query.changes_before; ++made) {
      changes[made](world);
    }
    const int answer = query.is_of_city ? world.effect(query.type, query.context.city)
                                        : world.effect(query.type, query.context);
    right += answer == query.answer ? 1 : 0;
  }
  return right;
}

}  // namespace civrules::bench
