#include "service/tokens.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <unistd.h>

#include "base/atomic_file.hpp"
#include "base/text.hpp"

namespace civrules::service {

bool is_token(std::string_view guess, std::string_view token) {
  if (token.empty()) {
    return false;
  }
  std::size_t difference = guess.size() ^ token.size();
  for (std::size_t i = 0; i < guess.size(); ++i) {
    difference |= static_cast<unsigned char>(guess[i] ^ token[i % token.size()]);
  }
  return difference == 0;
}

std::string seats_file_of(const std::string& game_path) {
  return game_path + ".seats";
}

// A line of the file is a player's number and its token, or else "kept" and a count.
SeatTokens::SeatTokens(std::string game_path, bool is_new_game) : game_path_(std::move(game_path)) {
  if (is_new_game || game_path_.empty()) {
    return;
  }
  std::ifstream file(seats_file_of(game_path_));
  for (std::string key, value; file >> key >> value;) {
    if (const auto player = parse_integer(key)) {
      contents_.tokens[PlayerId(*player)] = value;
    } else if (key == "kept") {
      contents_.seats_kept = static_cast<int>(parse_integer(value).value_or(0));
    }
  }
}

std::string_view SeatTokens::of(PlayerId player) const {
  const auto found = contents_.tokens.find(player);
  return found != contents_.tokens.end() ? found->second : std::string_view();
}

PlayerId SeatTokens::holder_of(std::string_view token) const {
  for (const auto& [player, its_token] : contents_.tokens) {
    if (is_token(token, its_token)) {
      return player;
    }
  }
  return {};
}

game::Verdict SeatTokens::issue(PlayerId player) {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0) {
    return game::refuse("Cannot make a token: {}.", std::strerror(errno));
  }
  Contents next = contents_;
  next.tokens[player] = fmt::format("{:016x}{:016x}", bits[0], bits[1]);
  return replace(std::move(next));
}

game::Verdict SeatTokens::revoke(PlayerId player) {
  Contents next = contents_;
  next.tokens.erase(player);
  return replace(std::move(next));
}

game::Verdict SeatTokens::set_seats_kept(int count) {
  return replace({contents_.tokens, count});
}

game::Verdict SeatTokens::keep_beside(const std::string& game_path) {
  std::error_code ignored;
  if (game_path == game_path_ && std::filesystem::exists(seats_file_of(game_path), ignored)) {
    return std::nullopt;
  }
  game_path_ = game_path;
  return replace(contents_);
}

game::Verdict SeatTokens::replace(Contents contents) {
  std::string text;
  for (const auto& [player, token] : contents.tokens) {
    text += fmt::format("{} {}\n", player.value(), token);
  }
  text += fmt::format("kept {}\n", contents.seats_kept);
  if (!game_path_.empty()) {
    const std::string path = seats_file_of(game_path_);
    if (const auto failure = write_atomically(path, Existing::replace, text, Readers::owner_only)) {
      return game::refuse("Cannot write {}: {}.", path, failure.message());
    }
  }
  contents_ = std::move(contents);
  return std::nullopt;
}

}  // namespace civrules::service
