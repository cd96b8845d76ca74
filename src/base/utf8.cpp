#include "base/utf8.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include <utf8proc.h>

namespace civrules {
namespace {

constexpr std::string_view replacement_character = "\uFFFD";

bool starts_with_eight_ascii_bytes(std::string_view text) {
  std::uint64_t word = 0;
  if (text.size() < sizeof word) {
    return false;
  }
  std::memcpy(&word, text.data(), sizeof word);
  return (word & 0x8080808080808080U) == 0;
}

bool is_printable(char32_t code_point) {
  return code_point == '\t' || code_point == '\n' ||
         utf8proc_category(static_cast<utf8proc_int32_t>(code_point)) != UTF8PROC_CATEGORY_CC;
}

}  // namespace

Utf8Character first_character(std::string_view text) {
  if (const auto byte = static_cast<unsigned char>(text.front()); byte < 0x80) {
    return {byte};
  }
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t bytes = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  if (bytes < 0) {
    return {};
  }
  return {static_cast<char32_t>(code_point), static_cast<std::size_t>(bytes)};
}

std::string utf8_of(char32_t code_point) {
  const auto code = static_cast<utf8proc_int32_t>(code_point);
  if (!utf8proc_codepoint_valid(code)) {
    return std::string(replacement_character);
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t count = utf8proc_encode_char(code, bytes.data());
  return {bytes.begin(), bytes.begin() + count};
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    // A load checks whole files, which are nearly all ASCII.
    if (starts_with_eight_ascii_bytes(text)) {
      text.remove_prefix(sizeof(std::uint64_t));
      continue;
    }
    const Utf8Character character = first_character(text);
    if (!character.code_point) {
      return false;
    }
    text.remove_prefix(character.bytes);
  }
  return true;
}

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    text.remove_prefix(first_character(text).bytes);
  }
  return count;
}

std::string_view cut_to(std::string_view text, std::size_t bytes) {
  std::size_t kept = text.size() <= bytes ? text.size() : 0;
  while (kept < text.size()) {
    const std::size_t next = kept + first_character(text.substr(kept)).bytes;
    if (next > bytes) {
      break;
    }
    kept = next;
  }
  return text.substr(0, kept);
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    return std::string(text);
  }
  std::string clean;
  clean.reserve(text.size());
  while (!text.empty()) {
    const auto [code_point, bytes] = first_character(text);
    clean +=
        code_point && is_printable(*code_point) ? text.substr(0, bytes) : replacement_character;
    text.remove_prefix(bytes);
  }
  return clean;
}

}  // namespace civrules
