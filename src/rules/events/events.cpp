#include "rules/events/events.hpp"

namespace civrules {
namespace {

struct BuiltInEvent {
  Event event;
  std::string_view name;
  ContextSlots parts;
  std::optional<RequirementKind> topic;
  std::string_view help;
  EventReasons reasons;
};

using Kind = RequirementKind;

constexpr ContextSlots of_player{ContextSlot::player};
constexpr ContextSlots of_city{ContextSlot::player, ContextSlot::city, ContextSlot::tile};
constexpr ContextSlots of_unit{ContextSlot::player, ContextSlot::unit, ContextSlot::unit_type,
                               ContextSlot::tile};
constexpr ContextSlots other{ContextSlot::other_player};
constexpr ContextSlots topic{ContextSlot::topic};
constexpr ContextSlots of_hut = of_unit | topic | ContextSlots{ContextSlot::extra};
constexpr ContextSlots of_action =
    of_unit | of_city | other | topic | ContextSlots{ContextSlot::action, ContextSlot::other_tile};
constexpr std::optional<Kind> no_topic;

constexpr EventReasons reasons_between(EventReason first, EventReason last) {
  EventReasons reasons;
  for (std::size_t each = index_of(first); each <= index_of(last); ++each) {
    reasons.insert(static_cast<EventReason>(each));
  }
  return reasons;
}
constexpr EventReasons transfers{EventReason::conquest, EventReason::incited};

constexpr auto table = std::to_array<BuiltInEvent>({
    {Event::hut, "Hut", of_hut, Kind::extra, "A unit has entered a hut, which is already gone."},
    {Event::hut_frighten, "Hut_Frighten", of_hut, Kind::extra,
     "A unit has frightened a hut's people away."},
    {Event::city_taken, "City_Taken", of_city | of_unit | other, no_topic,
     "The player has taken a city from the other player, by force or incitement.", transfers},
    {Event::city_lost, "City_Lost", of_city | other, no_topic,
     "The player has lost a city to the other player. Follows City_Taken.", transfers},
    {Event::city_destroyed, "City_Destroyed",
     ContextSlots{ContextSlot::player, ContextSlot::other_player, ContextSlot::tile}, no_topic,
     "A city of the player's is gone; the other player, if any, destroyed it. Conquering a city of "
     "size 1 fires only this."},
    {Event::city_built, "City_Built", of_city, no_topic, "A city has been founded."},
    {Event::city_grew, "City_Grew", of_city, no_topic, "A city has grown."},
    {Event::city_turn, "City_Turn", of_city, no_topic,
     "Once a turn for each city, after the cities' update."},
    {Event::building_built, "Building_Built", of_city | topic | ContextSlots{ContextSlot::building},
     Kind::building, "A city has finished a building."},
    {Event::disaster,
     "Disaster",
     of_city | topic,
     Kind::disaster,
     "A disaster has struck a city.",
     {EventReason::harmful, EventReason::harmless}},
    {Event::discovery_gained, "Discovery_Gained", of_city | topic, Kind::discovery,
     "A city holds a discovery that it lacked a turn ago."},
    {Event::discovery_lost, "Discovery_Lost", of_city | topic, Kind::discovery,
     "A city lacks a discovery that it held a turn ago."},
    {Event::unit_built, "Unit_Built", of_unit | of_city, no_topic, "A city has finished a unit."},
    {Event::unit_moved, "Unit_Moved", of_unit | of_city, no_topic,
     "A unit has moved to another tile, which may have a city."},
    {Event::combat_won, "Combat_Won", of_unit | other, no_topic,
     "A unit has won a fight against one of the other player's."},
    {Event::unit_lost, "Unit_Lost",
     ContextSlots{ContextSlot::player, ContextSlot::other_player, ContextSlot::unit_type,
                  ContextSlot::tile},
     no_topic,
     "A unit is gone; the other player, if any, killed it. The winner of a fight has not advanced "
     "yet.",
     reasons_between(EventReason::killed, EventReason::armistice)},
    {Event::first_contact, "First_Contact", of_player | other, no_topic,
     "Two players have met. Fires for each."},
    {Event::war_declared, "War_Declared", of_player | other, no_topic,
     "The player has declared war on the other player."},
    {Event::tech_researched, "Tech_Researched", of_player | topic, Kind::tech,
     "The player has learnt a tech.", reasons_between(EventReason::researched, EventReason::given)},
    {Event::government_changed, "Government_Changed", of_player | topic, Kind::government,
     "The player has a new government."},
    {Event::achievement_gained, "Achievement_Gained", of_player | topic, Kind::achievement,
     "The player has gained an achievement."},
    {Event::game_start, "Game_Start", of_player, no_topic,
     "Once for each player, before the first turn."},
    {Event::turn_start, "Turn_Start", of_player, no_topic,
     "Once a turn for each player, just before players may move."},
    {Event::unit_turn, "Unit_Turn", of_unit | of_city, no_topic,
     "Once a turn for each unit, before Turn_Start."},
    {Event::action_done, "Action_Done", of_action, Kind::action,
     "The unit has done an action. The tile and the city are its target's, the other tile is where "
     "it stood, and the other player, if any, owns the target."},
    {Event::action_received, "Action_Received", of_action, Kind::action,
     "The other player has done an action to the player's city, unit or stack. Follows "
     "Action_Done."},
    {Event::variable_expired, "Variable_Expired", of_city | topic, Kind::variable,
     "A variable's `turns` have run out. It brings the city or the player that held it."},
    {Event::map_generated,
     "Map_Generated",
     {},
     no_topic,
     "Once, when a new game's map is made and nobody is on it yet."},
});
static_assert(in_enum_order(table, &BuiltInEvent::event) && table.size() == built_in_event_count);

constexpr ContextSlots optional_parts_of(Event event) {
  using enum ContextSlot;
  switch (event) {
    case Event::hut:
    case Event::hut_frighten: return {extra, ContextSlot::topic};
    case Event::city_taken: return {unit, unit_type};
    case Event::city_destroyed:
    case Event::unit_lost: return other;
    case Event::unit_moved:
    case Event::unit_turn: return {city};
    case Event::action_done:
    case Event::action_received: return {other_player, city, unit};
    case Event::variable_expired: return of_city;
    default: return {};
  }
}

}  // namespace

DefinitionCatalog<EventType> built_in_events(std::span<const std::string_view> declared) {
  DefinitionCatalog<EventType> events;
  for (const BuiltInEvent& row : table) {
    const bool yields = row.event > Event::turn_start && index_of_name(declared, row.name);
    const std::string name = (yields ? "Game_" : "") + std::string(row.name);
    ContextSlots parts = row.parts;
    parts.set(ContextSlot::reason, !row.reasons.empty());
    events.add({{name, name, std::string(row.help)},
                parts,
                row.topic,
                row.reasons,
                optional_parts_of(row.event)});
  }
  return events;
}

}  // namespace civrules
