#include <banditcheck/checks/conformance/search/steering.hpp>

#include <bit>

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

double margin_at(FloatRun& run, const Site& site, Action action) {
  const Machine<double>& values = run.machine(site.phase, site.stage);
  const auto& sides = run.policy().graph[site.node].operands;
  return values.at(sides[1], action) - values.at(sides[0], action);
}

Steering::Steering(const Scenario& scenario, const Terms& terms, std::uint64_t seed)
    : scenario_(scenario),
      binary_rewards_(terms.domain.binary_rewards),
      is_coarse_(terms.tolerance() >= 1e-7),
      warm_start_(terms.leniency.warm_start),
      distance_(steering_distance(terms.tolerance())),
      random_(seed),
      run_(terms.policy, scenario.setup()),
      imagined_(run_),
      owed_visits_(scenario.actions(), std::vector<double>(scenario.contexts())),
      owed_rewards_(owed_visits_),
      rounds_left_(scenario.rounds + terms.rounds_for_lag()),
      opening_left_(scenario.longest_opening +
                    terms.policy->lateness().lag() * static_cast<Count>(scenario.actions() + 2)),

      target_(scenario.target),
      calm_sign_(scenario.goal ? scenario.goal->calm_sign : 1) {
  for (Action action = 0; action < scenario.actions() && scenario.rounds_to_use_all > 0; ++action)
    unplayed_.insert(unplayed_.end(), action);
  while (luck_.size() < scenario.actions()) luck_.emplace_back(random_.bits());
  if (terms.policy->lateness().delay) share_lost_ = random_.pick(std::array{0.0, 0.02, 0.3});
  if (scenario.features > 0)
    dealer_.emplace(scenario.features,
                    terms.features() == FeatureShape::one_row ? 1 : scenario.actions(),
                    is_coarse_ ? 0x1p23 : 0x1p30, random_.bits());
  if (dealer_) dealer_->make_faint(scenario.faintness, scenario.actions());
}

// Sums of rewards stay exact, in single precision too if the tolerance is coarse. Where variances
// are read, so do sums of squares, and E[x²] − mean² never comes out below 0.
double Steering::reward_steps() const {
  double steps = run_.policy().reads.variances() ? 0x1p18 : 0x1p30;
  if (is_coarse_) {
    const auto rounds = std::bit_ceil(static_cast<std::uint64_t>(run_.memory().facts.rounds) + 2);
    steps = std::clamp(0x1p24 / static_cast<double>(rounds), 1.0, steps);
  }
  return steps;
}

double Steering::on_reward_grid(double reward) const {
  const double steps = binary_rewards_ ? 1 : reward_steps();
  return std::round(std::clamp(reward, 0.0, 1.0) * steps) / steps;
}

double Steering::as_given(double reward) const {
  const auto [low, high] = scenario_.range;
  if (scenario_.range.is_unit()) return reward;
  if (binary_rewards_) return reward == 0 ? low : high;
  const auto power_of_two = [](double size) { return std::exp2(std::ceil(std::log2(size))); };
  const double step = std::min(power_of_two(scenario_.range.largest_size()) / reward_steps(),
                               power_of_two(high - low) / 8);
  return step * std::clamp(std::round(scenario_.in_range(reward) / step), std::ceil(low / step),
                           std::floor(high / step)) +
         0.0;
}

bool Steering::may_imagine() {
  constexpr double copied_in_a_round = 1000;
  const FloatRun::Memory& memory = run_.memory();
  const auto bulk =
      static_cast<double>(memory.window.size() + 8 * memory.pending.entries().size()) +
      static_cast<double>(memory.facts.regressions.bulk()) / 4;
  // What is saved up pays for a spell of steering.
  const double allowance = copied_in_a_round * static_cast<double>(memory.facts.rounds + 100);
  if (bulk > copied_in_a_round && copied_ + bulk > allowance) return false;
  copied_ += bulk;
  return true;
}

