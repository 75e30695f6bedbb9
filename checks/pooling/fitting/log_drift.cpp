#include <algorithm>
#include <banditcheck/checks/pooling/fitting/excess.hpp>
#include <banditcheck/checks/pooling/fitting/log_drift.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// How far the grades in a span add up to more than their action's mean.
Excess excess_in(const ActionHistory& history, std::size_t first, std::size_t end) {
  Moments inside;
  Moments all;
  for (std::size_t stretch = 0; stretch < ActionHistory::stretches; ++stretch) {
    all.merge(history.grades[stretch]);
    if (first <= stretch && stretch < end) inside.merge(history.grades[stretch]);
  }
  const double share = static_cast<double>(inside.rows) / static_cast<double>(all.rows);
  return {inside.sum - share * all.sum, share * (1 - share) * (all.squares - all.sum * all.mean())};
}

}  // namespace

std::optional<LogDrift> find_drift(const LogCounts& counts, double alpha) {
  constexpr std::size_t stretches = ActionHistory::stretches;
  // Each span is tried on two sides, for all actions together and for each alone.
  double to_beat = std::log(2.0 * stretches * (stretches + 1)) - std::log(alpha);
  const double price_of_choosing = std::log(static_cast<double>(counts.actions.size()));
  std::optional<LogDrift> strongest;
  for (std::size_t first = 0; first < stretches; ++first) {
    for (std::size_t end = first + 1; end <= stretches; ++end) {
      const auto consider = [&](const Excess& excess, double price) {
        if (excess.surprise() - price <= to_beat) return;
        to_beat = excess.surprise() - price;
        strongest = {counts.rows_before(first) + 1, counts.rows_before(end), excess.sum > 0};
      };
      Excess together;
      for (const ActionHistory& history : counts.histories) {
        const Excess own = excess_in(history, first, end);
        consider(own, price_of_choosing);
        together.merge(own);
      }
      consider(together, 0);
    }
  }
  return strongest;
}

}  // namespace banditcheck
