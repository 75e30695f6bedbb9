#include <fmt/core.h>
#include <algorithm>
#include <banditcheck/checks/pooling/fitting/benignity_test.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <cmath>
#include <limits>

namespace banditcheck {
namespace {

/// Chooses between the values and the bins.
using Grouping = LogCell::Histogram LogCell::*;

/// The cells of one context, and their sum.
struct ContextCells {
  std::vector<std::pair<Action, const LogCell*>> cells;
  LogCell all;
};

std::vector<ContextCells> by_context(const LogCounts& counts) {
  std::vector<ContextCells> contexts(counts.contexts.size());
  for (const auto& [key, cell] : counts.cells) {
    contexts[key.second].cells.emplace_back(key.first, &cell);
    contexts[key.second].all.merge(cell);
  }
  return contexts;
}

Frequency frequency_in(const LogCell& cell, Grouping grouping, std::size_t reward) {
  const auto found = (cell.*grouping).find(reward);
  return {found == (cell.*grouping).end() ? 0 : found->second, cell.rows};
}

/// Bets that one action gives one reward at another rate than the rest of its context.
struct CellBet {
  double log_wealth = -std::numeric_limits<double>::infinity();
  Context context = 0;
  Action action = 0;
  std::size_t reward = 0;
};

/// Returns the richest bet, and adds the wealth of all, in units of exp(`log_unit`), to `total`.
CellBet place_bets(const std::vector<ContextCells>& contexts, Grouping grouping, double log_unit,
                   double& total) {
  CellBet richest;
  for (Context context = 0; context < contexts.size(); ++context) {
    const auto& [cells, all] = contexts[context];
    for (const auto& [reward, hits] : all.*grouping) {
      if (hits < 2 || cells.size() < 2) continue;
      for (const auto& [action, cell] : cells) {
        const Frequency own = frequency_in(*cell, grouping, reward);
        const double log_wealth =
            log_evidence_of_difference(own, {hits - own.hits, all.rows - own.trials});
        total += std::exp(log_wealth - log_unit);
        if (log_wealth > richest.log_wealth) richest = {log_wealth, context, action, reward};
      }
    }
  }
  return richest;
}

std::string bin_text(std::size_t bin) {
  const auto edge = [](std::size_t place) { return exact_text(Rational(place) / LogCounts::bins); };
  return fmt::format("[{}, {}{}", edge(bin), edge(bin + 1), bin + 1 == LogCounts::bins ? ']' : ')');
}

}  // namespace

std::optional<SeenDifference> test_benignity(const LogCounts& counts, double alpha) {
  const std::vector<ContextCells> contexts = by_context(counts);
  // Each cell starts with two units of wealth: one for its values, and one for its bins.
  const double log_goal =
      std::log(2 * static_cast<double>(counts.actions.size() * counts.contexts.size())) -
      std::log(alpha);
  double share_of_goal = 0;
  const CellBet on_bins = place_bets(contexts, &LogCell::by_bin, log_goal, share_of_goal);
  const CellBet on_values = place_bets(contexts, &LogCell::by_value, log_goal, share_of_goal);
  if (share_of_goal < 1) return {};

  // Where a bin holds one value the two bets are the same, and the value says more.
  const bool is_bin = on_bins.log_wealth > on_values.log_wealth;
  const Grouping grouping = is_bin ? &LogCell::by_bin : &LogCell::by_value;
  const CellBet& won = is_bin ? on_bins : on_values;
  const Frequency own =
      frequency_in(counts.cells.at({won.action, won.context}), grouping, won.reward);
  const auto contrast = [&](const auto& entry) {
    const Frequency other = frequency_in(*entry.second, grouping, won.reward);
    return std::abs(own.share() - other.share()) /
           std::sqrt(1 / static_cast<double>(own.trials) + 1 / static_cast<double>(other.trials));
  };
  const auto [rival, cell] = std::ranges::max(contexts[won.context].cells, {}, contrast);
  return SeenDifference{
      won.context, won.action,
      rival,       is_bin ? bin_text(won.reward) : exact_text(counts.values[won.reward]),
      own,         frequency_in(*cell, grouping, won.reward)};
}

double largest_difference_allowed(const LogCounts& counts, double alpha) {
  const Grouping grouping = counts.is_binned() ? &LogCell::by_bin : &LogCell::by_value;
  // One more than were seen stands for any reward that was not.
  const std::size_t rewards = counts.is_binned() ? LogCounts::bins : counts.values.size() + 1;
  const double each = alpha / static_cast<double>(counts.cells.size() *
                                                  (LogCounts::most_values + LogCounts::bins + 1));
  std::map<std::pair<Count, Count>, Interval> known;
  const auto interval_of = [&](Frequency seen) {
    const auto [entry, is_new] = known.try_emplace({seen.hits, seen.trials});
    if (is_new) entry->second = chance_interval(seen, each);
    return entry->second;
  };
  double largest = 0;
  for (const ContextCells& context : by_context(counts)) {
    for (std::size_t reward = 0; reward < rewards; ++reward) {
      Interval earlier{1, 0};  // The hull of the other actions' intervals so far.
      for (const auto& entry : context.cells) {
        const Interval own = interval_of(frequency_in(*entry.second, grouping, reward));
        largest = std::max({largest, own.high - earlier.low, earlier.high - own.low});
        earlier = {std::min(earlier.low, own.low), std::max(earlier.high, own.high)};
      }
    }
  }
  return largest;
}

}  // namespace banditcheck
