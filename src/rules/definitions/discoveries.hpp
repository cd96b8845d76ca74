#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/events/outcomes.hpp"

// Discoveries come from Worlds, where a group of people lives on a cell. Here a group is a city
// and a cell is a tile.

namespace civrules {

/// The quantities of a cell are fixed-point numbers with this as 1.
inline constexpr std::int64_t cell_unit = 1'000'000;
/// Knowledge and modifiers are fixed-point numbers with this as 1.
inline constexpr int knowledge_unit = 100;
inline constexpr int max_knowledge = 10'000 * knowledge_unit;

/// The quantities that every cell has.
enum class CellMeasure : std::uint8_t {
  altitude,
  temperature,
  rainfall,
  flowing_water,
  arability,
  accessibility,
  hilliness,
  foraging_capacity,
  survivability
};
template <>
inline constexpr auto names_of<CellMeasure> =
    name_list("altitude", "temperature", "rainfall", "flowing_water", "arability", "accessibility",
              "hilliness", "foraging_capacity", "survivability");

/// The id of a built-in quantity. Every ruleset lists these first, in this order.
constexpr CellQuantityId id_of(CellMeasure measure) {
  return CellQuantityId(index_of(measure));
}

/// A number that each terrain has, and that extras may add to. The share of a type or trait of
/// biome is a quantity too, summed when the ruleset is loaded.
struct CellQuantity : NamedDefinition {
  enum class Kind : std::uint8_t { measure, biome, biome_type, biome_trait, layer };

  Kind kind = Kind::measure;
  /// The cap on a tile's total of terrain and extras, in `cell_unit`s.
  std::optional<std::int64_t> max;
};

/// A number from 0 to 1 that is computed from a city's surroundings. Factors set how soon a
/// discovery comes and how far a knowledge grows.
struct DiscoveryFactor {
  enum class Op : std::uint8_t {
    /// The quantity at the city's centre, divided by `scale`.
    cell,
    /// The same, summed with the neighbours' and divided by 9, or by 7 on hexes.
    neighbourhood,
    /// 1 - the operand.
    inverse,
    square,
  };

  Op op = Op::cell;
  CellQuantityId quantity;
  std::int64_t scale = cell_unit;
  std::vector<DiscoveryFactor> operands;
  Span span;
};

/// A field of expertise in which a city has a value and a limit. The value drifts toward what the
/// city's surroundings support.
struct CityKnowledge : NamedDefinition {
  /// The formula that gives the value's target. The first three are those of the knowledges that
  /// Worlds has built in.
  enum class Drive : std::uint8_t { water, farmland, population, factors };

  Drive drive = Drive::factors;
  /// For `water`, the one factor is the share of water nearby.
  std::vector<DiscoveryFactor> factors;
  int drive_pct = 100;
  /// How long the value takes to go half of the way to its target.
  std::int64_t days = 4'562'500;
  /// What a player's first city starts with, if above 0. In hundredths.
  int initial_value = 0;
  /// The limit for a city that starts with the knowledge or learns it from others. In hundredths.
  int base_limit = knowledge_unit;
};

/// A skill, activity or property that a city has or lacks.
struct CityTrait : NamedDefinition {
  enum class Kind : std::uint8_t { skill, activity, property };

  Kind kind = Kind::property;
};
template <>
inline constexpr auto names_of<CityTrait::Kind> = name_list("skill", "activity", "property");

/// A number of a city's that the `apply_*_modifier` effects of discoveries change.
enum class DiscoveryModifier : std::uint8_t { arability, accessibility, navigation_range };
template <>
inline constexpr auto names_of<DiscoveryModifier> =
    name_list("arability", "accessibility", "navigation_range");

/// One thing that gaining or losing a discovery does to a city.
struct DiscoveryEffect {
  enum class Kind : std::uint8_t {
    add_knowledge,
    remove_knowledge,
    modify_limit,
    add_trait,
    remove_trait,
    modify,
    apply
  };

  Kind kind = Kind::apply;
  CityKnowledgeId knowledge;
  CityTraitId trait;
  DiscoveryModifier modifier = DiscoveryModifier::arability;
  OutcomeId outcome;
  /// A limit or a change, in hundredths.
  int amount = 0;
  Span span;
};

/// Something that a city gains and loses by itself as conditions change. Its `name` is the `id` in
/// its JSON file.
struct Discovery : NamedDefinition {
  PluginId plugin;
  Condition gain;
  Condition hold;
  std::vector<DiscoveryEffect> gain_effects;
  std::vector<DiscoveryEffect> loss_effects;
  /// The longest wait, before the factors shorten it.
  std::int64_t days = 1;
  std::vector<DiscoveryFactor> factors;

  /// The chance in a turn that each neighbour who has it passes it on. Without one, it travels with
  /// migrants, together with all else that their city knows.
  std::optional<int> spread_pct;
  /// What a city must meet to take it from another.
  Condition spread;
  std::vector<DiscoveryId> drives_out;
  std::vector<DiscoveryId> kept_out_by;
  /// What a people is told when it first gains it, and when its last city loses it. May be empty.
  MessageTemplate gain_text;
  MessageTemplate loss_text;
};

/// The parameters of the `[discovery_settings]` section.
struct DiscoveryRules {
  /// 0 means that the length of a turn follows the calendar.
  std::int64_t days_per_turn = 1'825'000;
  int neighbour_distance = 5;
  int contact_pct = 10;
  int contact_share_pct = 25;
  /// The property that gives a city a polity's influence, if any rule names it.
  CityTraitId polity;
};

}  // namespace civrules
