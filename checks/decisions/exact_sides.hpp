#pragma once

#include <banditcheck/checks/policies/exact_run.hpp>

namespace banditcheck {

/// Follows a run exactly, beside one in doubles, and says which side of a close decision is true.
class ExactSides {
 public:
  /// Without `needs_moves`, the state is followed only if some decision reads it.
  ExactSides(std::shared_ptr<const Setting> setting, bool needs_moves);
  ExactSides(const ExactSides&) = delete;
  ExactSides& operator=(const ExactSides&) = delete;

  ExactRun& run() { return run_; }
  [[nodiscard]] bool follows_state() const { return follows_state_; }
  /// Of the run's own comparisons, and of those in `value_of`.
  [[nodiscard]] Count open_ties() const { return run_.open_ties() + open_ties_; }

  /// The value of a cell, once the run has advanced or a round has been tallied.
  Precise value_of(const Cell& cell);
  /// `chances` are those of a phase with `weights`.
  void tally(Action action, Context context, const Rational& reward,
             std::span<const double> chances);
  /// Ends the round that was tallied.
  void update();

 private:
  std::shared_ptr<const Setting> setting_;
  ExactFacts facts_;
  ExactRun run_;
  bool follows_state_;
  std::optional<LastRound> last_round_;
  Context last_context_ = 0;
  std::vector<double> chances_;
  Count open_ties_ = 0;
};

}  // namespace banditcheck
