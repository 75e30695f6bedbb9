#include <banditcheck/checks/proof/lemma_decider.hpp>
#include <banditcheck/checks/proof/solver.hpp>
#include <banditcheck/checks/simulation/outcome_table.hpp>
#include <banditcheck/reference/policy.hpp>
#include <banditcheck/theorems/lemmas.hpp>

#include <algorithm>

#include "support/generators.hpp"

namespace banditcheck {
namespace {

bool all_hold(const Facts<ExactReal>& facts) {
  return std::ranges::all_of(facts, [](const ExactReal& margin) { return margin.sign() >= 0; });
}

/// Follows the reference on a real run, and checks each lemma whose hypotheses the run meets.
class LemmaWatcher {
 public:
  LemmaWatcher(const Environment& environment, const PolicySpec& spec, Count horizon)
      : environment_(environment),
        policy_(spec, environment.guess(), horizon),
        slack_(slack(spec, environment.actions(), environment.contexts(), horizon)) {}

  /// Returns the sum of the widths of the contexts seen.
  ExactReal play(bool is_benign, Random random) {
    const OutcomeTable table(environment_);
    const Position now = policy_.position();
    ExactReal widths;
    while (now.history.rounds < now.horizon) {
      const Action played = policy_.choose();
      if (!is_exploring(policy_.phase())) check_move(played, is_benign);
      const auto& outcome = table[table.draw(played, random)];
      widths = widths +
               estimate(now.policy, now.history.contexts[outcome.context], now.horizon, 1).width;
      const Phase before = policy_.phase();
      policy_.observe(played, outcome.context, *outcome.reward);
      if (before == Phase::first_step && policy_.phase() == Phase::second_step) check_guess();
    }
    return widths;
  }

  int conclusions_checked = 0;

 private:
  [[nodiscard]] ActionState<ExactReal> state_of(Action action) const {
    const Position now = policy_.position();
    return {now.own_estimate(action), now.pooled_estimate(action), environment_.means()[action]};
  }

  [[nodiscard]] bool contexts_concentrate() const {
    const Position now = policy_.position();
    bool all = true;
    for (Context z = 0; z < environment_.contexts(); ++z) {
      all = all && all_hold(concentrates<ExactReal>(
                       estimate(now.policy, now.history.contexts[z], now.horizon, 1),
                       environment_.rewards()[0][z].mean()));
    }
    return all;
  }

  /// The solver's hypotheses must follow from the lemma's wording, and so must its conclusion.
  void require(const Implication<ExactReal>& lemma) {
    RC_ASSERT(all_hold(lemma.given));
    RC_ASSERT(all_hold(lemma.shown));
    ++conclusions_checked;
  }

  void check_move(Action action, bool is_benign) {
    const Position now = policy_.position();
    const Row& means = environment_.means();
    const auto played = state_of(action);
    const auto best =
        state_of(static_cast<Action>(std::ranges::max_element(means) - means.begin()));
    const ExactReal epsilon = largest_distance(now.guess, environment_.marginals());
    const bool actions_hold = all_hold(played.own_concentrates() & best.own_concentrates());
    const bool contexts_hold = is_benign && contexts_concentrate();
    const bool is_pooled = policy_.phase() == Phase::pooled;
    if (actions_hold && !is_pooled) require(ucb_move_is_near_best(played, best));
    if (actions_hold && contexts_hold && (2 * slack_ - epsilon).sign() >= 0) {
      require(benign_passes_test(played, epsilon, slack_));
    }
    if (contexts_hold && is_pooled) require(pooled_move_is_near_best(played, best, epsilon));
    if (actions_hold && is_pooled && now.policy.is_adaptive())
      require(tested_move_is_near_best(played, best, slack_));
  }

  void check_guess() {
    const Position now = policy_.position();
    const Table seen = now.history.frequencies();
    const Table& truth = environment_.marginals();
    if ((slack_ - largest_distance(seen, truth)).sign() < 0) return;
    if ((slack_ - environment_.guess_error()).sign() >= 0)
      RC_ASSERT(now.guess == environment_.guess());
    RC_ASSERT((3 * slack_ - largest_distance(now.guess, truth)).sign() >= 0);
  }

  const Environment& environment_;
  Policy policy_;
  ExactReal slack_;
};

RC_GTEST_PROP(Lemmas, HoldOnRealHistories, ()) {
  const bool is_benign = *rc::gen::arbitrary<bool>();
  const Environment environment = *generate::environment({.is_benign = is_benign});
  PolicySpec spec{.family = *rc::gen::element(Family::ucb, Family::c_ucb, Family::hac_ucb)};
  if (spec.is_adaptive()) spec.slack = *rc::gen::elementOf(Row{1, Rational(1, 4), Rational(1, 10)});
  const Count horizon = *generate::between<Count>(50, 120);
  LemmaWatcher watcher(environment, spec, horizon);
  const ExactReal widths = watcher.play(is_benign, Random(*generate::between(0U, 1000U)));
  const Rational contexts = environment.contexts();
  const ExactReal allowed = contexts * ExactReal::root_of_log(1, horizon) +
                            2 * ExactReal::root_of_log(contexts * horizon, horizon);
  RC_ASSERT((allowed - widths).sign() >= 0);
  if (is_benign || spec.family != Family::c_ucb) RC_ASSERT(watcher.conclusions_checked > 0);
}

TEST(Solver, ProvesOnlyWhatIsTrueAndNotVacuous) {
  if (!has_solver()) GTEST_SKIP() << "this build has no Z3";
  const Term x = Term::variable("x");
  const auto verdict = [](const Implication<Term>& implication, const Deadline& deadline = {}) {
    return decide_lemma({"", {{"", implication}}}, deadline).verdict;
  };
  EXPECT_EQ(verdict({{x}, {x * Rational(1, 2)}}), Verdict::proved);
  EXPECT_EQ(verdict({{x}, {x, x * Rational(-1, 2)}}), Verdict::refuted);
  EXPECT_EQ(verdict({{x - 1, 0 - x}, {x}}), Verdict::vacuous);
  EXPECT_EQ(verdict({{x}, {x}}, Deadline(0)), Verdict::inconclusive);
}

}  // namespace
}  // namespace banditcheck
