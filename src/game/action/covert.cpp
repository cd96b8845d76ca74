#include "game/action/covert.hpp"

#include <algorithm>

#include "game/action/attacks.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/veteran_level.hpp"
#include "messages/phrases.hpp"

namespace civrules::game {
namespace {

bool escapes_afterwards(Action action) {
  using enum Action;
  constexpr BitSet<Action> escaping{poison_city_escape,         steal_gold_escape,
                                    sabotage_city_escape,       targeted_sabotage_city_escape,
                                    steal_tech_escape_expected, targeted_steal_tech_escape_expected,
                                    incite_city_escape,         sabotage_unit_escape,
                                    steal_maps_escape,          suitcase_nuke_escape};
  return escaping.contains(action);
}

/// Runs one covert action from start to end.
class CovertAction {
 public:
  CovertAction(Game& game, UnitId agent, const ActionAttempt& attempt)
      : game_(game),
        random_(game.state.random.covert),
        agent_(agent),
        player_(game.unit(agent).owner),
        victim_(target_player(game, attempt.action, attempt.target)),
        id_(attempt.action),
        action_(*game.rules().actions[id_].acts_as),
        target_(attempt.target),
        city_(game.tile(target_.tile).city) {}

  bool run() {
    if (const UnitId guard = find_guard()) {
      duel(guard);
      return false;
    }
    if (!carry_out()) {
      report(statement(phrase::agent_caught));
      lose_unit(game_, agent_, victim_);
      return false;
    }
    if (escapes_afterwards(action_) && game_.world.has(agent_)) {
      escape();
    }
    if (action_ == Action::suitcase_nuke || action_ == Action::suitcase_nuke_escape) {
      detonate(game_, player_, target_.tile);
    }
    return true;
  }

 private:
  bool has_flag(UnitId unit, UnitFlag flag) const {
    return game_.world.type_of(unit).flags.contains(flag);
  }

  void report(const Statement& what) {
    tell(game_, player_, target_.tile, news::own_agent_acted, what);
    tell(game_, victim_, target_.tile, news::foreign_agent_acted, player_, what);
  }

  UnitId find_guard() const {
    for (const UnitId unit : game_.tile(target_.tile).units) {
      if (game_.unit(unit).owner != player_ &&
          (has_flag(unit, UnitFlag::super_spy) ||
           (unit != target_.unit && has_flag(unit, UnitFlag::diplomat)))) {
        return unit;
      }
    }
    return {};
  }

  bool wins_duel(UnitId guard) {
    if (has_flag(guard, UnitFlag::super_spy) || has_flag(agent_, UnitFlag::super_spy)) {
      return !has_flag(guard, UnitFlag::super_spy);
    }
    const auto skill = [&](UnitId unit) {
      return (has_flag(unit, UnitFlag::spy) ? 25 : 0) + veteran_level(game_, unit).power_pct;
    };
    const int chance = 50 + skill(agent_) - skill(guard);
    const Context place{
        .player = game_.tile(target_.tile).owner, .city = city_, .tile = target_.tile};
    return random_.chance(chance - chance * game_.effect(EffectType::spy_resistant, place) / 100);
  }

  /// Whoever wins, the action ends here.
  void duel(UnitId guard) {
    const bool won = wins_duel(guard);
    const UnitId winner = won ? agent_ : guard;
    report(statement(won ? phrase::guard_killed : phrase::agent_killed));
    spend_moves(game_, agent_, game_.rules().movement.fragments);
    maybe_promote(game_, winner);
    lose_unit(game_, won ? guard : agent_, game_.unit(winner).owner);
  }

  bool passes_rolls(int count = 1) {
    Context context{
        .player = player_, .other_player = victim_, .city = city_, .unit = agent_, .action = id_};
    const int base = game_.settings()[Setting::diplchance];
    int chance = base + base * game_.effect(EffectType::action_odds_pct, context) / 100;
    std::swap(context.player, context.other_player);
    chance -= chance * game_.effect(EffectType::action_resist_pct, context) / 100;
    while (count > 0 && random_.chance(chance)) {
      --count;
    }
    return count == 0;
  }

  /// Rolls for success and applies the action. Returns false if the agent is caught.
  bool carry_out() {
    using enum Action;
    switch (action_) {
      case poison_city:
      case poison_city_escape: return poison();
      case steal_gold:
      case steal_gold_escape: return passes_rolls() && take_gold();
      case sabotage_city:
      case sabotage_city_escape: return passes_rolls() && sabotage(random_building());
      case targeted_sabotage_city:
      case targeted_sabotage_city_escape: return passes_rolls() && sabotage(target_.building);
      case steal_tech:
      case steal_tech_escape_expected: return take_tech({});
      case targeted_steal_tech:
      case targeted_steal_tech_escape_expected: return take_tech(target_.tech);
      case incite_city:
      case incite_city_escape: return passes_rolls() && incite();
      case bribe_unit: return bribe();
      case sabotage_unit:
      case sabotage_unit_escape: return damage_unit();
      case steal_maps:
      case steal_maps_escape: return passes_rolls() && take_maps();
      default: return passes_rolls();
    }
  }

  bool poison() {
    report(statement(game_, phrase::city_poisoned, city_));
    if (game_.rules().covert.poison_empties_food_stock) {
      game_.data(city_).food_stock = 0;
    }
    shrink_city(game_, city_, 1, player_);
    return true;
  }

  bool take_gold() {
    const std::int64_t gold = game_.data(victim_).gold;
    const std::int64_t most = gold * game_.effect(EffectType::max_stolen_gold_pm, city_) / 1000;
    const std::int64_t taken = 1 + random_.below(std::min(most, gold));
    add_gold(game_, victim_, -as_amount(game_, taken));
    add_gold(
        game_, player_,
        as_amount(game_, taken - taken * game_.effect(EffectType::thiefs_share_pm, agent_) / 1000));
    report(statement(game_, phrase::gold_stolen, taken, city_));
    return true;
  }

