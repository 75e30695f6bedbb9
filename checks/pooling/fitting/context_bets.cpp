#include <algorithm>
#include <banditcheck/checks/pooling/fitting/context_bets.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// The first distinct values become thresholds, and after them only new extremes, for the tails.
constexpr std::size_t ordinary_thresholds = 10;
constexpr std::size_t early_thresholds = 16;
/// Those may all be odd, so each time that the rows double, this many are reviewed for one more.
constexpr std::size_t reviewed_rows = 32;

/// Rewards of 0 and 1 have one threshold only, so the first gets the most.
double share_of_threshold(std::size_t place) {
  if (place < early_thresholds) return place == 0 ? 0.85 : 0.14 / (early_thresholds - 1);
  const auto late = static_cast<double>(place - early_thresholds + 1);
  return 0.01 / (late * (late + 1));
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
  if (++rows_ + reviewed_rows > next_review_) under_review_.push_back(value);
  if (rows_ < next_review_) return;
  split_crowded_gap();
  under_review_.clear();
  next_review_ *= 2;
}

void ContextBets::consider_as_threshold(double value) {
  const Interval before = seen_.value_or(Interval{value, value});
  seen_ = Interval{std::min(before.low, value), std::max(before.high, value)};
  const bool is_extreme = value < before.low || value > before.high;
  if (value == before.low ||
      thresholds_.size() >= (is_extreme ? early_thresholds : ordinary_thresholds))
    return;
  // Every row so far reaches the least value, so that is a threshold only once it is undercut.
  add_threshold(std::max(value, before.low));
}

/// Acts if no threshold parts half of the distinct values under review.
void ContextBets::split_crowded_gap() {
  std::vector<double>& values = under_review_;
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const std::size_t reach = std::max<std::size_t>(1, values.size() / 2);
  for (std::size_t first = 0; first + reach < values.size(); ++first) {
    const auto parts_them = [&](const Threshold& threshold) {
      return values[first] < threshold.value && threshold.value <= values[first + reach];
    };
    if (std::ranges::none_of(thresholds_, parts_them))
      return add_threshold(values[std::clamp(values.size() / 2, first + 1, first + reach)]);
  }
}

void ContextBets::add_threshold(double value) {
  if (std::ranges::find(thresholds_, value, &Threshold::value) == thresholds_.end())
    thresholds_.push_back({value, {}, std::vector<Frequency>(is_worth_a_bet_.size())});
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
