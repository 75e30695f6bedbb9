#pragma once

#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

#include <set>

namespace banditcheck {

/// Draws scenarios within a domain. They follow from the definition alone, and know nothing of any
/// mutant.
class Planner {
 public:
  Planner(const Terms& terms, const Domain& domain, Random random);

  /// Near-ties at a size that grows with `stage`, from 0 to 1.
  Scenario ordinary(double stage);
  /// Long enough for a count to outgrow 16 bits.
  Scenario streak();
  /// Short runs on and beside each horizon where a length such as ⌈√T/K⌉ is about to change.
  std::vector<Scenario> exploration_lengths();
  /// Only the last action pays, but in the context that the others lead to. So pooling favours
  /// those for as long as the run lasts.
  Scenario misleading(Count actions, double horizon);
  /// Features that are mostly this small, and enough of them for each action to have its own.
  Scenario faint(double size, Count actions);
  /// A few actions that stay close for up to about `rounds` rounds.
  Scenario long_race(double rounds);
  /// Unsteered coins or fractions, whose means differ by little or by much.
  Scenario plain(Count actions, Count rounds);
  /// Unsteered, at any size out to the longest horizon, and with contexts that may stray from the
  /// guess.
  Scenario anywhere(Count rounds);
  /// The same, but many actions are as likely as few, the horizon is mostly within the rounds, and
  /// a guess may have zeros.
  Scenario crowded(Count rounds, Count least_horizon);
  /// The least and the greatest sizes, with each action and context put to use.
  std::vector<Scenario> corners();
  /// A run that begins the site's phase just short of its boundary, or just past it. Where no
  /// earlier phase can bring that about, one that leaves it all to the steering.
  Scenario boundary(const Site& site, bool is_crossed, bool of_leader, int attempts);
  /// A run that crosses the site's boundary only once each action has had about so many plays.
  Scenario late_crossing(const Site& site, Count plays);

  /// Long enough for the outcomes of all its rounds to leave the window, as far as the domain
  /// allows.
  [[nodiscard]] Scenario past_window(Scenario scenario) const;

  /// Unsteered, and with a few changes to its sizes, its outcomes or their timing.
  Scenario varied(Scenario scenario);

  /// With random rewards, a few actions and contexts, and a horizon in this range. Each size is as
  /// near what is asked as the domain allows.
  Scenario small(double least_horizon, double most_horizon, Count most_actions);

 private:
  std::size_t size_within(Range range, Count least, Count most);
  Count horizon_within(double least, double most, std::size_t actions);
  Count spread_over(Count low, Count high);
  Scenario with_any_outcomes(Scenario scenario, Count rounds);
  std::vector<double> law(std::size_t size, bool may_be_extreme);
  std::vector<double> uneven_law(std::size_t size);
  Scenario blank(std::size_t actions, std::size_t contexts, Count horizon, bool may_be_extreme);
  Scenario corner(Count actions, Count contexts, Count horizon);
  Count scaled(Count number, Range range);
  void vary_sizes(Scenario& scenario);
  void vary_outcomes(Scenario& scenario);
  void vary_timing(Scenario& scenario);
  Scenario extreme_of(Scenario& calm);
  bool aim(Scenario& plan, const Scenario& extreme, bool of_leader, bool must_show_at_once);

  PolicyFile policy_;
  Domain domain_;
  double distance_;
  /// The rounds that a run needs beyond its plan: the warm start, and some for late feedback.
  Count lead_in_;
  bool has_features_;
  Random random_;
  /// Sites, with `of_leader`, for which planning has failed. It is tried only briefly again.
  std::set<std::pair<NodeId, bool>> unplannable_;
};

/// About what a few dozen attempts at a boundary cost, in rounds.
inline constexpr Count planning_cost = 15'000;

/// The comparisons of fractions that the steering can aim at.
std::vector<Site> sites_in(const CompiledPolicy& policy);

/// The domain with only these sizes.
Domain narrowed_to(const RunSetup& sizes, const Domain& domain);

}  // namespace banditcheck
