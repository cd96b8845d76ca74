#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "engine/context.hpp"

namespace civrules::service {

/// Compares in constant time, so that timing does not show how near a guess was. Nothing matches an
/// empty token.
bool token_matches(std::string_view guess, std::string_view token);

/// The token of each seat that has been taken. They are kept apart from the saved game, so that it
/// can be passed around: in GAME.seats, a line each, with the player's number and the game's id.
/// Another game may have had that name, or may take it, so lines of other ids are left as they are.
class SeatTokens {
 public:
  SeatTokens() = default;
  /// The tokens are stored beside the game at `game_path`, or only in memory if that is empty.
  SeatTokens(std::string game_path, std::string game_id);

  /// The token of a player's seat. Empty if the seat is free.
  std::string_view of(PlayerId player) const;
  /// The player whose seat has this token, or a null id.
  PlayerId holder_of(std::string_view token) const;

  // Each change is on disk when it returns, or else is not made.

  [[nodiscard]] std::optional<Failure> issue(PlayerId player);
  [[nodiscard]] std::optional<Failure> revoke(PlayerId player);
  /// Writes the file again if it is gone, or if the game has moved.
  [[nodiscard]] std::optional<Failure> keep_beside(const std::string& game_path);

 private:
  using TokenMap = std::map<PlayerId, std::string>;

  /// Adds this game's tokens to `tokens`, and gives the other lines.
  std::string read_file(TokenMap& tokens) const;
  std::optional<Failure> replace(TokenMap tokens);

  std::string game_path_;
  std::string game_id_;
  TokenMap tokens_;
};

}  // namespace civrules::service
