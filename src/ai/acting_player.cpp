#include "ai/acting_player.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace civrules::ai {
namespace {

/// Long enough for an offer of peace to be answered.
constexpr int turns_of_grace = 2;

}  // namespace

int ActingPlayer::stable_random(std::uint64_t key, int n) const {
  const std::uint64_t self = mix(view.me().index(), view.player().nation.index());
  return static_cast<int>(mix(self, key) % static_cast<std::uint64_t>(n));
}

double ActingPlayer::misjudgement(std::uint64_t key) const {
  // An opinion lasts long enough to be acted on.
  constexpr int turns_of_opinion = 25;
  const int most = skill.misjudgement_pct;
  const auto period = static_cast<std::uint64_t>(turn() / turns_of_opinion);
  return 1 + (stable_random(mix(key, period), 2 * most + 1) - most) / 100.0;
}

bool ActingPlayer::is_foe(PlayerId other) const {
  if (other == view.me() || view.relation(other) != DiplomaticState::war) {
    return false;
  }
  return view.player().stances[other].contact_turns == 0 ||
         turn() - view.data().relation_records[other].first_contact_turn > turns_of_grace;
}

CityId ActingPlayer::own_city_at(TileId tile) const {
  const CityId city = view.city_id_at(tile);
  return city && view.owns(city) ? city : CityId();
}

bool ActingPlayer::needs_review(UnitId unit, int period) const {
  return is_ready(unit) && !has_order(unit) &&
         (view.unit(unit).activity == Activity::idle || is_due(unit, period));
}

bool ActingPlayer::can_attack_on(UnitTypeId type, TileId tile) const {
  const UnitType& its = rules.unit_types[type];
  return view.ground(tile)->native_to.contains(its.unit_class) ||
         (rules.class_of(type).flags.contains(UnitClassFlag::attack_non_native) &&
          !its.flags.contains(UnitFlag::only_native_attack));
}

TileId ActingPlayer::destination(UnitId unit) const {
  const game::UnitData& data = view.data(unit);
  return data.order == game::StandingOrder::go_to && !data.path.empty() ? data.path.front()
                                                                        : TileId();
}

bool ActingPlayer::may_hold(const Condition& condition, const Context& context) const {
  const auto number = [&](const Formula& formula) -> std::optional<std::int64_t> {
    const bool has_its_parts =
        (context.slots() | ContextSlots{ContextSlot::player}).includes(slots_read(formula));
    const auto range = has_its_parts ? view.bounds(formula, context) : std::nullopt;
    const bool is_plain = range && range->min == range->max && range->min >= any_sign.min &&
                          range->max <= any_sign.max;
    return is_plain ? std::optional(range->min) : std::nullopt;
  };
  const auto fails = [&](const ConditionLiteral& row) {
    const Requirement& test = row.requirement();
    if (test.kind != RequirementKind::formula) {
      return false;
    }
    const ComparedFormula& sides = rules.compared_formulas[test.as<ComparedFormulaId>()];
    const auto left = number(sides.left);
    const auto right = sides.right ? number(*sides.right) : 0;
    return left && right && compare(*left - *right, test.comparison, test.threshold) != row.present;
  };
  return view.may_hold(condition, context) && std::ranges::none_of(literals(condition), fails);
}

bool ActingPlayer::has_path(UnitTypeId type, TileId from, TileId to, int turns) const {
  game::PathRequest request = view.path_request(type, from);
  request.through_unknown = true;
  request.heeds_zones_of_control = false;
  request.max_turns = turns;
  return view.find_path(request, to).has_value();
}

bool ActingPlayer::send(UnitId unit, TileId to) const {
  const TileId from = tile_of(unit);
  if (from == to || !submit(game::GoTo{unit, to})) {
    return false;
  }
  return !view.owns(unit) || has_order(unit) || tile_of(unit) != from;
}

bool ActingPlayer::act(UnitId unit, Action action, const ActionTargetChoice& target) const {
  return view.can_act(unit, action, target) && submit(game::Act{unit, id_of(action), target});
}

bool ActingPlayer::explore(UnitId unit) const {
  return submit(game::Explore{unit}) && (!is_ready(unit) || has_order(unit));
}

void ActingPlayer::fortify(UnitId unit) const {
  const Activity activity = view.unit(unit).activity;
  if (activity == Activity::fortified || activity == Activity::fortifying) {
    return;
  }
  if (!can_fortify(unit) || !submit(game::SetActivity{unit, {Activity::fortifying}})) {
    stand_sentry(unit);
  }
}

void ActingPlayer::stand_sentry(UnitId unit) const {
  if (view.unit(unit).activity != Activity::sentry) {
    submit(game::SetActivity{unit, {Activity::sentry}});
  }
}

bool ActingPlayer::disband(UnitId unit) const {
  const TileId here = tile_of(unit);
  return (own_city_at(here) && act(unit, Action::recycle_unit, {here})) ||
         act(unit, Action::disband_unit);
}

}  // namespace civrules::ai
