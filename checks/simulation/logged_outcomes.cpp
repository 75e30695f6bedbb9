#include <banditcheck/checks/simulation/logged_outcomes.hpp>

namespace banditcheck {

OutcomeId LoggedOutcomes::draw(Action action) {
  const OutcomeId outcome = source_.draw(action);
  log_(table_[outcome]);
  return outcome;
}

void LoggedOutcomes::leap(Action first, Action last, Count cycles, std::vector<Batch>& batches) {
  std::vector<Batch> drawn;
  source_.leap(first, last, cycles, drawn);
  std::vector<std::vector<Batch>> urns(last - first + 1);
  for (const Batch& batch : drawn) {
    batches.push_back(batch);
    urns[table_[batch.outcome].action - first].push_back(batch);
  }
  for (Count left = cycles; left > 0; --left) {
    for (auto& urn : urns) {
      auto ball = static_cast<Count>(order_.below(static_cast<std::size_t>(left)));
      auto batch = urn.begin();
      for (; ball >= batch->times; ++batch) ball -= batch->times;
      --batch->times;
      log_(table_[batch->outcome]);
    }
  }
}

}  // namespace banditcheck
