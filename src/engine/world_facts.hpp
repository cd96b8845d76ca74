#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/context.hpp"
#include "rules/definitions/discoveries.hpp"
#include "rules/events/records.hpp"
#include "rules/settings.hpp"

// Everything that a requirement can see, as plain data. Lists of cities and units are in order of
// arrival, newest first, as in Freeciv.
//
// The `...Details` structs hold the facts that the mask cache does not depend on, because they
// change too often or are read too seldom. The World lets callers write these directly. Every other
// fact has a setter, which updates the cache.

namespace civrules {

struct Ruleset;

/// What one player, one city or the world holds in a `RuleVariable`.
struct VariableValue {
  std::int64_t value = 0;
  /// How many more city updates until the variable is cleared. 0 means never.
  int turns_left = 0;

  static void fields(auto& self, auto& visit) {
    visit("value", self.value);
    visit("turns_left", self.turns_left);
  }
};
using VariableValues = IdVector<RuleVariableId, VariableValue>;

/// One player's diplomatic position toward another, apart from the diplomatic state.
struct DiplomaticStanceDetails {
  /// Whether it has established an embassy. One granted by an effect does not count.
  bool embassy = false;
  bool gives_vision = false;
  /// Whether the other's cities may work the tiles within its borders.
  bool gives_tiles = false;
  /// For how many more turns it has a casus belli: a reason to break its treaty.
  int grievance_turns = 0;
  /// For how many more turns the two are in contact.
  int contact_turns = 0;
};

/// One player's diplomatic position toward another.
struct DiplomaticStance : DiplomaticStanceDetails {
  DiplomaticState state = DiplomaticState::never_met;

  static void fields(auto& self, auto& visit) {
    visit("embassy", self.embassy);
    visit("gives_vision", self.gives_vision);
    visit("grievance_turns", self.grievance_turns);
    visit("contact_turns", self.contact_turns);
    visit("state", self.state);
    visit("gives_tiles", self.gives_tiles);
  }
};

/// The fields of a `Player` that are changed directly, through World::details().
struct PlayerDetails {
  int turns_alive = 0;
  /// Accumulated culture.
  int history = 0;
  int gold = 0;
  TechId researching;
  /// Only a research holder's count: see World::research_holder().
  int bulbs = 0;
  /// The team mate whose research the player shares, if any.
  PlayerId research_holder;
  bool had_first_city = false;
  IdVector<MultiplierId, int> multipliers;
  /// A host's own id for the player, which orders it among the candidates of a target.
  std::uint64_t host_id = 0;
};

/// The facts about a player that change seldom, if ever.
struct PlayerIdentity {
  NationId nation;
  NationStyleId style;
  /// Empty for a human player.
  std::optional<AiLevel> ai;
  BarbarianKind barbarian = BarbarianKind::none;
  /// Negative if the player is in no team.
  int team = -1;
  bool alive = true;

  static void fields(auto& self, auto& visit) {
    visit("nation", self.nation);
    visit("style", self.style);
    visit("ai", self.ai);
    visit("barbarian", self.barbarian);
    visit("team", self.team);
    visit("alive", self.alive);
  }
};

struct Player : PlayerIdentity, PlayerDetails {
  GovernmentId government;
  TechSet techs{tech_none};
  int future_techs = 0;
  AchievementSet achievements;
  /// The wonders in its cities, and those that it once had.
  BuildingSet wonders;
  BuildingSet lost_wonders;
  IdVector<PlayerId, DiplomaticStance> stances;
  VariableValues variables;
  std::vector<CityId> cities;
  std::vector<UnitId> units;

  bool is_barbarian() const { return barbarian != BarbarianKind::none; }
  /// The number of known techs, with future techs and without "None".
  int tech_count() const { return techs.size() - 1 + future_techs; }

  static void fields(auto& self, auto& visit) {
    PlayerIdentity::fields(self, visit);
    visit("turns_alive", self.turns_alive);
    visit("history", self.history);
    visit("researching", self.researching);
    visit("had_first_city", self.had_first_city);
    visit("multipliers", self.multipliers);
    visit("government", self.government);
    visit("techs", self.techs);
    visit("future_techs", self.future_techs);
    visit("achievements", self.achievements);
    visit("wonders", self.wonders);
    visit("lost_wonders", self.lost_wonders);
    visit("stances", self.stances);
    visit("variables", self.variables);
    visit("cities", self.cities);
    visit("units", self.units);
    visit("gold", self.gold);
    visit("bulbs", self.bulbs);
    visit("research_holder", self.research_holder);
  }
};

/// The largest absolute value of a group's modifier.
inline constexpr std::int64_t max_modifier = 2'000'000'000;

/// A city's discoveries, knowledges and traits. Worlds calls the people who hold these a group.
struct CityDiscoveryState {
  struct DiscoveryProgress {
    bool held = false;
    /// Whether it was held when gains and losses were last announced.
    bool announced = false;
    /// The day on which the discovery will be made, or 0 if it is not scheduled.
    std::int64_t due = 0;

