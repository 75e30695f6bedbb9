#pragma once

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/decisions/exact_draws.hpp>

namespace banditcheck {

/// Plays any randomised policy as an `ExactRun`, with its chance drawn from each run's seed. Only
/// the draws and the final chances are doubles. Throws `std::invalid_argument` if a formula has no
/// value.
class ExactChanceAgent final : public Agent, public ExactObserver {
 public:
  /// Every run must have this setting.
  explicit ExactChanceAgent(std::shared_ptr<const Setting> setting)
      : setting_(std::move(setting)) {}

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override;
  void expect_reward(const Rational& reward) override { exact_reward_ = &reward; }

  /// Of the last run.
  [[nodiscard]] Count open_ties() const { return open_ties_ + (run_ ? run_->open_ties() : 0); }

 private:
  Action move(PreciseValues& precise);

  std::shared_ptr<const Setting> setting_;
  std::unique_ptr<ExactFacts> facts_;
  std::unique_ptr<ExactRun> run_;
  /// Null until this phase has drawn.
  std::unique_ptr<ExactDraws> draws_;
  /// Empty unless this phase has `weights`.
  std::vector<double> chances_;
  const Rational* exact_reward_ = nullptr;
  Count open_ties_ = 0;
  Random random_{0};
};

}  // namespace banditcheck
