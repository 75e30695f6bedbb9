#pragma once

#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/report/figure.hpp>

namespace banditcheck {

/// Regret against the horizon: a figure for each environment, with a curve for each policy.
std::vector<Figure> results_figures(const Results& results);

/// A row for each result. What is unknown is left empty.
std::string to_csv(const Results& results);

}  // namespace banditcheck
