#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "engine/context.hpp"

namespace civrules::service {

/// Its time says nothing of how near a guess was. Nothing matches an empty token.
bool is_token(std::string_view guess, std::string_view token);

/// The token of each seat that has been taken. They are kept apart from the saved game, so that it
/// can be passed around: in GAME.seats, a line each, with the player's number and the game's id.
/// Another game may have had that name, or may take it, so lines of other ids are left as they are.
class SeatTokens {
 public:
  SeatTokens() = default;
  /// Kept beside that game, unless the path is empty.
  SeatTokens(std::string game_path, std::string game_id);

  /// Empty for a seat that is free.
  std::string_view of(PlayerId player) const;
  /// Nothing if no seat has it.
  PlayerId holder_of(std::string_view token) const;

  // Each change is on disk when it returns, or else is not made.

  [[nodiscard]] std::optional<Failure> issue(PlayerId player);
  [[nodiscard]] std::optional<Failure> revoke(PlayerId player);
  /// Writes the file again if it is gone, or if the game has moved.
  [[nodiscard]] std::optional<Failure> keep_beside(const std::string& game_path);

 private:
  using Tokens = std::map<PlayerId, std::string>;

  /// Adds this game's tokens to `tokens`, and gives the other lines.
  std::string read_file(Tokens& tokens) const;
  std::optional<Failure> replace(Tokens tokens);

  std::string game_path_;
  std::string game_id_;
  Tokens tokens_;
};

}  // namespace civrules::service
