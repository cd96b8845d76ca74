#pragma once

#include <array>
#include <string_view>

#include "load/arguments.hpp"
#include "rules/discoveries.hpp"

/// The vocabulary of the discovery language.
namespace civrules::load::discovery_words {

using Op = Condition::Op;
using Quantity = CellQuantity::Kind;

inline constexpr Interval fraction{"0", "1", "0.01"};
inline constexpr Interval share{"0.01", "1", "0.01"};

/// Describes a condition or factor that reads one quantity of a cell.
struct CellReading {
  std::string_view name;
  std::string_view help;
  Quantity kind;
  /// The name of the quantity. Empty if an argument names it.
  std::string_view quantity;
  Interval interval;
  Factor::Op op = Factor::Op::cell;
};

inline constexpr auto cell_conditions = std::to_array<CellReading>({
    {"cell_altitude", "Metres above the sea.", Quantity::measure, "altitude",
     Interval{"-15000", "15000"}},
    {"cell_temperature", "The year's mean, in degrees Celsius.", Quantity::measure, "temperature",
     Interval{"-63.7", "43.7"}},
    {"cell_rainfall", "Millimetres a year.", Quantity::measure, "rainfall", Interval{"0", "13000"}},
    {"cell_flowing_water", "Millimetres of water that flow in.", Quantity::measure, "flowing_water",
     Interval{"1", "1000000"}},
    {"cell_arability", "How well it can be farmed, without modifiers.", Quantity::measure,
     "arability", fraction},
    {"cell_accessibility", "How easy it is to reach, without modifiers.", Quantity::measure,
     "accessibility", fraction},
    {"cell_hilliness", "0 is flat.", Quantity::measure, "hilliness", fraction},
    {"cell_foraging_capacity", "Its wild food.", Quantity::measure, "foraging_capacity", fraction},
    {"cell_survivability", "How easy life is there.", Quantity::measure, "survivability", fraction},
    {"cell_biome_presence", "The biome's share.", Quantity::biome, "", share},
    {"cell_biome_type_presence", "The share of land, water or ice.", Quantity::biome_type, "",
     share},
    {"cell_biome_trait_presence", "The share of biomes with a trait, such as sea or wood.",
     Quantity::biome_trait, "", share},
    {"cell_biome_most_present", "The biome has the largest share.", Quantity::biome},
    {"cell_layer_value", "A layer's value.", Quantity::layer},
    {"cell_biome_relative_presence", "An older name of cell_biome_presence.", Quantity::biome, "",
     share},
    {"cell_has_sea", "An older name for the share of sea.", Quantity::biome_trait, "sea", fraction},
    {"cell_is_sea", "An older name for the share of sea.", Quantity::biome_trait, "sea", fraction},
    {"cell_wood_presence", "An older name for the share of wood.", Quantity::biome_trait, "wood",
     fraction},
    {"cell_wood_coverage", "An older name for the share of wood.", Quantity::biome_trait, "wood",
     fraction},
});

inline constexpr auto factors = std::to_array<CellReading>({
    {"cell_arability", "How well it can be farmed, without modifiers.", Quantity::measure,
     "arability"},
    {"cell_accessibility", "How easy it is to reach, without modifiers.", Quantity::measure,
     "accessibility"},
    {"cell_hilliness", "0 is flat.", Quantity::measure, "hilliness"},
    {"cell_foraging_capacity", "Its wild food.", Quantity::measure, "foraging_capacity"},
    {"cell_survivability", "How easy life is there.", Quantity::measure, "survivability"},
    {"cell_flowing_water", "The water that flows in, as a share of this figure.", Quantity::measure,
     "flowing_water", Interval{"10", "100000"}},
    {"cell_biome_presence", "The biome's share.", Quantity::biome},
    {"cell_biome_type_presence", "The share of land, water or ice.", Quantity::biome_type},
    {"cell_biome_trait_presence", "The share of biomes with a trait, such as sea or wood.",
     Quantity::biome_trait},
    {"neighborhood_biome_type_presence",
     "The mean share of a type, over the tile and its neighbours.", Quantity::biome_type, "",
     Interval{}, Factor::Op::neighbourhood},
    {"neighborhood_biome_trait_presence",
     "The mean share of a trait, over the tile and its neighbours.", Quantity::biome_trait, "",
     Interval{}, Factor::Op::neighbourhood},
    {"cell_wood_presence", "An older name for the share of wood.", Quantity::biome_trait, "wood"},
    {"cell_wood_coverage", "An older name for the share of wood.", Quantity::biome_trait, "wood"},
    {"neighborhood_sea_presence", "An older name for the mean share of sea.", Quantity::biome_trait,
     "sea", Interval{}, Factor::Op::neighbourhood},
});

/// Describes an operator such as `[ANY_N_CELL]`, which tests its operand on neighbouring cells or
/// groups.
struct NeighbourOperator {
  enum class Count : std::uint8_t { any, all, at_least };

