#include <algorithm>
#include <banditcheck/checks/pooling/fitting/score_scale.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <set>

namespace banditcheck {
namespace {

/// Values that need no scaling get none, as in `audit`.
Units units_of(const RecordedLog& log) {
  const std::string& name = log.summary().value_name;
  const bool is_cost = log.summary().is_cost;
  const Rational& least = log.least();
  if (is_cost && least >= -1 && log.most() <= 0) return {name, 0, -1};
  if (least >= 0 && log.most() <= 1) return is_cost ? Units{name, 1, 0} : Units{name, 0, 1};
  const Rational most = log.most() > least ? log.most() : least + abs(least);
  return is_cost ? Units{name, most, least} : Units{name, least, most};
}

}  // namespace

ScoreScale::ScoreScale(const RecordedLog& log)
    : units_(units_of(log)), worst_(units_.zero.to_double()), best_(units_.one.to_double()) {
  if (worst_ == best_)
    refuse("the values of {} agree in their first 16 digits; subtract what they share",
           quote(units_.name));
  if (log.values().size() != 1) {
    const Rational& worst = units_.is_cost() ? log.most() : log.least();
    const Rational& best = units_.is_cost() ? log.least() : log.most();
    worst_ = worst.to_double();
    best_ = best.to_double();
    seen_ = {units_.reward_of(worst).to_double(), units_.reward_of(best).to_double()};
  }
  std::map<double, Rational> by_score;
  for (const auto& [rounded, value] : log.values())
    by_score.emplace(score_of(rounded), units_.reward_of(value));
  for (const auto& [score, reward] : by_score) {
    tops_.push_back(score);
    rewards_.push_back(reward);
  }
  if (is_binned()) cut_at_quantiles(log.sample());
}

void ScoreScale::cut_at_quantiles(const std::vector<double>& sample) {
  std::vector<double> scores;
  scores.reserve(sample.size());
  for (const double value : sample) scores.push_back(score_of(value));
  std::ranges::sort(scores);
  std::set<double> tops{0, 1};
  const auto cut_at = [&](std::initializer_list<std::size_t> percentiles) {
    for (const std::size_t percent : percentiles)
      tops.insert(scores[scores.size() * percent / 100]);
  };
  cut_at({25, 50, 75});
  // Where most rows pay nothing, only the distinct values show how the rest are spread.
  scores.erase(std::unique(scores.begin(), scores.end()), scores.end());
  cut_at({1, 5, 15, 25, 35, 50, 65, 75, 85, 95, 99});
  tops_.assign(tops.begin(), tops.end());
}

double ScoreScale::reward_at(double score) const {
  return std::clamp(seen_.low + score * (seen_.high - seen_.low), 0.0, 1.0);
}

int ScoreScale::shared_digits() const {
  return static_cast<int>(std::log10(std::max(1.0, std::abs(worst_) / range())));
}

std::size_t ScoreScale::bin_of(double score) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(tops_, score) - tops_.begin());
}

Interval ScoreScale::scores_in(std::size_t bin) const {
  return {tops_[is_binned() && bin > 0 ? bin - 1 : bin], tops_[bin]};
}

}  // namespace banditcheck
