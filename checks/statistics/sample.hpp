#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/rational.hpp>

#include <cstdint>
#include <map>

namespace banditcheck {

/// Independent draws of a quantity in [0, `range`]. It holds only exact sums and integer counts,
/// so the order in which draws are added or merged cannot change any result.
struct Sample {
  /// Counts by bin. A bin is a share of `range` cut to 12 bits after its leading one.
  using Histogram = std::map<std::int64_t, Count>;
  /// The bin of the whole range.
  static constexpr std::int64_t last_bin = std::int64_t{1023} << 12;

  void add(double value) { add({value, value}); }
  /// A draw known only within `bounds` counts against each end of the interval, and in the mean
  /// as its high end.
  void add(Interval bounds);
  void merge(const Sample& other);

  [[nodiscard]] double mean() const;
  /// NaN with fewer than two draws. A description; no verdict rests on it.
  [[nodiscard]] double standard_error() const;
  /// Holds the true mean at all sample sizes at once, except with probability `alpha`.
  [[nodiscard]] Interval interval(double alpha) const;
  /// Roughly the interval that so many draws like these would give. A forecast. There must be a
  /// draw.
  [[nodiscard]] Interval foreseen_interval(Count draws, double alpha) const;

  /// As `interval`, for every value that has a share `level` of the law at or below it, and the
  /// rest at or above.
  [[nodiscard]] Interval quantile_interval(double level, double alpha) const;
  /// Holds the draw that has a share `level` of the others below it. A description. There must be a
  /// draw.
  [[nodiscard]] Interval quantile(double level) const;

  double range = 1;
  Count size = 0;
  Rational sum = 0;
  Rational sum_of_squares = 0;
  Histogram low_ends = {};
  Histogram high_ends = {};

  bool operator==(const Sample&) const = default;
};

}  // namespace banditcheck
