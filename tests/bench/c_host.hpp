#pragma once

#include <map>
#include <string>
#include <vector>

#include "capi/civrules.h"
#include "engine/world.hpp"

namespace civrules::bench {

/// Tells the shared library of a world, fact by fact, as a host would. Ids stay as they are.
class CHost {
 public:
  CHost(const World& world, const std::string& ruleset);
  CHost(const CHost&) = delete;
  CHost& operator=(const CHost&) = delete;
  ~CHost();

  int number_of(EffectType type);
  /// A context for each city, in the world's order.
  const std::vector<civrules_prepared*>& cities() const { return cities_; }

 private:
  void check(civrules_status status) const;
  const char* name(const char* kind, std::size_t position);
  void set(const char* fact, auto subject, std::int64_t value);
  void pick(const char* fact, auto subject, const char* kind, auto id);
  void link(const char* fact, auto subject, auto other, std::int64_t value = 1);

  void state_world(const World& world);
  void state(const World& world, PlayerId id);
  void state(const World& world, TileId id);
  void state(const World& world, CityId id);
  void state(const World& world, UnitId id);

  civrules_world* world_ = nullptr;
  std::map<std::string, std::vector<const char*>> names_;
  std::vector<civrules_prepared*> cities_;
};

}  // namespace civrules::bench
