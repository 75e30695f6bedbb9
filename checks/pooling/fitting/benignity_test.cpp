#include <algorithm>
#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <banditcheck/checks/pooling/fitting/context_bets.hpp>
#include <tuple>

namespace banditcheck {
namespace {

/// For each context, the actions that have rows in it, in order.
using ActionsByContext = std::vector<std::vector<Action>>;

std::vector<ContextBets> place_bets(const RecordedLog& log, const LogCounts& counts,
                                    const ActionsByContext& present) {
  std::vector<ContextBets> bets;
  bets.reserve(present.size());
  for (Context context = 0; context < present.size(); ++context) {
    std::vector<Count> rows;
    for (const Action action : present[context]) rows.push_back(counts.rows_in(action, context));
    bets.emplace_back(rows);
  }
  log.for_each([&](Action action, Context context, double value) {
    const std::vector<Action>& actions = present[context];
    const auto cell = std::ranges::lower_bound(actions, action) - actions.begin();
    if (actions.size() > 1) bets[context].add(static_cast<std::size_t>(cell), value);
  });
  return bets;
}

/// Counts the event under each action, and sets `first` against the one most unlike it.
SeenDifference difference_at(const RecordedLog& log, Context context, Action first,
                             double threshold) {
  std::map<Action, Frequency> seen;
  log.for_each([&](Action action, Context of_row, double value) {
    if (of_row != context) return;
    Frequency& frequency = seen[action];
    ++frequency.trials;
    frequency.hits += value >= threshold ? 1 : 0;
  });
  const Frequency own = seen.extract(first).mapped();
  const auto [second, other] = *std::ranges::max_element(
      seen, {}, [&own](const auto& entry) { return log_likelihood_ratio(own, entry.second); });
  return {context, first, second, {threshold, log.most().to_double()}, own, other};
}

}  // namespace

BenignityTest test_benignity(const RecordedLog& log, const LogCounts& counts) {
  if (!counts.actions_overlap) return {};
  ActionsByContext present(counts.contexts.size());
  for (const auto& entry : counts.cells) present[entry.first.second].push_back(entry.first.first);
  const std::vector<ContextBets> bets = place_bets(log, counts, present);

  // The largest wealths have all met one ceiling, so their totals rank them.
  const auto rank = [](const Winnings& won) {
    return std::pair(std::min(won.wealth, 1e200L), won.contrast);
  };
  BenignityTest test;
  Winnings richest;
  Context where = 0;
  for (Context context = 0; context < bets.size(); ++context) {
    for (const Winnings& won : bets[context].winnings()) {
      test.evidence += won.wealth;
      if (rank(won) > rank(richest)) std::tie(richest, where) = std::tie(won, context);
    }
  }
  test.evidence /= static_cast<long double>(counts.actions.size() * counts.contexts.size());
  if (test.evidence > 1)
    test.difference = difference_at(log, where, present[where][richest.cell], richest.threshold);
  return test;
}

}  // namespace banditcheck