bool Steering::is_in_opening() const {
  const CompiledPolicy& policy = run_.policy();
  if (scenario_.goal && run_.memory().phase < scenario_.goal->site.phase) return true;
  return run_.memory().phase + 1 < policy.phases.size() &&
         only_counts_plays(policy, run_.memory().phase);
}

bool Steering::is_waiting() const {
  const Count wait = scenario_.goal ? scenario_.goal->wait : 0;
  return wait > 0 && scenario_.rounds - rounds_left_ <= wait;
}

double Steering::mean_reward(Action played, Context context) const {
  // No one reward moves a leader's margin against its own bound, but many losses do.
  const auto& goal = scenario_.goal;
  if (goal && goal->wait > 0 && !is_waiting() && leg_ < Leg::recover)
    return played == target_ ? 0 : 1;
  double usual = scenario_.rewards[played][context];
  if (dealer_ && usual > 0 && usual < 1)
    usual = std::clamp(usual + dealer_->signal(played, *present_.features), 0.0, 1.0);
  const bool is_worn =
      run_.memory().facts.actions[played].count >= static_cast<double>(scenario_.plays_to_reversal);
  return (scenario_.rounds - rounds_left_ > scenario_.reversal) != is_worn ? 1 - usual : usual;
}

Round Steering::by_chance(Action played) {
  Random& luck = luck_[played];
  const std::vector<double>& law = scenario_.frequencies[played];
  Context context = 0;
  for (double point = luck.uniform(); context + 1 < law.size() && point >= law[context]; ++context)
    point -= law[context];
  const double mean = mean_reward(played, context);
  const bool is_fraction = scenario_.noise == Scenario::Noise::fractions;
  const auto [low, high] = scenario_.range;
  // Code treats a reward of exactly 0 apart more often than any other.
  if (low < 0 && high > 0 && !binary_rewards_ && mean > 0 && mean < 1 && luck.below(32) == 0)
    return {played, context, -low / (high - low)};
  if (binary_rewards_ || scenario_.noise == Scenario::Noise::coins ||
      (!is_fraction && luck.below(2) == 0))
    return {played, context, luck.uniform() < mean ? 1.0 : 0.0};
  const double scatter = is_fraction ? (luck.uniform() - 0.5) / 2 : 0;
  return {played, context, on_reward_grid(std::round(64 * (mean + scatter)) / 64)};
}

Round Steering::evenly(Action played) {
  // Once a value is frozen, the contexts go back to the guess, so that freezing it late would show.
  const auto& goal = scenario_.goal;
  const bool is_past_freeze =
      goal && goal->site.stage == Stage::freeze && run_.memory().phase >= goal->site.phase;
  const std::vector<double>& law =
      (is_past_freeze ? scenario_.guess : scenario_.frequencies)[played];
  std::vector<double>& visits = owed_visits_[played];
  for (Context z = 0; z < visits.size(); ++z) visits[z] += law[z];
  const auto context = static_cast<Context>(std::ranges::max_element(visits) - visits.begin());
  visits[context] -= 1;
  double& owed = owed_rewards_[played][context];
  owed += mean_reward(played, context);
  const double reward = on_reward_grid(owed);
  owed -= reward;
  return {played, context, reward};
}

Round Steering::unsteered(Action played) {
  return scenario_.noise == Scenario::Noise::none ? evenly(played) : by_chance(played);
}

Round Steering::towards(double goal, Action played, const Measure& measure) {
  Round best = by_chance(played);
  if ((dealer_ && !repeats_features_) || !may_imagine()) return best;
  double least_miss = std::numeric_limits<double>::infinity();
  const std::size_t contexts = run_.setup().contexts;
  const std::size_t tries = run_.policy().reads.contexts() ? std::min<std::size_t>(4, contexts) : 1;
  for (Context z = best.context, tried = 0; tried < tries; z = (z + 1) % contexts, ++tried) {
    const auto miss = [&](double reward) {
      imagined_.resume(run_.memory());
      if (steers_earlier_) imagined_.revise_earliest(z, as_given(reward));
      imagined_.record(steers_earlier_
                           ? present_
                           : Round{played, z, as_given(reward), present_.delay, present_.features});
      imagined_.show(present_.features);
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
      if (!(cost < least_miss) || std::abs(ends[0] - ends[1]) < 1e-13) continue;
      best = {played, z, static_cast<double>(reward)};
      least_miss = cost;
    }
  }
  return best;
}

