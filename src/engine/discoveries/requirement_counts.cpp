#include "engine/discoveries/requirement_counts.hpp"

namespace civrules {

bool group_passes(const CityDiscoveryState& group, const Requirement& requirement) {
  if (requirement.kind == RequirementKind::discovery) {
    return group.discoveries[requirement.as<DiscoveryId>()].held;
  }
  if (requirement.kind == RequirementKind::knowledge) {
    return compare(group.value_of(requirement.as<CityKnowledgeId>()), requirement.comparison,
                   requirement.threshold);
  }
  return group.has(requirement.as<CityTraitId>());
}

bool DiscoveryRequirementCounts::some_pass(const WorldFacts& facts, const Requirement& requirement,
                                           PlayerId owner) {
  // The cache is bounded: a host may ask about any number of thresholds, and each count costs time
  // at every change.
  constexpr std::size_t max_counts = 16'384;
  if (counts_.size() > max_counts) {
    clear();
  }
  const auto [entry, is_new] = counts_.try_emplace(requirement);
  PassingCities& count = entry->second;
  if (is_new) {
    for (const std::optional<City>& city : facts.cities) {
      if (city && group_passes(city->group, requirement)) {
        count.add(city->owner, 1);
      }
    }
  }
  return (owner ? count.by_owner.grow_to(owner) : count.total) > 0;
}

void DiscoveryRequirementCounts::replace(PlayerId owner, const CityDiscoveryState& before,
                                         const CityDiscoveryState& after) {
  for (auto& [requirement, count] : counts_) {
    const bool passes = group_passes(after, requirement);
    if (passes != group_passes(before, requirement)) {
      count.add(owner, passes ? 1 : -1);
    }
  }
}

}  // namespace civrules
