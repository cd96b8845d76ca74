#pragma once

#include <cstdint>
#include <string_view>

namespace civrules {

/// Folds `value` into `hash`. The same on every machine, unlike std::hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  // The SplitMix64 finaliser.
  std::uint64_t bits = (hash ^ value) + 0x9E3779B97F4A7C15U + (hash << 6U);
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t mix(std::uint64_t hash, std::string_view text) {
  for (const char byte : text) {
    hash = mix(hash, static_cast<unsigned char>(byte));
  }
  return mix(hash, text.size());
}

}  // namespace civrules
