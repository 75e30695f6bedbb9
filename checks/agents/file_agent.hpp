#pragma once

#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {

/// Plays a policy file in doubles, with its chance drawn from each run's seed. Throws
/// `std::invalid_argument` if a formula has no value.
class FileAgent final : public Agent {
 public:
  explicit FileAgent(PolicyFile policy) : policy_(std::move(policy)) {}

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override {
    run_->record(action, context, reward);
  }

 private:
  PolicyFile policy_;
  std::unique_ptr<FloatRun> run_;
  Random random_{0};
};

}  // namespace banditcheck
