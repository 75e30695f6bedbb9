#include <banditcheck/checks/conformance/judge/branches.hpp>
#include <banditcheck/checks/conformance/search/fast_forward.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/steering.hpp>

namespace banditcheck {

// The part of the planner that aims a run at a boundary.

namespace {

/// A run that has only just reached `phase`, by the plan's mean outcomes. Absent if that takes too
/// long.
std::optional<FloatRun> foresee(const PolicyFile& policy, const Scenario& plan, std::size_t phase,
                                bool has_coins) {
  const Count longest_opening = 2 * plan.longest_opening;
  FloatRun run(policy, plan.setup());
  const auto outcomes = [&](Action action, Count times, std::vector<FloatRun::Pulls>& pulls) {
    for (Context z = 0; z < plan.frequencies[action].size(); ++z) {
      const double mean = plan.rewards[action][z];
      const double width = plan.range.high - plan.range.low;
      pulls.push_back({action, z, plan.in_range(mean),
                       static_cast<double>(times) * plan.frequencies[action][z],
                       has_coins ? mean * (1 - mean) * width * width : 0});
    }
    // A single round has one outcome: the likeliest.
    if (times == 1) std::ranges::sort(pulls, std::greater(), &FloatRun::Pulls::times);
  };
  FastForward forward(run, outcomes);
  run.advance(phase);
  for (int strides = 0; run.memory().phase < phase; ++strides) {
    if (strides > 500 || run.memory().facts.rounds > longest_opening ||
        forward.stride(0.25, phase) == 0)
      return {};
  }
  return run;
}

bool moves_otherwise(std::optional<FloatRun> run, Action action) {
  if (run) run->advance();
  return run && run->choice() != action;
}

/// Where a margin that falls with the share is still just above `wanted`.
double share_with_margin(double wanted, const std::function<double(double)>& margin) {
  Interval share{0, 1};
  for (int halving = 0; halving < 14; ++halving) {
    const double middle = (share.low + share.high) / 2;
    (margin(middle) > wanted ? share.low : share.high) = middle;
  }
  return share.low;
}

/// Sets each reward to within `noise` of `end`, which is 0 or 1.
void draw_near(double end, double noise, Random& random, std::vector<double>& rewards) {
  for (double& reward : rewards) reward = std::abs(end - noise * random.uniform());
}

/// Only one context pays. The target leads by going there, and in the extreme is not paid even so.
Scenario disappointing(Scenario& calm, Context paying) {
  for (auto& row : calm.rewards) {
    std::ranges::fill(row, 0);
    row[paying] = 1;
  }
  Scenario extreme = calm;
  extreme.rewards[calm.target][paying] = 0;
  return extreme;
}

}  // namespace

// It strays from `calm` in the target's rewards, in its contexts, or in both. The guess may change
// too.
Scenario Planner::extreme_of(Scenario& calm) {
  const std::size_t contexts = calm.guess.front().size();
  const std::size_t ways = policy_->reads.contexts() ? 1 + random_.below(4) : 1;
  const bool strays_in_contexts = ways > 1;
  const Context usual = random_.below(contexts);
  std::vector<double> unusual(contexts);
  unusual[(usual + 1) % contexts] = 1;
  if (strays_in_contexts) {
    const double kept = random_.pick(std::array{1.0 / 4, 1.0 / 64});
    for (Context z = 0; z < contexts; ++z)
      calm.guess[calm.target][z] = kept * calm.guess[calm.target][z] + (z == usual ? 1 - kept : 0);
  }
  calm.frequencies = calm.guess;
  for (auto& row : calm.rewards) std::ranges::fill(row, 0.5);
  if (ways == 4) return disappointing(calm, usual);

  Scenario extreme = calm;
  const bool is_high = random_.below(2) == 0;
  for (Action a = 0; a < calm.guess.size(); ++a) {
    const bool is_target = a == calm.target;
    extreme.frequencies[a] = is_target && strays_in_contexts
                                 ? unusual
                                 : blend(calm.guess[a], law(contexts, false), random_.uniform());
    const double noise = is_target ? 0.02 : 0.4 * random_.uniform();
    if (ways != 2) draw_near(is_target == is_high ? 1 : 0, noise, random_, extreme.rewards[a]);
  }
  if (ways == 3 || (ways == 1 && random_.below(2) == 0)) calm.frequencies = extreme.frequencies;
  return extreme;
}

// Moves from the calm plan towards the extreme one until the margin is nearly used up.
bool Planner::aim(Scenario& plan, const Scenario& extreme, bool of_leader, bool must_show_at_once) {
  Scenario::Goal goal = plan.goal.value_or(Scenario::Goal());
  const Scenario calm = plan;
  const auto run_at = [&](double share) {
    for (Action a = 0; a < plan.guess.size(); ++a) {
      plan.frequencies[a] = blend(calm.frequencies[a], extreme.frequencies[a], share);
      plan.rewards[a] = blend(calm.rewards[a], extreme.rewards[a], share);
    }
    return foresee(policy_, plan, goal.site.phase, domain_.binary_rewards);
  };
  const auto margin = [&](double share) {
    auto run = run_at(share);
    return run ? goal.calm_sign * margin_at(*run, goal.site, plan.target)
               : std::numeric_limits<double>::quiet_NaN();
  };
  const auto share_for = [&](double wanted) { return share_with_margin(wanted, margin); };
  auto opening = run_at(0);
  if (!opening) return false;
  goal.calm_sign = margin_at(*opening, goal.site, plan.target) < 0 ? -1 : 1;
  plan.goal = goal;
  // Real outcomes come whole, so they miss the plan by about a step.
  const double step =
      std::max(distance_, 1 / std::max(1.0, opening->memory().facts.actions[plan.target].count));
  auto furthest = run_at(1);
  if (!furthest || !(goal.calm_sign * margin_at(*furthest, goal.site, plan.target) < -4 * step))
    return false;
  // Most attempts fail for want of the right leader, which is cheap to see here.
  const auto has_wrong_leader = [&](FloatRun& run) {
    return goal.site.stage != Stage::freeze && run.phase().rule == Rule::maximise &&
           (run.shortfall(plan.target) == 0) != of_leader;
  };
  if (has_wrong_leader(*furthest)) return false;

  // Just short of the boundary the phase must go on, or some other condition would come first.
  auto inside = run_at(share_for(4 * step));
  if (!inside) return false;
  inside->advance();
  if (has_wrong_leader(*inside) ||
      (goal.site.stage != Stage::freeze && inside->memory().phase != goal.site.phase))
    return false;
  // A phase that ends unseen hides whether it ended for this action or, a little later, for
  // another.
  if (must_show_at_once && goal.is_crossed && goal.site.stage == Stage::condition &&
      !moves_otherwise(run_at(share_for(-3 * step)), inside->choice()))
    return false;
  const bool crosses_at_once =
      goal.is_crossed && (goal.site.stage == Stage::freeze || random_.below(3) == 0);
  run_at(share_for(crosses_at_once ? -3 * step : 3 * step));
  plan.longest_opening = 2 * inside->memory().facts.rounds + 1000;
  plan.rounds = goal.site.stage == Stage::freeze ? 600 : 3000;
  return true;
}

Scenario Planner::boundary(const Site& site, bool is_crossed, bool of_leader, int attempts) {
  const bool can_prepare = site.phase > 0 && site.stage != Stage::updates && !has_features_ &&
                           !policy_->graph.is_sharp(policy_->graph[site.node]);
  if (domain_.actions.low * domain_.contexts.low > 1000 || !can_prepare) attempts = 2;
  // Later attempts have longer horizons, which leave a margin more room.
  const double growth = std::pow(1.05, std::max(1.0, 100.0 / attempts));
  if (unplannable_.contains({site.node, of_leader})) attempts = std::min(attempts, 20);
  for (int attempt = 1;; ++attempt) {
    const double least = 1e3 * std::min(std::pow(growth, attempt), attempts == 2 ? 1.0 : 130.0);
    Scenario scenario = small(least, 100 * least, 4);
    scenario.target = random_.below(scenario.actions());
    scenario.rounds = 1000;
    scenario.goal = {site, is_crossed};
    scenario.noise = Scenario::Noise::none;
    const Scenario extreme = extreme_of(scenario);
    if (aim(scenario, extreme, of_leader, 2 * attempt < attempts)) return scenario;
    if (attempt < attempts) continue;
    unplannable_.emplace(site.node, of_leader);
    scenario.longest_opening /= 4;
    return scenario;
  }
}

Scenario Planner::late_crossing(const Site& site, Count plays) {
  const auto least = static_cast<double>(10 * plays + 5000);
  Scenario scenario = small(least, 2 * least, 2);
  for (auto& row : scenario.rewards) std::ranges::fill(row, 0.5);
  const Count wait = plays * static_cast<Count>(scenario.actions());
  scenario.goal = {.site = site, .is_crossed = true, .wait = wait};
  scenario.rounds = wait + 2000 + wait / 8;
  scenario.noise = Scenario::Noise::none;
  return scenario;
}

std::vector<Site> sites_in(const CompiledPolicy& policy) {
  std::vector<Site> sites;
  const auto add = [&](const Site& site) {
    const GraphNode& node = policy.graph[site.node];
    if (site.stage != Stage::start && policy.graph.is_soft_decision(node) &&
        (node.op == Op::less || node.op == Op::less_equal) && !node.is_constant())
      sites.push_back(site);
  };
  for (const Branch& branch : branches_of(policy)) {
    if (branch.kind == Branch::Kind::holds) add({branch.phase, branch.stage, branch.node});
    if (branch.kind == Branch::Kind::phase && policy.phases[branch.phase].rule == Rule::play &&
        !only_counts_plays(policy, branch.phase))
      add({branch.phase, Stage::condition, branch.node});
  }
  return sites;
}

}  // namespace banditcheck
