#pragma once

#include <banditcheck/reference/policy.hpp>
#include <random>
#include <vector>

namespace banditcheck {

// Policies as one would first write them, on Bernoulli actions: yardsticks for the
// simulator. Each returns the pulls of the last action.

double plain_ucb(const std::vector<double>& means, Count horizon, std::mt19937_64& engine);
double plain_thompson(const std::vector<double>& means, Count horizon, std::mt19937_64& engine);
double plain_epsilon_greedy(const std::vector<double>& means, Count horizon,
                            std::mt19937_64& engine);
double plain_exp3(const std::vector<double>& means, Count horizon, std::mt19937_64& engine);

}  // namespace banditcheck
