#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/remote_game.hpp"

namespace civrules::cli {

/// The tokens of the user's seats at one address, a file for each. A file is named after its
/// player: `ann`, and then `ann.2` and so on for seats of that name in other games. The one in use
/// is locked, so that a second console of the same user takes another seat.
class SeatTokenFiles {
 public:
  explicit SeatTokenFiles(wire::Address address);

  /// Comes back to one of the seats; to `player`'s, unless that is empty.
  std::optional<SeatCredentials> rejoin(RemoteGame& game, const std::string& player);
  /// Never displaces another token. Throws an ExitError if the file cannot be written.
  void keep(const SeatCredentials& credentials);

 private:
  /// Those of every player, if `player` is empty.
  std::vector<std::filesystem::path> files_of(const std::string& player) const;
  bool lock(const std::filesystem::path& path);

  /// Within the user's data folder.
  std::string subfolder_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> locked_{nullptr, std::fclose};
};

}  // namespace civrules::cli
