#include "service/tokens.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "base/files/atomic_file.hpp"
#include "base/text.hpp"

namespace civrules::service {
namespace {

std::string seats_file_of(const std::string& game_path) {
  return game_path + ".seats";
}

}  // namespace

bool token_matches(std::string_view guess, std::string_view token) {
  if (token.empty()) {
    return false;
  }
  std::size_t difference = guess.size() ^ token.size();
  for (std::size_t i = 0; i < guess.size(); ++i) {
    difference |= static_cast<unsigned char>(guess[i] ^ token[i % token.size()]);
  }
  return difference == 0;
}

SeatTokens::SeatTokens(std::string game_path, std::string game_id)
    : game_path_(std::move(game_path)), game_id_(std::move(game_id)) {
  if (!game_path_.empty()) {
    read_file(tokens_);
  }
}

std::string SeatTokens::read_file(TokenMap& tokens) const {
  std::string others;
  std::ifstream file(seats_file_of(game_path_));
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> words = split(trim(line), ' ');
    const auto player = parse_integer(words.front());
    if (player && words.size() >= 2 && (words.size() > 2 ? words[2] : "") == game_id_) {
      tokens[PlayerId(*player)] = words[1];
    } else {
      others += line + '\n';
    }
  }
  return others;
}

std::string_view SeatTokens::of(PlayerId player) const {
  const auto found = tokens_.find(player);
  return found != tokens_.end() ? found->second : std::string_view();
}

PlayerId SeatTokens::holder_of(std::string_view token) const {
  for (const auto& [player, its_token] : tokens_) {
    if (token_matches(token, its_token)) {
      return player;
    }
  }
  return {};
}

std::optional<Failure> SeatTokens::issue(PlayerId player) {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0) {
    return Failure("Cannot make a token: {}.", std::strerror(errno));
  }
  TokenMap tokens = tokens_;
  tokens[player] = fmt::format("{:016x}{:016x}", bits[0], bits[1]);
  return replace(std::move(tokens));
}

std::optional<Failure> SeatTokens::revoke(PlayerId player) {
  TokenMap tokens = tokens_;
  tokens.erase(player);
  return replace(std::move(tokens));
}

std::optional<Failure> SeatTokens::keep_beside(const std::string& game_path) {
  game_path_ = game_path;
  if (game_path_.empty()) {
    return std::nullopt;
  }
  TokenMap stored;
  read_file(stored);
  return stored == tokens_ ? std::nullopt : replace(tokens_);
}

std::optional<Failure> SeatTokens::replace(TokenMap tokens) {
  if (!game_path_.empty()) {
    TokenMap outdated;
    std::string text = read_file(outdated);
    for (const auto& [player, token] : tokens) {
      text += fmt::format("{} {} {}\n", player.value(), token, game_id_);
    }
    const std::string path = seats_file_of(game_path_);
    if (const auto failure =
            write_atomically(path, IfExists::replace, text, FileReadPermission::owner_only)) {
      return Failure("Cannot write {}: {}.", path, failure.message());
    }
  }
  tokens_ = std::move(tokens);
  return std::nullopt;
}

}  // namespace civrules::service
