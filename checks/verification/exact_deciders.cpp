#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/exact/frontier.hpp>

#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/verdicts/sequential.hpp>
#include <banditcheck/checks/verification/exact_deciders.hpp>
#include <banditcheck/reference/indices.hpp>
#include <banditcheck/theorems/concentration.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

using Event = ConcentrationTrial::Event;
constexpr Count max_states = 300'000;

/// The true mean of each action, or of each context of a benign environment.
Row true_means(Event event, const Environment& environment) {
  if (event == Event::actions) return environment.means();
  Row means(environment.contexts());
  for (Action a = 0; a < environment.actions(); ++a) {
    for (Context z = 0; z < means.size(); ++z) {
      if (environment.marginals()[a][z] > 0) means[z] = environment.rewards()[a][z].mean();
    }
  }
  return means;
}

Rational chance_that_means_stray(const ConcentrationTrial& trial, const Environment& environment,
                                 StateBudget& budget) {
  const PolicySpec policy = parse_policy(trial.on.policy);
  const Row truths = true_means(trial.event, environment);
  const auto strays = [&](const History& history) {
    const auto& tallies = trial.event == Event::actions ? history.actions : history.contexts;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
      // An unseen arm has width √L ≥ 1, so only a narrowed control could stray there.
      if (tallies[i].count == 0) continue;
      const ExactReal width = estimate(policy, tallies[i], trial.on.horizon, 1).width;
      if ((trial.width * width - abs(tallies[i].mean() - truths[i])).sign() < 0) return true;
    }
    return false;
  };
  return evaluate_exactly(file_of(policy), environment, trial.on.horizon, budget, {.stops = strays})
      .stop_chance;
}

// Each action's pulls in the first step are independent of the others', so each is played alone.
Rational chance_that_frequencies_stray(const ConcentrationTrial& trial,
                                       const Environment& environment, StateBudget& budget) {
  const Count pulls =
      Schedule(parse_policy(trial.on.policy), environment.actions(), trial.on.horizon)
          .quota(Phase::first_step);
  const ExactReal slack =
      paper_slack(environment.actions(), environment.contexts(), trial.on.horizon);
  Rational none_strays = 1;
  for (const Row& marginal : environment.marginals()) {
    const auto strays = [&](const History& history) {
      if (history.rounds < pulls) return false;
      Row seen;
      for (const Tally& tally : history.contexts) seen.emplace_back(tally.count, pulls);
      return (trial.width * slack - largest_distance({seen}, {marginal})).sign() < 0;
    };
    const Environment alone({marginal}, {std::vector(marginal.size(), RewardLaw::bernoulli(0))});
    none_strays *=
        1 -
        evaluate_exactly(read_policy("c-ucb"), alone, pulls, budget, {.stops = strays}).stop_chance;
  }
  return 1 - none_strays;
}

template <class Compute>
void settle(Finding& finding, Side side, const Rational& bound, const Compute& compute) {
  finding.bound = bound.to_double();
  try {
    const Rational value = compute();
    finding.interval = {value.to_double(), value.to_double()};
    finding.exact = value;
    finding.verdict = (side == Side::at_most ? value <= bound : value >= bound) ? Verdict::proved
                                                                                : Verdict::refuted;
  } catch (const BudgetSpent& spent) {
    finding.detail = spent.what();
  }
}

}  // namespace

Finding decide_concentration(const ConcentrationTrial& trial, const Situation& situation,
                             const Deadline& deadline) {
  Finding finding{
      .statement = text_of(trial), .method = "exact", .on = trial.on, .trivial_bound = 1};
  if (!meets(hypotheses_of(trial.event), situation, finding)) return finding;
  const Rational bound = allowed_failure(trial.event, situation);
  if (bound >= 1) {
    finding.verdict = Verdict::vacuous;
    finding.bound = bound.to_double();
    return finding;
  }
  StateBudget budget(max_states, deadline);
  settle(finding, Side::at_most, bound, [&] {
    return trial.event == Event::frequencies
               ? chance_that_frequencies_stray(trial, situation.environment, budget)
               : chance_that_means_stray(trial, situation.environment, budget);
  });
  return finding;
}

Finding decide_frontier(const FrontierTrial& trial, const Deadline& deadline) {
  const std::string name =
      fmt::format("needle:actions={},gap={},decoy=0", trial.actions, trial.gap.to_string());
  Finding finding{.statement = text_of(trial),
                  .method = "exact",
                  .on = Case{"every policy", name, trial.horizon},
                  .trivial_bound = (3 * trial.gap * trial.horizon).to_double()};
  StateBudget budget(max_states, deadline);
  settle(finding, Side::at_least, trial.least_sum, [&] {
    const RegretPair best =
        best_response({trial.actions, trial.gap, 0}, trial.horizon, Rational(1, 2), budget);
    return best.benign + best.decoyed;
  });
  return finding;
}

}  // namespace banditcheck
