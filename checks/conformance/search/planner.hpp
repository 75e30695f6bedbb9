#pragma once

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>
#include <banditcheck/checks/numeric/random.hpp>

#include <optional>

namespace banditcheck {

/// Draws scenarios within a domain. They follow from the definition's boundaries alone, and know
/// nothing of any bug.
class Planner {
 public:
  Planner(PolicySpec policy, const Domain& domain, const Leniency& leniency, std::uint64_t seed);

  /// Near-ties at a size that grows with `stage`, from 0 to 1.
  Scenario ordinary(double stage);
  Scenario streak();
  /// The run in which this exploration step lasts longest, to outlast a warm start.
  Scenario longest_exploration(Phase step);
  /// Short runs on and beside each horizon where an exploration length is about to change.
  std::vector<Scenario> exploration_lengths();
  /// Context frequencies just within, or just past, twice the slack from the guess.
  std::optional<Scenario> guess_boundary(bool is_crossed);
  /// A run that reaches this side of this threshold before any other.
  std::optional<Scenario> test_boundary(Threshold threshold);

  // The parts of a scenario, each as near what is asked as the domain allows.
  std::size_t size_within(Range range, Count least, Count most);
  Count horizon_within(double least, double most, std::size_t actions);
  std::vector<double> law(std::size_t size, bool may_be_extreme);
  Scenario blank(std::size_t actions, std::size_t contexts, Count horizon, bool may_be_extreme);

 private:
  [[nodiscard]] Schedule schedule_of(const Scenario& scenario) const;
  [[nodiscard]] Widths widths_of(const Scenario& scenario) const;
  [[nodiscard]] Count rounds_after_exploring(const Scenario& scenario, Count more) const;
  void set_quotas(Scenario& scenario, const Grid& first_step) const;
  void level_contexts(Scenario& scenario);
  bool stray(Scenario& scenario, double distance);
  bool aim_rewards(Scenario& scenario, bool must_fit);

  PolicySpec policy_;
  Domain domain_;
  double least_distance_;
  Count warm_start_;
  Random random_;
};

Table exact_table(const Grid& grid);

}  // namespace banditcheck
