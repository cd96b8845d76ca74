#include "service/tokens.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>

#include <unistd.h>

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

game::Verdict write_secret(const std::string& path, std::string_view text) {
  std::string draft = path + ".XXXXXX";
  const int file = mkstemp(draft.data());
  const bool is_written = file >= 0 && write(file, text.data(), text.size()) == std::ssize(text) &&
                          fsync(file) == 0 && std::rename(draft.c_str(), path.c_str()) == 0;
  game::Verdict failure;
  if (!is_written) {
    failure = game::refuse("Cannot write {}: {}.", path, std::strerror(errno));
    unlink(draft.c_str());
  }
  if (file >= 0) {
    close(file);
  }
  return failure;
}

SeatTokens::SeatTokens(std::string path, bool is_new_game) : path_(std::move(path)) {
  if (is_new_game) {
    unlink(path_.c_str());
  }
  std::ifstream file(path_);
  int player = 0;
  for (std::string token; file >> player >> token;) {
    tokens_[PlayerId(player)] = token;
  }
}

std::string_view SeatTokens::of(PlayerId player) const {
  const auto found = tokens_.find(player);
  return found != tokens_.end() ? found->second : std::string_view();
}

PlayerId SeatTokens::holder_of(std::string_view token) const {
  for (const auto& [player, its_token] : tokens_) {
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
  Tokens tokens = tokens_;
  tokens[player] = fmt::format("{:016x}{:016x}", bits[0], bits[1]);
  return replace(std::move(tokens));
}

game::Verdict SeatTokens::revoke(PlayerId player) {
  Tokens tokens = tokens_;
  tokens.erase(player);
  return replace(std::move(tokens));
}

game::Verdict SeatTokens::replace(Tokens tokens) {
  std::string text;
  for (const auto& [player, token] : tokens) {
    text += fmt::format("{} {}\n", player.value(), token);
  }
  game::Verdict failure = path_.empty() ? std::nullopt : write_secret(path_, text);
  if (!failure) {
    tokens_ = std::move(tokens);
  }
  return failure;
}

}  // namespace civrules::service
