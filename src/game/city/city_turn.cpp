#include "game/city/city_turn.hpp"

#include <algorithm>

#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/city/upkeep.hpp"
#include "game/city/workers.hpp"
#include "game/map/placements.hpp"
#include "game/map/random_extras.hpp"
#include "game/messages/tell.hpp"
#include "game/player/government.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/history.hpp"

namespace civrules::game {
namespace {

/// Returns true if plague strikes, so that the city's figures have changed or it is gone.
bool roll_plague(Game& game, CityId city, const CityFigures& figures) {
  const int risk = plague_risk(game, city, figures.pollution);
  if (risk == 0 || game.state.random.nature.below(1000) >= risk) {
    return false;
  }
  game.data(city).turn_plague = game.turn();
  tell_owner(game, news::plague, city);
  shrink_city(game, city, 1, CitySizeReason::plague);
  return true;
}

/// Adds a turn to the city's counters of this kind if their state holds, and otherwise resets them.
void advance_counters(Game& game, CityId city, CityCounterKind kind, bool holds) {
  for (const CityCounterId id : game.rules().counters.ids()) {
    if (game.rules().counters[id].kind == kind) {
      int& count = game.world.details(city).counters[id];
      count = holds ? saturating_add(game, count, 1) : 0;
    }
  }
}

void update_celebration(Game& game, CityId city, bool happy, bool celebrating) {
  CityData& data = game.data(city);
  if (celebrating != (data.rapture_turns > 0)) {
    tell_owner(game, celebrating ? news::celebration_began : news::celebration_ended, city);
  }
  data.rapture_turns = celebrating ? data.rapture_turns + 1 : 0;
  data.was_happy = happy;
  game.world.details(city).status.set(CityStatus::celebration, celebrating);
  advance_counters(game, city, CityCounterKind::celebration, celebrating);
}

void update_disorder(Game& game, CityId city, bool in_disorder) {
  CityData& data = game.data(city);
  const PlayerId owner = game.city(city).owner;
  if (in_disorder || data.disorder_turns > 0) {
    tell_owner(game, in_disorder ? news::disorder : news::disorder_ended, city);
  }
  data.disorder_turns = in_disorder ? data.disorder_turns + 1 : 0;
  game.world.details(city).status.set(CityStatus::disorder, in_disorder);
  advance_counters(game, city, CityCounterKind::disorder, in_disorder);

  const int patience = in_disorder ? game.effect(EffectType::revolution_unhappiness, city) : 0;
  if (patience > 0 && data.disorder_turns > patience && !in_anarchy(game, owner)) {
    tell_owner(game, news::riots_toppled_government, city);
    start_revolution(game, owner, game.player(owner).government);
  }
}

void collect_revenue(Game& game, CityId city, const CityFigures& figures) {
  const PlayerId owner = game.city(city).owner;
  CityData& data = game.data(city);
  data.did_buy = false;
  data.did_sell = false;
  data.airlifts = game.effect(EffectType::airlift, city);
  add_bulbs(game, owner, figures.production[OutputType::science]);
  add_infrastructure_points(game, owner, game.effect(EffectType::infra_points, city));
  add_gold(game, owner, figures.production[OutputType::gold] - figures.gold_upkeep);
  cover_city_debt(game, city);
}

}  // namespace

void run_city_turn(Game& game, CityId city) {
  refresh_radius_and_sight(game, city);
  CityFigures figures = city_figures(game, city);
  const CityFigures at_start = figures;
  const PlayerId owner = game.city(city).owner;
  // Recomputes the figures if a step changed the city. Returns false if the city is gone, or a
  // script has given it away.
  const auto goes_on = [&](bool changed) {
    if (has_waiting_edits(game)) {
      make_waiting_edits(game);
      changed = true;
    }
    if (changed && game.world.has(city)) {
      figures = city_figures(game, city);
    }
    return game.world.has(city) && game.city(city).owner == owner;
  };

  if (!goes_on(produce(game, city, figures))) {
    return;
  }
  int& history = game.world.details(city).history;
  history =
      std::max(0, history_after_turn(game, history, EffectType::history, game.world.context(city)));
  update_celebration(game, city, figures.happy || at_start.happy,
                     figures.celebrating || at_start.celebrating);
  if (!goes_on(roll_plague(game, city, figures)) || !goes_on(update_food(game, city, figures))) {
    return;
  }
  collect_revenue(game, city, figures);
  if (!game.world.has(city)) {
    return;
  }
  if (figures.pollution > 0 && game.state.random.nature.chance(figures.pollution) &&
      pollute(game, city, ExtraCause::pollution)) {
    tell_owner(game, news::pollution, city);
  }
  update_disorder(game, city, figures.mood.in_disorder());
}

void count_owned_turns(Game& game) {
  for (const CityId city : game.world.cities()) {
    advance_counters(game, city, CityCounterKind::owned, true);
  }
}

}  // namespace civrules::game
