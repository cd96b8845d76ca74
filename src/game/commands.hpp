#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "game/state.hpp"
#include "mechanics/unit/actions.hpp"

// Every change to a game is one of these. Any id in them may be wrong: validation sees to that.

namespace civrules::game {

// A player's commands to a unit. Each but NameUnit ends the unit's standing order.

/// One step to an adjacent tile. It attacks enemies there (or captures or bombards them, if that is
/// all that the unit can do), conquers an empty enemy city, and boards a transport where it must.
struct Move {
  UnitId unit;
  TileId to;
};
/// Sets out at once by the fastest known way, and goes on each turn. It never attacks: the order
/// ends beside an enemy on the goal, or when no way is left.
struct GoTo {
  UnitId unit;
  TileId to;
};
/// Heads for the unknown and for huts, until nothing is left within reach.
struct Explore {
  UnitId unit;
};
/// Improves the land around its owner's cities, at the end of each turn.
struct AutoWork {
  UnitId unit;
};
/// Fortifying, sentry, terrain work, converting, or idle to wake up. Without an extra the fitting
/// one is picked; irrigate and mine stand for cultivate and plant where the terrain has only those.
struct SetActivity {
  UnitId unit;
  UnitTask task;
};
/// A built-in action also stands for a later dialect's variants of it, such as "Attack 2".
struct Act {
  UnitId unit;
  ActionId action;
  TargetChoice target;
  /// For a new city. Empty for the nation's next.
  std::string name;
};
/// Onto a transport on the same tile; nothing for any that has room.
struct Load {
  UnitId unit;
  UnitId transport;
};
struct Unload {
  UnitId unit;
};
struct NameUnit {
  UnitId unit;
  std::string name;
};

// A player's commands to a city.

struct SetProduction {
  CityId city;
  BuildItem item;
};
/// What to build after the present item. It may name what cannot be built yet.
struct SetWorklist {
  CityId city;
  std::vector<BuildItem> items;
};
struct Buy {
  CityId city;
};
struct Sell {
  CityId city;
  BuildingId building;
};
/// Puts a specialist to work on the tile, or makes the tile's worker the default specialist.
struct SetWorker {
  CityId city;
  TileId tile;
  bool works = true;
};
struct ChangeSpecialist {
  CityId city;
  SpecialistId from;
  SpecialistId to;
};
/// Places all citizens anew, keeping order and feeding the city if that can be done.
struct ArrangeWorkers {
  CityId city;
  /// Nothing for those that the game itself uses.
  std::optional<Outputs> weights;
};
struct RenameCity {
  CityId city;
  std::string name;
};
/// Whether the city may turn into a unit that costs all of its citizens.
struct AllowDisbanding {
  CityId city;
  bool allowed = true;
};

// A player's other commands.

/// Multiples of 10 that add up to 100.
struct SetRates {
  TaxRates rates;
};
/// A researchable tech, or `future_tech`.
struct SetResearch {
  TechId tech;
};
/// Nothing clears it. Unless the present target is on the way or has bulbs to lose, the next step
/// toward the goal becomes the target.
struct SetGoal {
  TechId tech;
};
struct ChangeGovernment {
  GovernmentId government;
};
struct SetMultiplier {
  MultiplierId multiplier;
  int value = 0;
};
/// Replaces the actor's earlier proposal to that player.
struct Propose {
  PlayerId to;
  std::vector<Clause> clauses;
};
struct Answer {
  PlayerId from;
  bool accept = true;
};
/// An alliance becomes an armistice; a cease-fire, an armistice or a peace becomes war.
struct CancelTreaty {
  PlayerId with;
};
struct WithdrawVision {
  PlayerId from;
};
struct LaunchSpaceship {};
struct Surrender {};
/// The turn advances once every living player but the barbarians has given this. Until then the
/// actor may still give other commands.
struct EndTurn {};

// The operator's commands. Only AdvanceTurn and FireEvent fire events.

/// A player, a city, a unit or a tile; or, if it names none, the world.
struct CommandSubject {
  PlayerId player;
  CityId city;
  UnitId unit;
  TileId tile;
};

struct AdvanceTurn {};
struct MakeMap {
  int width = 0;
  int height = 0;
  TerrainId terrain;
  Topology topology;
};
struct EditTile {
  TileId tile;
  /// Nothing leaves it.
  TerrainId terrain;
  ExtraSet add;
  ExtraSet remove;
};
/// No gold, techs or units; the default government; at war with all others.
struct AddPlayer {
  std::string name;
  /// Nothing for the nation of that name or plural, or else the first that is free.
  NationId nation;
  std::optional<AiLevel> ai;
};
/// No buildings. Its owner comes to know its tiles.
struct AddCity {
  std::string name;
  PlayerId owner;
  TileId tile;
  int size = 1;
};
/// Full moves and no home. Where it cannot exist it boards a transport.
struct AddUnit {
  std::string name;
  PlayerId owner;
  UnitTypeId type;
  TileId tile;
};
/// Makes a requirement hold or not, with no prerequisites: a tech, government, achievement,
/// building, extra, variable, discovery, knowledge, skill, activity or property. Its range is
/// ignored. A variable becomes 1, or the least that passes its comparison.
struct Give {
  CommandSubject subject;
  Requirement what;
  bool present = true;
};

enum class EditableField : std::uint8_t {
  gold,
  bulbs,
  size,
  food,
  shields,
  veteran,
  hp,
  moves,
  fuel
};

/// The first two fields are a player's, the next three a city's, and the rest a unit's.
struct SetField {
  CommandSubject subject;
  EditableField field = EditableField::gold;
  int value = 0;
};
struct SetRelation {
  PlayerId a;
  PlayerId b;
  DiplomaticState state = DiplomaticState::war;
};
/// Any but the map's size and topology.
struct ChangeSetting {
  std::string name;
  std::string value;
};
/// Hands a seat to a computer player, or with nothing to a person.
struct SetController {
  PlayerId player;
  std::optional<AiLevel> ai;
};
/// Every die of the event effects shows so many hundredths; nothing rolls them again.
struct FixDice {
  std::optional<int> hundredths;
};
/// The subject brings its owner and tile.
struct FireEvent {
  EventId event;
  CommandSubject subject;
  PlayerId other_player;
  EventTopic topic;
};

/// The operator's commands come last, from AdvanceTurn on.
using Command =
    std::variant<Move, GoTo, Explore, AutoWork, SetActivity, Act, Load, Unload, NameUnit,
                 SetProduction, SetWorklist, Buy, Sell, SetWorker, ChangeSpecialist, ArrangeWorkers,
                 RenameCity, AllowDisbanding, SetRates, SetResearch, SetGoal, ChangeGovernment,
                 SetMultiplier, Propose, Answer, CancelTreaty, WithdrawVision, LaunchSpaceship,
                 Surrender, EndTurn, AdvanceTurn, MakeMap, EditTile, AddPlayer, AddCity, AddUnit,
                 Give, SetField, SetRelation, ChangeSetting, SetController, FixDice, FireEvent>;

}  // namespace civrules::game

template <>
inline constexpr auto civrules::names_of<civrules::game::EditableField> =
    name_list("gold", "bulbs", "size", "food", "shields", "veteran", "hp", "moves", "fuel");
