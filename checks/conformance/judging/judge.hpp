#pragma once

#include <banditcheck/checks/conformance/judging/run_judge.hpp>
#include <banditcheck/checks/policies/filter.hpp>
#include <banditcheck/checks/policies/prepared_guess.hpp>

#include <memory>
#include <vector>

namespace banditcheck {

/// The judge of a built-in policy.
class Judge final : public RunJudge {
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

  bool accept(Action played) override;
  void record(Action action, Context context, const Rational& reward) override;
  std::vector<Action> allowed() override;
  Deviation explain(Action played, const Labels& actions, const Labels& contexts) override;
  [[nodiscard]] Count rounds() const override { return history_.rounds; }
  [[nodiscard]] bool is_sure_of_phase() const override { return worlds_.size() == 1; }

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
