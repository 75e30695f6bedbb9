#pragma once

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/runs/habits.hpp>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/system/deadline.hpp>

namespace banditcheck {

/// How far a legal move may be from the reference's own.
struct Leniency {
  Rational tolerance{1, 1'000'000'000};
  /// Demands the reference's own choice among maximisers and while exploring.
  bool ties_first = false;
  /// So many first rounds may be anything.
  Count warm_start = 0;
};

/// What a random stream is for. No two purposes share their draws.
enum class Stream : std::uint8_t {
  script,
  outcomes,
  run_seeds,
  random_courses,
  hunt,
  bets,
  lead_scenarios,
  lead_screening,
  lead_measuring,
  ranges,
  further_runs,
  sequences,
  sides,
  drives,
  lead_climbing
};

/// What a program is shown before each move.
enum class FeatureShape : std::uint8_t { none, one_row, row_for_each_action };

/// What code is judged against, and on what terms.
struct Terms {
  PolicyFile policy;
  Leniency leniency = {};
  Domain domain = {};
  std::uint64_t seed = 1;
  /// Of a randomised policy: the chance of a wrong `deviates`.
  double alpha = 1e-6;

  // What may be spent.
  Deadline deadline = {};
  unsigned threads = 1;
  /// Whether only one copy of the program may play at a time.
  bool plays_alone = false;
  /// Whether the search steers. Only a test of its control would turn this off.
  bool steers = true;
  /// Whether to confirm and explain the verdict, which cannot change it.
  bool explains = true;

  /// Those of rehearsals. A search sets them to what it sees the program do.
  Habits habits = {};
  /// The least that a program is shown, whatever the policy reads. A candidate for its behaviour
  /// may read less than the program needs.
  FeatureShape least_features = FeatureShape::none;

  [[nodiscard]] FeatureShape features() const {
    if (!policy->takes_features()) return least_features;
    return std::max(least_features, policy->reads.shared_regression()
                                        ? FeatureShape::row_for_each_action
                                        : FeatureShape::one_row);
  }
  /// The further rounds that a run needs for several batches, or several delays, to pass.
  [[nodiscard]] Count rounds_for_lag() const {
    const Count lag = policy->lateness().lag();
    return std::min(40 * lag, std::max<Count>(5 * lag, 2000));
  }

  [[nodiscard]] double tolerance() const { return leniency.tolerance.to_double(); }
  [[nodiscard]] Random random(Stream stream, std::uint64_t index = 0) const {
    return Random(seed, static_cast<std::uint64_t>(stream), index);
  }
  /// Throws `OutOfTime` once the deadline has passed.
  void require_time() const {
    if (deadline.passed()) throw OutOfTime();
  }
};

}  // namespace banditcheck
