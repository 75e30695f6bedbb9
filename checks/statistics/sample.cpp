#include <banditcheck/checks/statistics/betting.hpp>
#include <banditcheck/checks/statistics/sample.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace banditcheck {
namespace {

constexpr int dropped_bits = 52 - 12;
/// Covers the rounding in a draw's value and in the range.
constexpr double allowance = 1e-9;

std::int64_t bin_of(double value, double range) {
  const double share = range > 0 && value > 0 ? std::min(1.0, value / range) : 0;
  return std::bit_cast<std::int64_t>(share) >> dropped_bits;
}

double start_of(std::int64_t bin) { return std::bit_cast<double>(bin << dropped_bits); }

}  // namespace

void Sample::add(Interval bounds) {
  const Rational value = Rational::from_double(bounds.high);
  ++size;
  sum += value;
  sum_of_squares += value * value;
  ++low_ends[bin_of(bounds.low, range)];
  ++high_ends[bin_of(bounds.high, range)];
}

void Sample::merge(const Sample& other) {
  size += other.size;
  sum += other.sum;
  sum_of_squares += other.sum_of_squares;
  for (const auto& [bin, times] : other.low_ends) low_ends[bin] += times;
  for (const auto& [bin, times] : other.high_ends) high_ends[bin] += times;
}

double Sample::mean() const {
  return size == 0 ? std::numeric_limits<double>::quiet_NaN() : (sum / size).to_double();
}

double Sample::standard_error() const {
  if (size < 2) return std::numeric_limits<double>::quiet_NaN();
  return std::sqrt(((sum_of_squares - sum * sum / size) / (size - 1) / size).to_double());
}

Interval Sample::interval(double alpha) const {
  std::vector<RepeatedValue> shares;
  for (const auto& [bin, times] : low_ends) shares.push_back({start_of(bin), times});
  std::vector<RepeatedValue> complements;
  for (const auto& [bin, times] : high_ends) {
    complements.push_back({std::max(0.0, 1 - start_of(bin + 1)), times});
  }
  const double low = betting_lower_bound(shares, alpha / 2) * (1 - allowance);
  const double high = 1 - betting_lower_bound(complements, alpha / 2) + allowance;
  return {range * low, range * std::min(1.0, high)};
}

}  // namespace banditcheck
