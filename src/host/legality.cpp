#include "host/legality.hpp"

#include <algorithm>

#include "engine/conditions/evaluate.hpp"
#include "host/formula_checks.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/steps.hpp"

namespace civrules::host {
namespace {

enum class OrderKind : std::uint8_t {
  building,
  unit_type,
  tech,
  government,
  specialist,
  action,
  activity,
  step,
  worker
};
constexpr auto order_kinds = name_list("building", "unit_type", "tech", "government", "specialist",
                                       "action", "activity", "step", "worker");

/// The obstacle that names an unmet requirement better than `general` does, if there is one.
Obstacle specific_obstacle(const Condition* unmet, Obstacle general) {
  if (unmet == nullptr || unmet->op != Condition::Op::atom) {
    return general;
  }
  switch (const Requirement& test = unmet->requirement; test.kind) {
    case RequirementKind::tech: return obstacle::needs_tech;
    case RequirementKind::government: return obstacle::needs_government;
    case RequirementKind::building: return obstacle::needs_building;
    case RequirementKind::min_move_frags:
      return test.value == 1 ? obstacle::no_moves_left : obstacle::too_few_moves;
    case RequirementKind::diplomacy:
      return test.as<DiplomaticRelation>() == DiplomaticRelation::war ? obstacle::not_at_war
                                                                      : general;
    default: return general;
  }
}

/// Answers one question about an order, after checking the facts that the answer reads.
class OrderChecker {
 public:
  OrderChecker(const HostState& state, const HostContext& host_context, const HostContext& target)
      : state_(state),
        check_(state, "the order"),
        context_(resolve(state, host_context)),
        target_(resolve(state, target)),
        target_tech_(target.thing) {}

  std::optional<Obstacle> build(BuildItem item) const;
  std::optional<Obstacle> research(TechId tech) const;
  std::optional<Obstacle> adopt(GovernmentId government) const;
  std::optional<Obstacle> employ(SpecialistId specialist) const;
  std::optional<Obstacle> work() const;
  Legality act(ActionId action) const;
  std::optional<Obstacle> start(Activity activity) const;
  Legality step() const;

 private:
  template <class IdType>
  static IdType part(IdType id, std::string_view name, std::string_view side = "context") {
    if (!id) {
      throw HostError(HostErrorKind::bad_argument, "the order needs `{}` in its {}", name, side);
    }
    return id;
  }

  void check_needs(HostNameKind kind, auto id, const Context& context) const {
    check_.stated(state_.host_rules->list(kind)[id.index()].needs, context);
  }
  void check_extras_facts() const;
  std::optional<Obstacle> explained(std::optional<Obstacle> found, const Condition& reqs,
                                    const Context& context) const;
  void check_action_facts(ActionId action, TileId tile) const;
  void check_one_action(ActionId action, TileId tile) const;
  void check_result_facts(const ActionType& action, TileId tile) const;
  Legality legality_of(const ActionCheck& checked) const;

