#include "mechanics/fog/observer.hpp"

#include <algorithm>

#include "engine/conditions/effect_totals.hpp"
#include "engine/derived_facts.hpp"
#include "engine/map/native_tiles.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/fog/known_conditions.hpp"

namespace civrules {
namespace {

bool is_hidden_by_extra(const GameFacts& game, PlayerId player, UnitId unit) {
  const TileId tile = game.unit(unit).tile;
  const PlayerId owner = game.tile(tile).extras_owner;
  return std::ranges::any_of(
      game.world.ground(tile).extras & game.tables().hiding_extras, [&](ExtraId id) {
        return game.rules().extras[id].native_to.contains(game.world.type_of(unit).unit_class) &&
               !(owner && game.world.allied(player, owner));
      });
}

}  // namespace

bool FogObserver::has_embassy_with(PlayerId id) const {
  return sees_all() || has_embassy(game_->world, player_, id);
}

Truth FogObserver::any_neighbour(TileId tile, auto&& test) const {
  Truth found = Truth::no;
  for (const TileId near : game_->grid().neighbours(tile)) {
    const TerrainWithExtras* known = ground(near);
    if (known == nullptr) {
      found = Truth::maybe;
    } else if (test(*known)) {
      return Truth::yes;
    }
  }
  return found;
}

Truth FogObserver::is_coastal(TileId tile) const {
  return any_neighbour(tile, [&](const TerrainWithExtras& near) {
    return !game_->rules().terrains[near.terrain].flags.contains(TerrainFlag::unsafe_coast);
  });
}

Truth FogObserver::can_exist_at(UnitTypeId type, TileId tile) const {
  if (sees_all()) {
    return truth_of(civrules::can_exist_at(game_->world, type, tile));
  }
  const TerrainWithExtras* known = ground(tile);
  if (known == nullptr) {
    return Truth::maybe;
  }
  const UnitType& kind = game_->rules().unit_types[type];
  const auto is_native = [&](const TerrainWithExtras& each) {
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
  // Adjacent cities form a canal, so a native tile beside any of them will do.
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

PlayerId FogObserver::city_owner(TileId tile) const {
  const CityId id = city(tile);
  if (!id) {
    return {};
  }
  return sees(tile) ? game_->city(id).owner : remembered_city(*game_, player_, id)->owner;
}

TileId FogObserver::centre_of(CityId id) const {
  if (game_->world.has(id) && sees(game_->city(id).tile)) {
    return game_->city(id).tile;
  }
  const KnownCity* known = remembered_city(*game_, player_, id);
  return known != nullptr ? known->tile : TileId();
}

BuildingSet FogObserver::buildings_of(CityId id) const {
  if (sees_inside(id)) {
    return game_->city(id).buildings;
  }
  return sees(centre_of(id)) ? game_->city(id).buildings & game_->tables().visible_buildings
                             : remembered_city(*game_, player_, id)->buildings;
}

bool FogObserver::sees_layer(TileId tile, VisionLayer layer) const {
  return layer == VisionLayer::main || sees_whole_map() ||
         (layer == VisionLayer::stealth ? (*map_)[tile].stealth_watchers
                                        : (*map_)[tile].subsurface_watchers) > 0;
}

bool FogObserver::player_sees(UnitId unit) const {
  const GameFacts& game = *game_;
  const Unit& facts = game.unit(unit);
  if (facts.owner == player_) {
    return true;
  }
  if (!sees(facts.tile)) {
    return false;
  }
  const CityId shelter = game.tile(facts.tile).city;
  if ((shelter && !game.world.allied(player_, game.city(shelter).owner)) ||
      is_hidden_by_extra(game, player_, unit)) {
    return false;
  }
  return game.world.allied(player_, facts.owner) ||
         (!facts.transport && sees_layer(facts.tile, game.world.type_of(unit).vision_layer));
}

bool FogObserver::has_hidden_garrison(TileId tile) const {
  const PlayerId holder = sees_all() ? PlayerId() : city_owner(tile);
  if (!holder || game_->world.allied(player_, holder)) {
    return false;
  }
  return sees(tile) ? !game_->tile(tile).units.empty()
                    : remembered_city(*game_, player_, city(tile))->occupied;
}

bool FogObserver::sees_every_unit(TileId tile) const {
  if (sees_all()) {
    return true;
  }
  const auto may_carry_strangers = [&](UnitId unit) {
    return game_->unit(unit).owner != player_ && game_->world.type_of(unit).transport_capacity > 0;
  };
  const RulesetTables& tables = game_->tables();
  return sees(tile) && !has_hidden_garrison(tile) && !any_unit(tile, may_carry_strangers) &&
         !ground(tile)->extras.intersects(tables.hiding_extras) &&
         std::ranges::all_of(tables.used_vision_layers,
                             [&](VisionLayer layer) { return sees_layer(tile, layer); });
}

Truth FogObserver::evaluate(const Condition& condition, const Context& context,
                            FogAssumption assume, ContextSlots hidden) const {
  return sees_all() ? civrules::evaluate(game_->world, condition, context)
                    : evaluate_as_known(*this, condition, context, assume, hidden);
}

int FogObserver::known_effect(EffectType type, const Context& context, FogAssumption assume,
                              ContextSlots hidden) const {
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
  // GameFacts::effect() applies the same cap, and is the one that warns of it.
  return static_cast<int>(std::clamp<double>(total, -max_effect, max_effect));
}

bool FogObserver::enables(ActionId action, const Context& actor, const Context& target,
                          FogAssumption assume, ContextSlots hidden) const {
  if (sees_all()) {
    return game_->world.enables(action, actor, target);
  }
  const auto passes = [&](ActionEnablerId id) {
    const ActionEnabler& enabler = game_->rules().enablers[id];
    return evaluate(enabler.actor, actor, assume) == Truth::yes &&
           evaluate(enabler.target, target, assume, hidden) == Truth::yes;
  };
  return std::ranges::any_of(game_->tables().enablers[action], passes) &&
         evaluate(game_->rules().actions[action].amendments, actor, assume) == Truth::yes;
}

const KnownCity* remembered_city(const GameFacts& game, PlayerId player, CityId city) {
  const std::span<const KnownCity> cities = game.known_cities(player);
  const auto found = std::ranges::lower_bound(cities, city, {}, &KnownCity::id);
  return found != cities.end() && found->id == city ? &*found : nullptr;
}

bool sees_stranger(const GameFacts& game, PlayerId player, TileId tile) {
  const auto is_stranger = [&](UnitId unit) {
    return !game.world.allied(player, game.unit(unit).owner);
  };
  return std::ranges::any_of(game.world.units_by_owner(tile), is_stranger) &&
         FogObserver(game, player).any_unit(tile, is_stranger);
}

}  // namespace civrules
