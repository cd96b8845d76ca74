#include "engine/world_facts.hpp"

#include <algorithm>

#include "rules/ruleset.hpp"

namespace civrules {

bool CityDiscoveryState::has(CityTraitId trait) const {
  return std::ranges::binary_search(traits, trait);
}

void CityDiscoveryState::set(CityTraitId trait, bool present) {
  std::erase(traits, trait);
  if (present) {
    traits.insert(std::ranges::lower_bound(traits, trait), trait);
  }
}

int City::citizens_of(PlayerId nationality) const {
  int natives = size;
  for (const CitizensOfNationality& minority : foreigners) {
    if (minority.nationality == nationality) {
      return minority.count;
    }
    natives -= minority.count;
  }
  return nationality == owner ? natives : 0;
}

void TerrainWithExtras::add(const Ruleset& rules, ExtraId id) {
  const Extra& extra = rules.extras[id];
  extras.insert(id);
  extra_flags |= extra.flags;
  if (extra.flags.contains(ExtraFlag::native_tile)) {
    native_to |= extra.native_to;
  }
  if (extra.road) {
    road_flags |= extra.road->flags;
  }
  if (extra.base) {
    base_flags |= extra.base->flags;
  }
}

}  // namespace civrules
