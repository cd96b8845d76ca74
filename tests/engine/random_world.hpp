#pragma once

#include "base/random.hpp"
#include "engine/world.hpp"

namespace civrules::testing {

/// A small, crowded world that can be changed at random, through every setter.
class RandomWorld {
 public:
  RandomWorld(std::shared_ptr<const Ruleset> rules, std::uint64_t seed);

  void change();
  /// Mostly one that the game might ask with; sometimes parts that do not agree.
  Context context();
  /// One with just these parts, as far as the world has cities and units, and a living player.
  Context context(ContextSlots parts, std::optional<RequirementKind> topic);

  World world;

 private:
  void change_game();
  void change_player(PlayerId id);
  void change_city(CityId id);
  void change_unit(UnitId id);
  void change_tile(TileId id);

  template <class Definition>
  Id<Definition> any(const DefinitionCatalog<Definition>& catalog) {
    return Id<Definition>(random_.below(catalog.size()));
  }
  PlayerId any_player() { return random_.pick(world.players()); }
  CityId any_city() { return world.cities().empty() ? CityId() : random_.pick(world.cities()); }
  TileId any_tile() { return TileId(random_.below(world.grid().size())); }
  UnitId any_unit();
  PlayerIdentity any_identity();
  void set_any_variable(VariableHolder holder);

  RandomStream random_;
  const Ruleset& rules_;
};

}  // namespace civrules::testing
