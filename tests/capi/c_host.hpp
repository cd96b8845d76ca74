#pragma once

#include <map>
#include <string>
#include <vector>

#include "capi/civrules.h"
#include "game/game.hpp"

namespace civrules::testing {

/// Tells the shared library of a game, fact by fact, as a host would. Ids stay as they are.
class CHost {
 public:
  CHost(const game::Game& game, const std::string& ruleset,
        const civrules_load_options* options = nullptr);
  CHost(const CHost&) = delete;
  CHost& operator=(const CHost&) = delete;
  ~CHost();

  civrules_world* world() const { return world_; }
  /// Throws unless the status is CIVRULES_OK.
  void check(civrules_status status) const;
  const std::vector<const char*>& names(const char* kind);

  int number_of(EffectType type);
  /// A context for each city, in the world's order.
  const std::vector<civrules_prepared*>& cities() const { return cities_; }

 private:
  void set(const char* fact, auto subject, std::int64_t value);
  /// States a fact that names the definition `key`, unless that is a null id.
  void set(const char* fact, auto subject, const char* kind, auto key, std::int64_t value = 1);
  void link(const char* fact, auto subject, auto other, std::int64_t value = 1);

  void state_world(const World& world);
  void state(const game::Game& game, PlayerId id);
  void state(const game::Game& game, PlayerId id, PlayerId other);
  void state(const game::Game& game, TileId id);
  void state(const game::Game& game, CityId id);
  void state(const game::Game& game, UnitId id);

  civrules_world* world_ = nullptr;
  std::map<std::string, std::vector<const char*>> names_;
  std::vector<civrules_prepared*> cities_;
};

}  // namespace civrules::testing
