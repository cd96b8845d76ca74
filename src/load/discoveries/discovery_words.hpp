#pragma once

#include <array>
#include <string_view>

#include "load/discoveries/call_arguments.hpp"
#include "rules/definitions/discoveries.hpp"

/// The vocabulary of the discovery language.
namespace civrules::load::discovery_words {

using Op = Condition::Op;
using CellQuantityKind = CellQuantity::Kind;

inline constexpr DecimalRange fraction{"0", "1", "0.01"};
inline constexpr DecimalRange share{"0.01", "1", "0.01"};

/// Describes a condition or factor that reads one quantity of a cell.
struct CellQueryInfo {
  std::string_view name;
  std::string_view help;
  CellQuantityKind kind;
  /// The name of the quantity. Empty if an argument names it.
  std::string_view quantity;
  DecimalRange interval;
  DiscoveryFactor::Op op = DiscoveryFactor::Op::cell;
};

inline constexpr auto cell_conditions = std::to_array<CellQueryInfo>({
    {"cell_altitude", "Metres above the sea.", CellQuantityKind::measure, "altitude",
     DecimalRange{"-15000", "15000"}},
    {"cell_temperature", "The year's mean, in degrees Celsius.", CellQuantityKind::measure,
     "temperature", DecimalRange{"-63.7", "43.7"}},
    {"cell_rainfall", "Millimetres a year.", CellQuantityKind::measure, "rainfall",
     DecimalRange{"0", "13000"}},
    {"cell_flowing_water", "Millimetres of water that flow in.", CellQuantityKind::measure,
     "flowing_water", DecimalRange{"1", "1000000"}},
    {"cell_arability", "How well it can be farmed, without modifiers.", CellQuantityKind::measure,
     "arability", fraction},
    {"cell_accessibility", "How easy it is to reach, without modifiers.", CellQuantityKind::measure,
     "accessibility", fraction},
    {"cell_hilliness", "0 is flat.", CellQuantityKind::measure, "hilliness", fraction},
    {"cell_foraging_capacity", "Its wild food.", CellQuantityKind::measure, "foraging_capacity",
     fraction},
    {"cell_survivability", "How easy life is there.", CellQuantityKind::measure, "survivability",
     fraction},
    {"cell_biome_presence", "The biome's share.", CellQuantityKind::biome, "", share},
    {"cell_biome_type_presence", "The share of land, water or ice.", CellQuantityKind::biome_type,
     "", share},
    {"cell_biome_trait_presence", "The share of biomes with a trait, such as sea or wood.",
     CellQuantityKind::biome_trait, "", share},
    {"cell_biome_most_present", "The biome has the largest share.", CellQuantityKind::biome},
    {"cell_layer_value", "A layer's value.", CellQuantityKind::layer},
    {"cell_biome_relative_presence", "An older name of cell_biome_presence.",
     CellQuantityKind::biome, "", share},
    {"cell_has_sea", "An older name for the share of sea.", CellQuantityKind::biome_trait, "sea",
     fraction},
    {"cell_is_sea", "An older name for the share of sea.", CellQuantityKind::biome_trait, "sea",
     fraction},
    {"cell_wood_presence", "An older name for the share of wood.", CellQuantityKind::biome_trait,
     "wood", fraction},
    {"cell_wood_coverage", "An older name for the share of wood.", CellQuantityKind::biome_trait,
     "wood", fraction},
});

inline constexpr auto factors = std::to_array<CellQueryInfo>({
    {"cell_arability", "How well it can be farmed, without modifiers.", CellQuantityKind::measure,
     "arability"},
    {"cell_accessibility", "How easy it is to reach, without modifiers.", CellQuantityKind::measure,
     "accessibility"},
    {"cell_hilliness", "0 is flat.", CellQuantityKind::measure, "hilliness"},
    {"cell_foraging_capacity", "Its wild food.", CellQuantityKind::measure, "foraging_capacity"},
    {"cell_survivability", "How easy life is there.", CellQuantityKind::measure, "survivability"},
    {"cell_flowing_water", "The water that flows in, as a share of this figure.",
     CellQuantityKind::measure, "flowing_water", DecimalRange{"10", "100000"}},
    {"cell_biome_presence", "The biome's share.", CellQuantityKind::biome},
    {"cell_biome_type_presence", "The share of land, water or ice.", CellQuantityKind::biome_type},
    {"cell_biome_trait_presence", "The share of biomes with a trait, such as sea or wood.",
     CellQuantityKind::biome_trait},
    {"neighborhood_biome_type_presence",
     "The mean share of a type, over the tile and its neighbours.", CellQuantityKind::biome_type,
     "", DecimalRange{}, DiscoveryFactor::Op::neighbourhood},
    {"neighborhood_biome_trait_presence",
     "The mean share of a trait, over the tile and its neighbours.", CellQuantityKind::biome_trait,
     "", DecimalRange{}, DiscoveryFactor::Op::neighbourhood},
    {"cell_wood_presence", "An older name for the share of wood.", CellQuantityKind::biome_trait,
     "wood"},
    {"cell_wood_coverage", "An older name for the share of wood.", CellQuantityKind::biome_trait,
     "wood"},
    {"neighborhood_sea_presence", "An older name for the mean share of sea.",
     CellQuantityKind::biome_trait, "sea", DecimalRange{}, DiscoveryFactor::Op::neighbourhood},
});

/// Describes an operator such as `[ANY_N_CELL]`, which tests its operand on neighbouring cells or
/// groups.
struct NeighbourOperator {
  enum class Quantifier : std::uint8_t { any, all, at_least };

