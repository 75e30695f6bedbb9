#pragma once

namespace banditcheck::generated {

/// These are NaN outside their domains.
double bernoulli_kl(double p, double q);
double kl_upper_bound(double p, double level);
double quantile_of_beta(double a, double b, double p);

}  // namespace banditcheck::generated
