#include "rules/outcomes.hpp"

namespace civrules {
namespace {

using Kind = OutcomeKind;
using Value = OutcomeValue;
using enum Slot;

constexpr auto table = std::to_array<OutcomeInfo>({
    {Kind::gold, "Gold", Value::amount, Slots{player}, "Adds to the treasury, which stops at 0."},
    {Kind::bulbs, "Bulbs", Value::amount, Slots{player}, "Adds to the research, which stops at 0."},
    {Kind::give_tech, "Give_Imm_Tech", Value::tech_or_count, Slots{player},
     "Gives the named tech, or so many random ones that the player could research next."},
    {Kind::units, "Units", Value::units_section, Slots{player},
     "Makes or changes the units of a table."},
    {Kind::cities, "Cities", Value::cities_section, Slots{player},
     "Founds or changes the cities of a table."},
    {Kind::set_variable, "Variable", Value::variable, Slots{}, "Sets the variable to 1."},
    {Kind::clear_variable, "Clear_Variable", Value::variable, Slots{}, "Sets the variable to 0."},
    {Kind::add_variable, "Add_Variable", Value::variable, Slots{},
     "Adds `amount`, or 1, to the variable."},
    {Kind::give_building, "Give_Building", Value::building, Slots{city},
     "Puts the building in the city."},
    {Kind::remove_building, "Remove_Building", Value::building, Slots{city},
     "Takes the building from the city."},
    {Kind::add_extra, "Add_Extra", Value::extra, Slots{tile}, "Puts the extra on the tile."},
    {Kind::remove_extra, "Remove_Extra", Value::extra, Slots{tile},
     "Takes the extra from the tile."},
    {Kind::change_terrain, "Change_Terrain", Value::terrain, Slots{tile},
     "Changes the tile's terrain."},
    {Kind::give_discovery, "Give_Discovery", Value::discovery, Slots{city},
     "Gives the city the discovery, with its gain effects."},
    {Kind::fire_event, "Fire_Event", Value::event, Slots{},
     "Fires an event, with this one's parts, once this one is done."},
    {Kind::partisans, "Partisans", Value::amount, Slots{player, tile},
     "Raises so many partisans around the tile, for the player."},
    {Kind::reveal_map, "Reveal_Map", Value::amount, Slots{player, tile},
     "Shows the player the map within this squared radius of the tile."},
    {Kind::barbarians, "Barbarians", Value::nothing, Slots{tile},
     "Unleashes barbarians at the tile."},
    {Kind::kill_unit, "Kill_Unit", Value::nothing, Slots{unit}, "The unit is lost."},
    {Kind::victory, "Victory", Value::nothing, Slots{player}, "The player wins the game."},
    {Kind::message, "Message", Value::text, Slots{player}, "Tells the player something."},
});
static_assert(in_enum_order(table, &OutcomeInfo::kind));

}  // namespace

std::span<const OutcomeInfo> outcome_kinds() {
  return table;
}

const OutcomeInfo& info_of(OutcomeKind kind) {
  return table[index_of(kind)];
}

std::string_view name_of(OutcomeKind kind) {
  return info_of(kind).name;
}

bool takes_amount(OutcomeKind kind) {
  const OutcomeValue value = info_of(kind).value;
  return value == OutcomeValue::amount || value == OutcomeValue::tech_or_count;
}

std::optional<OutcomeKind> find_outcome_kind(std::string_view name) {
  return find_row(table, name, &OutcomeInfo::kind);
}

}  // namespace civrules
