#pragma once

#include <banditcheck/checks/policies/filter.hpp>
#include <banditcheck/checks/policies/prepared_guess.hpp>

#include <memory>
#include <vector>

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

/// Follows one run and says which moves are legal. Where a test is within the tolerance of its
/// threshold it follows both outcomes, until the moves rule one out.
class Judge {
 public:
  /// One way that the run may have gone.
  struct World {
    Phase phase;
    std::shared_ptr<const PreparedGuess> guess;
    Scores scores = {};
  };

  /// The policy must be playable with this guess and horizon.
  Judge(PolicySpec policy, std::shared_ptr<const PreparedGuess> guess, Count horizon,
        Leniency leniency);

  /// Whether the next move may be `played`. If so, worlds that forbid it are dropped.
  bool accept(Action played);
  /// Records a round, legal or not.
  void record(Action action, Context context, const Rational& reward);
  [[nodiscard]] std::vector<Action> allowed() const;

  [[nodiscard]] const PolicySpec& policy() const { return policy_; }
  [[nodiscard]] Count horizon() const { return horizon_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const Widths& widths() const { return widths_; }
  [[nodiscard]] const Leniency& leniency() const { return leniency_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const RoundedHistory& rounded() const { return rounded_; }
  [[nodiscard]] const PreparedGuess& given_guess() const { return *given_guess_; }
  /// Never empty. The scores of a world that is exploring are not kept up.
  [[nodiscard]] const std::vector<World>& worlds() const { return worlds_; }

 private:
  class Signs;

  [[nodiscard]] Filter filter(const World& world) const;
  [[nodiscard]] bool allows(const World& world, Action action) const;
  [[nodiscard]] Count rounds_towards_quota(Phase phase) const;
  bool advance(World& world, bool takes_other_branch);

  PolicySpec policy_;
  Count horizon_;
  Leniency leniency_;
  Leeway leeway_;
  Leeway negative_leeway_;
  std::shared_ptr<const PreparedGuess> given_guess_;
  History history_;
  RoundedHistory rounded_;
  Schedule schedule_;
  Widths widths_;
  std::vector<World> worlds_;
};

}  // namespace banditcheck
