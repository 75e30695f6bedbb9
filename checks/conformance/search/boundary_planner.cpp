// The part of the planner that aims HAC-UCB's exploration at a boundary.
#include <banditcheck/checks/conformance/search/planner.hpp>

#include <numeric>

namespace banditcheck {
namespace {

/// Whole numbers that sum to `total`, in about the proportions of `shares`.
std::vector<Count> apportion(const std::vector<double>& shares, Count total) {
  std::vector<Count> counts;
  double running = 0;
  Count given = 0;
  for (const double share : shares) {
    running += share;
    counts.push_back(std::min<Count>(total, std::llround(running * static_cast<double>(total))) -
                     given);
    given += counts.back();
  }
  return counts;
}

std::vector<double> shares_of(const std::vector<Count>& counts) {
  const auto total = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  std::vector<double> shares(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i)
    shares[i] = static_cast<double>(counts[i]) / total;
  return shares;
}

double distance_between(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                            [](double x, double y) { return std::abs(x - y); });
}

RoundedHistory after_exploring(const Scenario& scenario) {
  RoundedHistory history(scenario.guess.size(), scenario.guess.front().size());
  for (const auto& step : scenario.quotas) {
    for (Action a = 0; a < step.size(); ++a) {
      for (Context z = 0; z < step[a].size(); ++z)
        history.add(a, z, scenario.rewards[a][z], step[a][z]);
    }
  }
  return history;
}

/// The guess that the policy will use after the scenario's first step.
Grid guess_in_use(const Scenario& scenario, const PolicySpec& policy, double slack) {
  Grid observed;
  bool is_kept = true;
  for (Action a = 0; a < scenario.guess.size(); ++a) {
    observed.push_back(shares_of(scenario.quotas[0][a]));
    is_kept =
        is_kept && keep_guess_margin(distance_between(observed[a], scenario.guess[a]), slack) >= 0;
  }
  return is_kept || policy.family != Family::hac_ucb ? scenario.guess : observed;
}

double least_other_margin(const Scores& scores, const Scenario& scenario) {
  double least = 1;
  for (Action a = 0; a < scores.actions(); ++a) {
    const auto [lower, upper] = scores.test(a);
    if (a != scenario.target || scenario.threshold.is_upper) least = std::min(least, lower);
    if (a != scenario.target || !scenario.threshold.is_upper) least = std::min(least, upper);
  }
  return least;
}

}  // namespace

void Planner::set_quotas(Scenario& scenario, const Grid& first_step) const {
  const Schedule schedule = schedule_of(scenario);
  const Count first = schedule.quota(Phase::first_step);
  scenario.quotas = {};
  for (Action a = 0; a < first_step.size(); ++a) {
    scenario.quotas[0].push_back(apportion(first_step[a], first));
    scenario.quotas[1].push_back(
        apportion(scenario.frequencies[a], schedule.quota(Phase::second_step) - first));
  }
}

// Benign rewards under which exploration ends with all pooled indices close together.
void Planner::level_contexts(Scenario& scenario) {
  const RoundedHistory history = after_exploring(scenario);
  const double factor = widths_of(scenario).factor(1);
  for (Context z = 0; z < history.contexts.size(); ++z) {
    const double visits = std::max(1.0, history.contexts[z].count);
    const double reward =
        0.75 - Widths::width(factor, visits) + 8 * (random_.uniform() - 0.5) / visits;
    for (auto& row : scenario.rewards) row[z] = on_grid(reward);
  }
}

// Makes the target's frequencies in the first step lie `distance` from its guess.
bool Planner::stray(Scenario& scenario, double distance) {
  std::vector<double>& guess = scenario.guess[scenario.target];
  std::vector<double> far = law(guess.size(), true);
  if (distance_between(guess, far) < distance + 0.02) {
    // Only laws on different contexts are far enough apart.
    const Context favoured = random_.below(guess.size());
    for (Context z = 0; z < guess.size(); ++z)
      guess[z] = guess[z] / 64 + (z == favoured ? 63.0 / 64 : 0);
    far[(favoured + 1) % far.size()] += std::exchange(far[favoured], 0);
  }
  const double reach = distance_between(guess, far);
  if (reach <= distance) return false;
  Grid first_step = scenario.guess;
  for (auto& row : first_step)
    row = blend(row, law(row.size(), false), std::min(1.0, 0.4 * distance));
  first_step[scenario.target] = blend(guess, far, distance / reach);
  set_quotas(scenario, first_step);

  // Counts come in whole numbers, so the last bit of the way is made by moving the guess.
  const std::vector<double> observed = shares_of(scenario.quotas[0][scenario.target]);
  std::vector<double> excess(guess.size());
  std::ranges::transform(guess, observed, excess.begin(), std::minus());
  const auto [least, most] = std::ranges::minmax_element(excess);
  const double shift =
      std::round((distance_between(guess, observed) - distance) * 0x1p29) * 0x1p-30;
  guess[static_cast<std::size_t>(most - excess.begin())] -= shift;
  guess[static_cast<std::size_t>(least - excess.begin())] += shift;
  return std::ranges::min(guess) >= 0 &&
         std::abs(distance_between(guess, observed) - distance) < 1e-8;
}

