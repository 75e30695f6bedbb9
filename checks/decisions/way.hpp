#pragma once

#include <banditcheck/checks/decisions/drift.hpp>

namespace banditcheck {

/// One way that a run may have gone: the definition in doubles, with a side taken at each close
/// decision, and with how far a correct program's numbers can be from these.
class Way {
 public:
  Way(const PolicyFile& policy, const RunSetup& setup, double tolerance, bool tracks_drift);

  FloatRun& run() { return run_; }
  [[nodiscard]] const FloatRun& run() const { return run_; }
  Drift& drift() { return drift_; }
  Leeway leeway(Stage of_stage) { return {run_, of_stage, drift_.errors(), tolerance_}; }

  /// What is to be computed next. At `Stage::rule` it waits for a round.
  [[nodiscard]] Stage stage() const { return stage_; }
  /// The decisions of that stage that are close and matter, and on which no side is taken yet.
  std::vector<Cell> close_decisions();
  /// A side of a constant is kept for the whole run, and any other for this round.
  void take_side(const Cell& decision, double side);
  /// Leaves the close decisions of this round's rule open, since there are too many to try.
  void blur() { is_blurred_ = true; }
  [[nodiscard]] bool is_blurred() const { return is_blurred_; }
  /// Computes the stage, which is not the rule, and moves on.
  void pass_stage();
  // As those of `FloatRun`.
  void show(const SharedFeatures& features);
  void tally(std::span<const FloatRun::Pulls> pulls, Count rounds);
  void defer(const Round& round);
  void tally_due();
  /// Gives it a complaint if its sides leave some `argmax_a` of the stage with no maximiser.
  void require_leaders();

  /// At the rule: finds how far a correct program can be off. Returns false if that is too far.
  bool measure_drift();
  /// By what share of itself a chance of the next move may be off.
  [[nodiscard]] double chance_drift() const { return chance_drift_; }

  /// Whether some correct program may pick it by the rule, leaving aside `explore`.
  bool allows(Action action);
  /// Of `play`, or of `maximise` as it was last drawn: all such actions, given so much more
  /// tolerance.
  void list_legal_moves(std::vector<Action>& moves, double further = 0);

  /// Whether its complaint may be due only to the rounding or the range of doubles.
  bool doubts_complaint();
  [[nodiscard]] bool has_same_future(const Way& other) const;

 private:
  void set_pins(const std::vector<Pin>& pins);
  void keep_only_lasting_sides();
  void end_round(Stage next);
  double drift_of_weights();
  bool may_lead(Action action, Leeway& ranges, double further);

  FloatRun run_;
  Drift drift_;
  double tolerance_;
  Stage stage_ = Stage::start;
  /// The stage that was computed last.
  Stage passed_ = Stage::start;
  bool is_blurred_ = false;
  double chance_drift_ = 0;
  /// By stage: whether the constants of this phase have been looked at.
  std::array<bool, stages.size()> knows_constants_ = {};
};

/// Of a run's legal moves, keeps the simulator's own and those that only nearly tie with it, since
/// doubles cannot tell which of those is first.
void keep_first_of_ties(FloatRun& run, std::vector<Action>& moves);

}  // namespace banditcheck
