#include "game/outcome/outcomes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engine/events/message.hpp"
#include "game/action/partisans.hpp"
#include "game/city/buildings.hpp"
#include "game/city/workers.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/outcome/outcome_rows.hpp"
#include "game/player/barbarians.hpp"
#include "game/player/ending.hpp"
#include "game/player/research.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/map/tile_changes.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

/// The text for `{value}` in an applied outcome's message, such as the units that it made. It is
/// empty where the outcome's own amount or name will do. Nothing if the outcome was impossible.
using OutcomeValueText = std::optional<std::string>;

OutcomeValueText done_if(bool possible) {
  return possible ? OutcomeValueText("") : std::nullopt;
}

OutcomeValueText listed(const std::vector<std::string>& names) {
  return names.empty() ? OutcomeValueText() : join_list(names, "and");
}

/// Adds to a player's gold or bulbs. A loss stops at 0, and leaves a negative total as it is.
void add_floored(const Game& game, int& held, std::int64_t amount) {
  const std::int64_t sum = std::max<std::int64_t>(std::min(held, 0), held + amount);
  if (sum > max_amount) {
    report_limit(game, fmt::format("the total stops at the limit of {}", max_amount));
  }
  held = static_cast<int>(std::min<std::int64_t>(sum, max_amount));
}

OutcomeValueText give_techs(Game& game, const Outcome& outcome, const QueuedOutcome& queued) {
  const PlayerId player = queued.context.player;
  std::vector<std::string> names;
  const auto give = [&](TechId tech) {
    acquire_tech(game, player, tech, game.settings()[Setting::freecost]);
    signal_tech(game, player, tech, "script");
    names.emplace_back(tech_name(game.rules(), tech));
  };
  if (const auto named = outcome.as<TechId>()) {
    if (!game.player(player).techs.contains(named)) {
      give(named);
    }
    return listed(names);
  }
  RandomStream random(queued.draw);
  for (std::int64_t count = queued.amount; count > 0; --count) {
    std::vector<TechId> candidates = researchable_techs(game, player);
    std::erase_if(candidates, [&](TechId tech) { return queued.named_techs.contains(tech); });
    if (outcome.picks_free_tech && !candidates.empty()) {
      keep_free_techs(game, player, candidates);
    }
    if (!candidates.empty()) {
      give(random.pick(candidates));
    }
  }
  return listed(names);
}

bool set_building(Game& game, CityId city, BuildingId building, bool present) {
  if (game.city(city).buildings.contains(building) == present ||
      (present && stands_elsewhere(game, city, building))) {
    return false;
  }
  if (present) {
    add_building(game, city, building);
  } else {
    game.world.set_building(city, building, false);
  }
  refresh_city(game, city);
  return true;
}

bool set_extra(Game& game, const Context& context, ExtraId extra, bool present) {
  if (game.world.has_extra(context.tile, extra) == present ||
      (present && !is_native_to_tile(game, extra, context.tile))) {
    return false;
  }
  if (present) {
    add_extra(game, context.tile, extra, context.player);
  } else {
    remove_extra(game, context.tile, extra);
  }
  return true;
}

bool set_terrain(Game& game, TileId tile, TerrainId terrain) {
  if (game.world.ground(tile).terrain == terrain ||
      (game.tile(tile).city &&
       game.rules().terrains[terrain].flags.contains(TerrainFlag::no_cities))) {
    return false;
  }
  change_terrain(game, tile, terrain);
  return true;
}

