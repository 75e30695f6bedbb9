#include <banditcheck/checks/simulation/paper/tallies.hpp>
#include <banditcheck/checks/simulation/paper/widths.hpp>

namespace banditcheck {

Tallies::Tallies(const OutcomeTable& table)
    : table_(&table),
      unit_(1 / static_cast<double>(table.units_per_one())),
      signable_counts_(table.units_are_exact()
                           ? static_cast<Count>((std::uint64_t{1} << 32) / table.units_per_one())
                           : 0),
      actions_(table.environment().actions()),
      contexts_(table.environment().contexts()),
      seen_(table.size()) {}

const Tallies::Reciprocals* Tallies::reciprocal_table() {
  static const std::vector<Reciprocals> table = [] {
    std::vector<Reciprocals> entries(tabulated);
    for (Count count = 0; Reciprocals & entry : entries) entry = Reciprocals::of(count++);
    return entries;
  }();
  return table.data();
}

Estimate<Interval> Tallies::reach(const Cell& cell, Interval factors, Count further) const {
  constexpr double error = 16 * unit_roundoff;
  const auto now = static_cast<double>(std::max<Count>(1, cell.count));
  const auto later = static_cast<double>(std::max<Count>(1, cell.count + further));
  const double total = sum(cell);
  return {Interval::outward(total / later - error,
                            (total + static_cast<double>(further)) / later + error),
          Interval::outward(Widths::width(factors.low, later) * (1 - error),
                            Widths::width(factors.high, now) * (1 + error))};
}

Tally Tallies::exact_tally(Action action) const {
  Tally tally{actions_[action].count, 0};
  for (OutcomeId id = table_->first_of(action); id < table_->first_of(action + 1); ++id) {
    if (seen_[id] > 0) tally.sum += seen_[id] * *(*table_)[id].reward;
  }
  return tally;
}

const History& Tallies::exact_history() const {
  if (exact_ && exact_->rounds == rounds_) return *exact_;
  History& history = exact_.emplace(actions_.size(), contexts_.size());
  for (OutcomeId id = 0; id < seen_.size(); ++id) {
    const OutcomeTable::Outcome& outcome = (*table_)[id];
    if (seen_[id] > 0) history.record(outcome.action, outcome.context, *outcome.reward, seen_[id]);
  }
  return history;
}

}  // namespace banditcheck
