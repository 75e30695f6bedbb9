#pragma once

#include <banditcheck/checks/formats/environment_origin.hpp>
#include <banditcheck/checks/pooling/fitting/recorded_log.hpp>
#include <cmath>

namespace banditcheck {

/// A log's values on three scales: its own units; the rewards of an environment, in [0, 1]; and
/// scores, from 0 for the worst value seen to 1 for the best. The scores are cut into bins.
class ScoreScale {
 public:
  explicit ScoreScale(const RecordedLog& log);

  [[nodiscard]] const Units& units() const { return units_; }
  [[nodiscard]] double score_of(double value) const { return (value - worst_) / (best_ - worst_); }
  [[nodiscard]] double value_at(double score) const { return worst_ + score * (best_ - worst_); }
  [[nodiscard]] double reward_at(double score) const;

  [[nodiscard]] double range() const { return std::abs(best_ - worst_); }
  /// How many leading digits the values share, if they are far from 0 and close together.
  [[nodiscard]] int shared_digits() const;
  /// If so, the scale's other end is made up.
  [[nodiscard]] bool has_one_value() const { return bins() == 1; }

  /// If not, each bin holds one value.
  [[nodiscard]] bool is_binned() const { return rewards_.empty(); }
  [[nodiscard]] std::size_t bins() const { return tops_.size(); }
  [[nodiscard]] std::size_t bin_of(double score) const;
  [[nodiscard]] Interval scores_in(std::size_t bin) const;
  /// For a bin that holds one value.
  [[nodiscard]] const Rational& reward_in(std::size_t bin) const { return rewards_[bin]; }

 private:
  void cut_at_quantiles(const std::vector<double>& sample);

  Units units_;
  double worst_;
  double best_;
  /// The rewards of those two.
  Interval seen_{0, 1};
  /// Each bin's highest score.
  std::vector<double> tops_;
  Row rewards_;
};

}  // namespace banditcheck
