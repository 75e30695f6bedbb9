#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/ruled_out.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <numeric>

namespace banditcheck {

Table exact_table(const Grid& grid) {
  Table table(grid.size());
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (const double value : grid[row]) table[row].push_back(Rational::from_double(value));
  }
  return table;
}

Planner::Planner(PolicySpec policy, const Domain& domain, const Leniency& leniency,
                 std::uint64_t seed)
    : policy_(std::move(policy)),
      domain_(domain),
      least_distance_(std::max(1e-7, 4 * leniency.tolerance.to_double())),
      warm_start_(leniency.warm_start),
      random_(seed) {
  domain_.actions.low = std::max(domain.actions.low, static_cast<Count>(policy_.action) + 1);
}

std::size_t Planner::size_within(Range range, Count least, Count most) {
  const auto low = static_cast<std::size_t>(std::clamp(least, range.low, range.high));
  const auto high = static_cast<std::size_t>(std::clamp(most, range.low, range.high));
  return low + random_.below(std::max(low, high) - low + 1);
}

Count Planner::horizon_within(double least, double most, std::size_t actions) {
  const auto [low, high] = domain_.horizon;
  least += static_cast<double>(warm_start_);
  most += static_cast<double>(warm_start_);
  least = std::clamp(least, static_cast<double>(low), static_cast<double>(high));
  most = std::clamp(most, least, static_cast<double>(high));
  auto horizon = static_cast<Count>(least * std::pow(most / least, random_.uniform()));
  // Half lie on or beside a horizon where √T/K is a multiple of 1/4, and rounding it matters.
  if (random_.below(2) == 0) {
    const double unit = static_cast<double>(actions) / random_.pick(std::array{1, 2, 2, 4});
    const double root = unit * std::round(std::sqrt(static_cast<double>(horizon)) / unit);
    horizon = static_cast<Count>(root * root) + random_.pick(std::array{0, 0, 0, 1, -1});
  }
  return std::clamp(horizon, low, high);
}

std::vector<double> Planner::law(std::size_t size, bool may_be_extreme) {
  // c-ucb-2 is undefined with a zero, and a tiny weight makes its index too large for doubles.
  const bool is_balanced = policy_.family == Family::c_ucb_2;
  std::vector<double> weights(size);
  for (double& weight : weights) weight = 0.05 + std::pow(random_.uniform(), 2);
  const double total = std::reduce(weights.begin(), weights.end());
  const double grid = std::exp2(std::ceil(std::log2(static_cast<double>(size))) + 5);
  for (double& weight : weights) {
    weight = std::floor(weight / total * grid) / grid;
    if (may_be_extreme && random_.below(4) == 0) {
      weight = is_balanced ? 0.25 / grid : random_.pick(std::array{0.0, 0.0, 0x1p-14, 0x1p-30});
    }
  }
  *std::ranges::max_element(weights) += 1 - std::reduce(weights.begin(), weights.end());
  return weights;
}

Scenario Planner::blank(std::size_t actions, std::size_t contexts, Count horizon,
                        bool may_be_extreme) {
  const std::size_t room = static_cast<std::size_t>(limits::pairs) / actions;
  contexts = std::min(contexts, std::max(room, static_cast<std::size_t>(domain_.contexts.low)));
  Scenario scenario{.guess = {}, .horizon = horizon, .distance = least_distance_};
  for (Action action = 0; action < actions; ++action) {
    scenario.guess.push_back(law(contexts, may_be_extreme));
    auto& rewards = scenario.rewards.emplace_back(contexts);
    for (double& reward : rewards) reward = random_.uniform();
  }
  scenario.frequencies = scenario.guess;
  return scenario;
}

Schedule Planner::schedule_of(const Scenario& scenario) const {
  return {policy_, scenario.guess.size(), scenario.horizon};
}

Widths Planner::widths_of(const Scenario& scenario) const {
  return {policy_, scenario.guess.size(), scenario.guess.front().size(), scenario.horizon};
}

