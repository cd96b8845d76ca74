#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/events/choices.hpp"
#include "game/commands.hpp"
#include "game/map/vision.hpp"
#include "game/messages/refusal.hpp"
#include "game/player/victory_progress.hpp"
#include "game/unit/path.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/unit/combat.hpp"

namespace civrules::game {

/// What any player can tell about a unit in sight.
struct SeenUnit {
  UnitId id;
  PlayerId owner;
  UnitTypeId type;
  TileId tile;
  int veteran = 0;
  int hit_points = 0;
  Activity activity = Activity::idle;
  bool is_cargo = false;
};

/// What an embassy shows of a player.
struct EmbassyReport {
  int gold = 0;
  GovernmentId government;
  TaxRates rates;
  TechSet techs;
  /// As Player::tech_count().
  int tech_count = 0;
  TechId researching;
  int cities = 0;
  /// Its diplomatic state with each player.
  IdVector<PlayerId, DiplomaticState> relations;
};

/// What one player knows about another.
struct KnownPlayer {
  PlayerId id;
  std::string name;
  PlayerIdentity identity;
  /// The viewer's stance toward this player, and this player's stance toward the viewer.
  DiplomaticStance stance;
  DiplomaticStance its_stance;
  /// The turns left of a cease-fire or an armistice.
  int turns_left = 0;
  bool can_negotiate = false;
  /// These two need an embassy.
  std::optional<EmbassyReport> intelligence;
  std::optional<int> score;
};

/// A player's income and costs per turn, at the current rates.
struct Budget {
  /// The gold that its cities produce, before upkeep.
  int income = 0;
  /// The gold that its buildings and units cost.
  int upkeep = 0;
  /// The bulbs that its cities produce, before tech upkeep.
  int science = 0;
  /// The bulbs that its known techs cost.
  int tech_upkeep = 0;
};

/// Read-only access to a game, limited to what one player knows. No answer depends on hidden facts,
/// except for the true figures of the player's own cities and research.
///
/// A View is cheap to copy and always up to date. References that it returns are valid until the
/// next command. A `CityId` or `UnitId` passed in must be the player's own (see owns()), and every
/// other id must exist.
class View {
 public:
  View(const Game& game, PlayerId player) : game_(&game), me_(player) {}

  PlayerId me() const { return me_; }
  const Ruleset& rules() const { return game_->rules(); }
  const RulesetTables& tables() const { return game_->tables(); }
  const Settings& settings() const { return game_->settings(); }
  const MapGrid& grid() const { return game_->grid(); }
  const GameDate& date() const { return game_->world.date(); }
  const std::optional<GameEnding>& ending() const { return game_->state.ending; }
  /// Returns the reason why the command would be refused, if any.
  std::optional<Refusal> check(const Command& command) const;

  // The map.

  bool knows(TileId tile) const { return game::knows(*game_, me_, tile); }
  bool sees(TileId tile) const { return game::sees(*game_, me_, tile); }
  /// The tile's terrain and extras as last seen. Null for an unknown tile.
  const TerrainWithExtras* ground(TileId tile) const { return known_ground(*game_, me_, tile); }
  /// The extras of the ground, without those whose `visibility_req` the player lacks.
  ExtraSet visible_extras(const TerrainWithExtras& known) const;
  PlayerId owner(TileId tile) const { return known_owner(*game_, me_, tile); }
  /// The number of the tile's continent (from 1) or ocean (from -1); 0 for an unknown tile.
  int region(TileId tile) const { return knows(tile) ? game_->world.regions().number(tile) : 0; }
  int region(const KnownCity& city) const { return game_->world.regions().number(city.tile); }
  /// The player's own city that works the tile, or an empty id.
  CityId worked_by(TileId tile) const;
  /// The tile's output for a city of the player's with no buildings. All zero for an unknown tile.
  OutputAmounts output(TileId tile) const;
  /// Whether terrain and other cities allow a city on the tile, as far as the player knows.
  bool is_city_site(TileId tile) const;

