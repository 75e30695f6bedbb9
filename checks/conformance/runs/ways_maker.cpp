#include <banditcheck/checks/conformance/runs/ways_maker.hpp>

#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/reference/policy.hpp>

namespace banditcheck {

WaysMaker::WaysMaker(PolicyFile policy, const Leniency& leniency)
    : policy_(std::move(policy)),
      // A tolerance too small for a double still asks for more than exact sides.
      tolerance_(leniency.tolerance == 0 ? 0 : std::max(leniency.tolerance.to_double(), 1e-300)),
      needs_exact_(tolerance_ == 0 || (leniency.ties_first && !policy_->is_random)) {}

Ways WaysMaker::operator()(const RunSetup& setup, const std::shared_ptr<const Table>& guess) {
  if (!needs_exact_) return {policy_, setup, tolerance_};
  if (!setting_ || setting_->guess != guess || setting_->horizon != setup.horizon ||
      setting_->features != setup.features) {
    // The ends are rounded, and a log may hold the very numbers that they stand for.
    const RewardRange range = setup.rewards.is_unit()
                                  ? setup.rewards
                                  : RewardRange{std::nextafter(setup.rewards.low, -HUGE_VAL),
                                                std::nextafter(setup.rewards.high, HUGE_VAL)};
    setting_ = std::make_shared<Setting>(
        policy_, guess ? guess : std::make_shared<const Table>(exact_guess(setup)), setup.horizon,
        range, setup.features);
  }
  return {policy_, setup, tolerance_, std::make_unique<ExactSides>(setting_, !policy_->is_random)};
}

void require_defined(const CompiledPolicy& policy, const Table& guess, Count horizon) {
  require_marginals(guess);
  if (horizon < 1) refuse("the horizon must be at least 1");
  if (const auto& twin = policy.twin) require_playable(*twin, guess, horizon);
}

}  // namespace banditcheck
