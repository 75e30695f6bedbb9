#pragma once

#include <banditcheck/checks/numeric/interval.hpp>

namespace banditcheck {

// Each gives NaN outside its domain.

/// The divergence between two Bernoulli laws, which may be infinite.
double kl(double p, double q);
/// The same, with its rounding error.
Interval kl_enclosure(double p, double q);

/// The greatest q with kl(p, q) ≤ `level`.
double kl_upper(double p, double level);

/// The point that a beta law passes with chance `tail` if `is_upper`, or else stays below.
double beta_quantile(double a, double b, double tail, bool is_upper);
/// We take `beta_quantile` to be right to this much. That is not proved.
inline constexpr double beta_quantile_error = 1e-12;

}  // namespace banditcheck
