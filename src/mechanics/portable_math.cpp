#include "mechanics/portable_math.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace civrules {
namespace {

/// For the arguments that the two series below are given, later terms are too small to change a
/// double.
constexpr int series_terms = 14;

}  // namespace

double portable_exp2(double x) {
  // Beyond this the result is 0 or infinite in any case.
  constexpr double max_exponent = 2000;
  x = std::clamp(x, -max_exponent, max_exponent);
  const double whole = std::round(x);
  // The Taylor series of e to the power of `rest`, which is at most 0.35 either side of 0.
  const double rest = (x - whole) * std::numbers::ln2;
  double sum = 1;
  for (int term = series_terms; term > 0; --term) {
    sum = 1 + sum * rest / term;
  }
  return std::ldexp(sum, static_cast<int>(whole));
}

double portable_exp(double x) {
  return portable_exp2(x * std::numbers::log2e);
}

double portable_log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // The mantissa's logarithm is 2 (s + s^3/3 + s^5/5 + ...), and s is at most 0.18 either side of
  // 0.
  const double s = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int term = series_terms; term > 0; --term) {
    sum = 1.0 / (2 * term - 1) + sum * s * s;
  }
  return exponent * std::numbers::ln2 + 2 * s * sum;
}

}  // namespace civrules