    bool operator==(const DiscoveryProgress&) const = default;
    static void fields(auto& self, auto& visit) {
      visit("held", self.held);
      visit("announced", self.announced);
      visit("due", self.due);
    }
  };
  /// The value and limit of one knowledge, in hundredths.
  struct KnowledgeLevel {
    int value = 0;
    int limit = knowledge_unit;

    bool operator==(const KnowledgeLevel&) const = default;
    static void fields(auto& self, auto& visit) {
      visit("value", self.value);
      visit("limit", self.limit);
    }
  };

  IdVector<DiscoveryId, DiscoveryProgress> discoveries;
  IdVector<CityKnowledgeId, std::optional<KnowledgeLevel>> knowledges;
  /// Sorted by id.
  std::vector<CityTraitId> traits;
  /// In hundredths.
  EnumArray<DiscoveryModifier, int, count_of<DiscoveryModifier>> modifiers;

  bool has(CityTraitId trait) const;
  void set(CityTraitId trait, bool present);
  /// The knowledge's value, or 0 if the group lacks it.
  int value_of(CityKnowledgeId id) const { return knowledges[id] ? knowledges[id]->value : 0; }

  static void fields(auto& self, auto& visit) {
    visit("discoveries", self.discoveries);
    visit("knowledges", self.knowledges);
    visit("traits", self.traits);
    visit("modifiers", self.modifiers);
  }
};

/// One end of a trade route. Both cities list it.
struct TradeRoute {
  CityId partner;
  TradeRouteDirection direction = TradeRouteDirection::bidirectional;
  GoodsId goods;
  /// False while the route is suspended because the two cities can no longer trade.
  bool active = true;

  static void fields(auto& self, auto& visit) {
    visit("partner", self.partner);
    visit("direction", self.direction);
    visit("goods", self.goods);
    visit("active", self.active);
  }
};

/// The number of a city's citizens who are of one nationality.
struct CitizensOfNationality {
  PlayerId nationality;
  int count = 0;

  static void fields(auto& self, auto& visit) {
    visit("nationality", self.nationality);
    visit("count", self.count);
  }
};

/// The facts that only a host's cities have. A host saves its own facts, so `fields` leaves these
/// out.
struct HostCityFacts {
  /// The host's own id for the city. It seeds the city's random draws and orders it among other
  /// cities.
  std::uint64_t id = 0;
  /// For a city that is not on a map: its own cell, then those around it. A quantity beyond the end
  /// of a cell's vector is 0.
  std::vector<IdVector<CellQuantityId, std::int64_t>> cells{1};
  /// Neighbours in addition to those that are near on the map. Both cities list each other.
  std::vector<CityId> neighbours;
};

/// The fields of a `City` that are changed directly, through World::details().
struct CityDetails {
  PlayerId founder;
  int turn_founded = 0;
  /// The squared radius of its work area.
  int radius_sq = 5;
  int food_stock = 0;
  int shield_stock = 0;
  /// Accumulated culture.
  int history = 0;
  /// Which of starved, disorder, celebration and transferred hold.
  BitSet<CityStatus> status;
  /// The citizens who are not of the owner's nationality. Always empty in a ruleset without
  /// nationality.
  std::vector<CitizensOfNationality> foreigners;
  std::vector<TradeRoute> routes;
  IdVector<CityCounterId, int> counters;
  /// Its Capital_City as of the start of the turn. If empty, the effect's present total counts.
  std::optional<int> capital_rank;
  std::optional<HostCityFacts> hosted;
};

struct City : CityDetails {
  PlayerId owner;
  /// Empty in a world without a map.
  TileId tile;
  int size = 1;
  BuildingSet buildings;
  /// The units whose home it is.
  std::vector<UnitId> supported;
  VariableValues variables;
  CityDiscoveryState group;

  int citizens_of(PlayerId nationality) const;
  /// The population that Freeciv shows for a city of this size.
  std::int64_t population() const { return std::int64_t{5000} * size * (size + 1); }

