#pragma once

#include <banditcheck/checks/conformance/bounds/reach.hpp>
#include <banditcheck/checks/conformance/judge/coverage.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// Looks for scenarios that reach the branches which the script did not, and that bounds do not
/// rule out. Its methods throw `OutOfTime`.
class BranchHunt {
 public:
  /// Both must outlive it. It sees the coverage grow.
  BranchHunt(const Coverage& coverage, const Terms& terms);

  /// One in which the definition itself reaches such a branch. Absent if none is left, or the hunt
  /// has cost too much.
  std::optional<Scenario> next_scenario();

  [[nodiscard]] BranchLists lists() const;
  /// For each branch that is still missing, what would reach it.
  [[nodiscard]] Strings advice() const;

 private:
  /// The scenario that has come nearest to a branch, since the last fresh start.
  struct Climb {
    Scenario best = {};
    double distance = 0;
    /// So many more steps may fail to get nearer.
    int patience = 0;
  };

  /// A scenario whose rehearsal reached a branch. Under chance, that may have been luck.
  struct Encore {
    std::size_t branch = 0;
    Scenario scenario = {};
    Count rounds_left = 0;
  };

  std::optional<Scenario> try_again();
  std::optional<Scenario> try_afresh(std::size_t number);
  std::optional<Scenario> try_short_run(std::size_t number);
  std::optional<Scenario> try_to_climb(std::size_t number);
  [[nodiscard]] std::vector<std::size_t> missing() const;
  [[nodiscard]] std::vector<std::size_t> worth_hunting() const;
  [[nodiscard]] bool is_excused(std::size_t number) const;
  void roughen(Scenario& scenario, const Reach& reach, std::size_t attempt);
  Scenario scenario_for(const Branch& branch, const Reach& reach, std::size_t attempt);
  Scenario short_scenario_for(const Reach& reach);
  void plan_encore(std::size_t number, const Scenario& scenario, Count round);
  [[nodiscard]] bool would_reach_more(const Episode& rehearsal) const;

  const Coverage& coverage_;
  const Terms& terms_;
  Random random_;
  Planner planner_;
  /// Of the branches that were missing at first, and are not ruled out.
  std::map<std::size_t, Reach> reaches_;
  std::map<std::size_t, std::size_t> attempts_;
  std::size_t tries_ = 0;
  Count rehearsed_ = 0;
  std::map<std::size_t, Climb> climbs_;
  std::size_t steps_ = 0;
  std::size_t short_runs_ = 0;
  /// About their rounds times actions.
  Count work_of_climbs_ = 0;
  Count work_of_short_runs_ = 0;
  Encore encore_;
  Count encore_rounds_ = 0;
};

}  // namespace banditcheck
