#include "author/lsp/positions.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <tuple>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace civrules::author::lsp {
namespace {

std::size_t utf16_units(const Utf8Character& character) {
  return character.code_point > U'\uFFFF' ? 2 : 1;
}

}  // namespace

LineIndex::LineIndex(std::string_view text, std::size_t start) : text_(text), starts_{start} {
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
      starts_.push_back(at + 1);
    }
  }
}

std::size_t LineIndex::offset_of(const Json& position) const {
  const auto line = position.at("line").get<std::size_t>();
  if (line >= starts_.size()) {
    return text_.size();
  }
  const auto column = position.at("character").get<std::size_t>();
  std::size_t at = starts_[line];
  for (std::size_t units = 0;
       units < column && at < text_.size() && text_[at] != '\n' && text_[at] != '\r';) {
    const Utf8Character character = first_character(text_.substr(at));
    units += utf16_units(character);
    at += character.bytes;
  }
  return at;
}

TextRange LineIndex::range_of(const Json& range) const {
  const std::size_t start = offset_of(range.at("start"));
  return {start, std::max(start, offset_of(range.at("end")))};
}

Json LineIndex::json_of(std::size_t offset) const {
  offset = std::clamp(offset, starts_.front(), text_.size());
  const auto line = std::ranges::upper_bound(starts_, offset) - 1;
  constexpr std::size_t bytes_between_known_columns = 256;
  std::size_t from = *line;
  std::size_t units = 0;
  if (auto known = known_columns_.upper_bound(offset);
      known != known_columns_.begin() && (--known)->first > from) {
    std::tie(from, units) = *known;
  }
  for (std::size_t at = from; at < offset;) {
    if (at - from >= bytes_between_known_columns) {
      known_columns_.emplace(at, units);
      from = at;
    }
    const Utf8Character character = first_character(text_.substr(at));
    units += utf16_units(character);
    at += character.bytes;
  }
  return {{"line", line - starts_.begin()}, {"character", units}};
}

Json LineIndex::json_of(TextRange range) const {
  return {{"start", json_of(range.start)}, {"end", json_of(range.end)}};
}

std::string path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (!same_name(uri.substr(0, start.size()), start) ||
        uri.substr(start.size()).starts_with('/')) {
      continue;
    }
    std::string path;
    for (std::size_t at = start.size() - 1; at < uri.size(); ++at) {
      const std::string_view digits = uri.substr(at + 1, 2);
      unsigned char byte = 0;
      const bool is_escape =
          uri[at] == '%' && digits.size() == 2 &&
          std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
      path += is_escape ? static_cast<char>(byte) : uri[at];
      at += is_escape ? 2 : 0;
    }
    return path;
  }
  return "";
}

std::string uri_of_path(const std::string& path) {
  std::error_code ignored;
  std::string uri = "file://";
  for (const char letter : std::filesystem::absolute(path, ignored).lexically_normal().string()) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                          std::string_view("/-._~").find(letter) != std::string_view::npos;
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::string identity_of(const std::string& path) {
  std::error_code failure;
  const std::string real = std::filesystem::weakly_canonical(path, failure);
  return failure ? path : real;
}

}  // namespace civrules::author::lsp
