#include <banditcheck/checks/decisions/exact_sides.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

std::vector<NodeId> all_soft_decisions(const CompiledPolicy& policy) {
  std::vector<NodeId> all;
  for (const CompiledPhase& phase : policy.phases) {
    for (const auto& some : phase.soft_decisions) all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

bool decides_by_state(const CompiledPolicy& policy) {
  std::vector<NodeId> roots = all_soft_decisions(policy);
  for (std::size_t phase = 0; phase < policy.phases.size(); ++phase) {
    for (const Stage stage : {Stage::freeze, Stage::condition})
      std::ranges::copy(policy.roots_of(phase, stage), std::back_inserter(roots));
  }
  return std::ranges::any_of(
      roots, [&](NodeId id) { return policy.graph[id].reads.any_of({Input::state}); });
}

}  // namespace

ExactSides::ExactSides(std::shared_ptr<const Setting> setting, bool needs_moves)
    : setting_(std::move(setting)),
      facts_(setting_->actions(), setting_->contexts(), setting_->policy->reads),
      run_(*setting_, facts_),
      follows_state_(needs_moves || decides_by_state(*setting_->policy)) {}

Precise ExactSides::value_of(const Cell& cell) {
  PreciseValues values(*setting_, facts_, run_.memory().slots);
  values.last_round = last_round_;
  Precise value = values.at(cell.node, cell.action, cell.context);
  open_ties_ += values.arithmetic.open_ties;
  return value;
}

void ExactSides::tally(Action action, Context context, const Rational& reward,
                       std::span<const double> chances) {
  facts_.record(action, context, reward);
  chances_.assign(chances.begin(), chances.end());
  last_round_ = {action, reward, chances_};
  last_context_ = context;
}

void ExactSides::update() {
  if (last_round_ && follows_state_) {
    run_.note_round(last_round_->action, last_context_, last_round_->reward, chances_);
  } else {
    run_.note_rounds();
  }
  last_round_.reset();
}

}  // namespace banditcheck
