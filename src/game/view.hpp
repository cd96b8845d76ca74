#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/commands.hpp"
#include "game/map/vision.hpp"
#include "game/messages/refusal.hpp"
#include "game/unit/path.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/unit/combat.hpp"

namespace civrules::game {

/// A unit as anyone who sees it does.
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

/// What a player knows of another.
struct KnownPlayer {
  /// What an embassy shows.
  struct Intelligence {
    int gold = 0;
    GovernmentId government;
    TaxRates rates;
    TechSet techs;
    TechId researching;
    int cities = 0;
    int score = 0;
    /// How it stands with each player.
    IdVector<PlayerId, DiplomaticState> relations;
  };

  PlayerId id;
  std::string name;
  PlayerIdentity identity;
  /// The viewer's toward it, and its toward the viewer.
  Stance stance;
  Stance its_stance;
  /// Of a cease-fire or an armistice.
  int turns_left = 0;
  bool can_negotiate = false;
  std::optional<Intelligence> intelligence;
};

/// A player's gains and costs in a turn, as things stand.
struct Budget {
  int income = 0;
  int upkeep = 0;
  int science = 0;
  int tech_upkeep = 0;
};

/// A read-only window on a game that shows what one player knows: no answer depends on anything
/// else, but for the true figures of the player's own cities and research. It is two words, and
/// always up to date; what it returns by reference lasts until the next command. A `CityId` or
/// `UnitId` passed in must be the player's own (see owns()), and every other id must exist.
class View {
 public:
  View(const Game& game, PlayerId player) : game_(&game), me_(player) {}

  PlayerId me() const { return me_; }
  const Ruleset& rules() const { return game_->rules(); }
  const RulesetTables& tables() const { return game_->tables(); }
  const Settings& settings() const { return game_->settings(); }
  const Grid& grid() const { return game_->grid(); }
  const Date& date() const { return game_->world.date(); }
  const std::optional<Ending>& ending() const { return game_->state.ending; }
  /// Why the command would be refused.
  std::optional<Refusal> check(const Command& command) const;

  // The map.

  bool knows(TileId tile) const { return game::knows(*game_, me_, tile); }
  bool sees(TileId tile) const { return game::sees(*game_, me_, tile); }
  /// As last seen. Null for an unknown tile.
  const Ground* ground(TileId tile) const { return known_ground(*game_, me_, tile); }
  /// The extras of the ground, without those whose `visibility_req` the player lacks.
  ExtraSet visible_extras(const Ground& known) const;
  PlayerId owner(TileId tile) const { return known_owner(*game_, me_, tile); }
  /// The number of its continent (from 1) or ocean (from -1); 0 for an unknown tile.
  int region(TileId tile) const { return knows(tile) ? game_->world.regions().number(tile) : 0; }
  /// The player's own city that works it, or nothing.
  CityId worked_by(TileId tile) const;
  /// What it would yield a city of the player's that has no buildings; nothing if it is unknown.
  Outputs output(TileId tile) const;
  /// Whether, for all that the player knows, terrain and other cities allow a city there.
  bool is_city_site(TileId tile) const;

  CityId city_id_at(TileId tile) const { return known_city_id(*game_, me_, tile); }
  std::optional<KnownCity> city_at(TileId tile) const;
  /// The player's own too, in order of id.
  std::vector<KnownCity> known_cities() const;
  std::vector<SeenUnit> units_at(TileId tile) const;
  /// Every other player's unit in sight, in tile order.
  std::vector<SeenUnit> foreign_units() const;
  /// Whether a unit that is not allied is to be seen there.
  bool has_stranger(TileId tile) const { return sees_stranger(*game_, me_, tile); }

  // The player itself.

  const Player& player() const { return game_->player(me_); }
  const PlayerData& data() const { return game_->data(me_); }
  const Research& research() const { return game_->research(me_); }
  Budget budget() const;
  int score() const;
  int max_rate() const;
  int content_by_nature() const { return civrules::content_by_nature(*game_, me_); }
  bool can_adopt(GovernmentId government) const;
  /// Only `future_tech` once nothing else is left.
  std::vector<TechId> researchable() const;
  bool can_reach(TechId tech) const;
  int tech_cost(TechId tech) const;
  /// The unknown techs that lead to the goal, and the goal.
  TechSet techs_toward(TechId goal) const;
  /// Whether the player, as against one of its cities, can build it now.
  bool can_build(BuildItem item) const;

