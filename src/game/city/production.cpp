#include "game/city/production.hpp"

#include <algorithm>

#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/map/native_tiles.hpp"
#include "game/city/build_advice.hpp"
#include "game/city/buildings.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/upkeep.hpp"
#include "game/map/placements.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/scripts/production_signals.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/upkeep.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules::game {
namespace {

enum class ProductionClass : std::uint8_t { unit, wonder, building };

ProductionClass class_of(const Ruleset& rules, BuildItem item) {
  if (!item.building) {
    return ProductionClass::unit;
  }
  return rules.buildings[item.building].is_wonder() ? ProductionClass::wonder
                                                    : ProductionClass::building;
}

bool caravans_could_help(const Game& game, BuildItem item) {
  const Context target{.building = item.building, .unit_type = item.unit};
  const auto allows = [&](ActionEnablerId id) {
    const Condition& needs = game.rules().enablers[id].target;
    // A unit cannot meet a requirement on a building, nor a building one on a unit type.
    const bool misfits = std::ranges::any_of(literals(needs), [&](const ConditionLiteral& each) {
      return each.present &&
             slots_read(each.requirement())
                 .contains(item.unit ? ContextSlot::building : ContextSlot::unit_type);
    });
    return !misfits && may_hold(game.world, needs, target);
  };
  return std::ranges::any_of(game.tables().enablers[id_of(Action::help_wonder)], allows);
}

void take_shields(Game& game, CityId city, int cost) {
  CityData& data = game.data(city);
  game.world.details(city).shield_stock -= cost;
  data.shield_origin.stock -= cost;
  data.turn_last_built = game.turn();
}

/// Disbands units, and then gives up citizens, until the city can pay its shield upkeep. Returns
/// the new surplus, or nullopt if the city is gone.
std::optional<int> cover_shield_upkeep(Game& game, CityId city, int surplus) {
  const auto cost_of = [&](UnitId unit) {
    return game.world.has(unit) ? upkeep_cost(game, unit)[OutputType::shield] : 0;
  };
  for (const UnitId unit : copy_of(game.city(city).supported)) {
    if (surplus < 0 && cost_of(unit) > 0 && apply_missing_upkeep(game, unit, OutputType::shield)) {
      if (!game.world.has(city)) {
        return {};
      }
      surplus = city_figures(game, city).surplus[OutputType::shield];
    }
  }
  for (const UnitId unit : copy_of(game.city(city).supported)) {
    if (const int cost = cost_of(unit); surplus < 0 && cost > 0) {
      tell_owner(game, news::citizens_lost_for_upkeep, city, unit);
      if (!shrink_city(game, city, 1, CitySizeReason::upkeep)) {
        return {};
      }
      surplus += cost;
    }
  }
  return surplus;
}

bool can_never_build(const Game& game, CityId city, BuildItem item) {
  const PlayerId owner = game.city(city).owner;
  if (item.unit) {
    const UnitType& type = game.rules().unit_types[item.unit];
    return !type.tech_req || type.flags.contains(UnitFlag::no_build) ||
           upgrade_of(game, owner, item.unit);
  }
  return game.city(city).buildings.contains(item.building) ||
         game.world.facts().wonders_ever_built.contains(item.building) ||
         is_obsolete(game.world, item.building, owner, city);
}

/// Goes on to the first entry of the worklist that can be built. False if there is none.
bool take_from_worklist(Game& game, CityId city) {
  std::vector<BuildItem>& worklist = game.data(city).worklist;
  for (auto entry = worklist.begin(); entry != worklist.end();) {
    const BuildItem item = modernised(game, city, *entry);
    if (can_build(game, city, item)) {
      worklist.erase(entry);
      change_production(game, city, item);
      return true;
    }
    const bool is_dropped = can_never_build(game, city, item);
    if (game.scripts.state) {
      const std::string reason = is_dropped ? "never" : postponement_reason(game, city, *entry);
      if (!reason.empty()) {
        signal_cannot_build(game, city, *entry, reason);
      }
    }
    entry = is_dropped ? worklist.erase(entry) : entry + 1;
  }
  return false;
}

void follow_advice(Game& game, CityId city, const BuildingSet& useful) {
  const bool is_advised = !game.player(game.city(city).owner).ai;
  if (const BuildingId building =
          is_advised ? advised_building(game, city, useful) : BuildingId()) {
    change_production(game, city, building);
  } else {
    choose_production(game, city);
  }
}

/// `useful` is what useful_buildings() gave before the city completed its item, if it was asked.
void go_on_to_next_item(Game& game, CityId city, const std::optional<BuildingSet>& useful = {}) {
  if (take_from_worklist(game, city) || can_build(game, city, game.data(city).production)) {
    return;
  }
  if (useful) {
    follow_advice(game, city, *useful);
  } else {
    replace_production(game, city);
  }
}

void report_blocked(Game& game, CityId city, const Statement& why) {
  tell_owner(game, news::production_blocked, city, game.data(city).production, why);
}

bool finish_building(Game& game, CityId city, BuildingId building) {
  if (const std::optional<Obstacle> obstacle = build_obstacle(game, city, building)) {
    report_blocked(game, city, statement(*obstacle));
    signal_cannot_build(game, city, building, "unavailable");
    return false;
  }
  const int cost = build_cost(game, city, building);
  if (game.city(city).shield_stock < cost) {
    return false;
  }
  const int free_techs =
      capped(game, building_effect(game.world, EffectType::give_imm_tech, city, building),
             int{limits::techs}, CappedQuantity::free_techs);
  take_shields(game, city, cost);
  tell_owner(game, news::building_finished, city, building);
  add_building(game, city, building);
  ++game.buildings_built.grow_to(building);

  Context context = game.world.context(city);
  context.building = building;
  context.topic = EventTopic::of(RequirementKind::building, building);
  game.fire(Event::building_built, context);
  signal(game, ScriptSignal::building_built, building, city);
  for (int given = 0; given < free_techs; ++given) {
    give_free_tech(game, context.player);
  }
  return true;
}

UnitId build_unit(Game& game, CityId city, UnitTypeId type) {
  const Context context = item_context(game, city, type);
  const UnitId unit = create_unit(game, context.player, type, context.tile, city,
                                  game.effect(EffectType::veteran_build, context));
  ++game.data(context.player).units_built;
  ++game.units_built.grow_to(type);
  tell_owner(game, news::unit_built, city, unit);
  game.fire(Event::unit_built, game.world.context(unit));
  signal(game, ScriptSignal::unit_built, unit, city);
  return unit;
}

/// Gives a unit the commonest nationality among the `count` citizens that it cost. `before` and
/// `after` are the city's foreigners.
void set_settler_nationality(Game& game, UnitId unit, int count,
                             std::span<const CitizensOfNationality> before,
                             std::span<const CitizensOfNationality> after) {
  if (game.rules().citizens.units_take_builder_nationality || !game.world.has(unit)) {
    return;
  }
  CitizensOfNationality most;
  for (const auto& [nationality, had] : before) {
    const auto left = std::ranges::find(after, nationality, &CitizensOfNationality::nationality);
    const int gone = had - (left == after.end() ? 0 : left->count);
    count -= gone;
    most = gone > most.count ? CitizensOfNationality{nationality, gone} : most;
  }
  if (most.nationality && most.count >= count) {
    game.data(unit).nationality = most.nationality;
  }
}

void convert_shields(Game& game, CityId city, ShieldConversion into) {
  const PlayerId owner = game.city(city).owner;
  switch (into) {
    case ShieldConversion::gold: add_gold(game, owner, game.city(city).shield_stock); break;
    case ShieldConversion::infrastructure:
      add_infrastructure_points(game, owner, game.city(city).shield_stock);
      break;
    case ShieldConversion::nothing: break;
  }
  set_shields(game, city, 0);
}

/// Turns the whole city into the unit, if it may.
bool disband_into_unit(Game& game, CityId city, UnitTypeId type, int pop_cost) {
  const City& place = game.city(city);
  const CityId heir = nearest_city(game, place.owner, place.tile, city);
  if (place.size < pop_cost || !game.data(city).may_disband || !heir) {
    report_blocked(game, city, statement(obstacle::too_few_citizens));
    signal_cannot_build(game, city, type, "pop_cost");
    return false;
  }
  set_settler_nationality(game, build_unit(game, city, type), pop_cost, place.foreigners, {});
  for (const UnitId unit : copy_of(place.supported)) {
    game.world.set_home(unit, heir);
  }
  destroy_city(game, city, {});
  return true;
}

bool finish_units(Game& game, CityId city, UnitTypeId id) {
  const std::optional<Obstacle> obstacle = availability_obstacle(game, city, id);
  if (obstacle && !(game.player(game.city(city).owner).is_barbarian() &&
                    can_exist_at(game.world, id, game.city(city).tile))) {
    report_blocked(game, city, statement(*obstacle));
    signal_cannot_build(game, city, id, "unavailable");
    return false;
  }
  const int cost = build_cost(game, city, id);
  if (game.city(city).shield_stock < cost) {
    return false;
  }
  if (!has_room_for_unit(game)) {
    report_blocked(game, city, unit_limit_phrase());
    return false;
  }
  const UnitType& type = game.rules().unit_types[id];
  const int pop_cost = std::max(
      0, type.pop_cost - game.effect(EffectType::popcost_free, item_context(game, city, id)));
  if (game.city(city).size <= pop_cost) {
    return disband_into_unit(game, city, id, pop_cost);
  }
  const bool only_one = pop_cost > 0 || type.flags.contains(UnitFlag::unique);
  const int slots = only_one ? 1 : game.effect(EffectType::city_build_slots, city);
  std::vector<BuildItem>& worklist = game.data(city).worklist;
  UnitId last;
  int built = 0;
  for (; built < slots && game.city(city).shield_stock >= cost && has_room_for_unit(game);
       ++built) {
    if (built > 0 && !worklist.empty()) {
      if (worklist.front() != BuildItem(id)) {
        break;
      }
      worklist.erase(worklist.begin());
    }
    last = build_unit(game, city, id);
    take_shields(game, city, cost);
  }
  const std::vector<CitizensOfNationality> foreigners = game.city(city).foreigners;
  shrink_city(game, city, pop_cost, CitySizeReason::unit_built);
  set_settler_nationality(game, last, pop_cost, foreigners, game.city(city).foreigners);
  return built > 0;
}

}  // namespace

