#pragma once

#include <cstdint>
#include <optional>

namespace civrules::author {

/// An interval of real numbers.
struct ValueRange {
  double low = 0;
  double high = 0;
};

/// A running mean and variance, by Welford's method.
class RunningMean {
 public:
  void add(double value);

  bool empty() const { return size_ == 0; }
  double mean() const { return size_ > 0 ? sum_ / static_cast<double>(size_) : 0; }
  /// Student's 95% confidence interval for the mean. Nothing with fewer than two values.
  std::optional<ValueRange> interval() const;

 private:
  std::int64_t size_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace civrules::author
