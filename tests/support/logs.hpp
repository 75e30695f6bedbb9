#pragma once

#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/pooling/fitting/log_counts.hpp>

namespace banditcheck {

inline void add_row(LogCounts& counts, Action action, Context context, bool pays) {
  LogCell& cell = counts.cells[{action, context}];
  ++cell.rows;
  ++cell.by_value[pays ? 1 : 0];
  ++cell.by_bin[pays ? LogCounts::bins - 1 : 0];
}

inline LogCounts empty_log() { return {{"a", "b", "c"}, {"y", "z"}, {}, {}, {0, 1}, {}}; }

/// One run of the policy on a benign 3 × 2 problem whose actions are nearly as good as each other.
inline LogCounts benign_log(const std::string& policy, Count rows, Count run) {
  const auto law = [](int percent) {
    return Row{Rational(percent, 100), Rational(100 - percent, 100)};
  };
  const Environment environment(
      {law(30), law(50), law(70)},
      RewardTable(3, {RewardLaw::bernoulli(Rational(1, 2)), RewardLaw::bernoulli(Rational(2, 5))}));
  LogCounts counts = empty_log();
  Experiment(parse_contender(policy), environment, rows, {})
      .run_logged(run, [&counts](const OutcomeTable::Outcome& outcome) {
        add_row(counts, outcome.action, outcome.context, *outcome.reward == 1);
      });
  return counts;
}

/// 20,000 rows. In context 0, action 0 has 500 and pays with chance 0.6, and the others have 5,000
/// and pay with chance 0.4. No two chances 0.2 apart are harder to tell apart.
inline LogCounts log_with_one_odd_cell(Random& random) {
  LogCounts counts = empty_log();
  for (std::size_t row = 0; row < 20'000; ++row) {
    const Action action = row < 500 ? 0 : 1 + row % 2;
    const bool is_first = row < 5500;
    add_row(counts, is_first ? action : row % 3, is_first ? 0 : 1,
            random.below(10) < (action == 0 ? 6U : 4U));
  }
  return counts;
}

}  // namespace banditcheck