std::optional<Scenario> Planner::guess_boundary(bool is_crossed) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    const Count most = attempt < 50 ? 4 : 2;
    const std::size_t actions = size_within(domain_.actions, 2, most);
    Scenario scenario =
        blank(actions, size_within(domain_.contexts, most > 2 ? 3 : 2, most),
              horizon_within(2e4 * (1 + attempt), 1e6 * (1 + attempt), actions), false);
    scenario.target = random_.below(actions);
    const double limit = 2 * widths_of(scenario).slack();
    if (!stray(scenario, limit + (is_crossed ? 1 : -1) * scenario.distance)) continue;
    level_contexts(scenario);
    scenario.rounds = rounds_after_exploring(scenario, 600);
    return scenario;
  }
  return {};
}

// Moves the rewards from benign towards an extreme until the target's margin is nearly used up.
bool Planner::aim_rewards(Scenario& scenario, bool must_fit) {
  const Widths widths = widths_of(scenario);
  const GuessGroups groups(policy_, exact_table(guess_in_use(scenario, policy_, widths.slack())));
  const bool is_upper = scenario.threshold.is_upper;
  const std::vector<double> benign(scenario.guess.front().size(), 0.5);
  Grid extreme = scenario.rewards;
  for (Action a = 0; a < extreme.size(); ++a) {
    const double noise = a == scenario.target || !must_fit ? 0.02 : 0.4 * random_.uniform();
    for (double& reward : extreme[a]) {
      reward = (a == scenario.target) == is_upper ? 1 - noise * reward : noise * reward;
    }
  }
  Scores scores;
  const auto margin_at = [&](double share) {
    for (Action a = 0; a < extreme.size(); ++a)
      scenario.rewards[a] = blend(benign, extreme[a], share);
    scores.compute(widths, groups, after_exploring(scenario));
    return is_upper ? scores.test(scenario.target).upper : scores.test(scenario.target).lower;
  };
  // Some runs cross at the very first test, and others only after a short or a long approach.
  const double step = 1 / static_cast<double>(schedule_of(scenario).quota(Phase::second_step));
  const double start = random_.pick(std::array{
      (scenario.threshold.is_crossed ? -1 : 1) * scenario.distance, step / 4, step, 4 * step});
  if (margin_at(1) > start) return !must_fit;
  Interval share{0, 1};
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (share.low + share.high) / 2;
    (margin_at(middle) > start ? share.low : share.high) = middle;
  }
  const double lead = scores.lead(Phase::pooled, scenario.target);
  return !must_fit || ((scenario.threshold.of_leader ? lead : -lead) > 2 * step &&
                       least_other_margin(scores, scenario) > std::min(0.03, 30 * step));
}

std::optional<Scenario> Planner::test_boundary(Threshold threshold) {
  const bool is_large = domain_.actions.low * domain_.contexts.low > 1000;
  const int attempts = is_large ? 10 : 600;
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    const std::size_t actions = size_within(domain_.actions, 2, 4);
    const double least = (policy_.family == Family::hac_ucb ? 1e5 : 3e4) * (1 + attempt / 10.0);
    Scenario scenario = blank(actions, size_within(domain_.contexts, 2, 3),
                              horizon_within(least, 30 * least, actions), false);
    scenario.aim = Scenario::Aim::threshold;
    scenario.threshold = threshold;
    scenario.target = random_.below(actions);
    for (auto& row : scenario.frequencies)
      row = blend(row, law(row.size(), false), random_.uniform());
    set_quotas(scenario, scenario.frequencies);
    const bool replaces = policy_.family == Family::hac_ucb && random_.below(4) == 0;
    if (replaces && !stray(scenario, 2 * widths_of(scenario).slack() + 0.05)) continue;
    if (!aim_rewards(scenario, attempt < attempts)) continue;
    scenario.rounds = rounds_after_exploring(
        scenario, 3000 + 5 * schedule_of(scenario).quota(Phase::second_step));
    return scenario;
  }
  return {};
}

}  // namespace banditcheck
