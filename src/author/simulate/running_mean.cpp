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
  // With long double, Boost's tables overflow as the program starts under Valgrind.
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> spread(size - 1);
  const double margin = quantile(spread, 0.975) * standard_error;
  return ValueRange{mean() - margin, mean() + margin};
}

}  // namespace civrules::author
