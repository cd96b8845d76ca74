#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "game/definition_ids.hpp"

namespace civrules::store {

using game::IsDefinitionId;

/// Maps the ids of a ruleset's definitions to the names under which they are stored, and back. The
/// ids cannot be stored, since a later release may have more built-in events, or read the same
/// files in another order.
class DefinitionNames {
 public:
  /// An empty map, for packing values that refer to no definition.
  DefinitionNames() = default;
  explicit DefinitionNames(const Ruleset& rules);

  template <IsDefinitionId IdType>
  std::size_t count() const {
    return std::get<NameTable<IdType>>(tables_).names.size();
  }
  template <IsDefinitionId IdType>
  std::string_view name(IdType id) const {
    return std::get<NameTable<IdType>>(tables_).names[id];
  }
  template <IsDefinitionId IdType>
  std::optional<IdType> find(std::string_view name) const {
    const auto& ids = std::get<NameTable<IdType>>(tables_).ids;
    const auto found = ids.find(std::string(name));
    return found != ids.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  template <class IdType>
  struct NameTable {
    IdVector<IdType, std::string> names;
    std::unordered_map<std::string, IdType> ids;
  };

  template <class IdType>
  void add(IdType id, std::string name);

  /// One table for each kind of definition that a game's state can refer to.
  std::tuple<NameTable<AchievementId>, NameTable<BuildingId>, NameTable<CityCounterId>,
             NameTable<DiscoveryId>, NameTable<EventEffectId>, NameTable<EventId>,
             NameTable<ExtraId>, NameTable<GoodsId>, NameTable<GovernmentId>,
             NameTable<CityKnowledgeId>, NameTable<MultiplierId>, NameTable<NationId>,
             NameTable<SpecialistId>, NameTable<NationStyleId>, NameTable<TechId>,
             NameTable<TerrainId>, NameTable<CityTraitId>, NameTable<UnitTypeId>,
             NameTable<RuleVariableId>, NameTable<ActionId>, NameTable<DisasterId>,
             NameTable<OutcomeId>, NameTable<ChoiceOptionId>>
      tables_;
};

}  // namespace civrules::store
