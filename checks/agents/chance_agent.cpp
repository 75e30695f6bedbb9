#include <banditcheck/checks/agents/chance_agent.hpp>

namespace banditcheck {

ChanceAgent::ChanceAgent(std::shared_ptr<const Setting> setting, bool may_shortcut)
    : setting_(std::move(setting)),
      constant_sides_(exact_constant_sides(*setting_)),
      may_come_close_(can_come_close(*setting_->policy)),
      has_shortcut_(may_shortcut && !may_come_close_ && LocalRun::can_follow(*setting_->policy)) {}

void ChanceAgent::start(const RunSetup& setup) {
  local_.reset();
  if (may_come_close_) {
    auto exact = std::make_unique<ExactSides>(setting_, false);
    const bool tracks_drift = exact->follows_state();
    ways_ = std::make_unique<Ways>(setting_->policy, setup, 0, std::move(exact), tracks_drift);
  } else {
    run_ = std::make_unique<FloatRun>(setting_->policy, setup, constant_sides_);
  }
  actions_ = setup.actions;
  random_ = Random(setup.seed);
}

Action ChanceAgent::choose() {
  if (local_) return draw_move(*local_, run_->phase(), actions_, random_);
  ways_ ? ways_->advance() : run_->advance();
  FloatRun& run = ways_ ? ways_->front() : *run_;
  if (run.has_draws()) run.draw(random_);
  run.require_values();
  if (has_shortcut_ && run.memory().phase + 1 == run.policy().phases.size())
    local_ = std::make_unique<LocalRun>(run);
  return draw_move(run, run.phase(), actions_, random_);
}

void ChanceAgent::observe(Action action, Context context, double reward) {
  if (ways_) return ways_->record(action, context, reward, std::exchange(exact_reward_, nullptr));
  if (!local_) return run_->record(action, context, reward);
  if (local_->record(action, reward)) return;
  run_->resume(local_->memory());
  local_.reset();
  run_->record(action, context, reward);
}

AgentFactory chance_agents(const PolicyFile& policy, const Table& guess, Count horizon) {
  return [setting = std::make_shared<const Setting>(policy, std::make_shared<const Table>(guess),
                                                    horizon)] {
    return std::make_unique<ChanceAgent>(setting);
  };
}

}  // namespace banditcheck
