#include <banditcheck/checks/conformance/judge/coverage.hpp>

#include <banditcheck/checks/decisions/needed_cells.hpp>

#include <algorithm>

namespace banditcheck {

Coverage::Coverage(PolicyFile policy, Count warm_start, Count longest_horizon)
    : policy_(std::move(policy)),
      warm_start_(warm_start),
      longest_horizon_(longest_horizon),
      branches_(branches_of(*policy_)),
      is_reached_(branches_.size()),
      was_in_warm_start_(branches_.size()) {
  for (std::size_t phase = 0; phase < policy_->phases.size(); ++phase) {
    for (const Stage stage : stages) {
      std::vector<std::size_t>& numbers = missing_.emplace_back();
      for (std::size_t number = 0; number < branches_.size(); ++number) {
        if (branches_[number].belongs_to(*policy_, phase, stage)) numbers.push_back(number);
      }
    }
  }
}

void Coverage::watch(Sightings& sightings, FloatRun& run, Stage stage) {
  const Count rounds = run.memory().facts.rounds;
  // A move in the warm start shows nothing, but a later one may show what was remembered there.
  const bool is_unjudged = stage == Stage::rule && rounds < warm_start_;
  if (run.setup().actions < 2) return;
  std::optional<NeededCells> needed;
  for (const std::size_t number :
       missing_[run.memory().phase * stages.size() + static_cast<std::size_t>(stage)]) {
    if (std::ranges::count(sightings.pending, number, &std::pair<std::size_t, Count>::first) > 0)
      continue;
    if (is_unjudged && was_in_warm_start_[number]) continue;
    const Branch& branch = branches_[number];
    if (branch.kind == Branch::Kind::forgets &&
        run.memory().facts.learned <= run.memory().window.length())
      continue;
    bool is_seen = branch.kind == Branch::Kind::phase || branch.kind == Branch::Kind::forgets;
    const Machine<double>& values = run.machine(stage);
    for_each_cell(run, branch.node, [&](const Cell& cell) {
      is_seen = is_seen || (is_on_side(branch, policy_->graph, values, cell) &&
                            (needed ? *needed : needed.emplace(run, stage)).contains(cell));
      return !is_seen;
    });
    if (is_seen && is_unjudged) was_in_warm_start_[number] = true;
    if (is_seen && !is_unjudged) sightings.pending.emplace_back(number, rounds + 1);
  }
}

void Coverage::note_move(Sightings& sightings, const FloatRun& run) {
  constexpr Count late = 10'000;
  const Count round = run.memory().facts.rounds + 1;
  std::erase_if(sightings.pending, [&](const auto& sighting) {
    const auto [number, first_round] = sighting;
    if (first_round > late + warm_start_ && round < std::min(2 * first_round, longest_horizon_))
      return false;
    is_reached_[number] = true;
    for (std::vector<std::size_t>& numbers : missing_) std::erase(numbers, number);
    return true;
  });
}

std::size_t Coverage::count_reached() const {
  return static_cast<std::size_t>(std::ranges::count(is_reached_, true));
}

BranchLists Coverage::lists() const {
  BranchLists lists;
  for (std::size_t number = 0; number < branches_.size(); ++number)
    (is_reached_[number] ? lists.reached : lists.unreached).push_back(branches_[number].name);
  return lists;
}

}  // namespace banditcheck