  std::string_view name;
  Op among;
  Quantifier count;
  bool with_self = false;
};

using enum NeighbourOperator::Quantifier;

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
struct DiscoveryEffectInfo {
  std::string_view name;
  std::string_view help;
  DiscoveryEffect::Kind kind;
  DecimalRange interval;
  CityTrait::Kind trait = CityTrait::Kind::property;
  DiscoveryModifier modifier = DiscoveryModifier::arability;
};

using DiscoveryEffectKind = DiscoveryEffect::Kind;
inline constexpr DecimalRange change{"-1", "1"};

inline constexpr auto group_effects = std::to_array<DiscoveryEffectInfo>({
    {"add_group_knowledge",
     "Starts the knowledge at 1 with this limit, or raises its limit to this.",
     DiscoveryEffectKind::add_knowledge, DecimalRange{"1", "10000"}},
    {"remove_group_knowledge", "Takes the knowledge away.", DiscoveryEffectKind::remove_knowledge},
    {"modify_group_knowledge_limit", "Adds to the knowledge's limit, if the city has it.",
     DiscoveryEffectKind::modify_limit, DecimalRange{"-10000", "10000"}},
    {"add_group_skill", "Gives the skill.", DiscoveryEffectKind::add_trait, DecimalRange{},
     CityTrait::Kind::skill},
    {"remove_group_skill", "Takes the skill away.", DiscoveryEffectKind::remove_trait,
     DecimalRange{}, CityTrait::Kind::skill},
    {"add_group_activity", "Gives the activity.", DiscoveryEffectKind::add_trait, DecimalRange{},
     CityTrait::Kind::activity},
    {"remove_group_activity", "Takes the activity away.", DiscoveryEffectKind::remove_trait,
     DecimalRange{}, CityTrait::Kind::activity},
    {"add_group_property", "Gives the property.", DiscoveryEffectKind::add_trait},
    {"remove_group_property", "Takes the property away.", DiscoveryEffectKind::remove_trait},
    {"apply_cell_arability_modifier",
     "Moves the tile's arability this share of the way to 1, for agriculture.",
     DiscoveryEffectKind::modify, change, CityTrait::Kind{}, DiscoveryModifier::arability},
    {"apply_cell_accessibility_modifier",
     "Moves the tile's accessibility this share of the way to 1, for agriculture.",
     DiscoveryEffectKind::modify, change, CityTrait::Kind{}, DiscoveryModifier::accessibility},
    {"apply_group_navigation_range_modifier", "Adds to a figure that is kept for hosts.",
     DiscoveryEffectKind::modify, change, CityTrait::Kind{}, DiscoveryModifier::navigation_range},
    {"apply", "Gives an outcome, as in apply: Gold, 50.", DiscoveryEffectKind::apply},
    {"group_gains_knowledge", "An older name of add_group_knowledge.",
     DiscoveryEffectKind::add_knowledge, DecimalRange{"1", "10000", "10"}},
    {"add_group_attribute", "An older name of add_group_property.", DiscoveryEffectKind::add_trait},
    {"remove_group_attribute", "An older name of remove_group_property.",
     DiscoveryEffectKind::remove_trait},
});

}  // namespace civrules::load::discovery_words
