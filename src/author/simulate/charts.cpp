#include "author/simulate/charts.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace civrules::author {
namespace {

/// A linear map from data values to coordinates in a chart.
struct AxisScale {
  ValueRange values;
  ValueRange places;

  double operator()(double value) const {
    const double share = (value - values.low) / std::max(values.high - values.low, 1e-9);
    return places.low + share * (places.high - places.low);
  }
};

/// The least of 1, 2, 5, 10, 20 and so on that covers the length in five steps.
double round_step(double length) {
  const double power = std::pow(10, std::floor(std::log10(std::max(length / 5, 1.0))));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * 5 >= length) {
      return factor * power;
    }
  }
  return 10 * power;
}

/// The round values within the interval.
std::vector<double> ticks(ValueRange values) {
  const double step = round_step(values.high - values.low);
  const double first = std::ceil(values.low / step) * step;
  std::vector<double> found;
  for (int i = 0; first + i * step <= values.high; ++i) {
    found.push_back(first + i * step);
  }
  return found;
}

std::string picture(int width, int height, std::string_view label, std::string_view body) {
  return fmt::format(
      R"(<svg viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" aria-label="{2}">{3}</svg>)",
      width, height, label, body);
}

std::string line(std::string_view style, double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, x1, y1, x2,
                     y2);
}

std::string label(double x, double y, std::string_view anchor, double value) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{:.0f}</text>)", x, y, anchor,
                     value);
}

std::string axes(const AxisScale& x, const AxisScale& y) {
  std::string svg;
  for (const double value : ticks(y.values)) {
    svg += line("grid", x.places.low, y(value), x.places.high, y(value));
    svg += label(x.places.low - 6, y(value) + 4, "end", value);
  }
  for (const double turn : ticks(x.values)) {
    svg += label(x(turn), y.places.low + 16, "middle", turn);
  }
  return svg;
}

std::string drawn(const ChartSeries& curve, const AxisScale& x, const AxisScale& y) {
  const auto point = [&](std::size_t index, double value) {
    return fmt::format("{:.1f},{:.1f} ", x(x.values.low + static_cast<double>(index)), y(value));
  };
  std::string mean;
  std::string band;
  for (std::size_t i = 0; i < curve.points.size(); ++i) {
    mean += point(i, curve.points[i].mean);
    band += point(i, curve.points[i].usual.high);
  }
  for (std::size_t i = curve.points.size(); i-- > 0;) {
    band += point(i, curve.points[i].usual.low);
  }
  return fmt::format(R"(<g class="{}"><polygon points="{}"/><polyline points="{}"/></g>)",
                     curve.style, band, mean);
}

}  // namespace

std::string growth_chart(std::span<const ChartSeries> curves, int first_turn, int last_turn) {
  constexpr int width = 340;
  constexpr int height = 200;
  double top = 1;
  for (const ChartSeries& curve : curves) {
    for (const MetricCurvePoint& point : curve.points) {
      top = std::max({top, point.mean, point.usual.high});
    }
  }
  const double step = round_step(top);
  const AxisScale x{{1.0 * first_turn, 1.0 * last_turn}, {44, width - 14}};
  const AxisScale y{{0, std::ceil(top / step) * step}, {height - 22, 8}};
  std::string svg = axes(x, y);
  for (const ChartSeries& curve : curves) {
    svg += drawn(curve, x, y);
  }
  return picture(width, height, "by turn", svg);
}

std::string timeline(const std::map<int, std::int64_t>& by_turn, int first_turn, int last_turn) {
  constexpr int width = 240;
  constexpr int height = 24;
  constexpr int most_bars = 40;
  const int turns_a_bar = (last_turn - first_turn) / most_bars + 1;
  std::map<int, std::int64_t> bars;
  std::int64_t tallest = 1;
  for (const auto& [turn, times] : by_turn) {
    tallest = std::max(tallest, bars[(turn - first_turn) / turns_a_bar] += times);
  }
  const int bar_count = (last_turn - first_turn) / turns_a_bar + 1;
  const double pitch = 1.0 * width / bar_count;
  const AxisScale length{{0, static_cast<double>(tallest)}, {1, height}};
  std::string svg = line("grid", 0, height, width, height);
  for (const auto& [bar, times] : bars) {
    const double tall = length(static_cast<double>(times));
    const int from = first_turn + bar * turns_a_bar;
    const int to = std::min(from + turns_a_bar - 1, last_turn);
    svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">)"
                       "<title>turn {}{}: {} in all</title></rect>",
                       bar * pitch, height - tall, pitch - 1, tall, from,
                       to > from ? fmt::format(" to {}", to) : "", times);
  }
  return picture(width, height, "times by turn", svg);
}

std::string interval_bar(const RunningMean& change) {
  constexpr int width = 160;
  constexpr int height = 16;
  constexpr double middle = height / 2.0;
  const ValueRange interval = change.interval().value_or(ValueRange{change.mean(), change.mean()});
  const double reach = std::max({-interval.low, interval.high, 1e-9});
  const AxisScale x{{-reach, reach}, {4, width - 4}};
  return picture(
      width, height, "the interval against 0",
      line("zero", x(0), 0, x(0), height) +
          line("interval", x(interval.low), middle, x(interval.high), middle) +
          fmt::format(R"(<circle cx="{:.1f}" cy="{}" r="3.5"/>)", x(change.mean()), middle));
}

}  // namespace civrules::author
