#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "game/state.hpp"
#include "mechanics/unit/actions.hpp"

// Every change to a game is one of these commands. Ids in them may be invalid: validate() checks.

namespace civrules::game {

// A player's commands to a unit. All but NameUnit cancel the unit's standing order.

/// Moves a unit one step to an adjacent tile. It attacks enemies there (or captures or bombards
/// them, if that is all it can do), conquers an empty enemy city, and boards a transport if needed.
struct Move {
  UnitId unit;
  TileId to;
};
/// Sends a unit to a tile by the fastest known path, starting now and continuing each turn. The
/// unit never attacks: the order ends beside an enemy on the goal, or when no path is left.
struct GoTo {
  UnitId unit;
  TileId to;
};
/// Makes a unit head for unknown tiles and huts, until none is left within reach.
struct Explore {
  UnitId unit;
};
/// Automates a worker: at the end of each turn it improves the land around its owner's cities.
struct AutoWork {
  UnitId unit;
};
/// Starts an activity: fortifying, sentry, terrain work or converting. Idle wakes the unit. If the
/// task names no extra, a suitable one is picked. Irrigate and mine mean cultivate and plant where
/// the terrain allows only those.
struct SetActivity {
  UnitId unit;
  UnitTask task;
};
/// Makes a unit perform an action. A built-in action also matches its variants in later dialects,
/// such as "Attack 2".
struct Act {
  UnitId unit;
  ActionId action;
  ActionTargetChoice target;
  /// The name of the city, if the action founds one. Empty for the nation's next city name.
  std::string name;
};
/// Puts a unit aboard a transport on its tile. An empty `transport` means any that has room.
struct Load {
  UnitId unit;
  UnitId transport;
};
/// Takes a unit off its transport, on the same tile.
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
/// Sets what a city builds after its current item. The list may name items that cannot be built
/// yet.
struct SetWorklist {
  CityId city;
  std::vector<BuildItem> items;
};
/// Pays gold for the shields that the city's current item still needs.
struct Buy {
  CityId city;
};
/// Sells one of a city's buildings for gold.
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
/// Changes one of a city's specialists to another type.
struct ChangeSpecialist {
  CityId city;
  SpecialistId from;
  SpecialistId to;
};
/// Reassigns all of a city's citizens, avoiding disorder and starvation if possible.
struct ArrangeWorkers {
  CityId city;
  /// How much each output counts. Unset for the game's default weights.
  std::optional<OutputAmounts> weights;
};
struct RenameCity {
  CityId city;
  std::string name;
};
/// Sets whether a city may build a unit that costs all of its citizens, which ends the city.
struct AllowDisbanding {
  CityId city;
  bool allowed = true;
};

// A player's other commands.

/// Sets the science, tax and luxury rates. They must be multiples of 10 that add up to 100.
struct SetRates {
  TaxRates rates;
};
/// Sets the research target to a researchable tech, or to `future_tech`.
struct SetResearch {
  TechId tech;
};
/// Sets the research goal, or clears it if `tech` is empty. The next step toward the goal becomes
/// the target, unless the current target leads to the goal or switching would lose bulbs.
struct SetGoal {
  TechId tech;
};
/// Starts a revolution that ends in this government.
struct ChangeGovernment {
  GovernmentId government;
};
/// Sets a policy. The new value takes effect at the end of the turn.
struct SetMultiplier {
  MultiplierId multiplier;
  int value = 0;
};
/// Proposes a treaty. It replaces the actor's earlier proposal to that player.
struct Propose {
  PlayerId to;
  std::vector<TreatyClause> clauses;
};
/// Accepts or declines the treaty that another player has proposed.
struct Answer {
  PlayerId from;
  bool accept = true;
};
/// Cancels a treaty. An alliance becomes an armistice; a cease-fire, armistice or peace becomes
/// war.
struct CancelTreaty {
  PlayerId with;
};
/// Stops sharing the actor's vision with another player.
struct WithdrawVision {
  PlayerId from;
};
/// Stops letting another player's cities work the actor's tiles.
struct WithdrawTiles {
  PlayerId from;
};
/// Spends infrastructure points on an extra, which appears on the tile after some turns.
struct PlaceExtra {
  ExtraId extra;
  TileId tile;
};
/// Answers one of the actor's open choices.
struct Choose {
  ChoiceOptionId option;
  /// The choice's number, or 0 for the oldest that has the option.
  int choice = 0;
};
struct LaunchSpaceship {};
/// Takes the actor out of the game.
struct Surrender {};
/// Marks the actor as done. The turn advances once every living player except the barbarians is
/// done. Until then the actor may still give other commands.
struct EndTurn {};

// The operator's commands, which edit the game. Only AdvanceTurn and FireEvent fire events.

/// What a command or query is about: a player, a city, a unit or a tile. With every id empty it
/// means the world.
struct CommandSubject {
  PlayerId player;
  CityId city;
  UnitId unit;
  TileId tile;
};

/// Ends the turn without waiting for the players.
struct AdvanceTurn {};
/// Creates the map, filled with one terrain, in a game that has none.
struct MakeMap {
  int width = 0;
  int height = 0;
  TerrainId terrain;
  Topology topology;
};
/// Changes a tile's terrain, and removes and adds extras.
struct EditTile {
  TileId tile;
  /// Empty to keep the current terrain.
  TerrainId terrain;
  ExtraSet add;
  ExtraSet remove;
};
/// Adds a player with the default government and no gold, techs or units, at war with all others.
struct AddPlayer {
  std::string name;
  /// If empty, the nation whose name or plural is `name`, or else the first unused one.
  NationId nation;
  std::optional<AiLevel> ai;
};
/// Adds a city with no buildings, and reveals its tiles to its owner.
struct AddCity {
  std::string name;
  PlayerId owner;
  TileId tile;
  int size = 1;
};
/// Adds a unit with full moves and no home city. It boards a transport if it cannot exist on the
/// tile.
struct AddUnit {
  std::string name;
  PlayerId owner;
  UnitTypeId type;
  TileId tile;
};
/// Makes a requirement true or false for the subject, ignoring prerequisites and the requirement's
/// range. It can name a tech, government, achievement, building, extra, variable, discovery,
/// knowledge, skill, activity or property. A variable becomes 1, or the value nearest to the
/// threshold that passes its comparison.
struct Give {
  CommandSubject subject;
  Requirement what;
  bool present = true;
};

/// A number that SetField can set. The first three belong to a player, the next three to a city,
/// and the rest to a unit.
enum class EditableField : std::uint8_t {
  gold,
  bulbs,
  infrapoints,
  size,
  food,
  shields,
  veteran,
  hp,
  moves,
  fuel
};

/// Sets one number of a player, city or unit.
struct SetField {
  CommandSubject subject;
  EditableField field = EditableField::gold;
  int value = 0;
};
/// Sets the diplomatic state between two players, without a treaty.
struct SetRelation {
  PlayerId a;
  PlayerId b;
  DiplomaticState state = DiplomaticState::war;
};
/// Changes a game setting. The map's size and topology cannot be changed.
struct ChangeSetting {
  std::string name;
  std::string value;
};
/// Hands a player over to the computer, or to a person if `ai` is unset.
struct SetController {
  PlayerId player;
  std::optional<AiLevel> ai;
};
/// Makes every random roll of the event effects come out at this many hundredths, for tests. If it
/// is unset, the rolls are random again.
struct FixDice {
  std::optional<int> hundredths;
};
/// Fires an event. Its context is the subject, with the subject's owner and tile.
struct FireEvent {
  EventId event;
  CommandSubject subject;
  PlayerId other_player;
  EventTopic topic;
  std::optional<EventReason> reason;
};

/// Runs code among the game's scripts.
struct RunScript {
  std::string code;
};

/// Any command. The operator's commands come last, from AdvanceTurn on.
using Command =
    std::variant<Move, GoTo, Explore, AutoWork, SetActivity, Act, Load, Unload, NameUnit,
                 SetProduction, SetWorklist, Buy, Sell, SetWorker, ChangeSpecialist, ArrangeWorkers,
                 RenameCity, AllowDisbanding, SetRates, SetResearch, SetGoal, ChangeGovernment,
                 SetMultiplier, Propose, Answer, CancelTreaty, WithdrawVision, WithdrawTiles,
                 PlaceExtra, Choose, LaunchSpaceship, Surrender, EndTurn, AdvanceTurn, MakeMap,
                 EditTile, AddPlayer, AddCity, AddUnit, Give, SetField, SetRelation, ChangeSetting,
                 SetController, FixDice, FireEvent, RunScript>;

}  // namespace civrules::game

template <>
inline constexpr auto civrules::names_of<civrules::game::EditableField> = name_list(
    "gold", "bulbs", "infrapoints", "size", "food", "shields", "veteran", "hp", "moves", "fuel");