Round Steering::towards_tie(Action played) {
  const bool holds_lead = scenario_.aim == Scenario::Aim::streak && rounds_left_ > 1500;
  // Rivals are paid nothing meanwhile, so that the streak stays with one action.
  if (holds_lead && played != 0) return {played, unsteered(played).context, 0};
  // The lead is topped up only when it runs low, which spares most of the work.
  if (holds_lead && lead_of(run_, played) > 0.002) return evenly(played);
  const double goal = holds_lead ? 0.004 : random_.pick(std::array{1, -1}) * distance_;
  return towards(goal, played, [played](FloatRun& run) { return lead_of(run, played); });
}

// Up to the boundary, across it if asked, back to safety, and then to ties, where the rules on
// its two sides soon part and the moves show which is being followed.
Round Steering::towards_boundary(Action played, const Scenario::Goal& goal) {
  const auto margin = [&](FloatRun& run) {
    return calm_sign_ * margin_at(run, goal.site, target_);
  };
  const double pulls = std::max(1.0, run_.memory().facts.actions[played].count);
  const double safe = std::max(2 * distance_, std::min(0.02, 10 / pulls));
  const double now = margin(run_);
  const Leg before = leg_;
  if (leg_ == Leg::approach && now < (binary_rewards_ ? 1 / pulls : 1.5 * distance_))
    leg_ = goal.is_crossed ? Leg::cross : Leg::recover;
  // Under a `play` rule a program may take its turn at each action before it comes to the target.
  const bool takes_turns = run_.policy().phases[goal.site.phase].rule == Rule::play;
  rounds_across_ += now < 0 ? 1 : 0;
  if (leg_ < Leg::recover && (rounds_across_ > (takes_turns ? 4 * scenario_.actions() : 0) ||
                              run_.memory().phase > goal.site.phase))
    leg_ = Leg::recover;
  if (leg_ == Leg::recover && (now > 0.9 * safe || rounds_in_leg_ > 300)) {
    leg_ = Leg::near_ties;
    rounds_left_ = 800;
  }
  rounds_in_leg_ = leg_ == before ? rounds_in_leg_ + 1 : 0;
  if (leg_ == Leg::near_ties) return towards_tie(played);
  const std::array goals{distance_, -distance_, safe};
  return towards(goals.at(static_cast<std::size_t>(leg_)), played, margin);
}

std::optional<Round> Steering::steered(Action played) {
  const bool is_unjudged = !scenario_.goal && run_.memory().facts.rounds + 20 < warm_start_;
  if (is_unjudged || is_in_opening() || scenario_.aim == Scenario::Aim::none) return {};
  const auto& goal = scenario_.goal;
  if (goal && is_waiting()) {
    target_ = played;
    calm_sign_ = margin_at(run_, goal->site, played) < 0 ? -1 : 1;
    return {};
  }
  if (goal && goal->site.stage != Stage::freeze && leg_ != Leg::near_ties)
    return towards_boundary(played, *goal);
  if (goal || scenario_.aim == Scenario::Aim::streak) return towards_tie(played);
  if (--spell_left_ <= 0) {
    spell_steers_ = random_.below(3) > (scenario_.noise == Scenario::Noise::none ? 1U : 0U);
    spell_left_ = 1 + static_cast<Count>(random_.below(20));
  }
  return spell_steers_ ? std::optional(towards_tie(played)) : std::nullopt;
}

