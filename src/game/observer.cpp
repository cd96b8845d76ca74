#include "game/observer.hpp"

#include "engine/habitat.hpp"
#include "engine/standing.hpp"
#include "game/known_conditions.hpp"

namespace civrules::game {

bool Observer::has_embassy_with(PlayerId id) const {
  return sees_all() || has_embassy(game_->world, player_, id);
}

Truth Observer::any_neighbour(TileId tile, auto&& test) const {
  Truth found = Truth::no;
  for (const TileId near : game_->grid().neighbours(tile)) {
    const Ground* known = ground(near);
    if (known == nullptr) {
      found = Truth::maybe;
    } else if (test(*known)) {
      return Truth::yes;
    }
  }
  return found;
}

Truth Observer::is_coastal(TileId tile) const {
  return any_neighbour(tile, [&](const Ground& near) {
    return !game_->rules().terrains[near.terrain].flags.contains(TerrainFlag::unsafe_coast);
  });
}

Truth Observer::can_exist_at(UnitTypeId type, TileId tile) const {
  if (sees_all()) {
    return civrules::can_exist_at(game_->world, type, tile) ? Truth::yes : Truth::no;
  }
  const Ground* known = ground(tile);
  if (known == nullptr) {
    return Truth::maybe;
  }
  const UnitType& kind = game_->rules().unit_types[type];
  const auto is_native = [&](const Ground& each) {
    return each.native_to.contains(kind.unit_class);
  };
  if (!city(tile)) {
    if (!is_native(*known)) {
      return Truth::no;
    }
    return kind.flags.contains(UnitFlag::coast_strict) ? is_coastal(tile) : Truth::yes;
  }
  if (is_native(*known) ||
      game_->rules().class_of(type).flags.contains(UnitClassFlag::build_anywhere)) {
    return Truth::yes;
  }
  // A chain of cities is a canal.
  Truth found = Truth::no;
  std::vector<TileId> chain{tile};
  for (std::size_t next = 0; next < chain.size() && found != Truth::yes; ++next) {
    found = std::max(found, any_neighbour(chain[next], is_native));
    for (const TileId near : game_->grid().neighbours(chain[next])) {
      if (game_->settings()[Setting::citymindist] == 1 && city(near) &&
          std::ranges::count(chain, near) == 0) {
        chain.push_back(near);
      }
    }
  }
  return found;
}

PlayerId Observer::city_owner(TileId tile) const {
  const CityId id = city(tile);
  if (!id) {
    return {};
  }
  return sees(tile) ? game_->city(id).owner : remembered_city(*game_, player_, id)->owner;
}

TileId Observer::centre_of(CityId id) const {
  if (game_->world.has(id) && sees(game_->city(id).tile)) {
    return game_->city(id).tile;
  }
  const KnownCity* known = remembered_city(*game_, player_, id);
  return known != nullptr ? known->tile : TileId();
}

BuildingSet Observer::buildings_of(CityId id) const {
  if (sees_inside(id)) {
    return game_->city(id).buildings;
  }
  return sees(centre_of(id)) ? game_->city(id).buildings & game_->tables().visible_buildings
                             : remembered_city(*game_, player_, id)->buildings;
}

bool Observer::has_hidden_garrison(TileId tile) const {
  const PlayerId holder = sees_all() ? PlayerId() : city_owner(tile);
  if (!holder || game_->world.allied(player_, holder)) {
    return false;
  }
  return sees(tile) ? !game_->tile(tile).units.empty()
                    : remembered_city(*game_, player_, city(tile))->occupied;
}

bool Observer::sees_every_unit(TileId tile) const {
  if (sees_all()) {
    return true;
  }
  const auto may_carry_strangers = [&](UnitId unit) {
    return game_->unit(unit).owner != player_ && game_->world.type_of(unit).transport_capacity > 0;
  };
  const Tables& tables = game_->tables();
  return sees(tile) && !has_hidden_garrison(tile) && !any_unit(tile, may_carry_strangers) &&
         !ground(tile)->extras.intersects(tables.hiding_extras) &&
         (!tables.has_stealth || game_->data(player_).map[tile].stealth_watchers > 0);
}

Truth Observer::evaluate(const Condition& condition, const Context& context, Assume assume,
                         Slots hidden) const {
  return sees_all() ? civrules::evaluate(game_->world, condition, context)
                    : evaluate_as_known(*this, condition, context, assume, hidden);
}

int Observer::known_effect(EffectType type, const Context& context, Assume assume,
                           Slots hidden) const {
  double total = 0;
  for (const EffectId id : game_->tables().effects_of[type]) {
    const Effect& effect = game_->rules().effects[id];
    // Another player's policies are secret.
    if (effect.multiplier && !knows_all_of(context.player)) {
      continue;
    }
    const double value = exact_contribution(game_->world, effect, context.player);
    if (evaluate(effect.condition, context, value < 0 ? opposite(assume) : assume, hidden) ==
        Truth::yes) {
      total += value;
    }
  }
  // The game takes the same cap, and warns of it.
  return static_cast<int>(std::clamp<double>(total, -max_effect, max_effect));
}

bool Observer::enables(ActionId action, const Context& actor, const Context& target, Assume assume,
                       Slots hidden) const {
  if (sees_all()) {
    return game_->world.enables(action, actor, target);
  }
  const auto passes = [&](EnablerId id) {
    const Enabler& enabler = game_->rules().enablers[id];
    return evaluate(enabler.actor, actor, assume) == Truth::yes &&
           evaluate(enabler.target, target, assume, hidden) == Truth::yes;
  };
  return std::ranges::any_of(game_->tables().enablers[action], passes) &&
         evaluate(game_->rules().actions[action].amendments, actor, assume) == Truth::yes;
}

}  // namespace civrules::game
