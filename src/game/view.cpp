#include "game/view.hpp"

#include <algorithm>

#include "base/sort_uniquely.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/derived_facts.hpp"
#include "engine/events/formula_value.hpp"
#include "game/city/production.hpp"
#include "game/execute.hpp"
#include "game/map/labels.hpp"
#include "game/outcome/choices.hpp"
#include "game/player/score.hpp"
#include "game/player/treaty.hpp"
#include "game/unit/orders.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/city/upkeep.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/map/placing.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/relations.hpp"
#include "mechanics/player/tech_cost.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/steps.hpp"

namespace civrules::game {
namespace {

SeenUnit seen_unit(const Game& game, UnitId id) {
  const Unit& unit = game.unit(id);
  return {id,           unit.owner,      unit.type,     unit.tile,
          unit.veteran, unit.hit_points, unit.activity, static_cast<bool>(unit.transport)};
}

}  // namespace

std::optional<Refusal> View::check(const Command& command) const {
  return validate(*game_, me_, command);
}

ExtraSet View::visible_extras(const TerrainWithExtras& known) const {
  ExtraSet visible;
  for (const ExtraId extra : known.extras) {
    visible.set(extra, player().techs.contains(rules().extras[extra].visibility_req));
  }
  return visible;
}

CityId View::worked_by(TileId tile) const {
  const CityId city = game_->tile(tile).worked_by;
  return owns(city) ? city : CityId();
}

OutputAmounts View::output(TileId tile) const {
  return knows(tile) ? TileOutputCalculator(observer(), me_)(tile) : OutputAmounts();
}

bool View::is_city_site(TileId tile) const {
  return knows(tile) && !site_obstacle(observer(), tile);
}

std::optional<KnownCity> View::city_at(TileId tile) const {
  const CityId city = city_id_at(tile);
  if (!city) {
    return std::nullopt;
  }
  return sees(tile) ? outside_view(*game_, city) : *remembered_city(*game_, me_, city);
}

std::vector<KnownCity> View::known_cities() const {
  std::vector<KnownCity> cities = data().known_cities;
  for (KnownCity& city : cities) {
    if (sees(city.tile) && game_->world.has(city.id)) {
      city = outside_view(*game_, city.id);
    }
  }
  return cities;
}

std::vector<SeenUnit> View::units_at(TileId tile) const {
  std::vector<SeenUnit> units;
  for (const UnitId id : game_->tile(tile).units) {
    if (game::sees(*game_, me_, id)) {
      units.push_back(seen_unit(*game_, id));
    }
  }
  return units;
}

std::vector<SeenUnit> View::units_of(std::span<const PlayerId> owners) const {
  std::vector<TileId> tiles;
  for (const PlayerId owner : owners) {
    for (const UnitId id : game_->player(owner).units) {
      if (const TileId tile = game_->unit(id).tile; sees(tile)) {
        tiles.push_back(tile);
      }
    }
  }
  sort_uniquely(tiles);
  std::vector<SeenUnit> units;
  for (const TileId tile : tiles) {
    for (const UnitId id : game_->tile(tile).units) {
      if (std::ranges::find(owners, game_->unit(id).owner) != owners.end() &&
          game::sees(*game_, me_, id)) {
        units.push_back(seen_unit(*game_, id));
      }
    }
  }
  return units;
}

std::vector<ExtraPlacement> View::placements() const {
  std::vector<ExtraPlacement> own = game_->state.placements;
  std::erase_if(own, [&](const ExtraPlacement& each) {
    return !sees(each.tile) || placer_of(*game_, each.tile) != me_;
  });
  return own;
}

Budget View::budget() const {
  Budget budget{.upkeep = total_homeless_gold_upkeep(*game_, me_),
                .tech_upkeep = tech_upkeep(*game_, me_)};
  for (const CityId id : player().cities) {
    const CityFigures each = figures(id);
    budget.income += each.production[OutputType::gold];
    budget.upkeep += each.gold_upkeep;
    budget.science += each.production[OutputType::science];
  }
  return budget;
}

int View::score() const {
  return score_of(*game_, me_);
}

int View::max_rate() const {
  return civrules::max_rate(*game_, me_);
}

bool View::can_adopt(GovernmentId government) const {
  return civrules::can_adopt(*game_, me_, government);
}

std::vector<TechId> View::researchable() const {
  return researchable_techs(*game_, me_);
}

bool View::can_reach(TechId tech) const {
  return is_reachable(*game_, me_, tech);
}

int View::tech_cost(TechId tech) const {
  return civrules::tech_cost(*game_, me_, tech);
}

TechSet View::techs_toward(TechId goal) const {
  return civrules::techs_toward(*game_, me_, goal);
}

bool View::can_build(BuildItem item) const {
  return civrules::can_build(*game_, me_, item);
}

int View::effect(EffectType type, Context context) const {
  context.player = me_;
  return observer().effect(type, context);
}

bool View::may_hold(const Condition& condition, Context context) const {
  context.player = me_;
  return observer().evaluate(condition, context, FogAssumption::best) != Truth::no;
}

std::optional<AmountRange> View::bounds(const Formula& formula, Context context) const {
  context.player = me_;
  return is_known_to_player(game_->world, formula, context)
             ? std::optional(bounds_of(game_->world, formula, context))
             : std::nullopt;
}

std::vector<OutcomeForecast> View::forecast(OutcomeId outcome, Context context,
                                            bool is_aimed) const {
  context.player = me_;
  return civrules::forecast(game_->world, outcome, context, is_aimed);
}

bool View::is_used_up(EventEffectId effect, Context context) const {
  context.player = me_;
  const std::optional<OnceScope> scope = rules().event_effects[effect].once;
  // Whether a rival has had what comes once in the world is secret.
  const auto holder =
      scope && scope != OnceScope::world ? OnceLimits::holder(*scope, context) : std::nullopt;
  return holder && game_->events.once.wait(effect, *holder) == OnceLimits::for_ever;
}

std::vector<PlayerId> View::others() const {
  std::vector<PlayerId> players = copy_of(game_->world.players());
  std::erase(players, me_);
  return players;
}

KnownPlayer View::known_player(PlayerId other) const {
  KnownPlayer known{.id = other,
                    .name = name(other),
                    .identity = game_->player(other),
                    .stance = game_->world.stance(me_, other),
                    .its_stance = game_->world.stance(other, me_),
                    .turns_left = data().relation_records[other].turns_left,
                    .can_negotiate = can_negotiate(observer(), me_, other),
                    .intelligence = embassy_report(other)};
  if (known.intelligence) {
    known.score = score_of(*game_, other);
  }
  return known;
}

std::optional<EmbassyReport> View::embassy_report(PlayerId other) const {
  if (!has_embassy(game_->world, me_, other)) {
    return std::nullopt;
  }
  const Player& its = game_->player(other);
  EmbassyReport report{.gold = its.gold,
                       .government = its.government,
                       .rates = game_->data(other).rates,
                       .techs = its.techs,
                       .tech_count = its.tech_count(),
                       .researching = its.researching,
                       .cities = static_cast<int>(its.cities.size())};
  report.relations.resize(its.stances.size());
  for (const PlayerId third : its.stances.ids()) {
    report.relations[third] = its.stances[third].state;
  }
  return report;
}

bool View::is_enemy(PlayerId other) const {
  return at_war(*game_, me_, other);
}

std::string_view View::label(TileId tile) const {
  return knows(tile) ? label_of(*game_, tile) : "";
}

std::vector<OfferedChoice> View::choices() const {
  return open_choices(*game_, me_);
}

std::vector<TreatyProposal> View::proposals() const {
  std::vector<TreatyProposal> own = game_->state.proposals;
  std::erase_if(own,
                [&](const TreatyProposal& each) { return each.from != me_ && each.to != me_; });
  return own;
}

OutputAmounts View::output(CityId id, TileId tile) const {
  if (worked_by(tile) == id) {
    return TileOutputCalculator(*game_, id)(tile);
  }
  return knows(tile) ? TileOutputCalculator(observer(), id)(tile) : OutputAmounts();
}

bool View::can_work(CityId id, TileId tile) const {
  return civrules::can_work(observer(), id, tile);
}

int View::granary_size(CityId id) const {
  return civrules::granary_size(*game_, city(id).size);
}

bool View::can_grow(CityId id) const {
  return may_reach_size(*game_, id, city(id).size + 1);
}

bool View::can_build(CityId id, BuildItem item) const {
  return civrules::can_build(*game_, id, item);
}

std::vector<BuildItem> View::buildable(CityId id) const {
  return civrules::buildable(*game_, id);
}

int View::cost(CityId id, BuildItem item) const {
  return build_cost(*game_, id, item);
}

int View::stock_after_change(CityId id, BuildItem item) const {
  return game::stock_after_change(*game_, id, item);
}

int View::buy_price(CityId id) const {
  return civrules::buy_price(*game_, id);
}

int View::upkeep(CityId id, BuildingId building) const {
  return building_upkeep(*game_, id, building);
}

bool View::needs_orders(UnitId id) const {
  return unit(id).moves > 0 && unit(id).activity == Activity::idle &&
         data(id).order == StandingOrder::none;
}

bool View::can_step(UnitId id, TileId to) const {
  return !step_obstacle(observer(), id, to);
}

bool View::can_act(UnitId id, Action action, const ActionTargetChoice& target) const {
  return static_cast<bool>(check_action(observer(), id, action, target));
}

std::vector<Act> View::actions_at(UnitId id, TileId tile) const {
  std::vector<Act> acts;
  for (const Action action : tables().unit_types[unit(id).type].may_do) {
    // Disbanding may come to another action, which is listed under its own name.
    if (const ActionCheck checked = check_action(observer(), id, action, {tile});
        checked && rules().actions[checked.attempt.action].acts_as == action) {
      acts.push_back({id, id_of(action), checked.attempt.target});
    }
  }
  // Steps, boarding and activities have commands of their own.
  using enum ActionResult;
  constexpr BitSet<ActionResult> unlisted{activity,  move,           disembark, embark,
                                          enter_hut, conquer_extras, board,     deboard};
  for (const ActionId action : rules().actions.ids()) {
    const ActionType& type = rules().actions[action];
    if (type.acts_as || unlisted.contains(type.result)) {
      continue;
    }
    if (const ActionCheck checked = check_action(observer(), id, action, {tile})) {
      acts.push_back({id, action, checked.attempt.target});
    }
  }
  return acts;
}

std::optional<int> View::price(UnitId id, Action action, const ActionTargetChoice& target) const {
  return check_action(observer(), id, action, target).price;
}

UnitTypeId View::upgrade_of(UnitId id) const {
  return civrules::upgrade_of(*game_, me_, unit(id).type);
}

int View::turns_for(UnitId id, UnitTask task) const {
  const int done = task == task_of(*game_, id) ? data(id).activity_points : 0;
  const int rate = work_rate(*game_, id);
  return std::max(1, (points_needed(*game_, id, unit(id).tile, task) - done + rate - 1) / rate);
}

std::optional<CombatOdds> View::odds(UnitId id, TileId tile) const {
  const UnitId defender = best_defender(observer(), id, tile);
  return defender ? std::optional(combat_odds(observer(), id, defender)) : std::nullopt;
}

CombatOdds View::odds(const Combatant& attacker, const Combatant& defender) const {
  return combat_odds(observer(), attacker, defender);
}

Combatant View::combatant(const SeenUnit& seen) const {
  return {.owner = seen.owner,
          .type = seen.type,
          .tile = seen.tile,
          .veteran = seen.veteran,
          .hit_points = seen.hit_points,
          .moves = rules().unit_types[seen.type].move_rate * rules().movement.fragments,
          .fortified = seen.activity == Activity::fortified};
}

std::optional<Path> View::route(UnitId id, TileId goal) const {
  return route_to(*game_, id, goal);
}

PathRequest View::path_request(UnitTypeId type, TileId from) const {
  const int rate =
      civrules::move_rate(observer(), me_, type, from, 0, rules().unit_types[type].hit_points);
  return {.owner = me_, .type = type, .start = from, .moves = rate, .rate = rate};
}

}  // namespace civrules::game
