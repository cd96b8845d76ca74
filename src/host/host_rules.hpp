#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/error.hpp"
#include "host/facts/rule_needs.hpp"
#include "mechanics/city/item.hpp"
#include "mechanics/tables.hpp"
#include "rules/ruleset.hpp"

namespace civrules::host {

/// The kinds of thing that a host refers to by name.
enum class HostNameKind : std::uint8_t {
  tech,
  building,
  government,
  unit_type,
  unit_class,
  terrain,
  extra,
  specialist,
  nation,
  nation_group,
  style,
  achievement,
  disaster,
  goods,
  multiplier,
  counter,
  action,
  event,
  variable,
  discovery,
  knowledge,
  trait,
  quantity,
  plugin,
  // The names of the remaining kinds are the same in every ruleset.
  effect,
  outcome,
  fact,
  setting,
  section,
  output,
  activity,
  ai_level,
  diplomatic_state,
  city_status,
  modifier,
  vision_layer,
  intelligence,
  reason,
  ship_part,
};

}  // namespace civrules::host

template <>
inline constexpr auto civrules::names_of<civrules::host::HostNameKind> =
    name_list("tech", "building", "government", "unit_type", "unit_class", "terrain", "extra",
              "specialist", "nation", "nation_group", "style", "achievement", "disaster", "goods",
              "multiplier", "counter", "action", "event", "variable", "discovery", "knowledge",
              "trait", "quantity", "plugin", "effect", "outcome", "fact", "setting", "section",
              "output", "activity", "ai_level", "diplomatic_state", "city_status", "modifier",
              "vision_layer", "intelligence", "reason", "ship_part");

namespace civrules::host {

/// The error for a name that is not among `known`. It suggests the closest.
HostError unknown_name(std::string_view what, std::string_view name,
                       std::span<const std::string_view> known);

/// Throws if there is no such kind.
HostNameKind find_kind(std::string_view name);

/// The building or unit type at that position in its list.
inline BuildItem build_item(HostNameKind kind, int position) {
  return kind == HostNameKind::building ? BuildItem(BuildingId(position))
                                        : BuildItem(UnitTypeId(position));
}

/// One named thing of the rules, as hosts see it.
struct HostDefinition : NamedDefinition {
  /// All that it takes to have, build or research one, for the kinds that have such a list.
  std::optional<Condition> requirements;
  /// What must be known to test those.
  Needs needs;
};

/// A ruleset as hosts see it: a list of names for each kind. It is constant, so threads may share
/// it.
///
/// A definition's position in its list is its id, or its enumerator, in the ruleset. Traits and
/// quantities of different sorts may share a name there, so here the sort goes in front:
/// `skill:seafaring`, `biome_type:water`.
class HostRules {
 public:
  explicit HostRules(std::shared_ptr<const Ruleset> rules);

  const Ruleset& rules() const { return *rules_; }
  const std::shared_ptr<const Ruleset>& shared_rules() const { return rules_; }
  const RuleNeeds& needs() const { return needs_; }
  /// Null unless the rules have all that the formulas need.
  const std::shared_ptr<const RulesetTables>& tables() const { return tables_; }

  std::span<const HostDefinition> list(HostNameKind kind) const { return lists_[kind].definitions; }
  /// -1 if there is none.
  int position(HostNameKind kind, std::string_view name) const {
    return lists_[kind].index.find(name);
  }
  /// Throws if there is none.
  int find(HostNameKind kind, std::string_view name) const;
  /// The name of `key`, which is an id, an enumerator or an optional one. Empty if `key` is empty.
  template <class Key>
  std::string name(HostNameKind kind, Key key) const {
    if constexpr (std::is_enum_v<Key>) {
      return list(kind)[index_of(key)].name;
    } else if constexpr (requires { *key; }) {
      return key ? name(kind, *key) : "";
    } else {
      return key ? list(kind)[index_of(key)].name : "";
    }
  }
  /// "file:line:column", or empty for something built in.
  std::string place(Span span) const;

 private:
  struct DefinitionList {
    std::vector<HostDefinition> definitions;
    RuleNameIndex index;
  };

  void add(HostNameKind kind, HostDefinition definition);
  void add_definitions();
  void add_vocabulary();

  std::shared_ptr<const Ruleset> rules_;
  RuleNeeds needs_;
  std::shared_ptr<const RulesetTables> tables_;
  EnumArray<HostNameKind, DefinitionList, count_of<HostNameKind>> lists_;
};

}  // namespace civrules::host
