#pragma once

#include "game/messages/make_statement.hpp"
#include "messages/news.hpp"

// Sends news to people. Computer players get none, and no statement is made for them.

namespace civrules::game {

/// News of no one place, for a caller that delivers it itself. Its parts must need no game.
template <class... Parts>
Message message_of(int turn, const NewsKind<Parts...>& kind, PartArgument<Parts>... parts) {
  return {statement(kind, parts...), turn, kind.category, {}};
}

inline bool reads_news(const Game& game, PlayerId player) {
  return player && !game.player(player).ai;
}

/// At `limits::waiting_messages` it drops the player's older messages, with a warning.
void send_message(Game& game, PlayerId to, Message message);

/// Sends any statement, such as a refusal, in a category that the caller chooses.
inline void tell(Game& game, PlayerId to, TileId where, NewsCategory category,
                 const Statement& what) {
  if (reads_news(game, to)) {
    send_message(game, to, {what, game.turn(), category, where});
  }
}

/// `where` may be nothing.
template <class... Parts>
void tell(Game& game, PlayerId to, TileId where, const NewsKind<Parts...>& kind,
          PartArgument<Parts>... parts) {
  if (reads_news(game, to)) {
    send_message(game, to, {statement(game, kind, parts...), game.turn(), kind.category, where});
  }
}

/// Tells the owner of the city that is the first part.
template <class... Parts>
void tell_owner(Game& game, const NewsKind<CityId, Parts...>& kind, CityId city,
                PartArgument<Parts>... parts) {
  tell(game, game.city(city).owner, game.city(city).tile, kind, city, parts...);
}

/// Tells the owner of the unit that is the first part.
template <class... Parts>
void tell_owner(Game& game, const NewsKind<UnitId, Parts...>& kind, UnitId unit,
                PartArgument<Parts>... parts) {
  tell(game, game.unit(unit).owner, game.unit(unit).tile, kind, unit, parts...);
}

template <class... Parts>
void tell_everyone(Game& game, const NewsKind<Parts...>& kind, PartArgument<Parts>... parts) {
  for (const PlayerId player : game.world.players()) {
    tell(game, player, {}, kind, parts...);
  }
}

}  // namespace civrules::game
