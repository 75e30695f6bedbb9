#include <banditcheck/checks/agents/file_agent.hpp>

namespace banditcheck {

void FileAgent::start(const RunSetup& setup) {
  run_ = std::make_unique<FloatRun>(policy_, setup);
  random_ = Random(setup.seed);
}

Action FileAgent::choose() {
  run_->advance();
  if (run_->has_draws()) run_->draw(random_);
  if (run_->phase().rule != Rule::weights) {
    run_->require_values();
    const bool explores = run_->phase().explore && random_.uniform() < run_->explore();
    return explores ? random_.below(run_->setup().actions) : run_->choice();
  }
  const std::span<const double> chances = run_->chances();
  run_->require_values();
  double point = random_.uniform();
  Action chosen = 0;
  for (Action action = 0; action < chances.size() && point >= 0; ++action) {
    if (chances[action] > 0) chosen = action;
    point -= chances[action];
  }
  return chosen;
}

}  // namespace banditcheck
