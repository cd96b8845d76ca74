#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/games/service_client.hpp"

namespace civrules::cli {

/// The tokens of the user's seats at one address, a file for each. A file is named after its
/// player: `ann`, and then `ann.2` and so on for seats of that name in other games. The one in use
/// is locked, so that a second console of the same user takes another seat.
class SeatTokenFiles {
 public:
  explicit SeatTokenFiles(wire::ServiceAddress address);

  /// Rejoins the game with a stored token: one of `player`'s, or any if `player` is empty.
  std::optional<SeatCredentials> rejoin(ServiceClient& client, const std::string& player);
  /// Stores the token, and never overwrites another. Throws an ExitError if the file cannot be
  /// written.
  void keep(const SeatCredentials& credentials);

 private:
  /// The player's token files, or every player's if `player` is empty.
  std::vector<std::filesystem::path> files_of(const std::string& player) const;
  bool lock(const std::filesystem::path& path);

  /// The folder for this address, relative to the user's data folder.
  std::string subfolder_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> locked_{nullptr, std::fclose};
};

}  // namespace civrules::cli
