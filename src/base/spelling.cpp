#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/text.hpp"

namespace civrules {
namespace {

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> closest_name(std::string_view text,
                                             std::span<const std::string_view> candidates) {
  constexpr std::size_t longest_name = 100;
  if (text.size() > longest_name) {
    return std::nullopt;
  }
  const std::string lowered = lower_case(text);
  std::optional<std::string_view> best;
  std::size_t best_distance = std::max<std::size_t>(1, text.size() / 3) + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= text.size() + best_distance) {
      continue;
    }
    const std::size_t distance = edit_distance(lowered, lower_case(candidate));
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  if (best || text.size() < 3) {
    return best;
  }
  // The text may be part of a longer name, as "Wheel" is of "The Wheel".
  const auto whole = std::ranges::find_if(candidates, [&](std::string_view candidate) {
    return lower_case(candidate).find(lowered) != std::string::npos;
  });
  return whole == candidates.end() ? std::nullopt : std::optional(*whole);
}

}  // namespace civrules
