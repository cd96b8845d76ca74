#include "wire/line_splitter.hpp"

#include <utility>

namespace civrules::wire {
namespace {

/// A buffer that a long line has grown beyond this is shrunk again.
constexpr std::size_t max_idle_capacity = 65'536;

std::string_view without_return(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

}  // namespace

void LineSplitter::append(std::string_view bytes) {
  bytes_ += bytes;
}

void LineSplitter::drop_taken() {
  const bool has_taken = taken_ > 0;
  bytes_.erase(0, std::exchange(taken_, 0));
  searched_ = bytes_.size();
  if (has_taken && bytes_.capacity() > max_idle_capacity) {
    bytes_.shrink_to_fit();
  }
}

std::optional<LineSplitter::ReceivedLine> LineSplitter::next(std::size_t longest) {
  for (std::size_t end = 0; (end = bytes_.find('\n', searched_)) != std::string::npos;) {
    const std::string_view text = without_return(pending().substr(0, end - taken_));
    taken_ = searched_ = end + 1;
    if (!std::exchange(skipping_, false)) {
      return text.size() > longest ? ReceivedLine{.is_too_long = true} : ReceivedLine{text};
    }
  }
  const bool overflows = !skipping_ && without_return(pending()).size() > longest;
  skipping_ = skipping_ || overflows;
  if (skipping_) {
    taken_ = bytes_.size();
  }
  drop_taken();
  return overflows ? std::optional(ReceivedLine{.is_too_long = true}) : std::nullopt;
}

}  // namespace civrules::wire
