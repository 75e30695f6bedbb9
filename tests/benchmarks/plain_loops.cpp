#include "plain_loops.hpp"
#include <algorithm>
#include <cmath>

namespace banditcheck {

double plain_thompson(const std::vector<double>& means, Count horizon, std::mt19937_64& engine) {
  std::vector<double> pulls(means.size());
  std::vector<double> sums(means.size());
  std::uniform_real_distribution<double> uniform;
  for (Count round = 0; round < horizon; ++round) {
    std::size_t best = 0;
    double best_draw = -1;
    for (std::size_t action = 0; action < means.size(); ++action) {
      const double wins = std::gamma_distribution<double>(1 + sums[action])(engine);
      const double losses =
          std::gamma_distribution<double>(1 + pulls[action] - sums[action])(engine);
      if (const double draw = wins / (wins + losses); draw > best_draw) {
        best = action;
        best_draw = draw;
      }
    }
    pulls[best] += 1;
    sums[best] += uniform(engine) < means[best] ? 1 : 0;
  }
  return pulls.back();
}

double plain_epsilon_greedy(const std::vector<double>& means, Count horizon,
                            std::mt19937_64& engine) {
  std::vector<double> pulls(means.size());
  std::vector<double> sums(means.size());
  std::uniform_real_distribution<double> uniform;
  std::uniform_int_distribution<std::size_t> any_action(0, means.size() - 1);
  for (Count round = 0; round < horizon; ++round) {
    std::size_t best = 0;
    if (uniform(engine) < 0.1) {
      best = any_action(engine);
    } else {
      double best_mean = -1;
      for (std::size_t action = 0; action < means.size(); ++action) {
        if (const double mean = sums[action] / std::max(1.0, pulls[action]); mean > best_mean) {
          best = action;
          best_mean = mean;
        }
      }
    }
    pulls[best] += 1;
    sums[best] += uniform(engine) < means[best] ? 1 : 0;
  }
  return pulls.back();
}

double plain_exp3(const std::vector<double>& means, Count horizon, std::mt19937_64& engine) {
  constexpr double gamma = 0.1;
  const double rate = gamma / static_cast<double>(means.size());
  std::vector<double> pulls(means.size());
  std::vector<double> gains(means.size());
  std::vector<double> chances(means.size());
  std::uniform_real_distribution<double> uniform;
  for (Count round = 0; round < horizon; ++round) {
    const double top = std::ranges::max(gains);
    double total = 0;
    for (std::size_t action = 0; action < means.size(); ++action) {
      chances[action] = std::exp(rate * (gains[action] - top));
      total += chances[action];
    }
    for (double& chance : chances) chance = (1 - gamma) * chance / total + rate;
    std::size_t played = 0;
    for (double point = uniform(engine); played + 1 < means.size() && point >= chances[played];
         ++played)
      point -= chances[played];
    pulls[played] += 1;
    if (uniform(engine) < means[played]) gains[played] += 1 / chances[played];
  }
  return pulls.back();
}

double plain_ucb(const std::vector<double>& means, Count horizon, std::mt19937_64& engine) {
  std::vector<double> pulls(means.size());
  std::vector<double> sums(means.size());
  std::uniform_real_distribution<double> uniform;
  const double log_horizon = std::log(static_cast<double>(horizon));
  for (Count round = 0; round < horizon; ++round) {
    std::size_t best = 0;
    double best_index = -1;
    for (std::size_t action = 0; action < means.size(); ++action) {
      const double n = std::max(1.0, pulls[action]);
      const double index = sums[action] / n + std::sqrt(log_horizon / n);
      if (index > best_index) {
        best = action;
        best_index = index;
      }
    }
    pulls[best] += 1;
    sums[best] += uniform(engine) < means[best] ? 1 : 0;
  }
  return pulls.back();
}

}  // namespace banditcheck