  static void fields(auto& self, auto& visit) {
    visit("founder", self.founder);
    visit("turn_founded", self.turn_founded);
    visit("radius_sq", self.radius_sq);
    visit("history", self.history);
    visit("status", self.status);
    visit("foreigners", self.foreigners);
    visit("routes", self.routes);
    visit("counters", self.counters);
    visit("owner", self.owner);
    visit("tile", self.tile);
    visit("size", self.size);
    visit("buildings", self.buildings);
    visit("supported", self.supported);
    visit("variables", self.variables);
    visit("group", self.group);
    visit("capital_rank", self.capital_rank);
    visit("food_stock", self.food_stock);
    visit("shield_stock", self.shield_stock);
  }
};

/// The fields of a `Unit` that are changed directly, through World::details().
struct UnitDetails {
  UnitTypeId type;
  /// An index into its type's `veteran_levels`.
  int veteran = 0;
  int hit_points = 1;
  /// In move fragments.
  int moves = 0;
  int turn_born = 0;
  /// The turn in which it became its present type.
  int turn_formed = 0;
  Activity activity = Activity::idle;
  /// Whether it has moved this turn.
  bool moved = false;
  /// Whether a script has forbidden it to move.
  bool pinned = false;
  /// A host's own id for the unit, which orders it among the candidates of a target.
  std::uint64_t host_id = 0;
};

struct Unit : UnitDetails {
  PlayerId owner;
  TileId tile;
  CityId home;
  UnitId transport;
  /// The units that it carries directly.
  std::vector<UnitId> cargo;

  static void fields(auto& self, auto& visit) {
    visit("type", self.type);
    visit("veteran", self.veteran);
    visit("hit_points", self.hit_points);
    visit("moves", self.moves);
    visit("turn_born", self.turn_born);
    visit("turn_formed", self.turn_formed);
    visit("activity", self.activity);
    visit("moved", self.moved);
    visit("pinned", self.pinned);
    visit("owner", self.owner);
    visit("tile", self.tile);
    visit("home", self.home);
    visit("transport", self.transport);
    visit("cargo", self.cargo);
  }
};

using TerrainWithExtrasId = Id<struct TerrainWithExtras>;

/// A terrain with a set of extras, called a ground for short. All tiles with that combination share
/// one TerrainWithExtras, and so share what is cached about it. A `TerrainWithExtrasId` never
/// changes its meaning.
struct TerrainWithExtras {
  TerrainId terrain;
  ExtraSet extras;

  // Derived from the above: the classes that the terrain or a NativeTile extra admits, and the
  // flags of all the extras.
  UnitClassSet native_to;
  Flags<ExtraFlag> extra_flags;
  Flags<RoadFlag> road_flags;
  Flags<BaseFlag> base_flags;

  void add(const Ruleset& rules, ExtraId id);

  static void fields(auto& self, auto& visit) {
    visit("terrain", self.terrain);
    visit("extras", self.extras);
  }
};

/// The fields of a `Tile` that are changed directly, through World::details().
struct TileDetails {
  /// The player whose borders contain the tile.
  PlayerId owner;
  /// The player who owns the tile's bases.
  PlayerId extras_owner;
  CityId worked_by;
};

struct Tile : TileDetails {
  TerrainWithExtrasId ground;
  /// The tile's resource. It is among the ground's extras only while the terrain lists it, and
  /// otherwise is kept here without effect.
  ExtraId resource;
  CityId city;
  std::vector<UnitId> units;

  static void fields(auto& self, auto& visit) {
    visit("owner", self.owner);
    visit("extras_owner", self.extras_owner);
    visit("worked_by", self.worked_by);
    visit("ground", self.ground);
    visit("resource", self.resource);
    visit("city", self.city);
    visit("units", self.units);
  }
};

struct GameDate {
  int turn = 1;
  int year = 0;
  /// The part of the year, such as a month, in a calendar that divides years.
  int fragment = 0;

  static void fields(auto& self, auto& visit) {
    visit("turn", self.turn);
    visit("year", self.year);
    visit("fragment", self.fragment);
  }
};

/// All the stored state of a World.
struct WorldFacts {
  /// The settings also give the map's size and topology.
  Settings settings;
  GameDate date;
  TechSet techs_ever_known{tech_none};
  /// The great wonders that have ever stood.
  BuildingSet wonders_ever_built;
  VariableValues variables;
  /// An id that is not in use has an empty entry.
  IdVector<PlayerId, std::optional<Player>> players;
  IdVector<CityId, std::optional<City>> cities;
  IdVector<UnitId, std::optional<Unit>> units;
  IdVector<TerrainWithExtrasId, TerrainWithExtras> grounds;
  /// Empty in a world without a map.
  IdVector<TileId, Tile> tiles;

  static void fields(auto& self, auto& visit) {
    visit("settings", self.settings);
    visit("date", self.date);
    visit("techs_ever_known", self.techs_ever_known);
    visit("wonders_ever_built", self.wonders_ever_built);
    visit("variables", self.variables);
    visit("players", self.players);
    visit("cities", self.cities);
    visit("units", self.units);
    visit("grounds", self.grounds);
    visit("tiles", self.tiles);
  }
};

}  // namespace civrules
