#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/pooling/advice/advice.hpp>
#include <support/logs.hpp>

namespace banditcheck {

/// A random environment of 2 to 10 actions and 2 to 4 contexts, in thousandths. Those with an even
/// number are benign. In the others each cell is moved by up to 0.03, 0.1 or 0.3.
inline Environment pilot_environment(std::size_t number, Random& random) {
  const std::size_t actions = 2 + random.below(9);
  const std::size_t contexts = 2 + random.below(3);
  const long reach = number % 2 == 0 ? 0 : random.pick(std::array{30, 100, 300});
  const auto between = [&random](long low, long high) {
    return low + static_cast<long>(random.below(static_cast<std::size_t>(high - low + 1)));
  };
  std::vector<long> means(contexts);
  for (long& mean : means) mean = between(50, 950);
  Table marginals(actions);
  RewardTable rewards(actions);
  for (Action a = 0; a < actions; ++a) {
    Rational total;
    for (const long mean : means) {
      total += marginals[a].emplace_back(between(20, 1000));
      const long moved = std::clamp(mean + between(-reach, reach), 10L, 990L);
      rewards[a].push_back(RewardLaw::bernoulli(Rational(moved) / 1000));
    }
    for (Rational& share : marginals[a]) share /= total;
  }
  return {marginals, rewards};
}

inline GeneratedLog pilot_log(const Environment& truth, Logger::Kind policy, std::size_t rows,
                              Random& random) {
  const OutcomeTable table(truth);
  Logger logger(policy, truth.actions());
  GeneratedLog log;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto& outcome = table[table.draw(logger.choose(0, random), random)];
    log.push_back({outcome.action, outcome.context, outcome.reward->sign() > 0 ? 1.0 : 0.0});
    logger.observe(outcome.action, log.back().value);
  }
  return log;
}

/// Whether the policy has over twice the regret of the best, in the mean of 16 runs.
inline bool is_wrong_choice(std::size_t policy, const Environment& truth, Count horizon) {
  std::vector<double> regrets;
  for (const char* name : advised_policies) {
    Experiment experiment(parse_contender(name), truth, horizon, {});
    experiment.run({0, 16});
    regrets.push_back(experiment.summary().regret.mean());
  }
  return regrets[policy] > 2 * std::ranges::min(regrets);
}

}  // namespace banditcheck
