#include <gtest/gtest.h>
#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <cmath>
#include <support/logs.hpp>

namespace banditcheck {
namespace {

TEST(FitHeavy, FalseAlarmsAreRareUnderAdaptivePolicies) {
  for (const char* policy : {"ucb", "c-ucb", "epsilon-greedy"}) {
    int alarms = 0;
    for (Count run = 0; run < 200; ++run)
      alarms += test_benignity(benign_log(policy, 2000, run), 0.1) ? 1 : 0;
    EXPECT_LE(alarms, 20) << policy;
  }
}

TEST(Fit, ALogThatStopsWhenItLooksWorstRaisesFewAlarms) {
  Random random(1);
  int alarms = 0;
  int naive_alarms = 0;
  for (int log = 0; log < 100; ++log) {
    LogCounts counts = empty_log();
    bool is_alarmed = false;
    bool fools_a_z_test = false;
    double lead = 0;
    for (int pairs = 1; pairs <= 200; ++pairs) {
      const bool first = random.below(2) == 0;
      const bool second = random.below(2) == 0;
      add_row(counts, 0, 0, first);
      add_row(counts, 1, 0, second);
      lead += (first ? 1 : 0) - (second ? 1 : 0);
      is_alarmed = is_alarmed || test_benignity(counts, 0.1);
      fools_a_z_test = fools_a_z_test || std::abs(lead) > 1.645 * std::sqrt(pairs / 2.0);
    }
    alarms += is_alarmed ? 1 : 0;
    naive_alarms += fools_a_z_test ? 1 : 0;
  }
  EXPECT_LE(alarms, 10);
  EXPECT_GT(naive_alarms, 30);
}

TEST(FitHeavy, OneOddCellIsFoundAndNamed) {
  Random random(1);
  int found = 0;
  for (int log = 0; log < 100; ++log) {
    const LogCounts counts = log_with_one_odd_cell(random);
    EXPECT_GE(largest_difference_allowed(counts, 1e-6), 0.2);
    if (const auto seen = test_benignity(counts, 0.9e-6)) {
      ++found;
      EXPECT_EQ(std::pair(seen->context, seen->first), (std::pair<Context, Action>(0, 0)));
    }
  }
  EXPECT_GE(found, 90);
}

TEST(Fit, TheEvidenceHasMeanAtMostOne) {
  // Summed over every outcome of 12 and 7 draws, for both values of a binary reward.
  const auto chance = [](Frequency seen, double p) {
    const auto hits = static_cast<double>(seen.hits);
    const auto misses = static_cast<double>(seen.trials - seen.hits);
    return std::tgamma(hits + misses + 1) / std::tgamma(hits + 1) / std::tgamma(misses + 1) *
           std::pow(p, hits) * std::pow(1 - p, misses);
  };
  const auto mean_evidence = [&](double p, double q) {
    double mean = 0;
    for (Count first = 0; first <= 12; ++first) {
      for (Count second = std::max<Count>(0, 2 - first); second <= 7; ++second) {
        mean += chance({first, 12}, p) * chance({second, 7}, q) *
                std::exp(log_evidence_of_difference({first, 12}, {second, 7}));
      }
    }
    return mean;
  };
  for (const double p : {0.05, 0.2, 0.5})
    EXPECT_LE(mean_evidence(p, p) + mean_evidence(1 - p, 1 - p), 1);
  EXPECT_GT(mean_evidence(0.2, 0.8), 1);
}

}  // namespace

}  // namespace banditcheck