  /// The rules' answers in a context of the player's own things and of tiles that it sees. Its
  /// player is filled in.
  int effect(EffectType type, Context context = {}) const;
  bool may_hold(const Condition& condition, Context context = {}) const;

  // The others.

  /// All but the player itself, whether met or not, alive or dead.
  std::vector<PlayerId> others() const;
  KnownPlayer known_player(PlayerId other) const;
  const std::string& name(PlayerId id) const { return game_->name(id); }
  DiplomaticState relation(PlayerId other) const { return player().stances[other].state; }
  /// At war, or never met.
  bool is_enemy(PlayerId other) const;
  bool is_ally(PlayerId other) const { return game_->world.allied(me_, other); }
  /// Those that the player has made or received.
  std::vector<Proposal> proposals() const;
  /// Whether a great wonder has ever been built, which all the world hears of.
  bool was_built(BuildingId wonder) const {
    return game_->world.facts().wonders_ever_built.contains(wonder);
  }

  // Its cities.

  bool owns(CityId id) const { return game_->world.has(id) && game_->city(id).owner == me_; }
  const City& city(CityId id) const { return game_->city(id); }
  const CityData& data(CityId id) const { return game_->data(id); }
  Context context(CityId id) const { return game_->world.context(id); }
  /// Worked out anew, in a few microseconds.
  CityFigures figures(CityId id) const { return city_figures(*game_, id); }
  Outputs output(CityId id, TileId tile) const;
  bool can_work(CityId id, TileId tile) const;
  int specialist_count(CityId id) const { return civrules::specialist_count(*game_, id); }
  int granary_size(CityId id) const;
  /// Whether its buildings let it grow by one.
  bool can_grow(CityId id) const;
  bool can_build(CityId id, BuildItem item) const;
  /// Unit types, then buildings.
  std::vector<BuildItem> buildable(CityId id) const;
  int cost(CityId id, BuildItem item) const;
  /// The shields that it would have after changing to the item.
  int stock_after_change(CityId id, BuildItem item) const;
  int buy_price(CityId id) const;
  int upkeep(CityId id, BuildingId building) const;

  // Its units.

  bool owns(UnitId id) const { return game_->world.has(id) && game_->unit(id).owner == me_; }
  const Unit& unit(UnitId id) const { return game_->unit(id); }
  const UnitData& data(UnitId id) const { return game_->data(id); }
  const UnitType& type_of(UnitId id) const { return game_->world.type_of(id); }
  /// It has moves left, and neither an activity nor a standing order.
  bool needs_orders(UnitId id) const;
  /// Whether it can step to the adjacent tile without a fight.
  bool can_step(UnitId id, TileId to) const;
  bool can_act(UnitId id, Action action, const TargetChoice& target = {}) const;
  /// The actions that it could do to the tile, or to a city or a visible unit there.
  std::vector<Act> actions_at(UnitId id, TileId tile) const;
  /// The gold that bribing, inciting or upgrading would take; nothing for other actions, or if the
  /// unit is not in a position to ask. Of a price that another player sets, the least that it can
  /// be.
  std::optional<int> price(UnitId id, Action action, const TargetChoice& target = {}) const;
  /// What it could upgrade to, or nothing.
  UnitTypeId upgrade_of(UnitId id) const;
  /// The turns that it would need by itself, where it stands.
  int turns_for(UnitId id, UnitTask task) const;

  /// Against the best defender in sight there, as if it stood beside the tile. Nothing if no unit
  /// that it could attack is to be seen, as in a foreign city.
  std::optional<CombatOdds> odds(UnitId id, TileId tile) const;
  /// For planning, between any two fighters on known tiles. Like the above, it counts only the
  /// bonuses that the player knows of.
  CombatOdds odds(const Combatant& attacker, const Combatant& defender) const;
  Combatant combatant(UnitId id) const { return combatant_of(*game_, id); }
  /// As far as can be seen, and with all its moves.
  Combatant combatant(const SeenUnit& seen) const;

  PathRequest path_request(UnitId id) const { return path_request_for(*game_, id); }
  /// A new unit of the type on that tile.
  PathRequest path_request(UnitTypeId type, TileId from) const;
  PathSearch search(const PathRequest& request) const { return {*game_, request}; }
  std::optional<Path> find_path(const PathRequest& request, TileId goal) const {
    return game::find_path(*game_, request, goal);
  }

 private:
  Observer observer() const { return {*game_, me_}; }

  const Game* game_;
  PlayerId me_;
};

}  // namespace civrules::game
