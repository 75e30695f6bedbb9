#pragma once

#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/simulation/outcome_table.hpp>

namespace banditcheck {

/// The tallies of a simulated run of a policy file. They are kept in machine integers, so that no
/// error builds up, and rounded afresh after each change.
class SimulatedFacts final : public RunFacts {
 public:
  SimulatedFacts(const OutcomeTable& table, Reads reads);

  void record(OutcomeId id, Count times) { record(table_[id].action, id, times); }

  /// Being told the outcome's action spares a wait for memory.
  void record(Action action, OutcomeId id, Count times) {
    const OutcomeTable::Outcome& outcome = table_[id];
    seen_[id] += times;
    rounds += times;
    if (!add(action_sums_[action], actions[action], outcome.units, times)) {
      actions[action] = RoundedTally::of(exact_action(action), has_variances_);
    }
    if (!has_contexts_) return;
    if (!add(context_sums_[outcome.context], contexts[outcome.context], outcome.units, times)) {
      contexts[outcome.context] = RoundedTally::of(exact_context(outcome.context), has_variances_);
    }
    add_visits(action, outcome.context, static_cast<double>(times));
  }

  [[nodiscard]] ExactTally exact_action(Action action) const override;
  [[nodiscard]] ExactTally exact_context(Context context) const override;
  [[nodiscard]] bool alike(Action one, Action other) const override;

 private:
  __extension__ using Wide = unsigned __int128;

  /// In the table's units.
  struct Sums {
    Wide total = 0;
    Wide squares = 0;
    Count count = 0;
  };

  /// Returns false, and leaves `rounded` alone, where machine integers cannot give it.
  bool add(Sums& sums, RoundedTally& rounded, std::uint64_t units, Count times) const {
    sums.count += times;
    const Wide gained = Wide{units} * static_cast<std::uint64_t>(times);
    sums.total += gained;
    sums.squares += gained * units;
    if (sums.count > most_counted_) return false;
    rounded.count = static_cast<double>(sums.count);
    rounded.total = in_doubles(sums.total) * unit_;
    rounded.mean = rounded.total / rounded.count;
    if (has_variances_) {
      const double scale = rounded.count * units_per_one_;
      rounded.variance = in_doubles(sums.squares * static_cast<std::uint64_t>(sums.count) -
                                    sums.total * sums.total) /
                         (scale * scale);
    }
    return true;
  }

  static double in_doubles(Wide whole) {
    return whole >> 63 == 0 ? static_cast<double>(static_cast<std::int64_t>(whole))
                            : static_cast<double>(whole);
  }

  void add_exactly(ExactTally& tally, OutcomeId id) const;

  const OutcomeTable& table_;
  bool has_contexts_;
  bool has_variances_;
  double units_per_one_;
  double unit_;
  /// Up to this count, nothing in `add` overflows or is inexact.
  Count most_counted_;
  std::vector<Sums> action_sums_;
  std::vector<Sums> context_sums_;
  std::vector<Count> seen_;
};

}  // namespace banditcheck
