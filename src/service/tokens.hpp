#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/context.hpp"
#include "game/refusal.hpp"

namespace civrules::service {

/// Its time says nothing of how near a guess was. Nothing matches an empty token.
bool is_token(std::string_view guess, std::string_view token);

/// The file in which a served game's tokens are kept.
std::string seats_file_of(const std::string& game_path);

/// The token of each seat that has been taken. They are kept apart from the saved game, so that it
/// can be passed around.
class SeatTokens {
 public:
  SeatTokens() = default;
  /// Kept beside that game, unless the path is empty. `is_new_game` ignores what is there.
  SeatTokens(std::string game_path, bool is_new_game);

  /// Empty for a seat that is free.
  std::string_view of(PlayerId player) const;
  /// Nothing if no seat has it.
  PlayerId holder_of(std::string_view token) const;

  /// How many seats have ever been set aside for people.
  int seats_kept() const { return contents_.seats_kept; }

  // Each change is on disk when it returns, or else is not made.

  [[nodiscard]] game::Verdict issue(PlayerId player);
  [[nodiscard]] game::Verdict revoke(PlayerId player);
  [[nodiscard]] game::Verdict set_seats_kept(int count);
  /// Writes the file again if it is gone, or if the game has moved.
  [[nodiscard]] game::Verdict keep_beside(const std::string& game_path);

 private:
  struct Contents {
    std::map<PlayerId, std::string> tokens;
    int seats_kept = 0;
  };

  game::Verdict replace(Contents contents);

  std::string game_path_;
  Contents contents_;
};

}  // namespace civrules::service
