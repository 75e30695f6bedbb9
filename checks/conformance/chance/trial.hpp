#pragma once

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/search/episode.hpp>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// Runs with one setup, one length and one environment. Contexts follow the guess.
struct ChanceTrial {
  RunSetup setup = {};
  Count length = 1;
  /// A round's mean reward is the sum of its action's part and its context's.
  std::vector<double> action_parts = {};
  std::vector<double> context_parts = {};
  bool has_fractions = false;
  /// From this round on, each mean m becomes 1 − m.
  Count reversal = std::numeric_limits<Count>::max();

  /// `round` counts from 0.
  Round respond(Action action, Count round, Random& random) const;
};

/// Draws trials for a randomised policy, within a domain.
class TrialPlanner {
 public:
  static constexpr Count longest_run = 40'000;

  TrialPlanner(const CompiledPolicy& policy, const Domain& domain, Count warm_start, Random random)
      : pools_(policy.reads.context_tallies()),
        domain_(domain),
        warm_start_(warm_start),
        random_(random) {}

  /// What every program is given: many short runs, and a few long ones, of which most reverse.
  std::vector<ChanceTrial> script();
  /// Any size, with nothing aimed at.
  ChanceTrial at_random();

 private:
  ChanceTrial draw(Count actions, Count length);
  std::vector<double> draw_marginal(std::size_t contexts);

  bool pools_;
  Domain domain_;
  Count warm_start_;
  Random random_;
};

}  // namespace banditcheck
