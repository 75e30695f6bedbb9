#include <banditcheck/checks/conformance/check.hpp>

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <random>

namespace banditcheck {
namespace {

/// Plays the better mean of two actions, and one round in five at random.
template <bool SharesTallies, bool SharesGenerator>
class OftenGreedy {
 public:
  explicit OftenGreedy(const RunSetup& setup) { own_.generator.seed(setup.seed); }

  Action choose() {
    std::mt19937& generator = (SharesGenerator ? shared() : own_).generator;
    if (generator() % 5 == 0) return generator() % 2;
    const State& state = SharesTallies ? shared() : own_;
    return state.totals[1] / state.plays[1] > state.totals[0] / state.plays[0] ? 1 : 0;
  }

  void observe(Action action, Context /*context*/, double reward) {
    State& state = SharesTallies ? shared() : own_;
    state.plays.at(action) += 1;
    state.totals.at(action) += reward;
  }

 private:
  struct State {
    std::array<double, 2> plays{1, 1};
    std::array<double, 2> totals{1, 1};
    std::mt19937 generator;
  };
  static State& shared() {
    static State state;
    return state;
  }

  State own_;
};

template <bool SharesTallies, bool SharesGenerator>
CheckResult check_often_greedy() {
  return check_regret_at_most(factory_of<OftenGreedy<SharesTallies, SharesGenerator>>(), "simpson",
                              300, 40);
}

TEST(Independence, StaticTalliesGetNoVerdictHoweverOftenItIsAsked) {
  for (const auto check : {check_often_greedy<true, false>, check_often_greedy<true, false>,
                           check_often_greedy<true, true>}) {
    const CheckResult result = check();
    EXPECT_FALSE(result.passed);
    EXPECT_NE(result.report.find("not independent"), std::string::npos) << result.report;
  }
}

TEST(Independence, AStaticGeneratorIsNoDependence) {
  for (const auto check : {check_often_greedy<false, false>, check_often_greedy<false, true>}) {
    const CheckResult result = check();
    EXPECT_TRUE(result.passed) << result.report;
  }
}

TEST(Independence, AClassThatCannotPlayInAForkIsUndecidedUnlessVouchedFor) {
  const AgentFactory only_here = [here = getpid()] {
    if (getpid() != here) throw std::runtime_error("not in a fork");
    return factory_of<OftenGreedy<false, false>>()();
  };
  const CheckResult result = check_regret_at_most(only_here, "simpson", 300, 40);
  EXPECT_FALSE(result.passed);
  EXPECT_NE(result.report.find("assume_independent"), std::string::npos) << result.report;
  EXPECT_TRUE(
      check_regret_at_most(only_here, "simpson", 300, 40, {.assume_independent = true}).passed);
}

}  // namespace
}  // namespace banditcheck
