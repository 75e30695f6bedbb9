#pragma once

#include <banditcheck/checks/decisions/exact_steps.hpp>
#include <banditcheck/checks/decisions/leeway.hpp>

namespace banditcheck {

/// Tracks how far the state of a correct program can be from that of one run.
///
/// Intervals would grow without end even for `x + 0.1*(reward - x)`. So two shadows of the run are
/// kept, whose inexact state is nudged after each update: always upwards in one, and at random in
/// the other. A large multiple of how far they have strayed is the estimate.
class Drift {
 public:
  /// Without `has_shadows`, only the rounding of the last update is known.
  Drift(const FloatRun& run, bool has_shadows);

  /// They must be given the pins, the phases and the rounds of the run itself.
  std::span<FloatRun> shadows() { return shadows_; }
  void note_reward(double total) { errors_.note_reward(total); }
  /// Has the run and its shadows assign the slots of a stage, and measures them.
  void assign(FloatRun& run, Stage stage, double tolerance);

  [[nodiscard]] const InputErrors& errors() const { return errors_; }
  /// The largest error of the state, as a share of 1 plus its size.
  [[nodiscard]] double share() const { return share_; }
  /// By what share of itself a chance of the next move may be off.
  double of_chances(FloatRun& run);
  /// Whether some state has been too large or too small for a double.
  [[nodiscard]] bool has_left_range() const { return has_left_range_; }

 private:
  std::vector<double> roundings_of(FloatRun& run, Stage stage, double tolerance);
  double nudge(std::size_t slot, std::size_t place, double value, double rounding);

  std::vector<FloatRun> shadows_;
  InputErrors errors_;
  double share_ = 0;
  bool has_left_range_ = false;
  Random random_{0};
};

}  // namespace banditcheck
