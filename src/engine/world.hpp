#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/discoveries/requirement_counts.hpp"
#include "engine/map/grid.hpp"
#include "engine/map/regions.hpp"
#include "engine/masks/mask_cache.hpp"
#include "engine/world_facts.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// The player or city that a variable belongs to. If both are empty, it is the world's.
struct VariableHolder {
  PlayerId player;
  CityId city;
};

/// The facts of one game, and the answers that the rules give about them. The setters keep the
/// caches up to date, so a caller never has to invalidate anything.
///
/// A World is a value: a copy is independent of its original. Even its const queries fill caches,
/// so each thread needs its own. Every id passed in must exist, unless a comment says that it may
/// be empty. A reference into the World is valid until the next thing of the same kind is added.
class World {
 public:
  /// A world with no map and no players, and with the ruleset's settings and first year.
  explicit World(std::shared_ptr<const Ruleset> rules);
  /// Restores a world from what facts() returned under the same rules.
  World(std::shared_ptr<const Ruleset> rules, WorldFacts facts);

  const Ruleset& rules() const { return *rules_; }
  const std::shared_ptr<const Ruleset>& shared_rules() const { return rules_; }
  const WorldFacts& facts() const { return facts_; }

  // Queries that use the mask cache. To evaluate a single condition, see evaluate.hpp.

  /// The sum of the effects of this type that certainly hold.
  int effect(EffectType type, const Context& context) const;
  /// The same in `context(id)`. This is the commonest query, so it has a fast path.
  int effect(EffectType type, CityId id) const {
    const std::optional<int> total = cached_effect(type, id);
    return total ? *total : effect_by_slow_path(type, id);
  }
  /// The fast path alone. Returns nothing if the cached masks do not determine the total.
  std::optional<int> cached_effect(EffectType type, CityId id) const noexcept {
    const RuleIndex::Chunk& chunk = masks_.index().first_chunk(type);
    const RuleMask allowed = masks_.combined(id, chunk.word);
    if ((allowed & valid_bit) == 0 || (allowed & chunk.slow_path) != 0) [[unlikely]] {
      return std::nullopt;
    }
    return static_cast<int>(masks_.index().sum(chunk, allowed & chunk.rules));
  }
  /// Whether a total of this type can overflow. Totals wrap at 32 bits, as Freeciv's do: see
  /// exact_effect().
  bool may_wrap(EffectType type) const { return masks_.index().may_wrap(type); }
  /// The effects of this type that certainly hold, in load order.
  std::vector<EffectId> effects_that_hold(EffectType type, const Context& context) const;
  /// Whether some enabler of the action certainly holds for both sides, and its amendments too.
  bool enables(ActionId action, const Context& actor, const Context& target) const;
  /// Appends the event's effects whose conditions certainly hold, in load order.
  void find_event_effects(EventId event, const Context& context,
                          std::vector<EventEffectId>& found) const;
  bool has_effects(EventId event) const;

  /// The standard context of each thing. A city's has its owner and centre tile. A unit's has its
  /// owner, type and tile, and any city on that tile. That of a unit type on a tile is the same,
  /// without a unit.
  static Context context(PlayerId id) { return {.player = id}; }
  Context context(CityId id) const {
    return {.player = city(id).owner, .city = id, .tile = city(id).tile};
  }
  Context context(UnitId id) const;
  Context context(PlayerId owner, TileId where, UnitTypeId type) const;

  // The game as a whole.

  const Settings& settings() const { return facts_.settings; }
  /// Leaves the map's size and topology unchanged.
  void set_settings(const Settings& settings);
  const GameDate& date() const { return facts_.date; }
  void set_date(GameDate date);
  /// These record history that the present facts do not imply, such as a tech that was once known,
  /// as when a save is imported.
  void record_tech_ever_known(TechId tech);
  void record_wonder_ever_built(BuildingId great_wonder);
  void record_lost_wonder(PlayerId player, BuildingId wonder);

  const VariableValues& variables(VariableHolder holder) const;
  void set_variable(VariableHolder holder, RuleVariableId variable, VariableValue value);
  /// Decrements `turns_left` of every expiring variable. Clears and returns those that reach 0.
  std::vector<std::pair<VariableHolder, RuleVariableId>> count_down_variables();

