#include <algorithm>
#include <banditcheck/checks/pooling/fitting/cell_bounds.hpp>
#include <banditcheck/checks/statistics/betting.hpp>
#include <banditcheck/checks/statistics/chances.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// Moves each bin's rows to its two ends, keeping or lowering their sum. The log of a bettor's
/// wealth is concave in each score, so that can only lower the bound.
double least_mean_score(const LogCell& cell, const ScoreScale& scale, bool is_mirrored,
                        double alpha) {
  std::vector<RepeatedValue> sample;
  for (const auto& [bin, scores] : cell.by_bin) {
    const Interval given = scale.scores_in(bin);
    const Interval ends = is_mirrored ? Interval{1 - given.high, 1 - given.low} : given;
    const double mean = is_mirrored ? 1 - scores.mean() : scores.mean();
    const double share = ends.high > ends.low ? (mean - ends.low) / (ends.high - ends.low) : 0;
    const auto high =
        static_cast<Count>(std::clamp(share, 0.0, 1.0) * static_cast<double>(scores.rows));
    if (high > 0) sample.push_back({ends.high, high});
    if (high < scores.rows) sample.push_back({ends.low, scores.rows - high});
  }
  return betting_lower_bound(sample, alpha);
}

/// Intervals for the chance of some bins, of which `alpha` covers all in one cell.
class BinChances {
 public:
  BinChances(const ScoreScale& scale, double alpha)
      : is_binned_(scale.is_binned()), alpha_(alpha) {}

  Interval of(Frequency seen) {
    // The log chose the bins, so their bound must hold for every range.
    if (is_binned_) return range_chance_interval(seen, alpha_);
    const auto [entry, is_new] = known_.try_emplace({seen.hits, seen.trials});
    if (is_new) entry->second = chance_interval(seen, alpha_ / (RecordedLog::most_values + 1));
    return entry->second;
  }

 private:
  bool is_binned_;
  double alpha_;
  std::map<std::pair<Count, Count>, Interval> known_;
};

double largest_difference_in(const LogCounts& counts, std::size_t first, std::size_t end,
                             BinChances& chances) {
  double largest = 0;
  // By context, the hull of the other actions' intervals so far.
  std::vector<Interval> hulls(counts.contexts.size(), Interval{1, 0});
  for (const auto& [key, cell] : counts.cells) {
    const Interval own = chances.of(cell.in_bins(first, end));
    Interval& earlier = hulls[key.second];
    largest = std::max({largest, own.high - earlier.low, earlier.high - own.low});
    earlier = {std::min(earlier.low, own.low), std::max(earlier.high, own.high)};
  }
  return largest;
}

}  // namespace

Interval mean_interval(const LogCell& cell, const ScoreScale& scale, double alpha) {
  const double worst = scale.value_at(least_mean_score(cell, scale, false, alpha / 2));
  const double best = scale.value_at(1 - least_mean_score(cell, scale, true, alpha / 2));
  return {std::min(worst, best), std::max(worst, best)};
}

double largest_difference_allowed(const LogCounts& counts, double alpha) {
  BinChances chances(counts.scale, alpha / static_cast<double>(counts.cells.size()));
  double largest = 0;
  // One more bin than there are stands for any reward that was not seen.
  const std::size_t bins = counts.scale.bins();
  for (std::size_t first = 0; first <= bins && largest < 1; ++first) {
    const std::size_t last_end = counts.scale.is_binned() ? bins + 1 : first + 1;
    for (std::size_t end = first + 1; end <= last_end; ++end)
      largest = std::max(largest, largest_difference_in(counts, first, end, chances));
  }
  return largest;
}

}  // namespace banditcheck
