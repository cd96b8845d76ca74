#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "engine/world.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/item.hpp"
#include "mechanics/fog/map_memory.hpp"
#include "mechanics/player/rates.hpp"
#include "mechanics/rule_warnings.hpp"
#include "mechanics/tables.hpp"

namespace civrules {

/// How many of a city's citizens work as each kind of specialist.
using SpecialistCounts = IdVector<SpecialistId, int>;

/// All that the formulas of this layer read: a World, and the few facts that no requirement can
/// see, so that a World does not hold them. Whoever keeps those facts derives from this class and
/// supplies them. None has a default, and a formula asks only for those that it needs.
///
/// A formula changes no fact and draws no random number. Its only side effect is a warning when a
/// number passes its cap (see caps.hpp), so calling one never changes how a game goes on.
class GameFacts {
 public:
  World world;
  /// Mutable, because a query too can reach a cap.
  mutable RuleWarnings warnings;
  /// If set, it is called before each effect is totalled. It may throw, as for a missing fact.
  std::function<void(EffectType, const Context&)> before_effect;

  const Ruleset& rules() const { return world.rules(); }
  const RulesetTables& tables() const { return *tables_; }
  const Settings& settings() const { return world.settings(); }
  const MapGrid& grid() const { return world.grid(); }
  int turn() const { return world.date().turn; }

  const Player& player(PlayerId id) const { return world.player(id); }
  const City& city(CityId id) const { return world.city(id); }
  const Unit& unit(UnitId id) const { return world.unit(id); }
  const Tile& tile(TileId id) const { return world.tile(id); }
  bool has(TileId id) const { return world.facts().tiles.contains(id); }

  /// An effect's capped total in a context, or in the usual context of a player, city or unit.
  int effect(EffectType type, const Context& context = {}) const {
    if (before_effect) [[unlikely]] {
      before_effect(type, context);
    }
    const int total = uses(type) ? world.effect(type, context) : 0;
    return is_within_cap(world, type, total) ? total : capped_effect(*this, type, context);
  }
  int effect(EffectType type, CityId id) const {
    if (before_effect) [[unlikely]] {
      before_effect(type, world.context(id));
    }
    const int total = uses(type) ? world.effect(type, id) : 0;
    return is_within_cap(world, type, total) ? total
                                             : capped_effect(*this, type, world.context(id));
  }
  template <class Tag>
  int effect(EffectType type, Id<Tag> id) const {
    return uses(type) ? effect(type, world.context(id)) : 0;
  }
  /// Whether the ruleset has any effect of the type.
  bool uses(EffectType type) const { return tables_->effects_used.contains(type); }

  // The facts beyond the World.

  /// False in a scenario that forbids founding cities.
  virtual bool allows_new_cities() const = 0;
  /// The extra that infrastructure points are putting on the tile, or nothing.
  virtual ExtraId extra_being_placed(TileId id) const = 0;

  /// The rates that the player has chosen. Anarchy or the ruleset may override them.
  virtual TaxRates rates(PlayerId id) const = 0;
  virtual Spaceship spaceship(PlayerId id) const = 0;
  /// What the player sees and remembers of the map. Null if every tile is in its sight.
  virtual const MapMemory* map_memory(PlayerId id) const = 0;
  /// The cities that map_memory() shows, as the player last saw them, in order of id.
  virtual std::span<const KnownCity> known_cities(PlayerId id) const = 0;

  /// The tiles that the other citizens work are in the World.
  virtual const SpecialistCounts& specialists(CityId id) const = 0;
  /// Whether the city was happy at its last turn. It celebrates if it still is.
  virtual bool was_happy(CityId id) const = 0;
  virtual BuildItem production(CityId id) const = 0;
  /// How many airlifts the city has left this turn.
  virtual int airlifts(CityId id) const = 0;
  /// The turn on which plague last struck the city. Negative for never.
  virtual int turn_plague(CityId id) const = 0;

  /// The extra that the unit's activity builds or removes, or nothing.
  virtual ExtraId activity_target(UnitId id) const = 0;
  /// Whether the unit has paradropped this turn.
  virtual bool has_paradropped(UnitId id) const = 0;

 protected:
  explicit GameFacts(World initial)
      : world(std::move(initial)), tables_(std::make_shared<RulesetTables>(world.rules())) {}
  GameFacts(World initial, std::shared_ptr<const RulesetTables> tables)
      : world(std::move(initial)), tables_(std::move(tables)) {}
  // Only a derived object can be copied or destroyed, so that none is sliced.
  GameFacts(const GameFacts&) = default;
  GameFacts(GameFacts&&) = default;
  GameFacts& operator=(const GameFacts&) = default;
  GameFacts& operator=(GameFacts&&) = default;
  ~GameFacts() = default;

  /// Call it when `world` has got other rules.
  void set_tables(std::shared_ptr<const RulesetTables> tables) { tables_ = std::move(tables); }

 private:
  std::shared_ptr<const RulesetTables> tables_;
};

}  // namespace civrules
