#include "cli/games/saved_games.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "cli/folders.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".civrules";

std::string folder_name(SavedGameKind kind) {
  return kind == SavedGameKind::played ? "games" : "served";
}

}  // namespace

std::optional<std::string> latest_saved_game(SavedGameKind kind) {
  std::error_code ignored;
  std::optional<fs::directory_entry> latest;
  const fs::path folder = fs::path(user_data_folder()) / folder_name(kind);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == extension && entry.file_size(ignored) > 0 &&
        (!latest || entry.last_write_time(ignored) > latest->last_write_time(ignored))) {
      latest = entry;
    }
  }
  return latest ? std::optional(latest->path().string()) : std::nullopt;
}

std::string path_for_new_game(const game::Game& game, SavedGameKind kind) {
  std::error_code ignored;
  const fs::path folder = make_data_subfolder(folder_name(kind));
  for (int number = 1;; ++number) {
    const fs::path path = folder / fmt::format("{}-{}{}", game.rules().name, number, extension);
    if (!fs::exists(path, ignored)) {
      return path;
    }
  }
}

}  // namespace civrules::cli