  /// Picks a building to sabotage. An empty id means the production, which is picked half of the
  /// time.
  BuildingId random_building() {
    std::vector<BuildingId> targets = copy_of(game_.city(city_).buildings);
    std::erase_if(targets,
                  [&](BuildingId id) { return game_.rules().buildings[id].sabotage <= 0; });
    const bool has_shields = game_.data(city_).shield_stock > 0;
    return targets.empty() || (has_shields && random_.chance(50)) ? BuildingId()
                                                                  : random_.pick(targets);
  }

  bool sabotage(BuildingId building) {
    if (!building) {
      set_shields(game_, city_, 0);
      report(statement(game_, phrase::production_sabotaged, city_));
      return true;
    }
    const int ease = game_.rules().buildings[building].sabotage;
    const int resistance = game_.effect(EffectType::building_saboteur_resistant, city_);
    if (!game_.city(city_).buildings.contains(building) ||
        !random_.chance(ease - ease * resistance / 100)) {
      return false;
    }
    game_.world.set_building(city_, building, false);
    report(statement(game_, phrase::building_sabotaged, building, city_));
    return true;
  }

  bool take_tech(TechId wanted) {
    const int ignored = game_.effect(EffectType::stealings_ignore, agent_);
    const int earlier = ignored < 0 ? 0 : std::max(0, game_.data(city_).tech_thefts - ignored);
    if ((earlier > 0 && !escapes_afterwards(action_)) ||
        !passes_rolls((wanted ? 2 : 1) + earlier)) {
      return false;
    }
    if (steal_tech(game_, player_, victim_, wanted)) {
      ++game_.data(city_).tech_thefts;
    } else {
      tell_owner(game_, news::no_tech_to_steal, agent_);
    }
    return true;
  }

  bool incite() {
    add_gold(game_, player_, -incite_price(game_, player_, city_));
    report(statement(game_, phrase::city_incited, city_));
    shrink_city(game_, city_, game_.city(city_).size > 1 ? 1 : 0);
    set_shields(game_, city_, 0);
    steal_tech(game_, player_, victim_);
    transfer_city(game_, city_, player_, {.unit_range = 1});
    announce_capture(game_, city_, victim_, agent_);
    return true;
  }

  bool bribe() {
    add_gold(game_, player_, -bribe_price(game_, player_, target_.unit));
    report(statement(game_, phrase::unit_bribed, target_.unit));
    hand_over_unit(game_, target_.unit, player_, game_.unit(agent_).home);
    separate_from_strangers(game_, target_.unit);
    if (!game_.world.has(agent_)) {
      return true;
    }
    maybe_promote(game_, agent_);
    if (game_.grid().step_distance(game_.unit(agent_).tile, target_.tile) == 1 &&
        !step_obstacle(game_, agent_, target_.tile)) {
      take_step(game_, agent_, target_.tile);
    } else {
      game_.world.details(agent_).moves = 0;
    }
    return true;
  }

  bool damage_unit() {
    report(statement(game_, phrase::unit_sabotaged, target_.unit));
    if (int& hit_points = game_.world.details(target_.unit).hit_points; hit_points > 1) {
      hit_points /= 2;
    } else {
      lose_unit(game_, target_.unit, player_);
    }
    return true;
  }

  bool take_maps() {
    const Context context{
        .player = player_, .other_player = victim_, .unit = agent_, .action = id_};
    const int chance = game_.uses(EffectType::maps_stolen_pct)
                           ? 100 + game_.effect(EffectType::maps_stolen_pct, context)
                           : 50;
    for (const TileId tile : game_.grid().tiles()) {
      const CityId city = game_.tile(tile).city;
      if (knows(game_, victim_, tile) &&
          ((city && game_.city(city).owner == victim_) || random_.chance(chance))) {
        share_tile(game_, victim_, player_, tile);
      }
    }
    report(statement(game_, phrase::maps_stolen, city_));
    return true;
  }

  void escape() {
    const int chance = game_.settings()[Setting::diplchance] +
                       veteran_level(game_, agent_).power_pct -
                       game_.world.type_of(agent_).veteran_levels.front().power_pct;
    const CityId refuge_city = nearest_city(game_, player_, game_.unit(agent_).tile);
    if (refuge_city &&
        can_place(game_, player_, game_.unit(agent_).type, game_.city(refuge_city).tile) &&
        (has_flag(agent_, UnitFlag::super_spy) || random_.chance(chance))) {
      tell_owner(game_, news::agent_escaped, agent_, refuge_city);
      maybe_promote(game_, agent_);
      relocate(game_, agent_, game_.city(refuge_city).tile, game_.unit(agent_).moves);
    } else {
      tell_owner(game_, news::agent_did_not_escape, agent_);
      lose_unit(game_, agent_, victim_);
    }
  }

  Game& game_;
  RandomStream& random_;
  UnitId agent_;
  PlayerId player_;
  PlayerId victim_;
  ActionId id_;
  Action action_;
  ActionTargetChoice target_;
  CityId city_;
};

}  // namespace

bool is_covert(Action action) {
  using enum Action;
  return (action >= poison_city && action <= incite_city_escape) ||
         (action >= bribe_unit && action <= sabotage_unit_escape) ||
         (action >= steal_maps && action <= suitcase_nuke_escape);
}

bool act_covertly(Game& game, UnitId actor, const ActionAttempt& attempt) {
  return CovertAction(game, actor, attempt).run();
}

}  // namespace civrules::game
