#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/enclosed_inputs.hpp>
#include <banditcheck/checks/policies/float_run.hpp>
#include <banditcheck/checks/simulation/formulas/simulated_facts.hpp>

#include <gtest/gtest.h>

namespace banditcheck {
namespace {

Reads every_tally() { return {Input::variance, Input::context_variance}; }

bool is_rounded_from(const RoundedTally& rounded, const ExactTally& exact) {
  const auto is_near = [](double value, const Rational& truth) {
    return abs(Rational::from_double(value) - truth) <=
           abs(truth) * Rational::from_double(RoundedTally::roundings * 0x1p-52);
  };
  return is_near(rounded.total, exact.total) && is_near(rounded.mean, exact.mean()) &&
         is_near(rounded.variance, exact.variance());
}

/// Totals cancel in the first case. In the second, products pass 2¹²⁸; the third needs fractions.
TEST(GaussianFacts, AreThoseOfFractions) {
  constexpr int far = 999'999'999;
  for (const auto& [first, second] : {std::pair(0, 0), {-far, -far + 1}, {-far, far}}) {
    const Environment environment(
        Table(2, Row{1}), {{RewardLaw::gaussian(first, 1)}, {RewardLaw::gaussian(second, 1)}});
    const OutcomeTable table(environment);
    RandomOutcomes source(table, Random(1));
    SimulatedFacts facts(table, every_tally());
    SimulatedFacts replayed = facts;
    ExactFacts exact(2, 1, every_tally(), RewardRange::endless());
    Rational spare;
    for (Action round = 0; round < 5000; ++round) {
      const Pull pull = facts.pull(source, round % 2);
      replayed.record(pull);
      exact.record(pull.action, pull.context, table.exact_reward(pull, spare));
      ASSERT_TRUE(is_rounded_from(facts.actions[pull.action], exact.exact_action(pull.action)));
      ASSERT_TRUE(is_rounded_from(facts.contexts[0], exact.exact_context(0)));
      ASSERT_TRUE(is_rounded_from(exact.contexts[0], exact.exact_context(0)));
    }
    EXPECT_TRUE(replayed.exact_action(1) == exact.exact_action(1));
    EXPECT_TRUE(replayed.exact_context(0) == exact.exact_context(0));
    EXPECT_FALSE(is_rounded_from(facts.actions[0], exact.exact_action(1)));
    EXPECT_FALSE(facts.alike(0, 1));
  }
}

/// Whether boxes that were told `claimed` hold the tallies of rewards from −3 to 5.
bool boxes_hold(RewardRange claimed) {
  const Setting setting(read_policy("ucb-v"), std::make_shared<Table>(1, Row{1}), 100);
  const Slots no_slots;
  Random random(1);
  const std::array<Rational, 3> rewards{-3, 5, Rational(-1, 3)};
  for (int trial = 0; trial < 300; ++trial) {
    ExactFacts facts(1, 1, every_tally(), {-3, 5});
    for (int pull = 0; pull < trial % 7; ++pull) facts.record(0, 0, random.pick(rewards));
    RoundedFacts before = facts;
    before.rewards = claimed;
    const std::size_t pulls = random.below(4);
    for (std::size_t left = random.below(pulls + 1); left > 0; --left)
      facts.record(0, 0, random.pick(rewards));
    const EnclosedInputs inputs{setting, before, no_slots, {.pulls = static_cast<double>(pulls)}};
    const ExactTally truth = facts.exact_action(0);
    for (const auto& [input, value] : {std::pair(Input::total, truth.total),
                                       {Input::mean, truth.mean()},
                                       {Input::variance, truth.variance()}}) {
      Graph graph;
      const NodeId id = graph.input(input);
      const Enclosure box = inputs(graph[id], id, 0, 0);
      if (!RewardRange{box.low, box.high}.contains(value)) return false;
    }
  }
  return true;
}

TEST(RewardRange, BoundsTheBoxes) {
  EXPECT_TRUE(boxes_hold({-3, 5}));
  EXPECT_TRUE(boxes_hold(RewardRange::endless()));
  EXPECT_FALSE(boxes_hold({-3, 4}));
  EXPECT_FALSE(boxes_hold({-2, 5}));
  EXPECT_FALSE(boxes_hold({}));
}

TEST(RewardRange, IsKeptByRuns) {
  FloatRun run(read_policy("softmax"), {1, 1, 10, {{1}}, 0, RewardRange::endless()});
  run.advance();
  run.record({0, 0, 7});
  EXPECT_EQ(run.memory().facts.actions[0].mean, 7);
  EXPECT_THROW(ExactFacts(1, 1, {}).record(0, 0, 7), std::invalid_argument);
  EXPECT_THROW(ExactFacts(1, 1, {}, {-3, 5}).record(0, 0, -4), std::invalid_argument);
}

}  // namespace
}  // namespace banditcheck
