#include "author/simulate/running_mean.hpp"

#include <cmath>

#include <boost/math/distributions/students_t.hpp>

namespace civrules::author {

void RunningMean::add(double value) {
  const double step = value - mean();
  sum_ += value;
  ++size_;
  squares_ += step * (value - mean());
}

std::optional<ValueRange> RunningMean::interval() const {
  if (size_ < 2) {
    return std::nullopt;
  }
  const auto size = static_cast<double>(size_);
  const double standard_error = std::sqrt(squares_ / (size - 1) / size);
  const double margin = quantile(boost::math::students_t(size - 1), 0.975) * standard_error;
  return ValueRange{mean() - margin, mean() + margin};
}

}  // namespace civrules::author