int stock_after_change(const Game& game, CityId city, BuildItem item) {
  const CityData& data = game.data(city);
  const ShieldStockOrigin& origin = data.shield_origin;
  if (item == data.production) {
    return game.city(city).shield_stock;
  }
  if (game.player(game.city(city).owner).ai >= AiLevel::easy) {
    return origin.stock + origin.from_disbanding + origin.from_caravans;
  }
  int kept = 0;
  if (!origin.original || class_of(game.rules(), item) == class_of(game.rules(), origin.original)) {
    kept = origin.stock;
  } else if (game.turn() - data.turn_last_built <= 1) {
    kept = std::min(origin.last_surplus, origin.stock);
  }
  int halved = origin.stock - kept;
  if (origin.from_caravans > 0) {
    (caravans_could_help(game, item) ? kept : halved) += origin.from_caravans;
  }
  return kept + origin.from_disbanding + halved / 2;
}

void change_production(Game& game, CityId city, BuildItem item) {
  game.world.details(city).shield_stock = std::max(0, stock_after_change(game, city, item));
  game.data(city).production = item;
}

void choose_production(Game& game, CityId city) {
  const Ruleset& rules = game.rules();
  const std::vector<BuildItem> items = buildable(game, city);
  // The last first choice among units; or else the first building; or else anything.
  BuildItem choice;
  for (const BuildItem item : items) {
    const bool suits =
        item.unit ? rules.unit_types[item.unit].roles.contains(UnitRole::first_build) : !choice;
    choice = suits ? item : choice;
  }
  change_production(game, city, choice || items.empty() ? choice : items.front());
}

