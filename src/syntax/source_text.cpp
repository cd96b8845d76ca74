#include "syntax/source_text.hpp"

#include <algorithm>

namespace civrules::syntax {

void LocatedString::append(std::string_view chars, std::uint32_t source_offset) {
  segments_.push_back({static_cast<std::uint32_t>(chars_.size()), source_offset});
  chars_ += chars;
}

std::uint32_t LocatedString::source_offset(std::size_t position) const {
  const auto after = std::ranges::upper_bound(segments_, position, {}, &Segment::start);
  const Segment segment = after == segments_.begin() ? Segment{0, origin_.offset} : *(after - 1);
  const std::uint32_t end = origin_.offset + origin_.length;
  if (position >= chars_.size()) {
    return end;
  }
  return std::min(end,
                  segment.source_offset + static_cast<std::uint32_t>(position - segment.start));
}

Token LocatedString::token(std::string_view part) const {
  const auto start = static_cast<std::size_t>(part.data() - chars_.data());
  const std::uint32_t first = source_offset(start);
  return {part, {origin_.file, first, source_offset(start + part.size()) - first}};
}

}  // namespace civrules::syntax
