#include <algorithm>
#include <banditcheck/checks/pooling/fitting/excess.hpp>
#include <banditcheck/checks/pooling/fitting/unequal_totals.hpp>
#include <cmath>
#include <numbers>

namespace banditcheck {
namespace {

/// The log of how much better a rate of the cell's own, under Jeffreys' prior, explains its hits.
double log_gain_of_own_rate(Frequency seen, double rate) {
  const auto hits = static_cast<double>(seen.hits);
  const auto misses = static_cast<double>(seen.trials - seen.hits);
  return std::lgamma(hits + 0.5) + std::lgamma(misses + 0.5) - std::lgamma(hits + misses + 1) -
         std::log(std::numbers::pi) - hits * std::log(rate) - misses * std::log1p(-rate);
}

/// Of the event that a row is in the bin `first` or a higher one. It looks for one odd cell, for an
/// action that is a little off in many contexts, and for many cells that are off either way.
double surprise_of_totals(const LogCounts& counts, std::size_t first) {
  std::vector<Frequency> contexts(counts.contexts.size());
  for (const auto& [key, cell] : counts.cells) {
    contexts[key.second].hits += cell.in_bins(first, counts.scale.bins()).hits;
    contexts[key.second].trials += cell.all.rows;
  }
  std::vector<Excess> actions(counts.actions.size());
  double of_one = 0;
  double of_many = 0;
  for (const auto& [key, cell] : counts.cells) {
    const Frequency all = contexts[key.second];
    const Frequency own = cell.in_bins(first, counts.scale.bins());
    if (all.hits == 0 || all.hits == all.trials || own.trials == all.trials) continue;
    const double expected = all.share() * static_cast<double>(own.trials);
    const Excess excess{
        static_cast<double>(own.hits) - expected,
        expected * (1 - all.share()) * Frequency{all.trials - own.trials, all.trials - 1}.share()};
    actions[key.first].merge(excess);
    of_one = std::max(of_one, excess.surprise());
    const double gain = std::min(log_gain_of_own_rate(own, all.share()), 100.0);
    of_many += std::log((1 + std::exp(gain)) / 2);
  }
  for (const Excess& action : actions) of_one = std::max(of_one, action.surprise());
  return std::max(of_many, of_one - std::log(static_cast<double>(counts.cells.size())));
}

}  // namespace

bool do_totals_differ(const LogCounts& counts) {
  const double plain = std::log(1e4 * static_cast<double>(counts.scale.bins()));
  for (std::size_t first = 1; first < counts.scale.bins(); ++first) {
    if (surprise_of_totals(counts, first) > plain) return true;
  }
  return false;
}

}  // namespace banditcheck
