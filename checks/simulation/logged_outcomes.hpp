#pragma once

#include <banditcheck/checks/simulation/outcome_source.hpp>

#include <functional>
#include <utility>

namespace banditcheck {

/// Passes on another source's outcomes unchanged, and reports them one round at a time. The
/// rounds of a leap come in a uniformly random order, which is their law given the tallies.
class LoggedOutcomes final : public OutcomeSource {
 public:
  /// Each outcome that it is given has its `reward`, even a Gaussian one, for the length of the
  /// call.
  using Log = std::function<void(const OutcomeTable::Outcome&)>;

  LoggedOutcomes(const OutcomeTable& table, OutcomeSource& source, const Random& order, Log log)
      : table_(table), source_(source), order_(order), log_(std::move(log)) {}

  OutcomeId draw(Action action) override;
  std::int64_t draw_noise(OutcomeId id) override;
  Count draw_delay(Range delays) override {
    const Count delay = source_.draw_delay(delays);
    if (log_delay) log_delay(delay);
    return delay;
  }
  void leap(Action first, Action last, Count cycles, std::vector<Batch>& batches) override;
  [[nodiscard]] std::unique_ptr<OutcomeSource> silent_copy() const override {
    return source_.silent_copy();
  }

  /// Told of a round's delay, before its outcome.
  std::function<void(Count)> log_delay;

 private:
  const OutcomeTable& table_;
  OutcomeSource& source_;
  Random order_;
  Log log_;
};

}  // namespace banditcheck
