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

/// Intervals for the chance of a bin, of which `alpha` covers all in one cell.
class BinChances {
 public:
  BinChances(const ScoreScale& scale, double alpha)
      : is_binned_(scale.is_binned()), alpha_(alpha) {}

  Interval in(const LogCell& cell, std::size_t bin) {
    const auto found = cell.by_bin.find(bin);
    const Frequency seen{found == cell.by_bin.end() ? 0 : found->second.rows, cell.all.rows};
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
  for (std::size_t bin = 0; bin <= counts.scale.bins(); ++bin) {
    // By context, the hull of the other actions' intervals so far.
    std::vector<Interval> hulls(counts.contexts.size(), Interval{1, 0});
    for (const auto& [key, cell] : counts.cells) {
      const Interval own = chances.in(cell, bin);
      Interval& earlier = hulls[key.second];
      largest = std::max({largest, own.high - earlier.low, earlier.high - own.low});
      earlier = {std::min(earlier.low, own.low), std::max(earlier.high, own.high)};
    }
  }
  return largest;
}

}  // namespace banditcheck
