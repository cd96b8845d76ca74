#include "engine/facts.hpp"

#include <algorithm>

namespace civrules {

bool Group::has(TraitId trait) const {
  return std::ranges::binary_search(traits, trait);
}

void Group::set(TraitId trait, bool present) {
  std::erase(traits, trait);
  if (present) {
    traits.insert(std::ranges::lower_bound(traits, trait), trait);
  }
}

int City::citizens_of(PlayerId nationality) const {
  int natives = size;
  for (const Citizens& minority : foreigners) {
    if (minority.nationality == nationality) {
      return minority.count;
    }
    natives -= minority.count;
  }
  return nationality == owner ? natives : 0;
}

}  // namespace civrules
