#include "mechanics/unit/planned_steps.hpp"

#include <algorithm>

#include "mechanics/unit/hard_requirements.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules {
namespace {

/// Tests enablers as if the unit stood where its step starts.
class PlannedStepTester {
 public:
  PlannedStepTester(const FogObserver& observer, const PlannedStep& step)
      : observer_(observer), game_(observer.game()), step_(step) {}

  bool is_enabled(ActionId id) const {
    const ActionType& action = game_.rules().actions[id];
    if (!game_.tables().unit_types[step_.type].may_do_exactly[id.index()] || !fits(action.result)) {
      return false;
    }
    const Context target = target_context(action.target);
    Context actor = observer_.context(step_.owner, step_.from, step_.type);
    actor.other_player = target.player;
    const auto holds = [&](ActionEnablerId each) {
      const ActionEnabler& enabler = game_.rules().enablers[each];
      return may_meet(enabler.actor, actor) && observer_.allows(enabler.target, target);
    };
    return std::ranges::any_of(game_.tables().enablers[id], holds) &&
           may_meet(action.amendments, actor);
  }

 private:
  bool has_any(TileId tile, const ExtraSet& extras) const {
    const TerrainWithExtras* ground = observer_.ground(tile);
    return ground != nullptr && ground->extras.intersects(extras);
  }

  bool fits(ActionResult result) const {
    if (step_.transport) {
      return result == ActionResult::embark;
    }
    switch (result) {
      case ActionResult::disembark: return step_.is_aboard;
      case ActionResult::enter_hut: return has_any(step_.to, game_.tables().huts);
      case ActionResult::conquer_extras: return has_base_for(observer_, step_.type, step_.to);
      default: return result == ActionResult::move;
    }
  }

  Context target_context(ActionTarget kind) const {
    Context context = step_.transport ? game_.world.context(step_.transport)
                                      : observer_.context(observer_.owner(step_.to), step_.to, {});
    if (kind == ActionTarget::extras) {
      context.player = observer_.sees(step_.to) ? game_.tile(step_.to).extras_owner : PlayerId();
    }
    context.other_player = step_.owner;
    return context;
  }

  /// Nothing if it is not known, or is the unit's to choose.
  std::optional<bool> is_in_state(UnitState state) const {
    const UnitClassId unit_class = game_.rules().unit_types[step_.type].unit_class;
    const TerrainWithExtras* ground = observer_.ground(step_.from);
    const auto is_its_base = [&](ExtraId id) {
      const Extra& extra = game_.rules().extras[id];
      return extra.base && extra.native_to.contains(unit_class);
    };
    if (ground == nullptr && state != UnitState::transported) {
      return {};
    }
    switch (state) {
      case UnitState::transported: return step_.is_aboard;
      case UnitState::on_domestic_tile: return observer_.owner(step_.from) == step_.owner;
      case UnitState::on_native_tile: return ground->native_to.contains(unit_class);
      case UnitState::on_livable_tile:
        return observer_.can_exist_at(step_.type, step_.from) != Truth::no;
      case UnitState::in_native_extra: return std::ranges::any_of(ground->extras, is_its_base);
      default: return {};
    }
  }

  bool may_meet_part(const Condition& part, Context actor) const {
    const ConditionLiteral row = as_literal(part);
    if (row.atom == nullptr) {
      return observer_.allows(part, actor, {ContextSlot::unit});
    }
    const Requirement& test = row.requirement();
    if (test.kind == RequirementKind::min_move_frags) {
      return !row.present || test.value <= step_.rate;
    }
    if (test.kind == RequirementKind::unit_state &&
        test.as<UnitState>() != UnitState::transporting &&
        test.as<UnitState>() != UnitState::has_home_city) {
      return is_in_state(test.as<UnitState>()).value_or(row.present) == row.present;
    }
    // A unit gives up its activity when it sets out.
    actor.unit = test.kind == RequirementKind::activity ? UnitId() : step_.unit;
    return observer_.allows(part, actor,
                            actor.unit ? ContextSlots() : ContextSlots{ContextSlot::unit});
  }

  bool may_meet(const Condition& condition, const Context& actor) const {
    return std::ranges::all_of(conjuncts(condition),
                               [&](const Condition* part) { return may_meet_part(*part, actor); });
  }

  const FogObserver& observer_;
  const GameFacts& game_;
  const PlannedStep& step_;
};

}  // namespace

bool may_be_enabled(const FogObserver& observer, const PlannedStep& step) {
  const GameFacts& game = observer.game();
  const ActionRules& rules = game.rules().action_rules;
  if (!(step.is_aboard || step.transport ? rules.boarding_is_an_action : rules.moves_are_actions)) {
    return true;
  }
  const PlannedStepTester tester(observer, step);
  return std::ranges::any_of(game.tables().step_actions,
                             [&](ActionId action) { return tester.is_enabled(action); });
}

bool may_be_enabled(const FogObserver& observer, UnitId unit, TileId to) {
  const Unit& facts = observer.game().unit(unit);
  const bool must_board = observer.can_exist_at(facts.type, to) == Truth::no;
  return may_be_enabled(observer,
                        {.owner = facts.owner,
                         .type = facts.type,
                         .unit = unit,
                         .rate = move_rate(observer, unit),
                         .from = facts.tile,
                         .to = to,
                         .is_aboard = static_cast<bool>(facts.transport),
                         .transport = must_board ? transport_for(observer, unit, to) : UnitId()});
}

}  // namespace civrules