  // Players.

  bool has(PlayerId id) const { return facts_.players.contains(id) && facts_.players[id]; }
  const Player& player(PlayerId id) const { return *facts_.players[id]; }
  PlayerDetails& details(PlayerId id) { return *facts_.players[id]; }
  /// Every player, dead or alive, sorted by id.
  std::span<const PlayerId> players() const { return player_ids_; }
  /// Starts with the ruleset's default government and multipliers. `id` must be free if given.
  PlayerId add_player(const PlayerIdentity& identity, PlayerId id = {});
  /// Also removes the player's cities and units, and clears every other reference to it.
  void remove_player(PlayerId id);
  void set_identity(PlayerId id, const PlayerIdentity& identity);
  void set_government(PlayerId id, GovernmentId government);
  void set_tech(PlayerId id, TechId tech, bool known);
  void set_future_techs(PlayerId id, int count);
  void set_achievement(PlayerId id, AchievementId achievement, bool gained);
  /// Team mates who pool their research all give the same player; anybody else gives itself.
  PlayerId research_holder(PlayerId id) const {
    return player(id).research_holder ? player(id).research_holder : id;
  }
  int bulbs(PlayerId id) const { return player(research_holder(id)).bulbs; }

  const DiplomaticStance& stance(PlayerId from, PlayerId to) const {
    return player(from).stances[to];
  }
  DiplomaticStanceDetails& details(PlayerId from, PlayerId to) {
    return facts_.players[from]->stances[to];
  }
  /// Sets the state in both directions.
  void set_diplomatic_state(PlayerId a, PlayerId b, DiplomaticState state);
  /// A player is its own team mate and ally.
  bool on_same_team(PlayerId a, PlayerId b) const {
    return a == b || (player(a).team >= 0 && player(a).team == player(b).team);
  }
  bool allied(PlayerId a, PlayerId b) const {
    return a == b || stance(a, b).state >= DiplomaticState::alliance;
  }

  // Cities.

  bool has(CityId id) const { return facts_.cities.contains(id) && facts_.cities[id]; }
  const City& city(CityId id) const { return *facts_.cities[id]; }
  CityDetails& details(CityId id) { return *facts_.cities[id]; }
  /// Every city, sorted by id.
  std::span<const CityId> cities() const { return city_ids_; }
  /// Adds a city of size 1, founded this turn by its owner, with the knowledges of a first city.
  /// `where` must have no city, or be empty. `id` must be free if given; otherwise an id that was
  /// never used is chosen.
  CityId add_city(PlayerId owner, TileId where, CityId id = {});
  /// Also removes the city's buildings and trade routes, and frees its worked tiles. Its units lose
  /// their home.
  void remove_city(CityId id);
  /// The buildings change owner with the city. The caller must deal with its units and
  /// `foreigners`.
  void set_owner(CityId id, PlayerId owner);
  /// `to` must have no city, or be empty. The city gives up the tiles that it works.
  void move_city(CityId id, TileId to);
  void set_size(CityId id, int size);
  void set_building(CityId id, BuildingId building, bool present);
  void set_group(CityId id, CityDiscoveryState group);
  /// Whether group_passes() holds for some city of `owner`, or for any city if `owner` is empty.
  bool some_group_passes(const Requirement& requirement, PlayerId owner) const {
    return group_counts_.some_pass(facts_, requirement, owner);
  }
  /// The player's city with the wonder, or nothing.
  CityId city_with(PlayerId owner, BuildingId wonder) const;

  // Units.

