#pragma once

#include <banditcheck/checks/conformance/chance/trial_player.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_pool.hpp>

namespace banditcheck {

/// Plays the script, and then the trials that would exclude the mutants that are left, until the
/// judge has seen enough.
class ChanceSearch {
 public:
  /// All must outlive it.
  ChanceSearch(TrialPlayer& player, ChanceJudge& judge, const ChanceMutants& mutants,
               const Referee& referee, const Domain& domain)
      : player_(player), judge_(judge), mutants_(mutants), referee_(referee), domain_(domain) {}

  /// Returns nothing if the moves deviate. Throws `AgentFailure` and `OutOfTime`.
  std::optional<MutantTally> run();

  /// The trials in which the bettors gained most, best first.
  [[nodiscard]] std::vector<ChanceTrial> most_telling(std::size_t count) const;

 private:
  /// A mutant that is yet to be excluded under one tie rule.
  struct Quarry {
    std::size_t mutant;
    TieRule rule;
    ChanceTrial trial;
  };

  void play(const ChanceTrial& trial);
  std::vector<Quarry> find_quarries();
  void hunt(std::vector<Quarry>& quarries);
  [[nodiscard]] MutantTally tally(const std::vector<Quarry>& quarries) const;

  TrialPlayer& player_;
  ChanceJudge& judge_;
  const ChanceMutants& mutants_;
  const Referee& referee_;
  const Domain& domain_;
  /// Each trial played, with the gain in the logarithm of the bettors' wealth.
  std::vector<std::pair<double, ChanceTrial>> gains_;
  /// Rounds times actions.
  Count work_ = 0;
};

}  // namespace banditcheck
