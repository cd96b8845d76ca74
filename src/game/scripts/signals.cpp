#include "game/scripts/signals.hpp"

#include <utility>

#include "game/player/research.hpp"
#include "game/scripts/reasons.hpp"
#include "game/unit/relocation.hpp"

namespace civrules::game {
namespace {

/// Sends the signal if every id among its arguments names something.
template <class... Arguments>
void signal_if_complete(Game& game, ScriptSignal which, const Arguments&... arguments) {
  if ((!std::holds_alternative<std::monostate>(script_value(arguments)) && ...)) {
    signal_between_steps(game, which, arguments...);
  }
}

/// The event's own hut, or one on its tile, or else the first kind of hut in the ruleset.
std::string_view hut_name(const Game& game, const Context& context) {
  if (context.extra) {
    return game.rules().extras[context.extra].name;
  }
  const ExtraSet& huts = game.tables().huts;
  const ExtraSet here = context.tile ? game.world.ground(context.tile).extras & huts : ExtraSet();
  const ExtraSet& choice = here.empty() ? huts : here;
  return choice.empty() ? "" : std::string_view(game.rules().extras[*choice.begin()].name);
}

}  // namespace

void send_signal(Game& game, ScriptSignal which, std::span<const ScriptValue> arguments) {
  GameScripts::Progress& progress = game.scripts.progress;
  const int mid_step = progress.open_steps > 0 ? 1 : 0;
  progress.mid_step_signals += mid_step;
  game.scripts.interpreter(game).call_handlers(game, which, arguments);
  progress.mid_step_signals -= mid_step;
}

void make_waiting_edits(Game& game) {
  GameScripts::Progress& progress = game.scripts.progress;
  if (progress.open_steps > 0) {
    return;
  }
  if (progress.has_waiting_edits) {
    game.scripts.interpreter(game).make_waiting_edits(game);
  }
  for (const TileId tile : std::exchange(progress.tiles_to_clear, {})) {
    clear_stranded(game, tile);
  }
}

void start_scripts(Game& game, ScriptInterpreterFactory factory) {
  game.scripts.factory = factory;
  if (!game.scripts.state && !game.rules().scripts.files.empty()) {
    game.scripts.interpreter(game).run_files(game);
  }
}

void signal_event(Game& game, EventId event, const Context& context) {
  using enum ScriptSignal;
  const auto is = [&](Event built_in) { return event == id_of(built_in); };
  const int topic = context.topic.value;
  if (is(Event::hut) || is(Event::hut_frighten)) {
    signal_if_complete(game, is(Event::hut) ? hut_enter : hut_frighten, context.unit,
                       hut_name(game, context));
  } else if (is(Event::city_built)) {
    signal_if_complete(game, city_built, context.city);
  } else if (is(Event::city_grew)) {
    signal_if_complete(game, city_size_change, context.city, 1, CitySizeReason::growth);
  } else if (is(Event::city_taken)) {
    signal_if_complete(game, city_transferred, context.city, context.other_player, context.player,
                       context.reason == EventReason::incited ? CityTransferReason::incited
                                                              : CityTransferReason::conquest);
  } else if (is(Event::unit_built)) {
    signal_if_complete(game, unit_built, context.unit, context.city);
  } else if (is(Event::building_built)) {
    signal_if_complete(game, building_built, context.building, context.city);
  } else if (is(Event::disaster)) {
    signal_if_complete(game, disaster_occurred, DisasterId(topic), context.city,
                       context.reason != EventReason::harmless);
  } else if (is(Event::achievement_gained)) {
    signal_if_complete(game, achievement_gained, AchievementId(topic), context.player, true);
  } else if (is(Event::tech_researched) && topic >= 0 && context.player) {
    signal_tech(game, context.player, TechId(topic), "researched");
  } else if (is(Event::turn_start)) {
    signal_between_steps(game, turn_begin, game.turn(), game.world.date().year);
  }
}

}  // namespace civrules::game
