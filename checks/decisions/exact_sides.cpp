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
      facts_(*setting_),
      run_(*setting_, facts_),
      follows_state_(needs_moves || decides_by_state(*setting_->policy)) {}

Precise ExactSides::value_of(const Cell& cell) {
  PreciseValues values(*setting_, facts_, run_.memory().slots);
  values.last_round = last_round_;
  Precise value = values.at(cell.node, cell.action, cell.context);
  open_ties_ += values.arithmetic.open_ties;
  return value;
}

void ExactSides::show(const SharedFeatures& features) {
  if (!features || !setting_->policy->takes_features()) return;
  facts_.regressions.show(features);
  run_.note_rounds();
}

void ExactSides::note_move(const Round& round, const Rational& reward,
                           std::span<const double> chances) {
  facts_.note_move(round.action);
  const Lateness& lateness = setting_->policy->lateness();
  pending_.add({lateness.is_late() ? lateness.due(facts_.rounds, round.delay) : facts_.rounds,
                facts_.rounds,
                {round, reward, {chances.begin(), chances.end()}}});
  if (lateness.is_late()) run_.note_rounds();
}

void ExactSides::tally_due() {
  auto [due, round_of_move, outcome] = pending_.take();
  show(outcome.round.features);
  facts_.learn(outcome.round.action, outcome.round.context, outcome.reward);
  chances_ = std::move(outcome.chances);
  last_round_ = {outcome.round.action, std::move(outcome.reward), chances_, outcome.round.context,
                 round_of_move};
}

void ExactSides::update() {
  if (last_round_ && follows_state_) {
    run_.note_round(*last_round_);
  } else {
    run_.note_rounds();
  }
  last_round_.reset();
}

}  // namespace banditcheck
