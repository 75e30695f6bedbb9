#include <banditcheck/checks/pooling/fitting/context_bets.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// The first distinct values become thresholds, and after them only new extremes, for the tails.
constexpr std::size_t ordinary_thresholds = 10;
constexpr std::size_t most_thresholds = 16;

/// Rewards of 0 and 1 have one threshold only, so the first gets the most.
double share_of_threshold(std::size_t place) {
  return place == 0 ? 0.85 : 0.15 / (most_thresholds - 1);
}

}  // namespace

ContextBets::ContextBets(const std::vector<Count>& rows_by_cell) {
  // Smaller cells can win next to nothing, and there may be millions of them.
  for (const Count rows : rows_by_cell) is_worth_a_bet_.push_back(rows >= 8);
  const std::vector<CellBets> unplaced(rows_by_cell.size());
  outlooks_.push_back({RecentActions(16), 0.88, unplaced});
  // A short outlook pays little for drift, which matters most in a short log.
  outlooks_.push_back({RecentActions(3), 0.07, unplaced});
  // This one is for actions that come in long spells. Its time for a row grows with their number.
  if (rows_by_cell.size() <= 12) outlooks_.push_back({RecentActions(128), 0.05, unplaced});
}

void ContextBets::add(std::size_t cell, double value) {
  surprises_.clear();
  for (Threshold& threshold : thresholds_) {
    const int hit = value >= threshold.value ? 1 : 0;
    const double guess = (static_cast<double>(threshold.in_all.hits) + 0.5) /
                         static_cast<double>(threshold.in_all.trials + 1);
    surprises_.push_back({guess, hit - guess});
    for (Frequency* seen : {&threshold.in_all, &threshold.by_cell[cell]}) {
      seen->hits += hit;
      ++seen->trials;
    }
  }
  for (Outlook& outlook : outlooks_) {
    outlook.recent.add(cell, [&](std::size_t weighed, double weight) {
      if (is_worth_a_bet_[weighed]) outlook.by_cell[weighed].add(weight, surprises_);
    });
  }
  consider_as_threshold(value);
}

void ContextBets::consider_as_threshold(double value) {
  const Interval before = seen_.value_or(Interval{value, value});
  seen_ = Interval{std::min(before.low, value), std::max(before.high, value)};
  const bool is_extreme = value < before.low || value > before.high;
  if (value == before.low ||
      thresholds_.size() >= (is_extreme ? most_thresholds : ordinary_thresholds))
    return;
  // Every row so far reaches the least value, so that is a threshold only once it is undercut.
  const double chosen = std::max(value, before.low);
  if (std::ranges::find(thresholds_, chosen, &Threshold::value) == thresholds_.end())
    thresholds_.push_back({chosen, {}, std::vector<Frequency>(is_worth_a_bet_.size())});
}

std::vector<Winnings> ContextBets::winnings() const {
  std::vector<Winnings> all;
  for (std::size_t place = 0; place < thresholds_.size(); ++place) {
    const auto& [value, in_all, by_cell] = thresholds_[place];
    for (std::size_t cell = 0; cell < by_cell.size(); ++cell) {
      long double wealth = 0;
      for (const Outlook& outlook : outlooks_)
        wealth += outlook.share * outlook.by_cell[cell].wealth(place);
      const Frequency own = by_cell[cell];
      const double contrast =
          log_likelihood_ratio(own, {in_all.hits - own.hits, in_all.trials - own.trials});
      // Rows that are not in order of time could enrich a bettor, but cannot change the totals.
      wealth = std::min(wealth, std::exp(std::min<long double>(contrast, 1000)));
      all.push_back({cell, value, share_of_threshold(place) * wealth, contrast});
    }
  }
  return all;
}

}  // namespace banditcheck
