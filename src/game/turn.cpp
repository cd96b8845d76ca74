#include "game/turn.hpp"

#include <algorithm>
#include <array>

#include "engine/discoveries/discovery_turn.hpp"
#include "game/action/perform.hpp"
#include "game/city/buildings.hpp"
#include "game/city/city_turn.hpp"
#include "game/city/growth.hpp"
#include "game/city/migration.hpp"
#include "game/city/trade.hpp"
#include "game/city/upkeep.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/climate.hpp"
#include "game/map/disasters.hpp"
#include "game/map/placements.hpp"
#include "game/map/random_extras.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/outcome/choices.hpp"
#include "game/outcome/outcomes.hpp"
#include "game/player/achievements.hpp"
#include "game/player/barbarians.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/discovery_news.hpp"
#include "game/player/ending.hpp"
#include "game/player/government.hpp"
#include "game/player/players.hpp"
#include "game/player/policies.hpp"
#include "game/player/research.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/auto_work.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/maintenance.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/work.hpp"
#include "mechanics/city/upkeep.hpp"
#include "mechanics/player/history.hpp"
#include "mechanics/player/relations.hpp"
#include "mechanics/player/tech_cost.hpp"

namespace civrules::game {
namespace {

constexpr int days_per_year = 365;
constexpr int retirement_range = 3;

std::vector<PlayerId> shuffled_players(Game& game) {
  std::vector<PlayerId> players = living_players(game);
  game.state.random.order.shuffle(players);
  return players;
}

/// Calls `step` for each id that still exists when it is reached, and applies the pending outcomes
/// after each call.
template <class IdType>
void for_each_with_outcomes(Game& game, const std::vector<IdType>& ids, auto&& step) {
  for (const IdType id : copy_of(ids)) {
    if (game.world.has(id)) {
      step(game, id);
      apply_pending_outcomes(game);
    }
  }
}

/// Dead players are included.
void signal_for_each_player(Game& game, ScriptSignal which, auto... more) {
  if (game.scripts.hears(which)) {
    for_each_with_outcomes(game, copy_of(game.world.players()), [&](Game& now, PlayerId player) {
      signal_between_steps(now, which, player, more...);
    });
  }
}

void maybe_retire(Game& game, UnitId id) {
  const Unit& unit = game.unit(id);
  const int chance = game.effect(EffectType::retire_pct, id);
  const auto has_enemy = [&](TileId near) {
    const Tile& tile = game.tile(near);
    return (tile.city && at_war(game, unit.owner, game.city(tile.city).owner)) ||
           std::ranges::any_of(game.world.units_by_owner(near), [&](UnitId other) {
             return at_war(game, unit.owner, game.unit(other).owner);
           });
  };
  if (chance > 0 && game.state.random.units.chance(chance) &&
      std::ranges::none_of(game.grid().within(unit.tile, retirement_range), has_enemy)) {
    tell_owner(game, news::unit_retired, id);
    remove_unit(game, id, UnitLossReason::retired);
  }
}

void begin_turn_for_unit(Game& game, UnitId unit) {
  maybe_retire(game, unit);
  if (game.world.has(unit)) {
    refresh_sight(game, unit);
    start_unit_turn(game, unit);
  }
  if (game.world.has(unit) && game.world.type_of(unit).moves_at_random) {
    move_at_random(game, unit);
  }
}

void end_player_moves(Game& game, PlayerId player) {
  finish_instant_revolution(game, player);
  enact_policies(game, player);
  ensure_research_target(game, player);
  run_automated_workers(game, player);
  game.research(player).just_discovered = false;
  game.research(player).free_bulbs = 0;
}

void update_cities(Game& game, PlayerId player) {
  std::vector<CityId> cities = game.player(player).cities;
  for (const CityId city : cities) {
    assimilate(game, city);
    review_routes(game, city);
  }
  game.state.random.order.shuffle(cities);
  for_each_with_outcomes(game, cities, run_city_turn);
}

void update_player(Game& game, PlayerId player) {
  run_tech_parasite(game, player);
  signal_between_steps(game, ScriptSignal::player_alive_phase_end, player);
  maintain_units(game, player);
  apply_pending_outcomes(game);
  update_cities(game, player);
  add_gold(game, player, -total_homeless_gold_upkeep(game, player));
  cover_national_debt(game, player);
  // A debt that nothing could be sold for is written off.
  game.world.details(player).gold = std::max(0, game.player(player).gold);
  game.data(player).infrastructure_points = std::max(0, game.data(player).infrastructure_points);

  PlayerDetails& details = game.world.details(player);
  details.history = history_after_turn(game, details.history, EffectType::national_history,
                                       World::context(player));
  ++details.turns_alive;
  game.research(player).saved_target = {};
  add_bulbs(game, player, -tech_upkeep(game, player));
  complete_research(game, player);
}

void apply_sight_effects(Game& game, PlayerId player) {
  if (game.effect(EffectType::reveal_map, player) > 0) {
    reveal_map(game, player);
  } else if (game.effect(EffectType::reveal_cities, player) > 0) {
    for (const CityId city : game.world.cities()) {
      reveal(game, player, game.city(city).tile);
    }
  }
  if (game.effect(EffectType::have_contacts, player) > 0) {
    for (const PlayerId other : game.world.players()) {
      make_contact(game, player, other);
    }
  }
  set_territory_sight(game, player, should_see_territory(game, player));
}

/// The date of the next turn. It may be in year 0, even if the calendar skips that year.
GameDate next_date(const Game& game) {
  const CalendarRules& calendar = game.rules().calendar;
  GameDate date = game.world.date();
  int years = game.effect(EffectType::turn_years);
  if (game.settings().includes(Setting::victories, VictoryKind::space_race)) {
    const std::array caps{years, 5, 2, 1};
    years = std::min(years, caps[static_cast<std::size_t>(
                                std::clamp(game.effect(EffectType::slow_down_timeline), 0, 3))]);
  }
  if (calendar.fragments > 0) {
    date.fragment += game.effect(EffectType::turn_fragments);
    years += date.fragment / calendar.fragments;
    date.fragment %= calendar.fragments;
  }
  date.year = saturating_add(game, game.state.skipped_year_0 ? 0 : date.year, years);
  ++date.turn;
  return date;
}

void run_city_rules(Game& game) {
  game.events.count_down(game.world);
  apply_pending_outcomes(game);
  const EventRoundSnapshot round = game.events.begin_round(game.world, Event::city_turn);
  for_each_with_outcomes(game, copy_of(game.world.cities()), [&](Game& now, CityId city) {
    now.events.fire(now.world, Event::city_turn, now.world.context(city), round);
  });
  note_untold_discoveries(game);
  advance_discoveries(game.world, game.events, game.state.discovery_clock, discovery_days(game));
  tell_of_discoveries(game);
  apply_pending_outcomes(game);
}

void fire_unit_turn(Game& game, UnitId unit) {
  game.fire(Event::unit_turn, game.world.context(unit));
}

}  // namespace

void begin_turn(Game& game) {
  const int year = game.world.date().year;
  signal_between_steps(game, ScriptSignal::turn_begin, game.turn(), year);
  signal_between_steps(game, ScriptSignal::turn_started, game.turn() - 1, year);
  advance_placements(game);
  apply_pending_outcomes(game);
  const std::vector<PlayerId> players = shuffled_players(game);
  for (const PlayerId player : players) {
    game.data(player).ended_turn = false;
    for_each_with_outcomes(game, game.player(player).units, begin_turn_for_unit);
  }
  if (game.rules().city.rechecks_workable_tiles) {
    for_each_with_outcomes(game, copy_of(game.world.cities()), evict_from_unworkable_tiles);
  }
  signal_for_each_player(game, ScriptSignal::player_phase_begin, true);
  for (const PlayerId player : players) {
    for_each_with_outcomes(game, game.player(player).units, follow_order);
  }
  for_each_with_outcomes(game, players, finish_revolution_if_due);
  for_each_with_outcomes(game, players, rank_capitals);
  if (game.world.has_effects(id_of(Event::unit_turn))) {
    for (const PlayerId player : living_players(game)) {
      for_each_with_outcomes(game, game.player(player).units, fire_unit_turn);
    }
  }
  eliminate_players(game);
  for_each_with_outcomes(game, living_players(game), [](Game& now, PlayerId player) {
    if (!now.player(player).is_barbarian()) {
      now.fire(Event::turn_start, World::context(player));
    }
  });
  // With no player left, nothing has applied what the last one's fall set off.
  apply_pending_outcomes(game);
}

void advance_turn(Game& game) {
  signal_between_steps(game, ScriptSignal::pulse);
  apply_pending_outcomes(game);
  take_default_options(game);
  const std::vector<PlayerId> players = shuffled_players(game);
  for_each_with_outcomes(game, players, end_player_moves);
  for_each_with_outcomes(game, players, update_player);
  for_each_with_outcomes(game, copy_of(game.world.cities()), refresh_radius_and_sight);
  eliminate_players(game);
  signal_for_each_player(game, ScriptSignal::player_phase_end);
  for_each_with_outcomes(game, living_players(game), apply_sight_effects);

  for (const auto step :
       {update_borders, count_owned_turns, raise_uprisings, run_migration, roll_disasters,
        award_achievements, update_climate, update_spontaneous_extras, advance_diplomatic_timers}) {
    step(game);
    apply_pending_outcomes(game);
  }
  GameDate next = next_date(game);
  run_city_rules(game);
  game.state.skipped_year_0 = next.year == 0 && game.rules().calendar.skip_year_0;
  next.year += game.state.skipped_year_0 ? 1 : 0;
  game.world.set_date(next);
  check_for_ending(game);
  if (!game.is_over()) {
    begin_turn(game);
  }
}

std::int64_t discovery_days(const Game& game) {
  if (const std::int64_t fixed = game.rules().discovery.days_per_turn; fixed > 0) {
    return fixed;
  }
  const std::int64_t years = std::int64_t{next_date(game).year} - game.world.date().year;
  return std::max<std::int64_t>(years, 1) * days_per_year;
}

}  // namespace civrules::game