  bool has(UnitId id) const { return facts_.units.contains(id) && facts_.units[id]; }
  const Unit& unit(UnitId id) const { return *facts_.units[id]; }
  UnitDetails& details(UnitId id) { return *facts_.units[id]; }
  std::size_t unit_count() const { return unit_count_; }
  /// A prefix of the tile's units that includes a unit of each owner there: only the first unit if
  /// all have the same owner, and otherwise all of them. This keeps a query about owners fast on a
  /// large stack.
  std::span<const UnitId> units_by_owner(TileId id) const {
    const std::vector<UnitId>& all = tile(id).units;
    return {all.data(), all.size() < 2 || owner_changes_.contains(id) ? all.size() : 1};
  }
  const UnitType& type_of(UnitId id) const { return rules_->unit_types[unit(id).type]; }
  const UnitClass& class_of(UnitId id) const { return rules_->class_of(unit(id).type); }
  /// Adds a unit born this turn, with full hit points, no moves and no home. `where` and `id` are
  /// as for add_city().
  UnitId add_unit(PlayerId owner, UnitTypeId type, TileId where, UnitId id = {});
  /// The unit's cargo is unloaded, and stays on the tile.
  void remove_unit(UnitId id);
  /// The unit's cargo moves with it.
  void move_unit(UnitId id, TileId to);
  void set_owner(UnitId id, PlayerId owner);
  /// `home` and `transport` may be empty. A transport must not be the unit itself, nor be carried
  /// by it.
  void set_home(UnitId id, CityId home);
  void set_transport(UnitId id, UnitId transport);

  // The map.

  /// Creates the map. Call it once, before any city or unit has a tile.
  void make_map(const MapGrid& grid, TerrainId terrain);
  const MapGrid& grid() const { return grid_; }
  const Tile& tile(TileId id) const { return facts_.tiles[id]; }
  TileDetails& details(TileId id) { return facts_.tiles[id]; }
  const TerrainWithExtras& ground(TileId id) const { return facts_.grounds[tile(id).ground]; }
  const Terrain& terrain(TileId id) const { return rules_->terrains[ground(id).terrain]; }
  bool has_extra(TileId id, ExtraId extra) const { return ground(id).extras.contains(extra); }
  /// Keeps the tile's extras, but its resource has no effect while the terrain does not list it.
  void set_terrain(TileId id, TerrainId terrain);
  /// Adding a resource replaces the tile's previous resource.
  void set_extra(TileId id, ExtraId extra, bool present);
  /// The id of this terrain with these extras. It is created if no tile has had that combination.
  TerrainWithExtrasId find_ground(TerrainId terrain, const ExtraSet& extras);
  /// Valid until a tile turns from land to water or back.
  const MapRegions& regions() const;

 private:
  Player& edit(PlayerId id) { return *facts_.players[id]; }
  City& edit(CityId id) { return *facts_.cities[id]; }
  Unit& edit(UnitId id) { return *facts_.units[id]; }

  int effect_by_slow_path(EffectType type, CityId id) const;
  /// Invalidates the cached masks that read the fact.
  void on_fact_changed(WatchedFact fact, PlayerId owner = {}, CityId where = {});
  /// Updates the player's `wonders` and `lost_wonders` after it gains or loses the building.
  void update_wonder_owner(PlayerId owner, BuildingId building);
  void remove_units_of(PlayerId owner);
  void remove_cities_of(PlayerId owner);
  void detach_city(CityId id);
  void count_owner_changes(TileId where, std::size_t position, int sign);
  void recount_owner_changes(TileId where);
  void set_ground(TileId id, TerrainId terrain, ExtraSet extras);
  void index_ground(TerrainWithExtrasId id);

  std::shared_ptr<const Ruleset> rules_;
  WorldFacts facts_;

  // Derived from the facts.
  MapGrid grid_;
  std::vector<PlayerId> player_ids_;
  std::vector<CityId> city_ids_;
  std::size_t unit_count_ = 0;
  /// For each tile, how many adjacent pairs in its list of units have different owners. Tiles with
  /// none are left out.
  std::map<TileId, int> owner_changes_;
  std::map<std::pair<TerrainId, ExtraSet>, TerrainWithExtrasId> ground_ids_;
  mutable std::optional<MapRegions> regions_;
  mutable DiscoveryRequirementCounts group_counts_;
  mutable MaskCache masks_;
};

/// The knowledges that a city starts with when its owner has no other city to learn from.
CityDiscoveryState initial_group_state(const Ruleset& rules);

/// The context's unit type, or else its unit's.
inline UnitTypeId unit_type_in(const World& world, const Context& context) {
  return context.unit_type || !context.unit ? context.unit_type : world.unit(context.unit).type;
}

}  // namespace civrules