  /// The name that a rule has given to a known tile. Empty if it has none.
  std::string_view label(TileId tile) const;

  /// The extras that are being placed on the player's own tiles in sight.
  std::vector<ExtraPlacement> placements() const;

  CityId city_id_at(TileId tile) const { return known_city_id(*game_, me_, tile); }
  std::optional<KnownCity> city_at(TileId tile) const;
  /// All cities that the player knows of, including its own, in order of id.
  std::vector<KnownCity> known_cities() const;
  std::vector<SeenUnit> units_at(TileId tile) const;
  /// Every other player's unit in sight, in tile order.
  std::vector<SeenUnit> foreign_units() const { return units_of(others()); }
  /// These players' units in sight, in tile order.
  std::vector<SeenUnit> units_of(std::span<const PlayerId> owners) const;
  /// Whether the player sees a non-allied unit on the tile.
  bool has_stranger(TileId tile) const { return sees_stranger(*game_, me_, tile); }

  // The player itself.

  const Player& player() const { return game_->player(me_); }
  const PlayerData& data() const { return game_->data(me_); }
  const ResearchProgress& research() const { return game_->research(me_); }
  int bulbs() const { return game_->bulbs(me_); }
  /// The choices that await its answer, oldest first.
  std::vector<OfferedChoice> choices() const;
  Budget budget() const;
  int score() const;
  int max_rate() const;
  int content_by_nature() const { return civrules::content_by_nature(*game_, me_); }
  bool can_adopt(GovernmentId government) const;
  /// The techs that can be researched now. Just `future_tech` once nothing else is left.
  std::vector<TechId> researchable() const;
  bool can_reach(TechId tech) const;
  int tech_cost(TechId tech) const;
  /// The unknown techs that lead to the goal, and the goal.
  TechSet techs_toward(TechId goal) const;
  /// Whether the player meets the item's requirements now, leaving aside those on a city.
  bool can_build(BuildItem item) const;

  /// These evaluate an effect or a condition. The context may name only the player's own cities and
  /// units, and tiles that it sees. `context.player` is filled in.
  int effect(EffectType type, Context context = {}) const;
  bool may_hold(const Condition& condition, Context context = {}) const;
  /// What the formula may come to. Nothing if that depends on what others have.
  std::optional<AmountRange> bounds(const Formula& formula, Context context = {}) const;
  /// As civrules::forecast().
  std::vector<OutcomeForecast> forecast(OutcomeId outcome, Context context,
                                        bool is_aimed = false) const;
  /// Whether the effect has had its `once` for the player or for the context's city.
  bool is_used_up(EventEffectId effect, Context context = {}) const;

  // The other players.

  /// All other players, whether met or not, alive or dead.
  std::vector<PlayerId> others() const;
  KnownPlayer known_player(PlayerId other) const;
  std::optional<EmbassyReport> embassy_report(PlayerId other) const;
  const std::string& name(PlayerId id) const { return game_->name(id); }
  bool is_alive(PlayerId id) const { return game_->player(id).alive; }
  bool is_barbarian(PlayerId id) const { return game_->player(id).is_barbarian(); }
  DiplomaticState relation(PlayerId other) const { return player().stances[other].state; }
  /// Whether the player is at war with `other`, or has never met it.
  bool is_enemy(PlayerId other) const;
  bool is_ally(PlayerId other) const { return game_->world.allied(me_, other); }
  /// The open treaty proposals that the player has made or received.
  std::vector<TreatyProposal> proposals() const;
  std::vector<VictoryRace> victory_races() const { return game::victory_races(*game_, me_); }
  /// Whether a great wonder has ever been built. This is public knowledge.
  bool was_built(BuildingId wonder) const {
    return game_->world.facts().wonders_ever_built.contains(wonder);
  }

  // The player's cities.

