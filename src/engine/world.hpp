#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/facts.hpp"
#include "engine/grid.hpp"
#include "engine/group_census.hpp"
#include "engine/mask_cache.hpp"
#include "engine/regions.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// Whose variable: the world's if both are empty.
struct VariableHolder {
  PlayerId player;
  CityId city;
};

/// The facts of one game, and the answers that the rules give about them. Setters keep the
/// compiled rules up to date, so no caller invalidates anything.
///
/// A World is a value: a copy plays on by itself. Even its const queries fill caches, so each
/// thread needs its own. Every id passed in must exist, unless a comment allows nothing.
/// References into it last until the next thing of the same kind is added.
class World {
 public:
  /// No map, no players; the ruleset's settings and first year.
  explicit World(std::shared_ptr<const Ruleset> rules);
  /// Goes on from what facts() returned under the same rules.
  World(std::shared_ptr<const Ruleset> rules, Facts facts);

  const Ruleset& rules() const { return *rules_; }
  const std::shared_ptr<const Ruleset>& shared_rules() const { return rules_; }
  const Facts& facts() const { return facts_; }

  // Questions, on the compiled path. For conditions by themselves, see evaluate.hpp.

  /// The sum of the effects of this type that certainly hold.
  int effect(EffectType type, const Context& context) const;
  /// The same in a city's usual context. This is the commonest question, so it has a short cut.
  int effect(EffectType type, CityId id) const {
    const std::optional<int> total = cached_effect(type, id);
    return total ? *total : unusual_effect(type, id);
  }
  /// That short cut alone: the total, if it takes no more than a look at the masks.
  std::optional<int> cached_effect(EffectType type, CityId id) const noexcept {
    const RuleIndex::Chunk& chunk = masks_.index().first_chunk(type);
    const Mask allowed = masks_.usual(id, chunk.word);
    if ((allowed & fresh) == 0 || (allowed & chunk.unusual) != 0) [[unlikely]] {
      return std::nullopt;
    }
    return static_cast<int>(masks_.index().sum(chunk, allowed & chunk.rules));
  }
  /// A total wraps at 32 bits, as Freeciv's does. If this is true it can: see exact_effect().
  bool may_wrap(EffectType type) const { return masks_.index().may_wrap(type); }
  /// In load order.
  std::vector<EffectId> effects_that_hold(EffectType type, const Context& context) const;
  /// Whether some enabler of the action certainly holds for both sides, and its amendments too.
  bool enables(ActionId action, const Context& actor, const Context& target) const;
  /// Appends the event's effects whose conditions certainly hold, in load order.
  void find_event_effects(EventId event, const Context& context,
                          std::vector<EventEffectId>& found) const;
  bool has_effects(EventId event) const;

  /// The usual contexts. A city brings its owner and centre; a unit its owner, type and tile, and
  /// anybody's city there; a unit type on a tile likewise, but no unit.
  static Context context(PlayerId id) { return {.player = id}; }
  Context context(CityId id) const {
    return {.player = city(id).owner, .city = id, .tile = city(id).tile};
  }
  Context context(UnitId id) const;
  Context context(PlayerId owner, TileId where, UnitTypeId type) const;

  // The game as a whole.

  const Settings& settings() const { return facts_.settings; }
  /// The map keeps its size and topology.
  void set_settings(const Settings& settings);
  const Date& date() const { return facts_.date; }
  void set_date(Date date);
  /// For a past that the present does not show, as when a save is imported.
  void remember(TechId tech);
  void remember(BuildingId great_wonder);
  void remember_lost(PlayerId player, BuildingId wonder);

  const Variables& variables(VariableHolder holder) const;
  void set_variable(VariableHolder holder, VariableId variable, VariableValue value);
  /// Brings every expiring variable one update nearer to its end.
  void count_down_variables();

  // Players.

  bool has(PlayerId id) const { return facts_.players.contains(id) && facts_.players[id]; }
  const Player& player(PlayerId id) const { return *facts_.players[id]; }
  PlayerDetails& details(PlayerId id) { return *facts_.players[id]; }
  /// The dead too, in rising order.
  std::span<const PlayerId> players() const { return player_ids_; }
  /// Starts with the ruleset's default government and multipliers. `id` must be free if given.
  PlayerId add_player(const Identity& identity, PlayerId id = {});
  /// Its cities and units go with it. Whatever else names it names nobody afterwards.
  void remove_player(PlayerId id);
  void set_identity(PlayerId id, const Identity& identity);
  void set_government(PlayerId id, GovernmentId government);
  void set_tech(PlayerId id, TechId tech, bool known);
  void set_future_techs(PlayerId id, int count);
  void set_achievement(PlayerId id, AchievementId achievement, bool gained);

