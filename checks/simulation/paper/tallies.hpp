#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/checks/simulation/outcome_table.hpp>
#include <banditcheck/reference/history.hpp>
#include <banditcheck/reference/rules.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace banditcheck {

/// A run's history in machine integers, so that no rounding error builds up over its rounds.
class Tallies {
 public:
  __extension__ using Units = unsigned __int128;
  struct Cell {
    [[nodiscard]] Units units() const { return Units{high} << 64 | low; }

    // The halves of the units. As one number they would be copied by wide loads, which stall on the
    // narrow stores before.
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    Count count = 0;
  };

  explicit Tallies(const OutcomeTable& table);

  void record(OutcomeId id, Count times) {
    const OutcomeTable::Outcome& outcome = (*table_)[id];
    const Units units = Units{outcome.units} * static_cast<std::uint64_t>(times);
    for (Cell* cell : {&actions_[outcome.action], &contexts_[outcome.context]}) {
      const Units sum = cell->units() + units;
      *cell = {static_cast<std::uint64_t>(sum), static_cast<std::uint64_t>(sum >> 64),
               cell->count + times};
    }
    seen_[id] += times;
    rounds_ += times;
  }

  /// The tallies that one round changed.
  struct Change {
    Context context;
    Cell of_action;
    Cell of_context;
  };
  /// Records one round. Taking the action and handing back the cells spares the next decision a
  /// wait for memory.
  Change record_round(Action action, OutcomeId id) {
    const std::uint64_t units = (*table_)[id].units;
    const Context context = (*table_)[id].context;
    const auto grow = [units](Cell& cell) {
      const std::uint64_t low = cell.low += units;
      return Cell{low, cell.high += low < units ? 1 : 0, ++cell.count};
    };
    const Change change{context, grow(actions_[action]), grow(contexts_[context])};
    ++seen_[id];
    ++rounds_;
    return change;
  }

  [[nodiscard]] Count rounds() const { return rounds_; }
  [[nodiscard]] const std::vector<Cell>& actions() const { return actions_; }
  [[nodiscard]] const std::vector<Cell>& contexts() const { return contexts_; }

  /// The mean and `factor`/√N.
  [[nodiscard]] Estimate<double> estimate(const Cell& cell, double factor) const {
    const auto count = static_cast<std::size_t>(cell.count);
    const auto [inverse, root] =
        count < tabulated ? reciprocals_[count] : Reciprocals::of(cell.count);
    return {sum(cell) * inverse, factor * root};
  }
  /// Holds every estimate that the cell can have after 0 to `further` more pulls, while the widths'
  /// factor stays within `factors`.
  [[nodiscard]] Estimate<Interval> reach(const Cell& cell, Interval factors, Count further) const;
  /// True only if the two cells have the very same index.
  [[nodiscard]] bool alike(const Cell& a, const Cell& b) const {
    return a.low == b.low && a.high == b.high &&
           std::max<Count>(1, a.count) == std::max<Count>(1, b.count) && table_->units_are_exact();
  }

  /// Never 0, and equal for two actions only if they are `alike`.
  [[nodiscard]] std::uint64_t signature(Action action, const Cell& cell) const {
    if (cell.count >= signable_counts_) return action + 1;
    return static_cast<std::uint64_t>(std::max<Count>(1, cell.count)) << 32 | cell.low;
  }

  [[nodiscard]] Tally exact_tally(Action action) const;
  /// Valid until the next round is recorded.
  [[nodiscard]] const History& exact_history() const;

 private:
  /// 1/N and 1/√N.
  struct Reciprocals {
    static Reciprocals of(Count count) {
      const double inverse = 1 / static_cast<double>(std::max<Count>(1, count));
      return {inverse, std::sqrt(inverse)};
    }
    double inverse;
    double root;
  };
  static constexpr std::size_t tabulated = 8192;
  static const Reciprocals* reciprocal_table();

  [[nodiscard]] double sum(const Cell& cell) const {
    if (is_binary_) [[likely]]
      return static_cast<double>(static_cast<std::int64_t>(cell.low));
    const auto high = static_cast<double>(static_cast<std::int64_t>(cell.high));
    return (high * 0x1p64 + static_cast<double>(cell.low)) * unit_;
  }

  const OutcomeTable* table_;
  double unit_;
  bool is_binary_ = table_->units_per_one() == 1;
  const Reciprocals* reciprocals_ = reciprocal_table();
  /// Below this count, a cell's count and units each fit in 32 bits.
  Count signable_counts_;
  Count rounds_ = 0;
  std::vector<Cell> actions_;
  std::vector<Cell> contexts_;
  std::vector<Count> seen_;
  mutable std::optional<History> exact_;
};

}  // namespace banditcheck
