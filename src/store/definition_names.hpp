#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "game/definition_ids.hpp"

namespace civrules::store {

using game::IsDefinitionId;

/// The names under which definitions are stored. Their numbers will not do, since a later release
/// may have more built-in events, or read the same files in another order.
class Legend {
 public:
  /// For values that mention no definition.
  Legend() = default;
  explicit Legend(const Ruleset& rules);

  template <IsDefinitionId IdType>
  std::size_t count() const {
    return std::get<Kind<IdType>>(kinds_).names.size();
  }
  template <IsDefinitionId IdType>
  std::string_view name(IdType id) const {
    return std::get<Kind<IdType>>(kinds_).names[id];
  }
  template <IsDefinitionId IdType>
  std::optional<IdType> find(std::string_view name) const {
    const auto& ids = std::get<Kind<IdType>>(kinds_).ids;
    const auto found = ids.find(std::string(name));
    return found != ids.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  template <class IdType>
  struct Kind {
    IdVector<IdType, std::string> names;
    std::unordered_map<std::string, IdType> ids;
  };

  template <class IdType>
  void add(IdType id, std::string name);

  /// Those that a game's state mentions.
  std::tuple<Kind<AchievementId>, Kind<BuildingId>, Kind<CounterId>, Kind<DiscoveryId>,
             Kind<EventEffectId>, Kind<EventId>, Kind<ExtraId>, Kind<GoodsId>, Kind<GovernmentId>,
             Kind<KnowledgeId>, Kind<MultiplierId>, Kind<NationId>, Kind<SpecialistId>,
             Kind<StyleId>, Kind<TechId>, Kind<TerrainId>, Kind<TraitId>, Kind<UnitTypeId>,
             Kind<VariableId>>
      kinds_;
};

}  // namespace civrules::store