OutcomeValueText apply(Game& game, const Outcome& outcome, const QueuedOutcome& queued) {
  const Context& context = queued.context;
  RandomStream random(queued.draw);
  switch (outcome.kind) {
    case OutcomeKind::gold: add_floored(game, game.data(context.player).gold, queued.amount); break;
    case OutcomeKind::bulbs:
      add_floored(game, game.research(context.player).bulbs, queued.amount);
      complete_research(game, context.player);
      break;
    case OutcomeKind::give_tech: return give_techs(game, outcome, queued);
    case OutcomeKind::units: return listed(apply_unit_rows(game, queued));
    case OutcomeKind::cities: return listed(apply_city_rows(game, queued));
    case OutcomeKind::give_building:
    case OutcomeKind::remove_building:
      return done_if(set_building(game, context.city, outcome.as<BuildingId>(),
                                  outcome.kind == OutcomeKind::give_building));
    case OutcomeKind::add_extra:
    case OutcomeKind::remove_extra:
      return done_if(
          set_extra(game, context, outcome.as<ExtraId>(), outcome.kind == OutcomeKind::add_extra));
    case OutcomeKind::change_terrain:
      return done_if(set_terrain(game, context.tile, outcome.as<TerrainId>()));
    case OutcomeKind::partisans: {
      const CityId city = game.tile(context.tile).city;
      const int raised =
          raise_partisans(game, context.player, context.tile, static_cast<int>(queued.amount),
                          city ? game.city(city).radius_sq : game.rules().city.radius_sq, random);
      return raised > 0 ? OutcomeValueText(std::to_string(raised)) : std::nullopt;
    }
    case OutcomeKind::reveal_map:
      reveal_around(game, context.player, context.tile, static_cast<int>(queued.amount));
      break;
    case OutcomeKind::barbarians: return done_if(unleash_barbarians(game, context.tile, random));
    case OutcomeKind::kill_unit: lose_unit(game, context.unit, UnitLossReason::killed); break;
    case OutcomeKind::victory: declare_winner(game, context.player); break;
    // The engine has applied these, and a Message changes nothing.
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
    case OutcomeKind::add_variable:
    case OutcomeKind::give_discovery:
    case OutcomeKind::fire_event:
    case OutcomeKind::message: break;
  }
  return "";
}

/// Sends the author's message, or else the outcome's default, if it has one.
void announce(Game& game, const Outcome& outcome, const QueuedOutcome& queued, std::string value) {
  const Context& context = queued.context;
  if (!reads_news(game, context.player)) {
    return;
  }
  const PlaceholderValues values{
      .player = game.name(context.player),
      .other_player = context.other_player ? game.name(context.other_player) : "",
      .city = game.world.has(context.city) ? game.name(context.city) : "",
      .value = std::move(value),
      .year = year_text(game.rules(), game.world.date())};
  const bool is_authors = !outcome.message.empty();
  if (!is_authors && info_of(outcome.kind).default_message.is_ordinary_news) {
    return;
  }
  const std::string text = is_authors ? render_message(game.world, queued, values)
                                      : render_default_message(game.world, queued, values);
  if (!text.empty()) {
    tell(game, context.player, context.tile,
         queued.effect ? NewsCategory::event : NewsCategory::discovery,
         is_authors ? statement(news::rule_message, text)
                    : statement(news::outcome_applied, name_of(outcome.kind),
                                render_value(game.world, queued, values), text));
  }
}

/// Applies one outcome, tells the player, and logs what came of it.
void deliver(Game& game, const QueuedOutcome& queued) {
  const Outcome& outcome = game.rules().outcomes[queued.outcome];
  OutcomeValueText applied = queued.status == QueuedOutcome::Status::to_apply
                                 ? apply(game, outcome, queued)
                                 : done_if(queued.status == QueuedOutcome::Status::applied);
  LogEntry entry{game.turn(), LogEntry::Kind::applied, queued.effect, queued.outcome,
                 queued.context.player};
  if (applied) {
    announce(game, outcome, queued, std::move(*applied));
  } else {
    game.events.impossible();
    entry.kind = LogEntry::Kind::skipped;
    entry.text =
        fmt::format("The {} of [{}] was impossible, and is skipped.", name_of(outcome.kind),
                    qualified_name(game.rules(), outcome.plugin, outcome.section));
  }
  game.outbox.log(std::move(entry));
  if (queued.fault) {
    game.warnings.add(
        {code::bad_value, fault_report(game.rules(), queued.outcome, *queued.fault), outcome.span});
  }
}

void report_runaway(Game& game) {
  if (const std::vector<OutcomeId> loop = game.events.take_runaway(); !loop.empty()) {
    game.warnings.add(
        {code::event_loop,
         fmt::format("An event loop through {} passed the limit of {} firings, and was dropped.",
                     sections_text(game.rules(), loop), limits::chained_firings),
         game.rules().outcomes[loop.front()].span});
  }
}

void apply_queued_events(Game& game) {
  if (!game.events.empty()) {
    while (const QueuedOutcome* queued = game.events.next(game.world)) {
      deliver(game, *queued);
    }
    report_runaway(game);
  }
}

}  // namespace

void apply_pending_outcomes(Game& game) {
  apply_queued_events(game);
  for (int round = 1; has_waiting_edits(game); ++round) {
    if (round >= limits::script_edit_rounds) {
      game.scripts.interpreter(game).drop_waiting_edits(game);
    }
    make_waiting_edits(game);
    apply_queued_events(game);
  }
  while (!game.cities_to_rearrange.empty()) {
    arrange_workers(game, game.cities_to_rearrange.back());
  }
}

}  // namespace civrules::game
