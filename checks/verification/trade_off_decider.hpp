#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>
#include <banditcheck/theorems/trade_off.hpp>

namespace banditcheck {

/// Runs on one environment of a needle pair, which also count the pulls of the decoy.
class WatchedExperiment {
 public:
  WatchedExperiment(const Contender& contender, Environment environment, Action decoy,
                    Count horizon, const Effort& effort);

  void run(RunRange runs);
  /// As `Experiment::conclude`.
  std::optional<std::string> conclude() { return experiment_.conclude(); }
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] bool is_cut_short() const { return experiment_.summary().exhausted > 0; }
  [[nodiscard]] const Sample& regret() const { return experiment_.summary().regret; }
  [[nodiscard]] const Sample& decoy_pulls() const { return decoy_pulls_; }

 private:
  Environment environment_;
  Action decoy_;
  Experiment experiment_;
  Sample decoy_pulls_;
};

/// Compares the sum of two regrets with its lower bound, spending `alpha` on three intervals.
void judge_regret_sum(const NeedlePair& pair, Count horizon, const WatchedExperiment& benign,
                      const WatchedExperiment& decoyed, double alpha, Finding& finding);

Finding decide_trade_off(const TradeOffTrial& trial, const Environment& with_decoy,
                         const Effort& effort);

}  // namespace banditcheck
