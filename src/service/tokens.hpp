#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/context.hpp"
#include "game/refusal.hpp"

namespace civrules::service {

/// Its time says nothing of how near a guess was. Nothing matches an empty token.
bool is_token(std::string_view guess, std::string_view token);

/// Replaces a file with one that only its owner can read. It is on disk when this returns.
[[nodiscard]] game::Verdict write_secret(const std::string& path, std::string_view text);

/// The token of each seat that has been taken. They are kept apart from the saved game, so that it
/// can be passed around.
class SeatTokens {
 public:
  SeatTokens() = default;
  /// Kept in that file. `is_new_game` ignores what is there.
  SeatTokens(std::string path, bool is_new_game);

  /// Empty for a seat that is free.
  std::string_view of(PlayerId player) const;
  /// Nothing if no seat has it.
  PlayerId holder_of(std::string_view token) const;

  [[nodiscard]] game::Verdict issue(PlayerId player);
  [[nodiscard]] game::Verdict revoke(PlayerId player);

 private:
  using Tokens = std::map<PlayerId, std::string>;

  game::Verdict replace(Tokens tokens);

  std::string path_;
  Tokens tokens_;
};

}  // namespace civrules::service
