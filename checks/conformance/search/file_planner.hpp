#pragma once

#include <banditcheck/checks/conformance/judging/file_coverage.hpp>
#include <banditcheck/checks/conformance/mutants/course.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>

namespace banditcheck {

/// The adversary's plan for one run of a policy file.
struct FileScenario {
  /// To bring a site to its boundary for the scenario's target, and perhaps across it.
  struct Goal {
    Site site;
    bool is_crossed = false;
    /// The sign of its margin in an uneventful run.
    double calm_sign = 1;
  };

  /// Its `rounds` are counted once exploration is over, and a goal's phase is reached.
  Scenario plan;
  std::optional<Goal> goal = {};
  /// Whether outcomes are dealt out evenly, with no noise, while nothing steers them.
  bool is_even = false;
};

/// The right side of the comparison less the left.
double margin_at(FloatRun& run, const Site& site, Action action);

/// Draws scenarios for a policy file. They follow from its formulas alone, and know nothing of any
/// mutant.
class FilePlanner {
 public:
  FilePlanner(PolicyFile policy, const Domain& domain, const Leniency& leniency,
              std::uint64_t seed);

  // As for `Planner`.
  FileScenario ordinary(double stage) { return adopt(planner_.ordinary(stage)); }
  FileScenario streak();
  std::vector<FileScenario> exploration_lengths();

  /// A few actions that stay close for up to about `rounds` rounds.
  FileScenario long_race(double rounds);
  /// The environment of a random course, for up to `rounds` rounds.
  FileScenario following(const Course& course, double rounds);
  /// A run that begins the site's phase just short of its boundary, or just past it. Where no
  /// earlier phase can bring that about, one that leaves it all to the steering.
  FileScenario boundary(const Site& site, bool is_crossed, bool of_leader);

 private:
  [[nodiscard]] FileScenario adopt(Scenario plan) const;
  Scenario small_plan(double least_horizon, double most_horizon, Count most_actions);
  Scenario extreme_of(Scenario& calm);
  bool aim(FileScenario& scenario, const Scenario& extreme, bool of_leader);

  PolicyFile policy_;
  Domain domain_;
  double distance_;
  Planner planner_;
  Random random_;
};

}  // namespace banditcheck
