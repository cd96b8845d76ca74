#include "cli/games/seat_token_files.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>
#include <sys/file.h>

#include "base/files/atomic_file.hpp"
#include "base/text.hpp"
#include "cli/exit_error.hpp"
#include "cli/folders.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

/// Percent-encodes the text. The result has no dot, so that `.2` can be added to it.
std::string file_name_for(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string name;
  for (const char letter : lower_case(text)) {
    const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    name += is_plain ? std::string(1, letter)
                     : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return name.substr(name.size() - std::min(name.size(), longest));
}

std::string token_in(const fs::path& path) {
  std::string token;
  std::ifstream(path) >> token;
  return token;
}

}  // namespace

SeatTokenFiles::SeatTokenFiles(wire::ServiceAddress address) {
  if (address.is_unix()) {
    address.path = fs::absolute(address.path).lexically_normal();
  }
  subfolder_ = "seats/" + file_name_for(address.text());
}

std::vector<fs::path> SeatTokenFiles::files_of(const std::string& player) const {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const fs::path& path :
       fs::directory_iterator(fs::path(user_data_folder()) / subfolder_, ignored)) {
    if (!is_temporary(path) && (player.empty() || path.stem() == file_name_for(player))) {
      files.push_back(path);
    }
  }
  std::ranges::sort(files);
  return files;
}

std::optional<SeatCredentials> SeatTokenFiles::rejoin(ServiceClient& client,
                                                      const std::string& player) {
  for (const fs::path& path : files_of(player)) {
    const SeatCredentials credentials{.token = token_in(path)};
    // A seat that is asked for by name is taken even if a hung console still locks its file.
    if (credentials.token.empty() || (player.empty() && !lock(path))) {
      continue;
    }
    try {
      return client.join(credentials);
    } catch (const wire::RpcError& error) {
      // That token is for another game, which may be served here again some day.
      if (error.code() != wire::RpcErrorCode::not_allowed) {
        throw;
      }
    }
  }
  return std::nullopt;
}

void SeatTokenFiles::keep(const SeatCredentials& credentials) {
  const fs::path first =
      fs::path(make_data_subfolder(subfolder_)) / file_name_for(credentials.player);
  fs::path path = first;
  std::error_code failure;
  for (int number = 2;; ++number) {
    // Replacing the file of the same token drops the lock of a console that has lost the seat.
    const IfExists existing =
        token_in(path) == credentials.token ? IfExists::replace : IfExists::refuse;
    failure =
        write_atomically(path, existing, credentials.token + "\n", FileReadPermission::owner_only);
    if (failure != std::errc::file_exists) {
      break;
    }
    path = fmt::format("{}.{}", first.native(), number);
  }
  require_written(path, failure);
  lock(path);
}

bool SeatTokenFiles::lock(const fs::path& path) {
  locked_.reset(std::fopen(path.c_str(), "r"));
  return locked_ && flock(fileno(locked_.get()), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace civrules::cli
