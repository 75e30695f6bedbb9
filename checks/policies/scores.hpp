#pragma once

#include <banditcheck/checks/policies/guess_groups.hpp>
#include <banditcheck/checks/policies/widths.hpp>

#include <vector>

namespace banditcheck {

/// A history's counts and means as doubles.
struct RoundedHistory {
  struct Cell {
    double count = 0;
    double mean = 0;

    static Cell of(const Tally& tally);
    /// For planning only: unlike `of`, repeating this builds up error.
    void add(double reward, double times = 1) {
      count += times;
      if (count > 0) mean += (reward - mean) * times / count;
    }
  };

  RoundedHistory(std::size_t action_count, std::size_t context_count)
      : actions(action_count), contexts(context_count) {}
  explicit RoundedHistory(const History& history);

  /// For planning only.
  void add(Action action, Context context, double reward, Count times = 1);

  Count rounds = 0;
  std::vector<Cell> actions;
  std::vector<Cell> contexts;
};

/// Every estimate behind one decision, worked out afresh in doubles. The groups must outlive it.
class Scores {
 public:
  void compute(const Widths& widths, const GuessGroups& groups, const RoundedHistory& history);

  [[nodiscard]] std::size_t actions() const { return own_.size(); }
  [[nodiscard]] double index(Phase phase, Action action) const {
    return upper_index(phase == Phase::pooled ? pooled(action) : own_[action]);
  }
  [[nodiscard]] TestMargins<double> test(Action action) const {
    return test_margins(own_[action], pooled(action), slack_);
  }
  [[nodiscard]] double least_margin() const;
  [[nodiscard]] Action leader(Phase phase) const;
  /// How far `action` is ahead of the best action that can differ from it; infinite if none can.
  [[nodiscard]] double lead(Phase phase, Action action) const;
  /// Bounds the error of any margin, and of the difference of two indices.
  [[nodiscard]] double error() const { return error_; }

 private:
  [[nodiscard]] const Estimate<double>& pooled(Action action) const {
    return pooled_[groups_->group_of[action]];
  }

  const GuessGroups* groups_ = nullptr;
  std::vector<Estimate<double>> own_;
  std::vector<Estimate<double>> pooled_;
  double slack_ = 0;
  double error_ = 0;
};

}  // namespace banditcheck
