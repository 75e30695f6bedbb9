#pragma once

#include <banditcheck/checks/policies/lateness.hpp>
#include <banditcheck/checks/simulation/outcome_table.hpp>

#include <memory>
#include <stdexcept>
#include <vector>

namespace banditcheck {

/// Where a run gets its outcomes. Traces and tests put their own in place of chance.
class OutcomeSource {
 public:
  virtual ~OutcomeSource() = default;
  virtual OutcomeId draw(Action action) = 0;
  /// Follows each draw from a table that has noise.
  virtual std::int64_t draw_noise(OutcomeId /*id*/) {
    throw std::logic_error("this source has no noise");
  }
  /// Comes before each draw, where outcomes are delayed.
  virtual Count draw_delay(Range /*delays*/) {
    throw std::logic_error("this source has no delays");
  }
  /// Appends the outcomes of `cycles` round-robin passes over the actions `first` … `last`.
  virtual void leap(Action first, Action last, Count cycles, std::vector<Batch>& batches) = 0;
  /// A source that gives the same outcomes from here on, and tells nobody of them.
  [[nodiscard]] virtual std::unique_ptr<OutcomeSource> silent_copy() const = 0;
};

/// One round. `Source` is an `OutcomeSource`; a final one spares the virtual calls.
template <class Source>
[[gnu::always_inline]] inline Pull pull_from(const OutcomeTable& table, Source& source,
                                             Action action) {
  const OutcomeId id = source.draw(action);
  return table.pull_of(action, id, table.has_noise() ? source.draw_noise(id) : 0);
}

inline Count draw_delay(OutcomeSource& source, const Lateness& lateness) {
  return lateness.delay ? source.draw_delay(*lateness.delay) : 0;
}

class RandomOutcomes final : public OutcomeSource {
 public:
  RandomOutcomes(const OutcomeTable& table, const Random& random)
      : table_(table), random_(random) {}

  OutcomeId draw(Action action) override { return table_.draw(action, random_); }
  std::int64_t draw_noise(OutcomeId id) override { return table_.draw_noise(id, random_); }
  Count draw_delay(Range delays) override {
    // A fixed delay draws nothing, so that a delay of 0 changes no outcome.
    const auto choices = static_cast<std::size_t>(delays.high - delays.low + 1);
    return delays.low + (choices == 1 ? 0 : static_cast<Count>(random_.below(choices)));
  }
  void leap(Action first, Action last, Count cycles, std::vector<Batch>& batches) override {
    for (Action action = first; action <= last; ++action) {
      table_.draw_many(action, cycles, random_, batches);
    }
  }
  [[nodiscard]] std::unique_ptr<OutcomeSource> silent_copy() const override {
    return std::make_unique<RandomOutcomes>(*this);
  }

 private:
  const OutcomeTable& table_;
  Random random_;
};

}  // namespace banditcheck
