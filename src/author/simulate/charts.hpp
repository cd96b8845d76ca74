#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "author/simulate/study_statistics.hpp"

// Charts as inline SVG. They hold only numbers, and the page's style sheet gives their colours.

namespace civrules::author {

/// One line of a chart.
struct ChartSeries {
  /// The name of its CSS class.
  std::string_view style;
  /// One point for each turn.
  std::vector<MetricCurvePoint> points;
};

/// Each curve's mean as a line, over a band from the 10th to the 90th percentile.
std::string growth_chart(std::span<const ChartSeries> curves, int first_turn, int last_turn);
/// A small histogram of the turns on which something happened.
std::string timeline(const std::map<int, std::int64_t>& by_turn, int first_turn, int last_turn);
/// A mean and its confidence interval, against a mark for 0 in the middle.
std::string interval_bar(const RunningMean& change);

}  // namespace civrules::author
