#include <banditcheck/checks/conformance/explain/batch_sizes.hpp>
#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>

namespace banditcheck {
namespace {

/// In nats.
constexpr double least_gain_of_a_batch = 12;

/// Of so many hits in so many tries, at their own rate.
double binomial_fit(double hits, double tries) {
  const auto part = [tries](double count) {
    return count > 0 ? count * std::log(count / tries) : 0;
  };
  return part(hits) + part(tries - hits);
}

/// The size after whose multiples the move changes most clearly more often than elsewhere, or 1.
Count batch_by_changes(const Episodes& runs) {
  std::vector<double> tries;
  std::vector<double> changes;
  double all_tries = 0;
  double all_changes = 0;
  for (const Episode& run : runs) {
    tries.resize(std::max(tries.size(), run.rounds.size()));
    changes.resize(tries.size());
    for (std::size_t done = 1; done < run.rounds.size(); ++done) {
      const double change = run.rounds[done].action == run.rounds[done - 1].action ? 0 : 1;
      tries[done] += 1;
      changes[done] += change;
      all_tries += 1;
      all_changes += change;
    }
  }
  std::pair<double, Count> best{least_gain_of_a_batch, 1};
  for (std::size_t size = 2; size < tries.size() && std::cmp_less_equal(size, limits::searched_lag);
       ++size) {
    double hits = 0;
    double ends = 0;
    for (std::size_t done = size; done < tries.size(); done += size) {
      hits += changes[done];
      ends += tries[done];
    }
    const double gain = binomial_fit(hits, ends) +
                        binomial_fit(all_changes - hits, all_tries - ends) -
                        binomial_fit(all_changes, all_tries);
    if (hits * all_tries > all_changes * ends)
      best = std::max(best, {gain, static_cast<Count>(size)});
  }
  return best.second;
}

/// A size near the truth does far better than none, so only the neighbours of the best are tried.
Count batch_by_loss(const Explanation& policy, const Episodes& runs, const Terms& terms,
                    LossGauge gauge) {
  const LogLoss without = log_loss_of(policy.behaviour, runs, terms, gauge);
  std::pair<double, Count> best{without.nats - least_gain_of_a_batch - 2 * without.noise, 0};
  const auto attempt = [&](Count size) {
    const bool is_usual = size <= 10 || size % 10 == 0 || size % 16 == 0 || size % 25 == 0;
    const LogLoss loss = log_loss_of(with_batch(policy, size).behaviour, runs, terms, gauge);
    // A neighbour of a round size must be clearly better.
    best = std::min(best, {loss.nats + (is_usual ? 0 : 3 + loss.noise / 2), size});
  };
  for (const Count size : {2, 4, 10, 25, 64, 200, 500}) attempt(size);
  const Count rough = best.second;
  for (Count size = std::max<Count>(2, rough / 3); size <= 3 * rough; ++size) {
    const bool is_round = size <= 400 ? size % 10 == 0 || size % 16 == 0 || size % 25 == 0
                                      : size % 100 == 0 || size % 256 == 0;
    if (size <= 100 || is_round) attempt(size);
  }
  return std::max<Count>(1, best.second);
}

}  // namespace

std::vector<Count> likely_batches(const Diagnosis& policies, const Episodes& runs,
                                  const Terms& terms, LossGauge gauge) {
  if (terms.policy->lateness().delay) return {};
  std::set<Count> sizes{batch_by_changes(runs)};
  for (const Explanation& policy : policies) {
    const bool has_draws = policy.base->has_draws();
    Episodes excerpt = excerpt_of_longest(runs, has_draws ? 3000 : 8000, has_draws);
    if (runs.size() > 4)
      std::ranges::move(excerpt_of(runs, 2000, has_draws), std::back_inserter(excerpt));
    sizes.insert(batch_by_loss(policy, excerpt, terms, gauge));
  }
  sizes.erase(1);
  sizes.erase(terms.policy->lateness().batch);
  return {sizes.begin(), sizes.end()};
}

}  // namespace banditcheck
