#include <banditcheck/checks/conformance/search/steering.hpp>

#include <limits>

namespace banditcheck {

Round by_chance(const Scenario& scenario, Action played, bool binary_rewards, Random& random) {
  const std::vector<double>& law = scenario.frequencies[played];
  Context context = 0;
  for (double point = random.uniform(); context + 1 < law.size() && point >= law[context];
       ++context) {
    point -= law[context];
  }
  const double mean = scenario.rewards[played][context];
  if (binary_rewards || random.below(2) == 0) {
    return {played, context, random.uniform() < mean ? 1.0 : 0.0};
  }
  return {played, context, std::round(mean * 64) / 64};
}

Steering::Steering(const Scenario& scenario, const Judge& judge, bool binary_rewards,
                   const Random& random)
    : scenario_(scenario),
      judge_(judge),
      binary_rewards_(binary_rewards),
      random_(random),
      owed_rewards_(scenario.guess.size(), std::vector<double>(scenario.guess.front().size())),
      imagined_(judge.rounded()) {}

// Contexts come in blocks, so that the frequencies are right at the end of the step and only then.
Round Steering::by_quota(Action played, Phase step) {
  const std::vector<Count>& visits = judge_.history().visits[played];
  const auto is_full = [&](Context z) {
    const Count second = step == Phase::second_step ? scenario_.quotas[1][played][z] : 0;
    return visits[z] >= scenario_.quotas[0][played][z] + second;
  };
  Context context = 0;
  while (context + 1 < visits.size() && is_full(context)) ++context;
  double& owed = owed_rewards_[played][context];
  owed += scenario_.rewards[played][context];
  const double reward = on_grid(binary_rewards_ ? std::round(owed) : owed);
  owed -= reward;
  return {played, context, reward};
}

template <class Measure>
Round Steering::towards(double goal, Action played, const Measure& measure) {
  const auto after = [&](Context context, double reward) {
    imagined_ = judge_.rounded();
    imagined_.add(played, context, reward);
    scores_.compute(judge_.widths(), judge_.worlds().front().guess->groups, imagined_);
    return measure(scores_);
  };
  const std::size_t contexts = imagined_.contexts.size();
  Round best = by_chance(scenario_, played, binary_rewards_, random_);
  double least_miss = std::numeric_limits<double>::infinity();
  const auto consider = [&](Context context, double reward, double value) {
    const double miss = std::abs(value - goal) * (value * goal > 0 ? 1 : 1e6);
    if (miss < least_miss) best = {played, context, reward};
    least_miss = std::min(least_miss, miss);
  };
  const std::size_t tries =
      judge_.policy().uses_contexts() ? std::min<std::size_t>(4, contexts) : 1;
  for (Context z = best.context, tried = 0; tried < tries; z = (z + 1) % contexts, ++tried) {
    const double at_zero = after(z, 0);
    const double at_one = after(z, 1);
    // Every margin is linear in the reward.
    const double reward = (goal - at_zero) / (at_one - at_zero);
    if (!binary_rewards_ && reward > 0 && reward < 1) return {played, z, on_grid(reward)};
    consider(z, 0, at_zero);
    consider(z, 1, at_one);
  }
  return best;
}

Round Steering::towards_tie(Action played) {
  const Phase phase = judge_.worlds().front().phase;
  const bool holds_lead =
      scenario_.aim == Scenario::Aim::streak && judge_.history().rounds < scenario_.rounds - 1500;
  // Rivals are paid nothing meanwhile, so that the streak stays with one action.
  if (holds_lead && played != 0)
    return {played, by_chance(scenario_, played, binary_rewards_, random_).context, 0};
  const double goal = holds_lead ? 0.002 : random_.pick(std::array{1, -1}) * scenario_.distance;
  return towards(goal, played, [&](const Scores& scores) { return scores.lead(phase, played); });
}

// Up to the threshold, across it if asked, back to where the test passes, and then to ties, where
// the two rules soon part and the moves show which is being followed.
Round Steering::towards_threshold(Action played) {
  const auto margin = [this](const Scores& scores) {
    const auto [lower, upper] = scores.test(scenario_.target);
    return scenario_.threshold.is_upper ? upper : lower;
  };
  const auto& [phase, guess, scores] = judge_.worlds().front();
  const double pulls = judge_.rounded().actions[played].count;
  const double safe = std::min(0.02, 10 / pulls);
  const double near = binary_rewards_ ? 1 / pulls : 1.5 * scenario_.distance;
  const Stage before = stage_;
  if (stage_ == Stage::approach && margin(scores) < near) {
    stage_ = scenario_.threshold.is_crossed ? Stage::cross : Stage::recover;
  }
  if (stage_ < Stage::recover && phase == Phase::per_action) stage_ = Stage::recover;
  if (stage_ == Stage::recover && (margin(scores) > 0.9 * safe || rounds_in_stage_ > 300)) {
    stage_ = Stage::near_ties;
  }
  rounds_in_stage_ = stage_ == before ? rounds_in_stage_ + 1 : 0;

  if (stage_ == Stage::near_ties) {
    const bool is_judged = judge_.history().rounds >= judge_.leniency().warm_start;
    if (is_judged && scores.lead(phase, played) < 1 / pulls) --rounds_to_linger_;
    return towards_tie(played);
  }
  const std::array goals{scenario_.distance, -scenario_.distance, safe};
  return towards(goals.at(static_cast<std::size_t>(stage_)), played, margin);
}

Round Steering::respond(Action played) {
  const Phase phase = judge_.worlds().front().phase;
  if (is_exploring(phase) && !scenario_.quotas[0].empty()) return by_quota(played, phase);
  if (is_exploring(phase) || phase == Phase::fixed || scenario_.aim == Scenario::Aim::none) {
    return by_chance(scenario_, played, binary_rewards_, random_);
  }
  if (scenario_.aim == Scenario::Aim::threshold) return towards_threshold(played);
  if (scenario_.aim == Scenario::Aim::streak) return towards_tie(played);
  if (--spell_left_ <= 0) {
    spell_steers_ = random_.below(3) > 0;
    spell_left_ = 1 + static_cast<Count>(random_.below(20));
  }
  return spell_steers_ ? towards_tie(played)
                       : by_chance(scenario_, played, binary_rewards_, random_);
}

}  // namespace banditcheck
