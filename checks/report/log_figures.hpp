#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>
#include <banditcheck/checks/report/figure.hpp>

namespace banditcheck {

/// The mean of each of the commonest actions over time, and its share of the rows.
std::vector<Figure> log_figures(const LogCounts& counts);

}  // namespace banditcheck
