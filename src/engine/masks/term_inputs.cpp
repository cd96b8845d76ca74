#include "engine/masks/term_inputs.hpp"

namespace civrules {
namespace {

/// The table for a requirement that reads only one definition or ground, and so never goes stale.
/// Nothing for any other requirement.
std::optional<CacheKey> definition_key(const Ruleset& rules, const Requirement& requirement) {
  const RequirementInfo& info = info_of(requirement.kind);
  if (info.evaluates == NestedRules::obsolescence) {
    const Condition& obsolete_by = rules.buildings[requirement.as<BuildingId>()].obsolete_by;
    if (obsolete_by.op != Condition::Op::any || !obsolete_by.operands.empty()) {
      return std::nullopt;
    }
  }
  const Range own_range = info.cache.definition == CacheKey::ground ? Range::tile : Range::local;
  return requirement.range == own_range ? info.cache.definition : std::nullopt;
}

WatchedFact fact_read(const Requirement& requirement, WatchedFactKind kind) {
  const auto named = requirement.as<std::size_t>();
  switch (kind) {
    case WatchedFactKind::tech:
      return {requirement.survives ? WatchedFactKind::tech_ever_known : kind, named};
    case WatchedFactKind::tech_ever_known:
    case WatchedFactKind::building:
    case WatchedFactKind::variable: return {kind, named};
    case WatchedFactKind::any_tech:
    case WatchedFactKind::government:
    case WatchedFactKind::achievement:
    case WatchedFactKind::city_size:
    case WatchedFactKind::date:
    case WatchedFactKind::group: break;
  }
  return {kind};
}

/// Nothing for a range whose answers are not cached for a player or a city.
std::optional<InvalidationScope> scope_of(Range range) {
  switch (range) {
    case Range::city: return InvalidationScope::city;
    case Range::player: return InvalidationScope::player;
    case Range::team:
    case Range::alliance:
    case Range::world: return InvalidationScope::everybody;
    default: return std::nullopt;
  }
}

/// Collects the facts about players and cities that a term reads.
class DependencyCollector {
 public:
  explicit DependencyCollector(const Ruleset& rules) : rules_(rules) {}

  /// False if the condition also reads something that cannot be cached for a player or a city.
  bool add(const Condition& condition) {
    if (condition.op == Condition::Op::neighbour_cells ||
        condition.op == Condition::Op::neighbour_groups) {
      return false;
    }
    for (const Condition& operand : condition.operands) {
      if (!add(operand)) {
        return false;
      }
    }
    return condition.op != Condition::Op::atom || add(condition.requirement);
  }

  std::vector<FactDependency> dependencies;
  bool reads_city = false;

 private:
  bool add(const Requirement& requirement) {
    const RequirementInfo& info = info_of(requirement.kind);
    reads_city = reads_city || requirement.range == Range::city;
    if (!info.cache.fact) {
      return info.cache.lifetime != RequirementCaching::Lifetime::none;
    }
    const std::optional<InvalidationScope> scope = scope_of(requirement.range);
    if (!scope) {
      return false;
    }
    dependencies.push_back({fact_read(requirement, *info.cache.fact), *scope});
    return info.evaluates != NestedRules::obsolescence ||
           add_obsolescence(requirement.as<BuildingId>());
  }

  bool add_obsolescence(BuildingId building) {
    if (visited_.contains(building)) {
      return true;
    }
    visited_.insert(building);
    return add(rules_.buildings[building].obsolete_by);
  }

  const Ruleset& rules_;
  BuildingSet visited_;
};

/// The key that all the requirements of the condition share, if there is one.
std::optional<CacheKey> definition_key(const Ruleset& rules, const Condition& condition) {
  if (condition.op == Condition::Op::atom) {
    return definition_key(rules, condition.requirement);
  }
  if (condition.operands.empty() || condition.op == Condition::Op::neighbour_cells ||
      condition.op == Condition::Op::neighbour_groups) {
    return std::nullopt;
  }
  std::optional<CacheKey> shared;
  for (const Condition& operand : condition.operands) {
    const std::optional<CacheKey> key = definition_key(rules, operand);
    if (!key || (shared && shared != key)) {
      return std::nullopt;
    }
    shared = key;
  }
  return shared;
}

}  // namespace

ConditionTermInputs inputs_of(const Ruleset& rules, const Condition& term) {
  if (DependencyCollector collector(rules); collector.add(term)) {
    return {collector.reads_city ? CacheKey::city : CacheKey::player,
            std::move(collector.dependencies)};
  }
  return {definition_key(rules, term)};
}

}  // namespace civrules