void replace_production(Game& game, CityId city) {
  const bool is_advised = !game.player(game.city(city).owner).ai;
  follow_advice(game, city, is_advised ? useful_buildings(game, city) : BuildingSet());
}

std::optional<Obstacle> buy_obstacle(const Game& game, CityId city) {
  const CityData& data = game.data(city);
  if (game.city(city).turn_founded == game.turn()) {
    return obstacle::founded_this_turn;
  }
  if (data.did_buy) {
    return obstacle::bought_this_turn;
  }
  if (!data.production || converts_shields(game.rules(), data.production)) {
    return obstacle::not_for_sale;
  }
  if (data.production.unit && data.disorder_turns != 0) {
    return obstacle::disorder_forbids_units;
  }
  return unless(buy_price(game, city) > 0, obstacle::paid_already);
}

void buy_production(Game& game, CityId city) {
  CityData& data = game.data(city);
  add_gold(game, game.city(city).owner, -buy_price(game, city));
  const int missing = build_cost(game, city, data.production) - game.city(city).shield_stock;
  game.world.details(city).shield_stock += missing;
  data.shield_origin.from_disbanding += missing;
  data.did_buy = true;
}

void set_shields(Game& game, CityId city, int stock) {
  CityData& data = game.data(city);
  game.world.details(city).shield_stock = as_stock(game, std::max(stock, 0));
  data.shield_origin = {.original = data.production, .stock = game.city(city).shield_stock};
}

bool produce(Game& game, CityId city, const CityFigures& figures) {
  const bool in_deficit = figures.surplus[OutputType::shield] < 0;
  const std::optional<int> surplus =
      in_deficit ? cover_shield_upkeep(game, city, figures.surplus[OutputType::shield])
                 : figures.surplus[OutputType::shield];
  if (!surplus) {
    return true;
  }
  CityData& data = game.data(city);
  if (!data.production) {
    choose_production(game, city);
  }
  set_shields(game, city, game.city(city).shield_stock + *surplus);
  data.shield_origin.last_surplus = *surplus;
  if (!data.production) {
    return in_deficit;
  }
  if (converts_shields(game.rules(), data.production)) {
    convert_shields(game, city, *game.rules().buildings[data.production.building].conversion);
    go_on_to_next_item(game, city);
    return in_deficit;
  }

  if (data.production.building || !data.did_buy) {
    data.production = modernised(game, city, data.production);
  }
  // Freeciv's advisor judges the buildings at the start of the turn.
  std::optional<BuildingSet> useful;
  if (data.production.building && !game.player(game.city(city).owner).ai &&
      game.city(city).shield_stock >= build_cost(game, city, data.production)) {
    useful = useful_buildings(game, city);
  }
  const bool finished = data.production.unit
                            ? finish_units(game, city, data.production.unit)
                            : finish_building(game, city, data.production.building);
  if (finished && game.world.has(city)) {
    go_on_to_next_item(game, city, useful);
  }
  return finished || in_deficit;
}

}  // namespace civrules::game
