#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/statistics/clopper_pearson.hpp>
#include <banditcheck/checks/statistics/sample.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/verdict.hpp>
#include <banditcheck/theorems/claim.hpp>

#include <cmath>

#include "support/generators.hpp"

namespace banditcheck {
namespace {

using generate::between;

/// The exact chance that `interval` misses the mean of a law that gives `rare` with chance `p`.
template <class MakeInterval>
double chance_to_miss(int size, double p, double usual, double rare, MakeInterval interval) {
  double missed = 0;
  double chance = std::pow(1 - p, size);
  for (int hits = 0; hits <= size; ++hits) {
    Sample sample;
    for (int i = 0; i < size; ++i) sample.add(i < hits ? rare : usual);
    if (!interval(sample).contains(usual + p * (rare - usual))) missed += chance;
    chance *= p / (1 - p) * (size - hits) / (hits + 1);
  }
  return missed;
}

RC_GTEST_PROP(Betting, KeepsItsCoverageOnSkewedLaws, ()) {
  const int size = *between(1, 60);
  const double p = *rc::gen::element(0.001, 0.01, 0.05, 0.3);
  const double usual = *rc::gen::element(0.0, 0.01, 0.9, 1.0);
  const auto betting = [](const Sample& sample) { return sample.interval(0.05); };
  RC_ASSERT(chance_to_miss(size, p, usual, usual < 0.5 ? 1 : 0, betting) <= 0.05);
}

TEST(Betting, TheNormalApproximationFailsTheSameCoverageTest) {
  const auto normal = [](const Sample& sample) {
    return Interval::around(sample.mean(), 1.96 * sample.standard_error());
  };
  EXPECT_GT(chance_to_miss(50, 0.01, 0, 1, normal), 0.5);
}

TEST(BettingHeavy, KeepsItsCoverageUnderEarlyStopping) {
  Random random(1);
  int misses = 0;
  for (int repeat = 0; repeat < 400; ++repeat) {
    Sample sample;
    bool missed = false;
    for (int size = 0; size < 100 && !missed; ++size) {
      sample.add(random.uniform() < 0.1 ? 1 : 0.02);
      missed = !sample.interval(0.2).contains(0.118);
    }
    misses += missed ? 1 : 0;
  }
  EXPECT_LE(misses, 80);
}

TEST(Betting, NeedsFewRunsWhenRunsAgree) {
  Sample sample{.range = 1000};
  for (int run = 0; run < 200; ++run) sample.add(1);
  EXPECT_LT(sample.interval(1e-6).high, 90);
  EXPECT_GT(sample.interval(1e-6).low, 0.9);
}

RC_GTEST_PROP(Sample, MergesExactly, (const std::vector<unsigned char>& values)) {
  Sample whole{.range = 26};
  std::array parts{whole, whole};
  for (const unsigned char value : values) {
    whole.add(value / 10.0);
    parts.at(value % 2).add(value / 10.0);
  }
  parts[1].merge(parts[0]);
  RC_ASSERT(parts[1] == whole);
}

TEST(ClopperPearson, MatchesItsClosedFormAtTheEnds) {
  EXPECT_NEAR(clopper_pearson(0, 100, 0.05).high, 1 - std::pow(0.025, 0.01), 1e-9);
  EXPECT_NEAR(clopper_pearson(100, 100, 0.05).low, std::pow(0.025, 0.01), 1e-8);
  EXPECT_EQ(clopper_pearson(0, 100, 0.05).low, 0);
}

TEST(Verdict, NeedsTheWholeIntervalOnOneSide) {
  const Interval interval{1, 2};
  EXPECT_EQ(compare(interval, Side::at_most, 3), Verdict::supported);
  EXPECT_EQ(compare(interval, Side::at_least, 3), Verdict::refuted);
  EXPECT_EQ(compare(interval, Side::at_most, 0.5), Verdict::refuted);
  EXPECT_EQ(compare(interval, Side::at_most, 1.5), Verdict::inconclusive);
  EXPECT_EQ(compare(interval, Side::at_least, 1.5), Verdict::inconclusive);
}

TEST(BinomialHeavy, HasNoSpuriousFarTailAtHugeSizes) {
  // With a mean near 1, each draw passes 14 with a chance below 10⁻¹¹.
  Random random(1);
  for (const long double mean : {0.7L, 1.0L, 1.3L}) {
    Count largest = 0;
    double total = 0;
    constexpr int draws = 400'000;
    for (int draw = 0; draw < draws; ++draw) {
      const Count successes = random.binomial(ten_to_the(15), mean * 1e-15L);
      largest = std::max(largest, successes);
      total += static_cast<double>(successes);
    }
    EXPECT_LE(largest, 14);
    EXPECT_NEAR(total / draws, static_cast<double>(mean), 0.01);
  }
}

/// Marsaglia and Tsang's method with no quick test. A `leniency` above 0 spoils it.
double gamma_by_logarithms(double shape, double leniency, Random& random) {
  const double centre = shape - 1.0 / 3;
  const double spread = 1 / std::sqrt(9 * centre);
  while (true) {
    const double x = random.normal();
    const double root = 1 + spread * x;
    const double cube = root * root * root;
    if (root > 0 &&
        std::log(random.uniform()) < leniency + x * x / 2 + centre * (1 - cube + std::log(cube)))
      return centre * cube;
  }
}

TEST(Gamma, AcceptsJustTheTriesThatTheFullTestDoes) {
  const auto agrees = [](double shape, double leniency) {
    Random one(1);
    Random other(1);
    for (int draw = 0; draw < 200'000; ++draw) {
      if (one.gamma(shape) != gamma_by_logarithms(shape, leniency, other)) return false;
    }
    return true;
  };
  for (const double shape : {1.0, 1.3, 2.0, 7.5, 100.0, 1e5})
    EXPECT_TRUE(agrees(shape, 0)) << shape;
  EXPECT_FALSE(agrees(2, 1e-3));
}

TEST(Printing, RoundsIntervalsOutward) {
  EXPECT_EQ(readable(Interval{0.99999, 1.00001}), "[0.9999, 1.001]");
  EXPECT_EQ(readable(Interval{1999.9, 2000.1}), "[1,999, 2,001]");
  EXPECT_EQ(readable(Interval{-1.23449e7, 0.25}), "[-1.235e7, 0.25]");
}

}  // namespace
}  // namespace banditcheck
