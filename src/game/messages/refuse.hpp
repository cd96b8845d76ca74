#pragma once

#include <optional>

#include "game/messages/make_statement.hpp"
#include "game/messages/refusal.hpp"
#include "messages/refusals.hpp"

// Makes refusals from the rows of messages/refusals.hpp.

namespace civrules::game {

template <class... Parts>
Refusal refuse(const Game& game, const RefusalKind<Parts...>& kind, PartArgument<Parts>... parts) {
  return {statement(game, kind, parts...)};
}

/// For a row whose parts are not ids, and so need no game.
template <class... Parts>
Refusal refuse(const RefusalKind<Parts...>& kind, PartArgument<Parts>... parts) {
  return {statement(kind, parts...)};
}

/// Refuses if there is an obstacle, which becomes the last part.
template <class... Parts>
std::optional<Refusal> refuse_if(const std::optional<Obstacle>& obstacle, const Game& game,
                                 const RefusalKind<Parts...>& kind, const auto&... first_parts) {
  return obstacle ? std::optional(refuse(game, kind, first_parts..., *obstacle)) : std::nullopt;
}

inline std::optional<Refusal> require(bool is_fine, const RefusalKind<>& otherwise) {
  return is_fine ? std::nullopt : std::optional(refuse(otherwise));
}

}  // namespace civrules::game
