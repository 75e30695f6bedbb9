#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/rational.hpp>

namespace banditcheck {

/// Holds a probability except with chance `alpha`, if `trials` was fixed in advance.
Interval clopper_pearson(Count successes, Count trials, double alpha);

}  // namespace banditcheck
