#include <banditcheck/checks/agents/file_agent.hpp>

namespace banditcheck {

void FileAgent::start(const RunSetup& setup) {
  local_.reset();
  run_ = std::make_unique<FloatRun>(policy_, setup);
  random_ = Random(setup.seed);
}

template <class AnyRun>
Action FileAgent::move_of(AnyRun& run) {
  const CompiledPhase& phase = run_->phase();
  if (phase.rule != Rule::weights) {
    const bool explores = phase.explore && random_.uniform() < run.explore();
    return explores ? random_.below(run_->setup().actions) : run.choice();
  }
  const std::span<const double> chances = run.chances();
  double point = random_.uniform();
  Action chosen = 0;
  for (Action action = 0; action < chances.size() && point >= 0; ++action) {
    if (chances[action] > 0) chosen = action;
    point -= chances[action];
  }
  return chosen;
}

Action FileAgent::choose() {
  if (local_) return move_of(*local_);
  run_->advance();
  if (run_->has_draws()) run_->draw(random_);
  if (run_->phase().rule == Rule::weights) run_->chances();
  run_->require_values();
  if (has_shortcut_ && run_->memory().phase + 1 == policy_->phases.size())
    local_ = std::make_unique<LocalRun>(*run_);
  return move_of(*run_);
}

void FileAgent::observe(Action action, Context context, double reward) {
  if (!local_) return run_->record(action, context, reward);
  if (local_->record(action, reward)) return;
  run_->resume(local_->memory());
  local_.reset();
  run_->record(action, context, reward);
}

}  // namespace banditcheck