// Between two draws that lie on either side of a tie or a boundary, there is a point beside it.
SharedFeatures Steering::steered_features() {
  if (!dealer_) return {};
  FeatureDealer& dealer = *dealer_;
  const FeatureRows from = dealer.draw();
  const bool steers = scenario_.aim != Scenario::Aim::none && !is_in_opening() &&
                      (scenario_.goal || spell_steers_ || random_.below(4) == 0);
  if (!steers || !run_.policy().takes_features() || !may_imagine())
    return dealer.between(from, from, 0);
  const FeatureRows to = dealer.draw();
  const auto imagine = [&](double share) -> FloatRun& {
    imagined_.resume(run_.memory());
    imagined_.show(dealer.between(from, to, share));
    return imagined_;
  };
  imagine(0).advance();
  const Action leader = imagined_.has_draws() ? 0 : imagined_.choice();
  const bool is_for_goal = scenario_.goal && leg_ < Leg::recover;
  const double side = is_for_goal ? (leg_ == Leg::cross ? -calm_sign_ : calm_sign_)
                                  : random_.pick(std::array{1, -1});
  const auto miss = [&](double share) {
    FloatRun& run = imagine(share);
    return (is_for_goal ? margin_at(run, scenario_.goal.value_or(Scenario::Goal()).site, target_)
                        : lead_of(run, leader)) -
           side * distance_;
  };
  const std::array ends{miss(0), miss(1)};
  const bool crosses = ends[0] * ends[1] < 0 && std::isfinite(ends[0] * ends[1]);
  return dealer.between(from, to, crosses ? find_crossing(miss, ends[0], ends[1]) : 0);
}

SharedFeatures Steering::features() {
  if (!dealer_) return {};
  if (!repeats_features_) present_.features = steered_features();
  // One action can keep the lead only at the same features.
  const bool holds_lead = scenario_.aim == Scenario::Aim::streak && rounds_left_ > 1500;
  repeats_features_ =
      holds_lead || (scenario_.faintness == 0 && random_.below(scenario_.goal ? 2 : 6) == 0);
  run_.show(present_.features);
  return present_.features;
}

Count Steering::draw_delay() {
  const auto& delay = run_.policy().lateness().delay;
  if (!delay) return 0;
  if (random_.uniform() < share_lost_) return never_learned;
  const auto any =
      static_cast<Count>(random_.below(static_cast<std::size_t>(delay->high - delay->low + 1)));
  return random_.pick(std::array{delay->low, delay->high, delay->low + any, delay->low + any});
}

void Steering::respond(Action played, std::vector<Round>& rounds) {
  run_.advance();
  const RoundedFacts& facts = run_.memory().facts;
  if (facts.rounds >= warm_start_) --(is_in_opening() ? opening_left_ : rounds_left_);
  unplayed_.erase(played);
  present_.action = played;
  present_.delay = draw_delay();
  const Lateness& lateness = run_.policy().lateness();
  const Count number = facts.rounds + 1;
  const bool is_due = lateness.due(number, present_.delay) == number;
  steers_earlier_ = false;
  const std::optional<Round> aimed = is_due ? steered(played) : std::nullopt;
  const Round outcome = aimed ? *aimed : unsteered(played);
  present_.context = outcome.context;
  present_.reward = as_given(outcome.reward);
  if (const auto done = static_cast<std::size_t>(facts.rounds);
      scenario_.rounds_to_use_all > 0 && done < scenario_.contexts())
    present_.context = scenario_.contexts() - 1 - done;

  // Nobody has seen a delayed outcome yet, so it can still be steered when it comes.
  steers_earlier_ = !is_due && lateness.delay && run_.memory().pending.has_due(number);
  if (steers_earlier_) {
    Round& earlier =
        rounds[static_cast<std::size_t>(run_.memory().pending.entries().front().round - 1)];
    if (const auto revised = steered(earlier.action)) {
      earlier.context = revised->context;
      earlier.reward = as_given(revised->reward);
      run_.revise_earliest(earlier.context, earlier.reward);
    }
  }
  run_.record(rounds.emplace_back(present_));
}

bool Steering::is_finished() const {
  const Count rounds = run_.memory().facts.rounds;
  if (rounds >= scenario_.horizon || rounds - warm_start_ >= longest_run || opening_left_ < 0)
    return true;
  return rounds_left_ <= 0 && (unplayed_.empty() || rounds >= scenario_.rounds_to_use_all);
}

}  // namespace banditcheck
