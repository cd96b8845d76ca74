#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "author/simulate/findings.hpp"

// Pictures as inline SVG. They hold only numbers, and the page's style sheet gives their colours.

namespace civrules::author {

struct Curve {
  /// A class in the style sheet.
  std::string_view style;
  /// One for each turn.
  std::vector<Spread> points;
};

/// Each curve's mean as a line, over its usual range as a band.
std::string growth_chart(std::span<const Curve> curves, int first_turn, int last_turn);
/// A small histogram of the turns on which something happened.
std::string timeline(const std::map<int, std::int64_t>& by_turn, int first_turn, int last_turn);
/// A mean and its confidence interval, against a mark for 0 in the middle.
std::string interval_bar(const Sample& change);

}  // namespace civrules::author