  std::string_view name;
  Op among;
  Count count;
  bool with_self = false;
};

using enum NeighbourOperator::Count;

inline constexpr auto neighbour_operators = std::to_array<NeighbourOperator>({
    {"ANY_N_CELL", Op::neighbour_cells, any},
    {"ANY_N_GROUP", Op::neighbour_groups, any},
    {"ALL_N_CELLS", Op::neighbour_cells, all},
    {"ALL_N_GROUPS", Op::neighbour_groups, all},
    {"AT_LEAST_N_CELLS", Op::neighbour_cells, at_least},
    {"AT_LEAST_N_GROUPS", Op::neighbour_groups, at_least},
    {"THIS_OR_ANY_N_CELL", Op::neighbour_cells, any, true},
    {"THIS_OR_ANY_N_GROUP", Op::neighbour_groups, any, true},
    {"THIS_AND_ALL_N_CELLS", Op::neighbour_cells, all, true},
    {"THIS_AND_ALL_N_GROUPS", Op::neighbour_groups, all, true},
});

/// Describes an effect that gaining or losing a discovery can have.
struct EffectName {
  std::string_view name;
  std::string_view help;
  GroupEffect::Kind kind;
  Interval interval;
  Trait::Kind trait = Trait::Kind::property;
  Modifier modifier = Modifier::arability;
};

using EffectKind = GroupEffect::Kind;
inline constexpr Interval change{"-1", "1"};

inline constexpr auto group_effects = std::to_array<EffectName>({
    {"add_group_knowledge",
     "Starts the knowledge at 1 with this limit, or raises its limit to this.",
     EffectKind::add_knowledge, Interval{"1", "10000"}},
    {"remove_group_knowledge", "Takes the knowledge away.", EffectKind::remove_knowledge},
    {"modify_group_knowledge_limit", "Adds to the knowledge's limit, if the city has it.",
     EffectKind::modify_limit, Interval{"-10000", "10000"}},
    {"add_group_skill", "Gives the skill.", EffectKind::add_trait, Interval{}, Trait::Kind::skill},
    {"remove_group_skill", "Takes the skill away.", EffectKind::remove_trait, Interval{},
     Trait::Kind::skill},
    {"add_group_activity", "Gives the activity.", EffectKind::add_trait, Interval{},
     Trait::Kind::activity},
    {"remove_group_activity", "Takes the activity away.", EffectKind::remove_trait, Interval{},
     Trait::Kind::activity},
    {"add_group_property", "Gives the property.", EffectKind::add_trait},
    {"remove_group_property", "Takes the property away.", EffectKind::remove_trait},
    {"apply_cell_arability_modifier",
     "Moves the tile's arability this share of the way to 1, for agriculture.", EffectKind::modify,
     change, Trait::Kind{}, Modifier::arability},
    {"apply_cell_accessibility_modifier",
     "Moves the tile's accessibility this share of the way to 1, for agriculture.",
     EffectKind::modify, change, Trait::Kind{}, Modifier::accessibility},
    {"apply_group_navigation_range_modifier", "Adds to a figure that is kept for hosts.",
     EffectKind::modify, change, Trait::Kind{}, Modifier::navigation_range},
    {"apply", "Gives an outcome, as in apply: Gold, 50.", EffectKind::apply},
    {"group_gains_knowledge", "An older name of add_group_knowledge.", EffectKind::add_knowledge,
     Interval{"1", "10000", "10"}},
    {"add_group_attribute", "An older name of add_group_property.", EffectKind::add_trait},
    {"remove_group_attribute", "An older name of remove_group_property.", EffectKind::remove_trait},
});

}  // namespace civrules::load::discovery_words
