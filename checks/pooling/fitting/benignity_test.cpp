#include <algorithm>
#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <banditcheck/checks/pooling/fitting/context_bets.hpp>
#include <cmath>
#include <tuple>

namespace banditcheck {
namespace {

/// For each context, the actions that have rows in it, in order.
using ActionsByContext = std::vector<std::vector<Action>>;

std::vector<ContextBets> place_bets(const RecordedLog& log, const LogCounts& counts,
                                    const ActionsByContext& present, RecordedLog::Order order) {
  std::vector<ContextBets> bets;
  bets.reserve(present.size());
  for (Context context = 0; context < present.size(); ++context) {
    std::vector<Count> rows;
    for (const Action action : present[context]) rows.push_back(counts.rows_in(action, context));
    bets.emplace_back(rows);
  }
  log.for_each(
      [&](Action action, Context context, double value) {
        const std::vector<Action>& actions = present[context];
        const auto cell = std::ranges::lower_bound(actions, action) - actions.begin();
        if (actions.size() > 1) bets[context].add(static_cast<std::size_t>(cell), value);
      },
      order);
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

/// What the bets won with the rows in one order, and where they won most.
struct Takings {
  long double evidence = 0;
  Winnings richest;
  Context where = 0;
};

Takings takings_of(const std::vector<ContextBets>& bets, std::size_t actions) {
  // The largest wealths have all met one ceiling, so their totals rank them.
  const auto rank = [](const Winnings& won) {
    return std::pair(std::min(won.wealth, 1e200L), won.contrast);
  };
  Takings all;
  long double sum = 0;
  long double log_product = 0;
  for (Context context = 0; context < bets.size(); ++context) {
    long double wealth = 0;
    for (const Winnings& won : bets[context].winnings()) {
      wealth += won.wealth / static_cast<long double>(actions);
      if (rank(won) > rank(all.richest)) std::tie(all.richest, all.where) = std::tie(won, context);
    }
    sum += wealth;
    log_product += std::log((1 + wealth) / 2);
  }
  // Contexts share no rows, so one bettor can stake half of all that it has on each.
  constexpr long double share_of_product = 0.01L;
  all.evidence = (1 - share_of_product) * sum / static_cast<long double>(bets.size()) +
                 share_of_product * std::exp(std::min(log_product, 1000.0L));
  return all;
}

}  // namespace

BenignityTest test_benignity(const RecordedLog& log, const LogCounts& counts) {
  if (!counts.actions_overlap || counts.is_sorted_by_value) return {};
  ActionsByContext present(counts.contexts.size());
  for (const auto& entry : counts.cells) present[entry.first.second].push_back(entry.first.first);
  // The least evidence is valid whichever order is the true one.
  Takings least{.evidence = HUGE_VALL, .richest = {}};
  for (const RecordedLog::Order order : log.plausible_orders()) {
    const Takings won = takings_of(place_bets(log, counts, present, order), counts.actions.size());
    if (won.evidence <= 1) return {};
    if (won.evidence < least.evidence) least = won;
  }
  return {least.evidence, difference_at(log, least.where, present[least.where][least.richest.cell],
                                        least.richest.threshold)};
}

}  // namespace banditcheck
