#include "author/simulate/game_recorder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "game/player/score.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

/// By GameEndReason.
constexpr auto ending_names =
    name_list("rule", "draw", "conquest", "culture", "last_turn", "space_race");
static_assert(ending_names.size() == index_of(game::GameEndReason::space_race) + 1);

std::vector<SimulatedGameRecord::OccurrenceCount> empty_counts(const Ruleset& rules) {
  std::vector<SimulatedGameRecord::OccurrenceCount> counts;
  for (const EventType& event : rules.events) {
    counts.push_back({OccurrenceKind::event, event.name, event.name, place_of(rules, event.span)});
  }
  const auto names = event_effect_names(rules);
  for (const EventEffectId id : names.ids()) {
    const EventEffect& rule = rules.event_effects[id];
    counts.push_back(
        {OccurrenceKind::rule, names[id], qualified_name(rules, rule), place_of(rules, rule.span)});
  }
  for (const Discovery& discovery : rules.discoveries) {
    counts.push_back({OccurrenceKind::discovery, discovery.name, discovery.name,
                      place_of(rules, discovery.span)});
  }
  const auto options = option_names(rules);
  for (const ChoiceOptionId id : options.ids()) {
    const ChoiceOption& option = rules.options[id];
    counts.push_back({OccurrenceKind::option, options[id], qualified_name(rules, option),
                      place_of(rules, option.span)});
  }
  if (!rules.scripts.files.empty()) {
    counts.push_back({OccurrenceKind::event, "Script_Error", "Script_Error"});
  }
  return counts;
}

PlayerMetrics metrics_of(const game::Game& game, PlayerId id) {
  const Player& player = game.player(id);
  std::int64_t citizens = 0;
  for (const CityId city : player.cities) {
    citizens += game.city(city).size;
  }
  return {std::ssize(player.cities), citizens,
          std::ssize(player.units),  player.tech_count(),
          game.player(id).gold,      score_of(game, id)};
}

}  // namespace

GameRecorder::GameRecorder(const game::Game& game, bool wants_curves)
    : game_(game),
      wants_curves_(wants_curves),
      record_{.first_turn = game.turn(), .counts = empty_counts(game.rules())},
      noted_(record_.counts.size()),
      balance_(game) {
  note_counts(game.turn());
  if (game.turn() > 1) {
    // All that was just noted belongs to earlier turns.
    for (SimulatedGameRecord::OccurrenceCount& count : record_.counts) {
      count.by_turn.clear();
    }
  }
  if (wants_curves_) {
    record_totals();
  }
}

void GameRecorder::note_turn() {
  const int turn_played = record_.first_turn + record_.turns++;
  note_counts(turn_played);
  balance_.note_turn(turn_played);
  if (wants_curves_) {
    record_totals();
  }
}

SimulatedGameRecord GameRecorder::finish() {
  if (!wants_curves_) {
    record_totals();
  }
  std::ranges::move(balance_.finish(), std::back_inserter(record_.counts));
  record_.state_hash = game_.state_hash();
  const auto& ending = game_.state.ending;
  record_.ending = ending ? ending_names[index_of(ending->reason)] : "";
  for (const PlayerId id : game_.world.players()) {
    if (!game_.player(id).is_barbarian()) {
      const std::optional<AiLevel> level = game_.player(id).ai;
      record_.players.push_back({.name = game_.name(id),
                                 .metrics = metrics_of(game_, id),
                                 .alive = game_.player(id).alive,
                                 .won = ending && std::ranges::count(ending->winners, id) > 0,
                                 .level = level ? lower_case(name_of(*level)) : ""});
    }
  }
  return std::move(record_);
}

void GameRecorder::note_counts(int turn_played) {
  std::size_t next = 0;
  const auto note = [&](std::int64_t count, EventId event) {
    // Playing a turn also fires the next turn's Turn_Start and Unit_Turn, which count for that next
    // turn.
    const int turn = event == id_of(Event::turn_start) || event == id_of(Event::unit_turn)
                         ? game_.turn()
                         : turn_played;
    if (const std::int64_t times = count - std::exchange(noted_[next], count); times > 0) {
      record_.counts[next].by_turn[turn] += times;
    }
    ++next;
  };
  const Ruleset& rules = game_.rules();
  for (const EventId id : rules.events.ids()) {
    note(game_.events.times_fired(id), id);
  }
  for (const EventEffectId id : rules.event_effects.ids()) {
    note(game_.events.times_fired(id), rules.event_effects[id].event);
  }
  for (const DiscoveryId id : rules.discoveries.ids()) {
    note(game_.events.times_gained(id), id_of(Event::discovery_gained));
  }
  for (const ChoiceOptionId id : rules.options.ids()) {
    note(game_.events.times_taken(id), {});
  }
  if (!rules.scripts.files.empty() && game_.scripts.state) {
    note(game_.scripts.state->error_count, {});
  }
}

void GameRecorder::record_totals() {
  SimulatedGameRecord::TurnTotals& census = record_.totals_by_turn.emplace_back();
  for (const PlayerId id : game_.world.players()) {
    if (!game_.player(id).is_barbarian()) {
      ++census.players;
      std::ranges::transform(census.totals, metrics_of(game_, id), census.totals.begin(),
                             std::plus());
    }
  }
}

}  // namespace civrules::author