  const HostState& state_;
  FormulaChecks check_;
  Context context_;
  Context target_;
  std::string_view target_tech_;
};

std::optional<Obstacle> OrderChecker::explained(std::optional<Obstacle> found,
                                                const Condition& reqs,
                                                const Context& context) const {
  if (found == obstacle::requirements_unmet) {
    for (const Condition* each : conjuncts(reqs)) {
      if (evaluate(state_.world, *each, context) == Truth::no) {
        return specific_obstacle(each, *found);
      }
    }
  }
  return found;
}

std::optional<Obstacle> OrderChecker::build(BuildItem item) const {
  const PlayerId player =
      context_.city ? state_.city(context_.city).owner : part(context_.player, "city");
  const Context context =
      context_.city ? state_.world.context(context_.city) : World::context(player);
  if (item.building) {
    check_needs(HostNameKind::building, item.building, context);
  }
  // Whether a unit type is obsolete depends on all its successors, which may form a cycle.
  UnitTypeId type = item.unit;
  for (std::size_t left = state_.rules().unit_types.size(); type && left > 0; --left) {
    const UnitType& rules = state_.rules().unit_types[type];
    check_needs(HostNameKind::unit_type, type, context);
    if (rules.building_req) {
      check_needs(HostNameKind::building, rules.building_req, World::context(player));
    }
    type = rules.obsolete_by;
  }
  if (item.unit && context_.city) {
    check_.on_map(context_.city);
  }
  return explained(context_.city ? build_obstacle(state_, context_.city, item)
                                 : build_obstacle(state_, player, item),
                   item.unit ? state_.rules().unit_types[item.unit].reqs
                             : state_.rules().buildings[item.building].reqs,
                   context);
}

std::optional<Obstacle> OrderChecker::research(TechId tech) const {
  for (const PlayerId member : research_members(state_, part(context_.player, "player"))) {
    for (const TechId each : state_.rules().techs.ids()) {
      // Future techs begin when no other can be researched.
      if (each == tech || tech == future_tech) {
        check_needs(HostNameKind::tech, each, World::context(member));
      }
    }
  }
  return research_obstacle(state_, context_.player, tech);
}

std::optional<Obstacle> OrderChecker::adopt(GovernmentId government) const {
  const PlayerId player = part(context_.player, "player");
  check_.stated({RequiredFact::government}, player);
  check_needs(HostNameKind::government, government, World::context(player));
  return state_.player(player).government == government
             ? obstacle::in_force_already
             : explained(
                   unless(can_adopt(state_, player, government), obstacle::requirements_unmet),
                   state_.rules().governments[government].reqs, World::context(player));
}

std::optional<Obstacle> OrderChecker::employ(SpecialistId specialist) const {
  check_needs(HostNameKind::specialist, specialist,
              state_.world.context(part(context_.city, "city")));
  return unless(may_employ(state_, context_.city, specialist),
                obstacle::specialist_requirements_unmet);
}

std::optional<Obstacle> OrderChecker::work() const {
  check_.map();
  return unless(can_work(state_, part(context_.city, "city"), part(target_.tile, "tile", "target")),
                obstacle::tile_out_of_reach);
}

void OrderChecker::check_extras_facts() const {
  for (const ExtraId extra : state_.rules().extras.ids()) {
    check_needs(HostNameKind::extra, extra, state_.world.context(context_.unit));
  }
}

std::optional<Obstacle> OrderChecker::start(Activity activity) const {
  const UnitId unit = part(context_.unit, "unit");
  check_.unit(unit);
  check_.stated({RequiredFact::moves}, unit);
  check_extras_facts();
  const TileId tile = state_.unit(unit).tile;
  const UnitTask task = resolve_task(state_, unit, tile, {activity, target_.extra});
  if (const ActionId action = state_.tables().activity_actions[task.activity]) {
    check_action_facts(action, tile);
  }
  return task_obstacle(state_, unit, tile, task);
}

/// Checks the facts that the action's hard requirements and its price read.
void OrderChecker::check_result_facts(const ActionType& action, TileId tile) const {
  const Unit& actor = state_.unit(context_.unit);
  const CityId city = state_.tile(tile).city;
  if (has_secret_price(action) || action.result == ActionResult::upgrade_unit) {
    check_.stated({RequiredFact::gold}, actor.owner);
    for (const UnitId unit : state_.tile(tile).units) {
      check_.stated({RequiredFact::gold}, unit);
    }
  }
  if (action.result == ActionResult::activity) {
    check_extras_facts();
  }
  if (!city) {
    return;
  }
  switch (action.result) {
    case ActionResult::incite_city: check_.city(city); [[fallthrough]];
    case ActionResult::steal_gold: return check_.stated({RequiredFact::gold}, city);
    case ActionResult::join_city: return check_.stated({RequiredFact::size}, city);
    case ActionResult::help_wonder:
    case ActionResult::recycle_unit: return check_.stated({RequiredFact::shields}, city);
    case ActionResult::trade_route:
      if (actor.home) {
        check_.city(actor.home);
        check_.city(city);
      }
      return;
    default: return;
  }
}

void OrderChecker::check_one_action(ActionId action, TileId tile) const {
  if (!state_.tables().unit_types[state_.unit(context_.unit).type].may_do_exactly[action.index()]) {
    return;
  }
  const auto& [of_actor, of_target] = state_.host_rules->needs().of(action);
  const Tile& place = state_.tile(tile);
  check_.stated(of_actor, state_.world.context(context_.unit));
  check_.stated(of_target, place.city ? state_.world.context(place.city)
                                      : Context{.player = place.owner, .tile = tile});
  for (const UnitId unit : place.units) {
    check_.stated(of_target, state_.world.context(unit));
  }
  check_result_facts(state_.rules().actions[action], tile);
}

/// An action is checked together with those that can block it.
void OrderChecker::check_action_facts(ActionId action, TileId tile) const {
  check_one_action(action, tile);
  for (const ActionId rival : state_.rules().actions[action].blocked_by) {
    check_one_action(rival, tile);
  }
}

Legality OrderChecker::legality_of(const ActionCheck& checked) const {
  Legality result{.obstacle = checked.obstacle, .price = checked.price};
  if (checked.obstacle == obstacle::not_enabled) {
    result.obstacle = specific_obstacle(unmet_actor_requirement(state_, context_.unit, checked),
                                        *checked.obstacle);
  }
  if (checked) {
    const ActionId action = checked.attempt.action;
    result.action = state_.host_rules->name(HostNameKind::action, action);
    result.chance = action ? success_chance(state_, context_.unit, checked.attempt) : 100;
    result.spends_actor = action && is_spent_by(state_, context_.unit, action);
  }
  return result;
}

Legality OrderChecker::act(ActionId action) const {
  const UnitId actor = part(context_.unit, "unit");
  check_.unit(actor);
  check_.stated({RequiredFact::moves}, actor);
  const ActionType& type = state_.rules().actions[action];
  ActionTargetChoice choice{.tile = state_.unit(actor).tile, .building = target_.building};
  if (target_.unit) {
    check_.unit(target_.unit);
    choice.unit = type.target == ActionTarget::unit ? target_.unit : UnitId();
    choice.tile = state_.unit(target_.unit).tile;
  } else if (target_.tile || target_.city) {
    choice.tile = target_.city ? state_.city(target_.city).tile : target_.tile;
  }
  if (!target_tech_.empty()) {
    choice.tech = TechId(state_.host_rules->find(HostNameKind::tech, target_tech_));
  }
  check_.units_on(choice.tile);
  check_action_facts(action, choice.tile);
  if (type.acts_as && action == id_of(*type.acts_as)) {
    for (const ActionId variant : state_.tables().variants[*type.acts_as]) {
      check_action_facts(variant, choice.tile);
    }
  }
  const ActionCheck checked = check_action(state_, actor, action, choice);
  // The action picks its own extra, so another is judged as the order for its activity would be.
  if (checked && type.result == ActionResult::activity && target_.extra) {
    if (const auto obstacle = start(task_of_action(state_, actor, type).activity)) {
      return {obstacle};
    }
  }
  return legality_of(checked);
}

Legality OrderChecker::step() const {
  const UnitId unit = part(context_.unit, "unit");
  check_.unit(unit);
  check_.stated({RequiredFact::moves}, unit);
  const TileId to = part(target_.tile, "tile", "target");
  if (std::ranges::count(state_.grid().neighbours(state_.unit(unit).tile), to) == 0) {
    return {obstacle::tile_not_adjacent};
  }
  if (state_.unit(unit).moves == 0) {
    return {obstacle::no_moves_left};
  }
  check_.units_on(to);
  for (const ActionId action : state_.tables().step_actions) {
    check_action_facts(action, to);
  }
  return legality_of(check_step(state_, unit, to));
}

std::optional<Obstacle> plain_building_obstacle(const HostState& state, BuildingId building,
                                                CityId city) {
  return city && state.city(city).buildings.contains(building)
             ? obstacle::city_has_it
             : unless(!state.world.facts().wonders_ever_built.contains(building),
                      obstacle::built_already);
}

}  // namespace

Legality legality(const HostState& state, std::string_view kind, std::string_view name,
                  const HostContext& host_context, const HostContext& target) {
  const std::optional<std::size_t> index = index_of_name(order_kinds, kind);
  if (!index) {
    throw unknown_name("kind of order", kind, order_kinds);
  }
  const auto order = static_cast<OrderKind>(*index);
  const bool takes_name = order < OrderKind::step;
  if (name.empty() == takes_name && order != OrderKind::tech) {
    throw HostError(HostErrorKind::bad_argument, "an order of the kind {} {}", kind,
                    takes_name ? "needs a name" : "takes no name");
  }
  const int position =
      name.empty() ? future_tech.value() : state.host_rules->find(find_kind(kind), name);
  const OrderChecker checker(state, host_context, target);
  switch (order) {
    case OrderKind::building:
    case OrderKind::unit_type: return {checker.build(build_item(find_kind(kind), position))};
    case OrderKind::tech: return {checker.research(TechId(position))};
    case OrderKind::government: return {checker.adopt(GovernmentId(position))};
    case OrderKind::specialist: return {checker.employ(SpecialistId(position))};
    case OrderKind::action: return checker.act(ActionId(position));
    case OrderKind::activity: return {checker.start(static_cast<Activity>(position))};
    case OrderKind::step: return checker.step();
    case OrderKind::worker: break;
  }
  return {checker.work()};
}

bool is_whole_order(const HostState& state, ActionId action, const ActionContexts& sides) {
  const ActionType& type = state.rules().actions[action];
  const bool is_order =
      type.result != ActionResult::unimplemented && type.result != ActionResult::permission;
  const bool has_target = sides.target.tile || sides.target.city || sides.target.unit;
  return state.host_rules->tables() && state.has_map() && is_order && sides.actor.unit &&
         (has_target || type.max_distance == 0);
}

std::optional<Obstacle> known_obstacle(const HostState& state, HostNameKind kind, int position,
                                       const HostContext& host_context, const HostContext& target) {
  const ActionContexts sides = resolve(state, host_context, target);
  const Context& context = sides.actor;
  if (kind == HostNameKind::action) {
    return is_whole_order(state, ActionId(position), sides)
               ? OrderChecker(state, host_context, target).act(ActionId(position)).obstacle
               : std::nullopt;
  }
  if (!state.host_rules->tables() || (!context.player && !context.city)) {
    return kind == HostNameKind::building
               ? plain_building_obstacle(state, BuildingId(position), context.city)
               : std::nullopt;
  }
  HostContext asker = host_context;
  // Whether a city can build a unit type depends on the land around it.
  if (kind == HostNameKind::unit_type && !state.has_map() && context.city) {
    asker = {.player = state.players.host_id(state.city(context.city).owner)};
  }
  const OrderChecker checker(state, asker, target);
  if (kind == HostNameKind::building || kind == HostNameKind::unit_type) {
    return checker.build(build_item(kind, position));
  }
  return kind == HostNameKind::tech && context.player ? checker.research(TechId(position))
                                                      : std::nullopt;
}

}  // namespace civrules::host
