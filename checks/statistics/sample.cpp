#include <banditcheck/checks/statistics/betting.hpp>
#include <banditcheck/checks/statistics/sample.hpp>

#include <algorithm>
#include <banditcheck/checks/statistics/chances.hpp>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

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

/// The bin of the draw with this rank, from 1.
std::int64_t bin_at_rank(const Sample::Histogram& histogram, Count rank) {
  auto bin = histogram.begin();
  while ((rank -= bin->second) > 0) ++bin;
  return bin->first;
}

double end_of(std::int64_t bin) { return std::min(1.0, start_of(bin + 1) * (1 + allowance)); }

/// The fewest of so many draws that show a chance to be above `level`; one more than all, if none
/// do.
Count fewest_hits_above(double level, Count draws, double alpha) {
  Count too_few = 0;
  Count enough = draws + 1;
  while (enough - too_few > 1) {
    const Count middle = std::midpoint(too_few, enough);
    (chance_interval({middle, draws}, alpha).low > level ? enough : too_few) = middle;
  }
  return enough;
}

/// So many draws, spread as these are. Neighbouring bins are joined at their mean, which keeps a
/// forecast quick.
Sample::Histogram stretched(const Sample::Histogram& histogram, Count size, Count draws) {
  const std::size_t group = histogram.size() / 64 + 1;
  Sample::Histogram result;
  Count seen = 0;
  Count placed = 0;
  for (auto bin = histogram.begin(); bin != histogram.end();) {
    double sum = 0;
    Count count = 0;
    for (std::size_t i = 0; i < group && bin != histogram.end(); ++i, ++bin) {
      sum += std::midpoint(start_of(bin->first), start_of(bin->first + 1)) *
             static_cast<double>(bin->second);
      count += bin->second;
    }
    seen += count;
    const Count due = std::llround(static_cast<double>(seen) / static_cast<double>(size) *
                                   static_cast<double>(draws));
    if (due > placed) result[bin_of(sum / static_cast<double>(count), 1)] += due - placed;
    placed = due;
  }
  return result;
}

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

Interval Sample::foreseen_interval(Count draws, double alpha) const {
  return Sample{.range = range,
                .size = draws,
                .low_ends = stretched(low_ends, size, draws),
                .high_ends = stretched(high_ends, size, draws)}
      .interval(alpha);
}

Interval Sample::quantile_interval(double level, double alpha) const {
  const Count from_below = fewest_hits_above(level, size, alpha);
  const Count from_above = fewest_hits_above(1 - level, size, alpha);
  return {from_above > size
              ? 0
              : range * start_of(bin_at_rank(low_ends, size + 1 - from_above)) * (1 - allowance),
          from_below > size ? range : range * end_of(bin_at_rank(high_ends, from_below))};
}

Interval Sample::quantile(double level) const {
  const Count rank =
      std::clamp<Count>(std::llround(std::ceil(level * static_cast<double>(size))), 1, size);
  return {range * start_of(bin_at_rank(low_ends, rank)),
          range * end_of(bin_at_rank(high_ends, rank))};
}

}  // namespace banditcheck
