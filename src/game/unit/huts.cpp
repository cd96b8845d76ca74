#include "game/unit/huts.hpp"

#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/unit/hard_requirements.hpp"

namespace civrules::game {
namespace {

HutBehavior hut_behavior(const Game& game, UnitId unit, ArrivalRules::Huts rule) {
  switch (rule) {
    case ArrivalRules::Huts::enter: return HutBehavior::normal;
    case ArrivalRules::Huts::frighten: return HutBehavior::frighten;
    case ArrivalRules::Huts::ignore: return HutBehavior::nothing;
    case ArrivalRules::Huts::by_unit_class: break;
  }
  return game.unit(unit).transport ? HutBehavior::nothing : game.world.class_of(unit).hut_behavior;
}

void enter_limited_hut(Game& game, UnitId unit) {
  if (game.state.random.units.below(limited_hut_sides) != 0) {
    add_gold(game, game.unit(unit).owner, limited_hut_gold);
  } else if (!is_near_any_city(game, game.unit(unit).tile, true) &&
             !game.world.type_of(unit).flags.contains(UnitFlag::game_loss)) {
    lose_unit(game, unit, UnitLossReason::barbarians);
  }
}

void signal_hut(Game& game, UnitId unit, ExtraId hut, HutBehavior behavior) {
  const std::string& name = game.rules().extras[hut].name;
  if (behavior == HutBehavior::frighten) {
    // A script that listens says this in its own words.
    if (!game.scripts.hears(ScriptSignal::hut_frighten)) {
      tell_owner(game, news::hut_scattered, unit);
    }
    signal_between_steps(game, ScriptSignal::hut_frighten, unit, name);
  } else if (finds_limited_huts(game, unit)) {
    enter_limited_hut(game, unit);
  } else {
    signal_between_steps(game, ScriptSignal::hut_enter, unit, name);
  }
}

}  // namespace

bool finds_limited_huts(const Game& game, UnitId unit) {
  const std::optional<AiLevel> level = game.player(game.unit(unit).owner).ai;
  return game.scripts.hears(ScriptSignal::hut_enter) && level >= AiLevel::handicapped &&
         level <= AiLevel::easy;
}

void enter_huts(Game& game, UnitId unit, ArrivalRules::Huts rule) {
  const TileId tile = game.unit(unit).tile;
  const HutBehavior behavior = hut_behavior(game, unit, rule);
  if (behavior == HutBehavior::nothing) {
    return;
  }
  for (const ExtraId hut : huts_for(game, unit, tile)) {
    if (!game.world.has(unit) || !game.world.has_extra(tile, hut)) {
      continue;
    }
    Context context = game.world.context(unit);
    context.city = {};
    context.set_topic(EventTopic::of(RequirementKind::extra, hut));
    ++game.data(context.player).huts_entered;
    game.world.set_extra(tile, hut, false);
    game.fire(behavior == HutBehavior::frighten ? Event::hut_frighten : Event::hut, context);
    signal_hut(game, unit, hut, behavior);
  }
}

}  // namespace civrules::game
