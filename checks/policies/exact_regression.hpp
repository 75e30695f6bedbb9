#pragma once

#include <banditcheck/checks/formula/precise.hpp>
#include <banditcheck/reference/environment.hpp>

namespace banditcheck {

/// The sums of one regression, as fractions: Σxxᵀ and Σrx.
class ExactRegression {
 public:
  explicit ExactRegression(std::size_t size);

  /// Adds so many plays with these features, whose rewards sum to `total`.
  void add(const Row& features, const Rational& total, Count plays = 1);
  /// θᵀx if `wants_mean`, or else xᵀA⁻¹x.
  [[nodiscard]] Precise predict(const Precise& ridge, const Row& features, bool wants_mean,
                                PreciseArithmetic& arithmetic) const;

 private:
  /// Row i has the entries up to the diagonal.
  Table products_;
  Row moment_;
};

}  // namespace banditcheck
