#include "game/outcome/outcome_news.hpp"

#include <algorithm>
#include <utility>

#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"

namespace civrules::game {
namespace {

/// The player whom the outcome's default message addresses: the owner of its city or unit.
PlayerId player_affected(const Game& game, const Outcome& outcome, const Context& context) {
  const ContextSlots needs = info_of(outcome.kind).needs;
  if (needs.contains(ContextSlot::city) && game.world.has(context.city)) {
    return game.city(context.city).owner;
  }
  return needs.contains(ContextSlot::unit) && game.world.has(context.unit)
             ? game.unit(context.unit).owner
             : context.player;
}

/// The place of news must not show where another's units and cities are.
bool may_show_place(const Game& game, PlayerId reader, const Context& context) {
  if (!context.tile || sees(game, reader, context.tile)) {
    return true;
  }
  const bool has_foreign_unit =
      game.world.has(context.unit) && game.unit(context.unit).owner != reader;
  return reader == context.player && knows(game, reader, context.tile) && !has_foreign_unit;
}

}  // namespace

PlaceholderValues names_in(const Game& game, const Context& context) {
  return {.player = context.player ? game.name(context.player) : "",
          .other_player = context.other_player ? game.name(context.other_player) : "",
          .city = game.world.has(context.city) ? game.name(context.city) : ""};
}

void announce_outcome(Game& game, const QueuedOutcome& queued, std::string value) {
  const Outcome& outcome = game.rules().outcomes[queued.outcome];
  const Context& context = queued.context;
  const bool is_authors = !outcome.message.empty();
  const PlayerId affected = player_affected(game, outcome, context);
  if (!is_authors && (!reads_news(game, affected) || !outcome.audience.contains(Audience::player) ||
                      info_of(outcome.kind).default_message.is_ordinary_news)) {
    return;
  }
  const std::vector<PlayerId> readers =
      is_authors ? audience_of(game.world, queued) : std::vector{affected};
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
  const bool is_rare = queued.effect && game.rules().event_effects[queued.effect].once;
  const Statement what = is_authors
                             ? statement(is_rare ? news::story_message : news::rule_message, text)
                             : statement(news::outcome_applied, name_of(outcome.kind),
                                         render_value(game.world, queued, values), text);
  for (const PlayerId reader : readers) {
    tell(game, reader, may_show_place(game, reader, context) ? context.tile : TileId(),
         queued.effect ? NewsCategory::event : NewsCategory::discovery, what);
  }
}

}  // namespace civrules::game
