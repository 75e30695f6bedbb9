#pragma once

#include <banditcheck/checks/conformance/judging/deviation.hpp>
#include <banditcheck/checks/policies/any_policy.hpp>
#include <functional>
#include <memory>

namespace banditcheck {

/// How far a legal move may be from the reference's own.
struct Leniency {
  Rational tolerance{1, 1'000'000'000};
  /// Demands the reference's own choice among maximisers and while exploring.
  bool ties_first = false;
  /// So many first rounds may be anything.
  Count warm_start = 0;

  /// What "near" and "barely" mean. Binary rewards move a margin in steps about this small.
  [[nodiscard]] double closeness() const { return 0.01 + 8 * tolerance.gmp().get_d(); }
};

/// Follows one run of a deterministic policy, and says which moves are legal. Where a decision is
/// within the tolerance of its threshold it follows both outcomes, until the moves rule one out.
class RunJudge {
 public:
  virtual ~RunJudge() = default;

  /// Whether the next move may be `played`. If so, outcomes that forbid it are dropped.
  virtual bool accept(Action played) = 0;
  /// Records a round, legal or not.
  virtual void record(Action action, Context context, const Rational& reward) = 0;
  virtual std::vector<Action> allowed() = 0;
  /// Call when `played` has just been refused.
  virtual Deviation explain(Action played, const Labels& actions, const Labels& contexts) = 0;

  [[nodiscard]] virtual Count rounds() const = 0;
  /// Whether only one way that the run may have gone is left.
  [[nodiscard]] virtual bool is_sure_of_phase() const = 0;
  /// Comparisons that the full precision left open, and that were taken for ties.
  [[nodiscard]] virtual Count open_ties() const { return 0; }
};

/// Makes a judge for a run with the given horizon. Throws `std::invalid_argument` if the policy is
/// not defined there.
using JudgeFactory = std::function<std::unique_ptr<RunJudge>(Count horizon)>;

JudgeFactory judges_for(const AnyPolicy& policy, Table guess, const Leniency& leniency);

}  // namespace banditcheck
