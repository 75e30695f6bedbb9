#pragma once

#include <banditcheck/checks/logs/log_file.hpp>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/pooling/fitting/timeline.hpp>
#include <map>

namespace banditcheck {

/// Shows each row of a log to a visitor, as `LogFile::read` does.
using LogSource = std::function<LogSummary(const std::function<void(const Observation&)>&)>;

/// A log that has been read once, and can be gone through in order of time.
class RecordedLog {
 public:
  /// With more distinct values than this, only a sample is kept.
  static constexpr std::size_t most_values = 32;

  /// Of the rows that share a time. In a log without times, all do.
  enum class Order : std::uint8_t { likeliest, reversed, shuffled };

  explicit RecordedLog(const LogSource& source);

  /// Actions and contexts are numbered in order of name.
  void for_each(const std::function<void(Action, Context, double value)>& visitor,
                Order order = Order::likeliest) const;
  /// The orders of which one is taken to be the true one.
  [[nodiscard]] const std::vector<Order>& plausible_orders() const { return orders_; }
  /// If so, and only then, no order is plausible: it has no times to undo the sorting.
  [[nodiscard]] bool is_sorted_by_value() const { return orders_.empty(); }

  [[nodiscard]] const LogSummary& summary() const { return summary_; }
  [[nodiscard]] const Rational& least() const { return least_; }
  [[nodiscard]] const Rational& most() const { return most_; }
  /// The distinct values, by their doubles; none if there are too many.
  [[nodiscard]] const std::map<double, Rational>& values() const { return values_; }
  /// The values of some thousands of rows, each row as likely as another.
  [[nodiscard]] const std::vector<double>& sample() const { return sample_; }

 private:
  void add(const Observation& row);
  void settle_orders();
  [[nodiscard]] Timeline reordered(Order order) const;

  Timeline timeline_;
  std::vector<Order> orders_{Order::likeliest};
  Random random_{0};
  std::size_t rows_ = 0;
  Rational least_;
  Rational most_;
  std::map<double, Rational> values_;
  std::vector<double> sample_;
  LogSummary summary_;
};

}  // namespace banditcheck