  bool owns(CityId id) const { return game_->world.has(id) && game_->city(id).owner == me_; }
  const City& city(CityId id) const { return game_->city(id); }
  const CityData& data(CityId id) const { return game_->data(id); }
  Context context(CityId id) const { return game_->world.context(id); }
  /// Computes the city's output and mood. The result is not cached; a call takes a few
  /// microseconds.
  CityFigures figures(CityId id) const { return city_figures(*game_, id); }
  OutputAmounts output(CityId id, TileId tile) const;
  bool can_work(CityId id, TileId tile) const;
  int specialist_count(CityId id) const { return civrules::specialist_count(*game_, id); }
  int granary_size(CityId id) const;
  /// Whether the city's buildings let it grow by one.
  bool can_grow(CityId id) const;
  bool can_build(CityId id, BuildItem item) const;
  /// What the city can build now: unit types first, then buildings.
  std::vector<BuildItem> buildable(CityId id) const;
  int cost(CityId id, BuildItem item) const;
  /// The shields that the city would have after switching to the item.
  int stock_after_change(CityId id, BuildItem item) const;
  int buy_price(CityId id) const;
  int upkeep(CityId id, BuildingId building) const;

  // The player's units.

  bool owns(UnitId id) const { return game_->world.has(id) && game_->unit(id).owner == me_; }
  const Unit& unit(UnitId id) const { return game_->unit(id); }
  const UnitData& data(UnitId id) const { return game_->data(id); }
  const UnitType& type_of(UnitId id) const { return game_->world.type_of(id); }
  /// Whether the unit has moves left, and neither an activity nor a standing order.
  bool needs_orders(UnitId id) const;
  /// Whether the unit can step to the adjacent tile without a fight.
  bool can_step(UnitId id, TileId to) const;
  bool can_act(UnitId id, Action action, const ActionTargetChoice& target = {}) const;
  /// The actions that the unit could do to the tile, or to a city or a visible unit there.
  std::vector<Act> actions_at(UnitId id, TileId tile) const;
  /// The gold that bribing, inciting or upgrading would cost. For a price that depends on another
  /// player, it is a lower bound. Returns nullopt for other actions, or if the unit cannot try it.
  std::optional<int> price(UnitId id, Action action, const ActionTargetChoice& target = {}) const;
  /// The type that the unit could upgrade to, or an empty id.
  UnitTypeId upgrade_of(UnitId id) const;
  /// The turns that the unit would need to finish the task alone, on its current tile.
  int turns_for(UnitId id, UnitTask task) const;

  /// The unit's odds against the best visible defender on the tile, as if it stood next to it.
  /// Returns nullopt if no unit that it could attack is visible, as in a foreign city.
  std::optional<CombatOdds> odds(UnitId id, TileId tile) const;
  /// The odds between any two combatants on known tiles, for planning. Both overloads count only
  /// the bonuses that the player knows of.
  CombatOdds odds(const Combatant& attacker, const Combatant& defender) const;
  Combatant combatant(UnitId id) const { return combatant_of(*game_, id); }
  /// A combatant from what is visible of the unit. It is assumed to have all its moves.
  Combatant combatant(const SeenUnit& seen) const;

  PathRequest path_request(UnitId id) const { return path_request_for(*game_, id); }
  /// A request for an imagined new unit of this type on that tile.
  PathRequest path_request(UnitTypeId type, TileId from) const;
  PathSearch search(const PathRequest& request, TileId goal = {}) const {
    return {*game_, request, goal};
  }
  std::optional<Path> find_path(const PathRequest& request, TileId goal) const {
    return game::find_path(*game_, request, goal);
  }
  /// The path that GoTo would take, which may lead through unknown tiles.
  std::optional<Path> route(UnitId id, TileId goal) const;

 private:
  FogObserver observer() const { return {*game_, me_}; }

  const Game* game_;
  PlayerId me_;
};

}  // namespace civrules::game
