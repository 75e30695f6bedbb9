#pragma once

#include <banditcheck/reference/policy_spec.hpp>

#include <cstdint>

namespace banditcheck {

/// The rule that chooses a round's action. HAC-UCB goes through the first four in order.
enum class Phase : std::uint8_t { first_step, second_step, pooled, per_action, fixed };

inline bool is_exploring(Phase phase) { return phase <= Phase::second_step; }

/// When a policy follows which rule: the outline of Algorithm 1. The other policies are special
/// cases, and `Unseen::first` is an exploration step of one pull.
class Schedule {
 public:
  Schedule(const PolicySpec& policy, std::size_t actions, Count horizon);

  /// The phase to pass to `advance` before the first round.
  [[nodiscard]] Phase opening() const { return first_pulls_ > 0 ? Phase::first_step : main_phase_; }

  /// The pulls each action has had when this exploration step ends.
  [[nodiscard]] Count quota(Phase step) const {
    return step == Phase::first_step ? first_pulls_ : first_pulls_ + second_pulls_;
  }
  /// The rounds played when this exploration step ends, or T if the run ends first.
  [[nodiscard]] Count end_of(Phase step) const {
    return quota(step) > horizon_ / actions_ ? horizon_ : quota(step) * actions_;
  }

  /// The phase of the next round, given that of the last. The engine supplies `keeps_guess()`,
  /// `replace_guess()` and `test_passes()`.
  template <class Engine>
  Phase advance(Phase phase, Count rounds_played, Engine& engine) const {
    if (rounds_played >= horizon_) return phase;
    if (phase == Phase::first_step && rounds_played >= end_of(phase)) {
      if (checks_guess_ && !engine.keeps_guess()) engine.replace_guess();
      phase = Phase::second_step;
    }
    if (phase == Phase::second_step && rounds_played >= end_of(phase)) phase = main_phase_;
    if (phase == Phase::pooled && runs_test_ && !engine.test_passes()) phase = Phase::per_action;
    return phase;
  }

 private:
  Count actions_;
  Count horizon_;
  Count first_pulls_ = 0;
  Count second_pulls_ = 0;
  Phase main_phase_ = Phase::pooled;
  bool checks_guess_;
  bool runs_test_;
};

}  // namespace banditcheck
