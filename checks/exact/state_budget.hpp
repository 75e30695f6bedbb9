#pragma once

#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/reference/rational.hpp>
#include <string_view>

#include <stdexcept>
#include <vector>

namespace banditcheck {

inline constexpr Count default_max_states = 20'000'000;

/// An exact computation ran out of states, memory or time.
class BudgetSpent : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Counts the states of a computation that goes round by round. Its methods throw `BudgetSpent`.
class StateBudget {
 public:
  /// A state larger than this counts as several.
  static constexpr double state_bytes = 250;

  explicit StateBudget(Count max_states = default_max_states, const Deadline& deadline = {},
                       bool forecasts = false);

  /// For a state that is kept until two more rounds have ended, or until `release`.
  void spend(double bytes);
  /// For work that is as slow as so many states, and keeps nothing new.
  void spend_time(double states);
  /// All states so far have been freed.
  void release() { live_ = live_last_round_ = 0; }
  /// Call after each round. Prints a forecast to stderr once the growth is clear.
  void end_round(Count round, Count horizon);
  [[nodiscard]] Count spent() const { return static_cast<Count>(spent_); }

 private:
  [[noreturn]] void give_up(std::string_view cause) const;

  double max_states_;
  double max_live_states_;
  Deadline deadline_;
  bool forecasts_;
  double spent_ = 0;
  /// What had been spent at the end of each round, from round 0.
  std::vector<double> by_round_{0};
  /// The states kept from this round, and from the one before.
  double live_ = 0;
  double live_last_round_ = 0;
  double next_clock_check_ = 0;
};

}  // namespace banditcheck
