#include "game/outcome/outcomes.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "game/city/workers.hpp"
#include "game/outcome/apply_outcome.hpp"
#include "game/outcome/choices.hpp"
#include "game/outcome/outcome_news.hpp"
#include "game/scripts/signals.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

/// Applies one outcome, tells the player, and logs what came of it.
void deliver(Game& game, const QueuedOutcome& queued) {
  const Outcome& outcome = game.rules().outcomes[queued.outcome];
  OutcomeValueText applied = apply_outcome(game, queued);
  LogEntry entry{game.turn(), LogEntry::Kind::applied, queued.effect, queued.outcome,
                 queued.context.player};
  if (applied) {
    announce_outcome(game, queued, std::move(*applied));
    if (outcome.kind == OutcomeKind::choice) {
      announce_newest_choice(game);
    }
  } else {
    game.events.impossible();
    entry.kind = LogEntry::Kind::skipped;
    entry.text = fmt::format("The {} of [{}] was impossible, and is skipped.",
                             name_of(outcome.kind), qualified_name(game.rules(), outcome));
  }
  if (!game.outbox.log(std::move(entry))) {
    game.warnings.add({code::limit_exceeded,
                       fmt::format("A command has more than {} outcomes. The rest happen, but the "
                                   "history does not record them.",
                                   limits::logged_outcomes)});
  }
  if (!queued.fault.empty()) {
    game.warnings.add({code::bad_value, fault_report(game.rules(), queued), outcome.span});
  }
}

void report_runaway(Game& game) {
  if (const std::vector<OutcomeId> loop = game.events.take_runaway(); !loop.empty()) {
    game.warnings.add(
        {code::event_loop,
         fmt::format("An event loop through {} passed the limit of {}, and was dropped.",
                     sections_text(game.rules(), loop), game.events.runaway_limit()),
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

void apply_outcomes_between_steps(Game& game) {
  if (game.scripts.progress.open_steps == 0 && !game.events.outcome_under_way()) {
    apply_queued_events(game);
  }
}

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