  const Stance& stance(PlayerId from, PlayerId to) const { return player(from).stances[to]; }
  StanceDetails& details(PlayerId from, PlayerId to) { return facts_.players[from]->stances[to]; }
  /// Both ways.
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
  /// In rising order.
  std::span<const CityId> cities() const { return city_ids_; }
  /// Of size 1, founded now by its owner, with the knowledges that a first city has. `where` has no
  /// city yet, or is nothing. `id` must be free if given; otherwise it is one never used before.
  CityId add_city(PlayerId owner, TileId where, CityId id = {});
  /// Its buildings, routes and worked tiles go with it; its units lose their home.
  void remove_city(CityId id);
  /// Buildings go with the city. Its units and `foreigners` are left to the caller.
  void set_owner(CityId id, PlayerId owner);
  /// `to` has no city, or is nothing. The city gives up the tiles that it works.
  void move_city(CityId id, TileId to);
  void set_size(CityId id, int size);
  void set_building(CityId id, BuildingId building, bool present);
  void set_group(CityId id, Group group);
  /// Whether group_passes() for some city of the player's, or of anybody's if `owner` is nothing.
  bool some_group_passes(const Requirement& requirement, PlayerId owner) const {
    return census_.some_pass(facts_, requirement, owner);
  }
  /// The player's city with the wonder, or nothing.
  CityId city_with(PlayerId owner, BuildingId wonder) const;

  // Units.

  bool has(UnitId id) const { return facts_.units.contains(id) && facts_.units[id]; }
  const Unit& unit(UnitId id) const { return *facts_.units[id]; }
  UnitDetails& details(UnitId id) { return *facts_.units[id]; }
  std::size_t unit_count() const { return unit_count_; }
  /// Units on the tile among which is one of each owner there: the first alone, if all are one
  /// player's. A question about owners then takes no longer for a large stack.
  std::span<const UnitId> units_by_owner(TileId id) const {
    const std::vector<UnitId>& all = tile(id).units;
    return {all.data(), all.size() < 2 || owner_changes_.contains(id) ? all.size() : 1};
  }
  const UnitType& type_of(UnitId id) const { return rules_->unit_types[unit(id).type]; }
  const UnitClass& class_of(UnitId id) const { return rules_->class_of(unit(id).type); }
  /// Born now, unhurt, with no moves and no home. `where` and `id` as for a city.
  UnitId add_unit(PlayerId owner, UnitTypeId type, TileId where, UnitId id = {});
  /// Its cargo stays where it is, unloaded.
  void remove_unit(UnitId id);
  /// Its cargo comes along.
  void move_unit(UnitId id, TileId to);
  void set_owner(UnitId id, PlayerId owner);
  /// Each of these may be nothing. A transport is not the unit itself, nor inside it.
  void set_home(UnitId id, CityId home);
  void set_transport(UnitId id, UnitId transport);

  // The map.

  /// Once, before any city or unit has a tile.
  void make_map(const Grid& grid, TerrainId terrain);
  const Grid& grid() const { return grid_; }
  const Tile& tile(TileId id) const { return facts_.tiles[id]; }
  TileDetails& details(TileId id) { return facts_.tiles[id]; }
  const Ground& ground(TileId id) const { return facts_.grounds[tile(id).ground]; }
  const Terrain& terrain(TileId id) const { return rules_->terrains[ground(id).terrain]; }
  bool has_extra(TileId id, ExtraId extra) const { return ground(id).extras.contains(extra); }
  /// Extras stay, but a resource sleeps on a terrain that does not list it.
  void set_terrain(TileId id, TerrainId terrain);
  /// A resource takes the place of the tile's other one.
  void set_extra(TileId id, ExtraId extra, bool present);
  /// The one id of that terrain with those extras, whether or not a tile has them.
  GroundId find_ground(TerrainId terrain, const ExtraSet& extras);
  /// Valid until a tile turns from land to water or back.
  const Regions& regions() const;

 private:
  Player& edit(PlayerId id) { return *facts_.players[id]; }
  City& edit(CityId id) { return *facts_.cities[id]; }
  Unit& edit(UnitId id) { return *facts_.units[id]; }

  int unusual_effect(EffectType type, CityId id) const;
  void changed(WatchedFact fact, PlayerId owner = {}, CityId place = {});
  void recount_wonder(PlayerId owner, BuildingId building);
  void remove_units_of(PlayerId owner);
  void remove_cities_of(PlayerId owner);
  void detach_city(CityId id);
  void count_owner_changes(TileId where, std::size_t position, int sign);
  void recount_owner_changes(TileId where);
  void set_ground(TileId id, TerrainId terrain, ExtraSet extras);
  void index_ground(GroundId id);

  std::shared_ptr<const Ruleset> rules_;
  Facts facts_;

  // Derived from the facts.
  Grid grid_;
  std::vector<PlayerId> player_ids_;
  std::vector<CityId> city_ids_;
  std::size_t unit_count_ = 0;
  /// How many times the owner changes along a tile's list of units. Only tiles with some are here.
  std::map<TileId, int> owner_changes_;
  std::map<std::pair<TerrainId, ExtraSet>, GroundId> ground_ids_;
  mutable std::optional<Regions> regions_;
  mutable GroupCensus census_;
  mutable MaskCache masks_;
};

/// What a city knows when there is no other to learn from.
Group first_group(const Ruleset& rules);

/// The context's unit type, or else its unit's.
inline UnitTypeId unit_type_in(const World& world, const Context& context) {
  return context.unit_type || !context.unit ? context.unit_type : world.unit(context.unit).type;
}

}  // namespace civrules
