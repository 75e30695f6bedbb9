#pragma once

#include <array>
#include <span>
#include <vector>

namespace banditcheck {

/// What one row showed of an event, such as "the reward is at least 5".
struct Surprise {
  /// The event's chance, as guessed before the row.
  double guess;
  /// 1 if it happened and 0 if not, less the guess.
  double excess;
};

/// Bets, for each of some events, that one cell's rows have it at another rate than the rows of
/// their context around them. docs/evidence.md shows why they are fair.
class CellBets {
 public:
  /// `weight` comes from `RecentActions`. Events may be appended from one row to the next.
  void add(double weight, std::span<const Surprise> events);
  /// The wealth of those who bet on this event, having started with 1, and after paying for all
  /// that drift could have won them.
  [[nodiscard]] long double wealth(std::size_t event) const;

  static constexpr std::size_t stake_sizes = 12;

 private:
  struct Bettors {
    /// Those who bet on a higher rate, and then those who bet on a lower one.
    std::array<double, 2 * stake_sizes> wealth;
    double first_lead;
    double weighted_guesses = 0;
    double weighted_hits = 0;
    double squared_weights = 0;
  };

  void keep_in_range();

  std::vector<Bettors> by_event_;
  double lead_ = 0;
  double largest_lead_ = 0;
  unsigned rows_ = 0;
};

}  // namespace banditcheck
