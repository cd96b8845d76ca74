#include "mechanics/unit/transport.hpp"

#include <algorithm>

#include "engine/map/native_tiles.hpp"

namespace civrules {
namespace {

constexpr int max_nesting = 5;

/// An Unreachable transport, such as a helicopter, takes and leaves cargo only where it can land.
bool has_landed(const GameFacts& game, UnitId transport) {
  const TileId tile = game.unit(transport).tile;
  return !game.world.class_of(transport).flags.contains(UnitClassFlag::unreachable) ||
         game.tile(tile).city ||
         has_native_base(game.world, game.world.type_of(transport).unit_class, tile);
}

/// Whether the type may be anywhere inside the transport, and so inside whatever carries that.
bool may_nest(const FogObserver& observer, UnitTypeId type, UnitId transport, int depth) {
  const GameFacts& game = observer.game();
  for (UnitId outer = transport; outer && observer.sees(outer);
       outer = game.unit(outer).transport) {
    if (++depth > max_nesting || game.unit(outer).type == type ||
        game.rules().unit_types[type].cargo.contains(game.world.type_of(outer).unit_class)) {
      return false;
    }
  }
  return true;
}

bool may_nest_with_cargo(const FogObserver& observer, UnitId unit, UnitId transport, int depth) {
  const GameFacts& game = observer.game();
  return may_nest(observer, game.unit(unit).type, transport, depth) &&
         std::ranges::all_of(game.unit(unit).cargo, [&](UnitId inner) {
           return !observer.sees(inner) ||
                  may_nest_with_cargo(observer, inner, transport, depth + 1);
         });
}

bool has_room(const FogObserver& observer, UnitId transport, PlayerId owner, UnitTypeId type) {
  const GameFacts& game = observer.game();
  const UnitType& carrier = game.world.type_of(transport);
  const UnitType& cargo = game.rules().unit_types[type];
  const auto is_seen = [&](UnitId each) { return observer.sees(each); };
  return carrier.cargo.contains(cargo.unit_class) && is_seen(transport) &&
         std::ranges::count_if(game.unit(transport).cargo, is_seen) < carrier.transport_capacity &&
         game.world.allied(owner, game.unit(transport).owner) &&
         (cargo.embarks.contains(carrier.unit_class) || has_landed(game, transport));
}

UnitId first_of(const std::vector<UnitId>& units, auto&& suits) {
  const auto found = std::ranges::find_if(units, suits);
  return found == units.end() ? UnitId() : *found;
}

}  // namespace

bool can_board(const FogObserver& observer, UnitId unit, UnitId transport) {
  const GameFacts& game = observer.game();
  const Unit& facts = game.unit(unit);
  return facts.transport != transport && has_room(observer, transport, facts.owner, facts.type) &&
         may_nest_with_cargo(observer, unit, transport, 0);
}

UnitId transport_for(const FogObserver& observer, UnitId unit, TileId tile) {
  const GameFacts& game = observer.game();
  return first_of(game.tile(tile).units,
                  [&](UnitId each) { return can_board(observer, unit, each); });
}

UnitId transport_for(const FogObserver& observer, PlayerId owner, UnitTypeId type, TileId tile) {
  const GameFacts& game = observer.game();
  return first_of(game.tile(tile).units, [&](UnitId each) {
    return has_room(observer, each, owner, type) && may_nest(observer, type, each, 0);
  });
}

bool can_leave_transport(const GameFacts& game, UnitId unit) {
  const UnitId transport = game.unit(unit).transport;
  return !transport || has_landed(game, transport) ||
         game.world.type_of(unit).disembarks.contains(game.world.type_of(transport).unit_class);
}

std::vector<UnitId> all_cargo(const GameFacts& game, UnitId transport) {
  std::vector<UnitId> all = game.unit(transport).cargo;
  for (std::size_t next = 0; next < all.size(); ++next) {
    const std::vector<UnitId>& inner = game.unit(all[next]).cargo;
    all.insert(all.end(), inner.begin(), inner.end());
  }
  return all;
}

}  // namespace civrules
