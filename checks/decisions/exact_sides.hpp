#pragma once

#include <banditcheck/checks/policies/exact_run.hpp>
#include <banditcheck/checks/policies/pending_outcomes.hpp>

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
  void show(const SharedFeatures& features);
  /// `chances` are those of a phase with `weights`.
  void note_move(const Round& round, const Rational& reward, std::span<const double> chances);
  /// Of the outcome that is due first.
  void tally_due();
  /// Follows each `tally_due`.
  void update();

 private:
  struct Outcome {
    Round round;
    Rational reward;
    std::vector<double> chances;
  };

  std::shared_ptr<const Setting> setting_;
  ExactFacts facts_;
  ExactRun run_;
  bool follows_state_;
  std::optional<LastRound> last_round_;
  PendingOutcomes<Outcome> pending_;
  std::vector<double> chances_;
  Count open_ties_ = 0;
};

}  // namespace banditcheck
