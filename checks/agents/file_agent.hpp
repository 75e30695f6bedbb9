#pragma once

#include <banditcheck/checks/policies/float_run.hpp>
#include <banditcheck/checks/policies/local_run.hpp>

namespace banditcheck {

/// Plays a policy file in doubles, with its chance drawn from each run's seed. Throws
/// `std::invalid_argument` if a formula has no value.
class FileAgent final : public Agent {
 public:
  /// Only a test would forbid the shortcut of a `LocalRun`, which changes no move.
  explicit FileAgent(PolicyFile policy, bool may_shortcut = true)
      : policy_(std::move(policy)), has_shortcut_(may_shortcut && LocalRun::can_follow(*policy_)) {}

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override;

 private:
  template <class AnyRun>
  Action move_of(AnyRun& run);

  PolicyFile policy_;
  bool has_shortcut_;
  std::unique_ptr<FloatRun> run_;
  std::unique_ptr<LocalRun> local_;
  Random random_{0};
};

}  // namespace banditcheck
