#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/reference/environment.hpp>
#include <functional>

namespace banditcheck {

/// A change to an environment. One that helped may be made again.
using Move = std::function<Environment(const Environment&)>;

/// Changes the number of actions or contexts, the gaps, a marginal, the guess or some rewards.
/// Equal actions change together, and most moves keep a benign environment benign. Rewards become
/// Bernoulli, and numbers are rounded to well below 1/√T.
Move random_move(Count horizon, Random& random);

}  // namespace banditcheck
