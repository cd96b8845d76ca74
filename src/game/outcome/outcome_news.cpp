#include "game/outcome/outcome_news.hpp"

#include <algorithm>
#include <utility>

#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"

namespace civrules::game {

PlaceholderValues names_in(const Game& game, const Context& context) {
  return {.player = context.player ? game.name(context.player) : "",
          .other_player = context.other_player ? game.name(context.other_player) : "",
          .city = game.world.has(context.city) ? game.name(context.city) : "",
          .year = year_text(game.rules(), game.world.date())};
}

void announce_outcome(Game& game, const QueuedOutcome& queued, std::string value) {
  const Outcome& outcome = game.rules().outcomes[queued.outcome];
  const Context& context = queued.context;
  const bool is_authors = !outcome.message.empty();
  if (!is_authors &&
      (!reads_news(game, context.player) || !outcome.audience.contains(Audience::player) ||
       info_of(outcome.kind).default_message.is_ordinary_news)) {
    return;
  }
  const std::vector<PlayerId> readers =
      is_authors ? audience_of(game.world, queued) : std::vector{context.player};
  if (std::ranges::none_of(readers, [&](PlayerId id) { return reads_news(game, id); })) {
    return;
  }
  PlaceholderValues values = names_in(game, context);
  values.value = std::move(value);
  const std::string text = is_authors ? render_message(game.world, queued, values)
                                      : render_default_message(game.world, queued, values);
  if (text.empty()) {
    return;
  }
  const Statement what = is_authors ? statement(news::rule_message, text)
                                    : statement(news::outcome_applied, name_of(outcome.kind),
                                                render_value(game.world, queued, values), text);
  for (const PlayerId reader : readers) {
    // The place of another's news would show where its units and cities are.
    const bool shows_place =
        reader == context.player || (context.tile && sees(game, reader, context.tile));
    tell(game, reader, shows_place ? context.tile : TileId(),
         queued.effect ? NewsCategory::event : NewsCategory::discovery, what);
  }
}

}  // namespace civrules::game
