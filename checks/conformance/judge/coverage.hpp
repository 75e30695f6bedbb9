#pragma once

#include <banditcheck/checks/conformance/judge/branches.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {

/// Notes which branches runs reach. One counts once a move has been judged after it, in a run with
/// more than one action.
class Coverage {
 public:
  /// What one run has reached that does not count yet.
  struct Sightings {
    /// Each branch's number, with the round.
    std::vector<std::pair<std::size_t, Count>> pending;
  };

  /// A chance that has only just begun to change shows nothing yet. So in a search of a randomised
  /// policy, a branch that comes late counts only once the run is twice as long, or as long as
  /// `longest_horizon`. That is 0 otherwise.
  Coverage(PolicyFile policy, Count warm_start, Count longest_horizon = 0);

  /// As a `Ways::Watcher`.
  void watch(Sightings& sightings, FloatRun& run, Stage stage);
  /// Call with each judged move.
  void note_move(Sightings& sightings, const FloatRun& run);

  [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }
  [[nodiscard]] bool is_reached(std::size_t branch) const { return is_reached_[branch]; }
  /// Whether a run was there during its warm start, where no move is judged.
  [[nodiscard]] bool was_in_warm_start(std::size_t branch) const {
    return was_in_warm_start_[branch];
  }
  [[nodiscard]] std::size_t count_reached() const;
  /// With none ruled out.
  [[nodiscard]] BranchLists lists() const;

 private:
  PolicyFile policy_;
  Count warm_start_;
  Count longest_horizon_;
  std::vector<Branch> branches_;
  std::vector<bool> is_reached_;
  std::vector<bool> was_in_warm_start_;
  /// By phase and stage: the numbers of its branches that are not reached.
  std::vector<std::vector<std::size_t>> missing_;
};

}  // namespace banditcheck
