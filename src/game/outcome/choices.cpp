#include "game/outcome/choices.hpp"

#include <algorithm>

#include "game/messages/tell.hpp"
#include "game/outcome/outcome_news.hpp"
#include "game/outcome/outcomes.hpp"

namespace civrules::game {
namespace {

ContextNames names_from(const Game& game) {
  return [&game](const Context& context) { return names_in(game, context); };
}

void take_default(Game& game, const DeferredOutcome& open) {
  const Context context = open.parts.in(game.world);
  const ChoiceOptionId option =
      context.player ? default_option(game.world, choice_of(game.rules(), open), context)
                     : ChoiceOptionId();
  if (option && reads_news(game, context.player)) {
    tell(game, context.player, context.tile, news::choice_defaulted, open.number,
         render_text(game.world, game.rules().options[option].text, context,
                     names_in(game, context)));
  }
  game.events.answer(game.world, open.number, option);
  apply_pending_outcomes(game);
}

}  // namespace

std::vector<OfferedChoice> open_choices(const Game& game, PlayerId player) {
  std::vector<OfferedChoice> offered;
  for (const DeferredOutcome& open : game.events.deferred.choices) {
    if (open.parts.player == player && game.player(player).alive) {
      offered.push_back(describe_choice(game.world, open, names_from(game)));
    }
  }
  return offered;
}

const DeferredOutcome* choice_for(const Game& game, PlayerId player, const Choose& order) {
  for (const DeferredOutcome& open : game.events.deferred.choices) {
    if (open.parts.player == player && (order.choice == 0 || order.choice == open.number) &&
        std::ranges::count(choice_of(game.rules(), open).options, order.option) > 0) {
      return &open;
    }
  }
  return nullptr;
}

std::string why_closed(const Game& game, const DeferredOutcome& open, ChoiceOptionId option) {
  return why_closed(game.world, game.rules().options[option], open.parts.in(game.world),
                    names_from(game));
}

void announce_newest_choice(Game& game) {
  const DeferredOutcome& open = game.events.deferred.choices.back();
  if (reads_news(game, open.parts.player)) {
    const Context context = open.parts.in(game.world);
    tell(game, context.player, context.tile, news::choice_offered, open.number,
         render_text(game.world, choice_of(game.rules(), open).text, context,
                     names_in(game, context)));
  }
}

void extend_unseen_choices(Game& game, PlayerId actor, std::int64_t last_seen) {
  std::vector<DeferredOutcome>& choices = game.events.deferred.choices;
  for (auto open = choices.rbegin(); open != choices.rend() && open->number > last_seen; ++open) {
    // Computer players move once the people are done.
    const PlayerId player = open->parts.player;
    if (game.data(player).ended_turn || (actor && actor != player && game.player(actor).ai)) {
      open->turns_left = 2;
    }
  }
}

void take_default_options(Game& game) {
  std::vector<DeferredOutcome> due;
  for (DeferredOutcome& open : game.events.deferred.choices) {
    if (open.turns_left == 1) {
      due.push_back(open);
    } else {
      --open.turns_left;
    }
  }
  for (const DeferredOutcome& open : due) {
    take_default(game, open);
  }
}

}  // namespace civrules::game