Count Planner::rounds_after_exploring(const Scenario& scenario, Count more) const {
  constexpr Count longest = 300'000;
  return std::min(
      {scenario.horizon, longest, schedule_of(scenario).end_of(Phase::second_step) + more});
}

Scenario Planner::ordinary(double stage) {
  const bool is_large = stage > 0.5 && random_.below(5) == 0;
  const bool is_least = stage > 0.2 && random_.below(12) == 0;
  const auto growth = static_cast<Count>(5 * stage);
  const Count most_actions = is_large ? domain_.actions.high : 2 + growth;
  const Count most_contexts = is_large ? domain_.contexts.high : 3 + growth / 2;
  const std::size_t actions =
      size_within(domain_.actions, is_least ? 1 : 2, is_least ? 2 : most_actions);
  const std::size_t contexts =
      size_within(domain_.contexts, is_least ? 1 : 2, is_least ? 2 : most_contexts);
  const double longest =
      is_large ? static_cast<double>(domain_.horizon.high) : std::pow(10, 2 + 4 * stage);
  const Count horizon = horizon_within(is_least ? 1 : longest / 10 / (1 + 100 * stage),
                                       is_least ? 5 : longest, actions);

  Scenario scenario = blank(actions, contexts, horizon, stage > 0.2 && random_.below(2) == 0);
  if (random_.below(2) == 0) {
    for (auto& row : scenario.frequencies) row = law(contexts, false);
  }
  if (actions > 2 && random_.below(4) == 0) scenario.guess.back() = scenario.guess.front();
  if (policy_.is_adaptive() && random_.below(2) == 0) {
    set_quotas(scenario, scenario.frequencies);
    level_contexts(scenario);
  }
  scenario.rounds = rounds_after_exploring(
      scenario, static_cast<Count>(100 + 400 * stage) + 5 * static_cast<Count>(actions));
  return scenario;
}

std::vector<Scenario> Planner::exploration_lengths() {
  const std::size_t actions = size_within(domain_.actions, 4, 4);
  const double quarter = static_cast<double>(actions) / 4;
  const double least_root =
      std::max(12 * quarter, std::sqrt(static_cast<double>(domain_.horizon.low)));
  std::vector<Scenario> scenarios;
  // √T/K goes through eight quarters in a row, which holds whole numbers and halves, odd and even.
  for (int step = 0; step < 8; ++step) {
    const double root = quarter * (std::ceil(least_root / quarter) + step);
    for (const Count offset : {-1, 0, 1}) {
      const Count horizon = static_cast<Count>(root * root) + offset;
      if (horizon < domain_.horizon.low || horizon > domain_.horizon.high) continue;
      Scenario& scenario = scenarios.emplace_back(
          blank(actions, size_within(domain_.contexts, 2, 2), horizon, false));
      scenario.rounds = rounds_after_exploring(scenario, 3 * static_cast<Count>(actions));
    }
  }
  return scenarios;
}

Scenario Planner::streak() {
  const std::size_t actions = size_within(domain_.actions, 2, 2);
  Scenario scenario =
      blank(actions, size_within(domain_.contexts, 2, 2), horizon_within(1e5, 2e5, actions), false);
  for (auto& row : scenario.rewards) std::ranges::fill(row, 0.25);
  scenario.aim = Scenario::Aim::streak;
  // Long enough for a count to outgrow 16 bits.
  scenario.rounds = rounds_after_exploring(scenario, 72'000 / static_cast<Count>(1 + actions / 50));
  return scenario;
}

Scenario Planner::longest_exploration(Phase step) {
  Scenario scenario = blank(slowest_to_explore(policy_, domain_, step),
                            size_within(domain_.contexts, 2, 2), domain_.horizon.high, false);
  scenario.rounds = rounds_after_exploring(scenario, 10);
  return scenario;
}

}  // namespace banditcheck
