#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/exact_run.hpp>

namespace banditcheck {

/// Outside these shapes, doubles too often round two draws of a beta law to one.
inline constexpr double least_plain_beta_shape = 0.2;
inline constexpr double most_plain_beta_shape = 1e10;

/// Makes the draws of one phase's rule, and finds the exact maximiser given those: by enclosures,
/// and where they overlap, precisely.
class ExactDraws {
 public:
  /// Of the phase that the run is in. Both must outlive it.
  ExactDraws(const Setting& setting, ExactRun& run);

  /// Draws afresh, and returns the first maximiser. `precise` must be of this moment. Throws
  /// `std::invalid_argument` if the rule has no value.
  Action choice(PreciseValues& precise, Random& random);

 private:
  struct Drawn {
    Enclosure range;
    /// Of a draw: a standard variable, or the noise of a regression. NaN if it has no law.
    double variable = 0;
    /// Whether it is instead the log odds of a beta variable, or the logarithm of a gamma one.
    bool is_log = false;
  };

  Drawn& at(const Cell& cell);
  Enclosure range_of(const Cell& cell);
  Enclosure compute(const Cell& cell);
  Drawn draw(const Cell& cell, PreciseValues& precise, Random& random);
  double shape_of(const Cell& cell, PreciseValues& precise);
  static Drawn draw_gamma(double shape, Enclosure scale, Random& random);
  Precise precise_draw(const Cell& cell, const Precise& a, const Precise& b,
                       PreciseArithmetic& arithmetic);

  const Setting& setting_;
  const Graph& graph_;
  ExactRun& run_;
  /// Of the random nodes, with operands first.
  std::vector<Cell> cells_;
  std::vector<Drawn> drawn_;
  /// By action: `shared.noise`.
  std::vector<double> noise_;
  /// By node: where its cells begin.
  std::vector<std::size_t> starts_;
};

}  // namespace banditcheck
