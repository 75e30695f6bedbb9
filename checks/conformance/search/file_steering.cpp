#include <banditcheck/checks/conformance/mutants/course.hpp>
#include <banditcheck/checks/conformance/search/file_steering.hpp>

namespace banditcheck {
namespace {

/// How far `action` is ahead of the best action that is not its twin, once the run has advanced.
double lead_of(FloatRun& run, Action action) {
  run.advance();
  if (run.phase().rule != Rule::maximise) return std::numeric_limits<double>::quiet_NaN();
  const std::span<const double> values = run.values();
  double best_rival = -std::numeric_limits<double>::infinity();
  for (const double value : values)
    best_rival = value != values[action] && value > best_rival ? value : best_rival;
  return values[action] - best_rival;
}

/// Where `miss` crosses 0 between the rewards 0 and 1, at which it has opposite signs. This is
/// bisection that cuts where a straight line would cross, and halves the end that it keeps twice.
double find_crossing(const std::function<double(double)>& miss, double at_zero, double at_one) {
  std::pair kept{0.0, at_zero};
  std::pair latest{1.0, at_one};
  for (int cuts = 0; cuts < 12 && std::abs(latest.second) > float_allowance / 2; ++cuts) {
    const double reward =
        latest.first - latest.second * (latest.first - kept.first) / (latest.second - kept.second);
    const double missed = miss(reward);
    if (!std::isfinite(missed)) break;
    kept = missed * latest.second < 0 ? latest : std::pair(kept.first, kept.second / 2);
    latest = {reward, missed};
  }
  return latest.first;
}

}  // namespace

FileSteering::FileSteering(const PolicyFile& policy, const FileScenario& scenario,
                           const RunSetup& setup, bool binary_rewards, Count warm_start,
                           const Random& random)
    : scenario_(scenario),
      plan_(scenario.plan),
      binary_rewards_(binary_rewards),
      warm_start_(warm_start),
      random_(random),
      run_(policy, setup),
      imagined_(policy, setup),
      owed_visits_(setup.actions, std::vector<double>(setup.contexts)),
      owed_rewards_(owed_visits_),
      rounds_left_(plan_.rounds) {}

// On a coarser grid, squares add up exactly too, so E[x²] − mean² never comes out below 0.
double FileSteering::on_reward_grid(double reward) const {
  const double steps = binary_rewards_ ? 1 : (run_.policy().reads.variances() ? 0x1p18 : 0x1p30);
  return std::round(std::clamp(reward, 0.0, 1.0) * steps) / steps;
}

bool FileSteering::is_exploring() const {
  const CompiledPolicy& policy = run_.policy();
  if (scenario_.goal && run_.memory().phase < scenario_.goal->site.phase) return true;
  return run_.phase().rule == Rule::play && run_.memory().phase + 1 < policy.phases.size() &&
         !policy.graph[run_.phase().value].reads.any_of({Input::total, Input::mean, Input::variance,
                                                         Input::context_total, Input::context_mean,
                                                         Input::state});
}

Round FileSteering::evenly(Action played) {
  // Once a value is frozen, the contexts go back to the guess, so that freezing it late would show.
  const auto& goal = scenario_.goal;
  const bool is_past_freeze =
      goal && goal->site.part == FloatRun::Part::freeze && run_.memory().phase >= goal->site.phase;
  const std::vector<double>& law = (is_past_freeze ? plan_.guess : plan_.frequencies)[played];
  std::vector<double>& visits = owed_visits_[played];
  for (Context z = 0; z < visits.size(); ++z) visits[z] += law[z];
  const auto context = static_cast<Context>(std::ranges::max_element(visits) - visits.begin());
  visits[context] -= 1;
  double& owed = owed_rewards_[played][context];
  owed += plan_.rewards[played][context];
  const double reward = on_reward_grid(owed);
  owed -= reward;
  return {played, context, reward};
}

Round FileSteering::unsteered(Action played) {
  return scenario_.is_even ? evenly(played) : by_chance(plan_, played, binary_rewards_, random_);
}

Round FileSteering::towards(double goal, Action played, const Measure& measure) {
  Round best = by_chance(plan_, played, binary_rewards_, random_);
  double least_miss = std::numeric_limits<double>::infinity();
  const std::size_t contexts = run_.setup().contexts;
  const std::size_t tries = run_.policy().reads.contexts() ? std::min<std::size_t>(4, contexts) : 1;
  for (Context z = best.context, tried = 0; tried < tries; z = (z + 1) % contexts, ++tried) {
    const auto miss = [&](double reward) {
      imagined_.resume(run_.memory());
      imagined_.record(played, z, reward);
      return measure(imagined_) - goal;
    };
    const std::array ends{miss(0), miss(1)};
    if (!binary_rewards_ && ends[0] * ends[1] < 0 && std::isfinite(ends[0] * ends[1])) {
      return {played, z, on_reward_grid(find_crossing(miss, ends[0], ends[1]))};
    }
    for (const std::size_t reward : {0U, 1U}) {
      const double cost =
          std::abs(ends.at(reward)) * ((ends.at(reward) + goal) * goal > 0 ? 1 : 1e6);
      // Where the reward makes no difference, chance may as well choose it.
      if (!(cost < least_miss) || ends[0] == ends[1]) continue;
      best = {played, z, static_cast<double>(reward)};
      least_miss = cost;
    }
  }
  return best;
}

Round FileSteering::towards_tie(Action played) {
  const bool holds_lead = plan_.aim == Scenario::Aim::streak && rounds_left_ > 1500;
  // Rivals are paid nothing meanwhile, so that the streak stays with one action.
  if (holds_lead && played != 0) return {played, unsteered(played).context, 0};
  // The lead is topped up only when it runs low, which spares most of the work.
  if (holds_lead && lead_of(run_, played) > 0.002) return evenly(played);
  const double goal = holds_lead ? 0.004 : random_.pick(std::array{1, -1}) * plan_.distance;
  return towards(goal, played, [played](FloatRun& run) { return lead_of(run, played); });
}

// Up to the boundary, across it if asked, back to safety, and then to ties, where the rules on
// its two sides soon part and the moves show which is being followed.
Round FileSteering::towards_boundary(Action played, const FileScenario::Goal& goal) {
  const auto margin = [&](FloatRun& run) {
    return goal.calm_sign * margin_at(run, goal.site, plan_.target);
  };
  const double pulls = std::max(1.0, run_.memory().facts.actions[played].count);
  const double safe = std::max(2 * plan_.distance, std::min(0.02, 10 / pulls));
  const double now = margin(run_);
  const Stage before = stage_;
  if (stage_ == Stage::approach && now < (binary_rewards_ ? 1 / pulls : 1.5 * plan_.distance))
    stage_ = goal.is_crossed ? Stage::cross : Stage::recover;
  if (stage_ < Stage::recover && (now < 0 || run_.memory().phase > goal.site.phase))
    stage_ = Stage::recover;
  if (stage_ == Stage::recover && (now > 0.9 * safe || rounds_in_stage_ > 300)) {
    stage_ = Stage::near_ties;
    rounds_left_ = 800;
  }
  rounds_in_stage_ = stage_ == before ? rounds_in_stage_ + 1 : 0;
  if (stage_ == Stage::near_ties) return towards_tie(played);
  const std::array goals{plan_.distance, -plan_.distance, safe};
  return towards(goals.at(static_cast<std::size_t>(stage_)), played, margin);
}

Round FileSteering::choose_outcome(Action played) {
  if (is_exploring() || plan_.aim == Scenario::Aim::none) return unsteered(played);
  const auto& goal = scenario_.goal;
  if (goal && goal->site.part == FloatRun::Part::rule && stage_ != Stage::near_ties)
    return towards_boundary(played, *goal);
  if (goal || plan_.aim == Scenario::Aim::streak) return towards_tie(played);
  if (--spell_left_ <= 0) {
    spell_steers_ = random_.below(3) > (scenario_.is_even ? 1 : 0);
    spell_left_ = 1 + static_cast<Count>(random_.below(20));
  }
  return spell_steers_ ? towards_tie(played) : unsteered(played);
}

Round FileSteering::respond(Action played) {
  run_.advance();
  if (!is_exploring() && run_.memory().facts.rounds >= warm_start_) --rounds_left_;
  const Round round = choose_outcome(played);
  run_.record(played, round.context, round.reward);
  return round;
}

}  // namespace banditcheck
