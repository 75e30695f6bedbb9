#include <banditcheck/checks/conformance/search/feature_dealer.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

#include <banditcheck/checks/text/limits.hpp>

#include <numeric>
#include <ranges>
#include <set>

namespace banditcheck {

Planner::Planner(const Terms& terms, const Domain& domain, Random random)
    : policy_(terms.policy),
      domain_(domain),
      distance_(steering_distance(terms.tolerance())),
      lead_in_(terms.leniency.warm_start + 2 * terms.rounds_for_lag()),
      has_features_(terms.features() != FeatureShape::none),
      random_(random) {
  domain_.actions.low = std::max(domain.actions.low, static_cast<Count>(policy_->least_actions()));
}

std::size_t Planner::size_within(Range range, Count least, Count most) {
  const auto low = static_cast<std::size_t>(std::clamp(least, range.low, range.high));
  const auto high = static_cast<std::size_t>(std::clamp(most, range.low, range.high));
  return low + random_.below(std::max(low, high) - low + 1);
}

Count Planner::horizon_within(double least, double most, std::size_t actions) {
  const auto [low, high] = domain_.horizon;
  least += static_cast<double>(lead_in_);
  most += static_cast<double>(lead_in_);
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
  // Where a zero has no value, a tiny weight makes an index too large for doubles.
  const bool is_balanced = policy_->needs_positive_guess();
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
  Scenario scenario{.guess = {}, .horizon = horizon, .range = domain_.rewards};
  if (has_features_) {
    const auto [fewest, most] = domain_.features;
    scenario.features =
        size_within(domain_.features, fewest, random_.below(8) == 0 ? most : fewest + 5);
  }
  if (domain_.horizon.low > 10'000'000) scenario.longest_opening = longest_run;
  for (Action action = 0; action < actions; ++action) {
    scenario.guess.push_back(law(contexts, may_be_extreme));
    auto& rewards = scenario.rewards.emplace_back(contexts);
    for (double& reward : rewards) reward = random_.uniform();
  }
  scenario.frequencies = scenario.guess;
  return scenario;
}

Scenario Planner::small(double least_horizon, double most_horizon, Count most_actions) {
  const std::size_t actions = size_within(domain_.actions, 2, most_actions);
  // To take one size for the other shows only where the contexts are more.
  const Count usual = domain_.actions.low > 2 && random_.below(2) == 0
                          ? std::min<Count>(domain_.actions.low + 1, 12)
                          : 2;
  const std::size_t contexts = size_within(domain_.contexts, usual, std::max<Count>(3, usual));
  return blank(actions, contexts, horizon_within(least_horizon, most_horizon, actions), false);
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
  scenario.rounds = static_cast<Count>(100 + 400 * stage) + 5 * static_cast<Count>(actions);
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
      scenario.rounds = 3 * static_cast<Count>(actions);
    }
  }
  return scenarios;
}

Scenario Planner::streak() {
  const std::size_t actions = size_within(domain_.actions, 2, 2);
  const std::size_t contexts = size_within(domain_.contexts, 2, 2);
  Scenario scenario = blank(actions, contexts, horizon_within(1e5, 2e5, actions), false);
  for (auto& row : scenario.rewards) std::ranges::fill(row, 0.25);
  scenario.aim = Scenario::Aim::streak;
  scenario.rounds = 72'000 / static_cast<Count>(1 + actions / 50);
  return scenario;
}

Scenario Planner::misleading(Count actions, double horizon) {
  const std::size_t size = size_within(domain_.actions, actions, actions);
  Scenario scenario = blank(size, size_within(domain_.contexts, 2, 2),
                            horizon_within(horizon, 1.5 * horizon, size), false);
  const auto with_first_at = [&scenario](double chance) {
    std::vector<double> law(scenario.contexts());
    law.front() = chance;
    law.back() += 1 - chance;
    return law;
  };
  for (Action action = 0; action < size; ++action) {
    const bool pays = action + 1 == size;
    // The others' guesses differ a little, so that they do not tie.
    scenario.guess[action] = with_first_at(pays ? 1 : static_cast<double>(action % 16) / 256);
    scenario.frequencies[action] = with_first_at(pays ? 0.25 : 0);
    std::ranges::fill(scenario.rewards[action], 0);
    scenario.rewards[action].back() = pays ? 1 : 0;
  }
  scenario.rounds = 500 + 200 * std::min<Count>(10, static_cast<Count>(size));
  scenario.aim = Scenario::Aim::none;
  scenario.noise = Scenario::Noise::none;
  return scenario;
}

Scenario Planner::faint(double size, Count actions) {
  const std::size_t features = size_within(domain_.features, actions, actions);
  const Count rounds = std::min<Count>(20'000, 3 * FeatureDealer::faint_period(size, features) + 2);
  Scenario scenario = plain(actions, rounds);
  for (auto& row : scenario.rewards) std::ranges::fill(row, 0.5);
  scenario.features = features;
  scenario.faintness = size;
  return scenario;
}

Scenario Planner::long_race(double rounds) {
  Scenario scenario = small(rounds, rounds * (random_.below(2) == 0 ? 1.5 : 100), 3);
  const double centre = random_.pick(std::array{0.02, 0.98, random_.uniform(), random_.uniform()});
  for (auto& row : scenario.rewards)
    std::ranges::fill(row, on_grid(centre + 0.05 * (random_.uniform() - 0.5)));
  scenario.rounds = static_cast<Count>(rounds);
  if (random_.below(3) > 0) scenario.noise = Scenario::Noise::none;
  return scenario;
}

Scenario Planner::plain(Count actions, Count rounds) {
  const bool pools = policy_->reads.context_tallies();
  const Count contexts = random_.pick(std::array{pools ? 2 : 1, 2, 3, 5});
  const Count horizon = (lead_in_ + rounds) * random_.pick(std::array{1, 1, 3, 1000});
  Scenario scenario = blank(
      static_cast<std::size_t>(std::clamp(actions, domain_.actions.low, domain_.actions.high)),
      static_cast<std::size_t>(std::clamp(contexts, domain_.contexts.low, domain_.contexts.high)),
      std::clamp(horizon, domain_.horizon.low, domain_.horizon.high), false);
  for (auto& row : scenario.guess) row = uneven_law(scenario.contexts());
  scenario.frequencies = scenario.guess;
  const double centre = random_.pick(std::array{0.1, 0.3, 0.5, 0.5, 0.7, 0.9});
  const double spread = random_.pick(std::array{0.05, 0.3, 0.6, 1.5});
  std::vector<double> context_parts(scenario.contexts());
  for (double& part : context_parts) part = (pools ? 1 : 0.1) * spread * (random_.uniform() - 0.5);
  for (auto& row : scenario.rewards) {
    const double own = centre + (pools ? 0.2 : 1) * spread * (random_.uniform() - 0.5);
    for (Context z = 0; z < row.size(); ++z) row[z] = std::clamp(own + context_parts[z], 0.0, 1.0);
  }
  scenario.rounds = rounds;
  scenario.aim = Scenario::Aim::none;
  scenario.noise = random_.below(3) == 0 ? Scenario::Noise::fractions : Scenario::Noise::coins;
  return scenario;
}

/// Evenly on a logarithmic scale.
Count Planner::spread_over(Count low, Count high) {
  const double ratio = static_cast<double>(high + 1) / static_cast<double>(low);
  return std::clamp(
      static_cast<Count>(static_cast<double>(low) * std::pow(ratio, random_.uniform())), low, high);
}

/// Binary fractions above 0, so that they sum to exactly 1.
std::vector<double> Planner::uneven_law(std::size_t size) {
  const double power = random_.pick(std::array{1.0, 3.0, 20.0});
  std::vector<double> weights(size);
  for (double& weight : weights) weight = 1e-3 + std::pow(random_.uniform(), power);
  const double total = std::reduce(weights.begin(), weights.end());
  for (double& weight : weights) weight = on_grid(weight / total);
  *std::ranges::max_element(weights) += 1 - std::reduce(weights.begin(), weights.end());
  return weights;
}

Scenario Planner::anywhere(Count rounds) {
  const auto draw_size = [this](Range range) {
    const bool is_any = random_.below(8) == 0;
    const Count low = is_any ? range.low : std::clamp<Count>(2, range.low, range.high);
    return static_cast<std::size_t>(
        spread_over(low, std::min(range.high, is_any ? low + 100 : low + 2)));
  };
  const auto [shortest, longest] = domain_.horizon;
  const std::size_t actions = draw_size(domain_.actions);
  const std::size_t contexts = draw_size(domain_.contexts);
  Count horizon =
      spread_over(random_.below(2) == 0 ? shortest : std::max(shortest, longest / 1000), longest);
  if (random_.below(4) == 0) {
    const auto root = static_cast<Count>(std::sqrt(static_cast<double>(horizon)));
    horizon = std::clamp(root * root, shortest, longest);
  }
  return with_any_outcomes(blank(actions, contexts, horizon, false), rounds);
}

Scenario Planner::crowded(Count rounds, Count least_horizon) {
  const auto draw_size = [this](Range range, Count least) {
    return size_within(range, least, random_.below(3) == 0 ? least + 1 : range.low + 100);
  };
  const auto [shortest, longest] = domain_.horizon;
  const std::size_t actions = draw_size(domain_.actions, 2);
  const std::size_t contexts = draw_size(domain_.contexts, 1);
  const Count low = std::clamp(least_horizon, shortest, longest);
  const Count high = random_.below(4) == 0 ? longest : std::clamp(rounds, low, longest);
  Scenario scenario =
      with_any_outcomes(blank(actions, contexts, spread_over(low, high), false), rounds);
  if (random_.below(3) == 0) {
    for (auto& row : scenario.guess) row = law(scenario.contexts(), true);
  }
  return scenario;
}

Scenario Planner::with_any_outcomes(Scenario scenario, Count rounds) {
  const double spread = random_.pick(std::array{0.0, 0.1, 1.0, 1.0, 3.0});
  const double centre = random_.uniform();
  const bool follows_guess = random_.below(2) == 0;
  for (Action action = 0; action < scenario.actions(); ++action) {
    scenario.frequencies[action] = scenario.guess[action] = uneven_law(scenario.contexts());
    if (!follows_guess && random_.below(2) == 0)
      scenario.frequencies[action] = uneven_law(scenario.contexts());
    const double own = centre + spread * (random_.uniform() - 0.5);
    for (double& mean : scenario.rewards[action])
      mean = std::clamp(own + 0.2 * spread * (random_.uniform() - 0.5), 0.0, 1.0);
  }
  if (has_features_ && random_.below(8) == 0) scenario.faintness = 0.25;
  scenario.rounds = rounds;
  scenario.aim = Scenario::Aim::none;
  scenario.noise = random_.pick(std::array{Scenario::Noise::coins, Scenario::Noise::coins,
                                           Scenario::Noise::fractions, Scenario::Noise::none});
  return scenario;
}

// The last actions and contexts pay best, since those are the ones that a narrow type loses.
Scenario Planner::corner(Count actions, Count contexts, Count horizon) {
  Scenario scenario =
      blank(static_cast<std::size_t>(actions), static_cast<std::size_t>(contexts), horizon, false);
  const auto is_among_last = [](std::size_t number, std::size_t size) {
    return 8 * (size - 1 - number) < size;
  };
  for (Action a = 0; a < scenario.actions(); ++a) {
    for (Context z = 0; z < scenario.contexts(); ++z) {
      scenario.rewards[a][z] = 0.2 * scenario.rewards[a][z] +
                               (is_among_last(a, scenario.actions()) ? 0.6 : 0) +
                               (is_among_last(z, scenario.contexts()) ? 0.2 : 0);
    }
  }
  for (auto* table : {&scenario.guess, &scenario.frequencies}) {
    for (double& weight : table->back())
      weight = weight / 4 + (&weight == &table->back().back() ? 0.75 : 0);
  }
  const Count least = 4 * actions + 2 * static_cast<Count>(scenario.contexts());
  const Count cost = actions *
                     (policy_->reads.contexts() ? static_cast<Count>(scenario.contexts()) : 1) *
                     (policy_->has_draws() ? 20 : 1);
  const auto affordable = [&](Count rounds) {
    return std::max(least, std::min(rounds, 30'000'000 / cost));
  };
  // Chance takes far longer to show that an action is never played.
  scenario.rounds = affordable(least + 300 + (policy_->is_random ? 40 * actions : 0));
  scenario.rounds_to_use_all = policy_->is_random ? affordable(lead_in_ + 400 * actions) : least;
  return scenario;
}

std::vector<Scenario> Planner::corners() {
  const Range actions = domain_.actions;
  const Range contexts = domain_.contexts;
  const Range horizon = domain_.horizon;
  const Count few_actions = std::clamp<Count>(2, actions.low, actions.high);
  std::vector<Scenario> scenarios{corner(actions.low, contexts.low, horizon.low)};
  for (const auto& [k, z] : std::set<std::pair<Count, Count>>{{few_actions, contexts.high},
                                                              {actions.high, contexts.low},
                                                              {actions.high, contexts.high}}) {
    Scenario& scenario = scenarios.emplace_back(corner(k, z, 1));
    const Count enough = 2 * std::max(scenario.rounds, scenario.rounds_to_use_all) + lead_in_;
    scenario.horizon = std::clamp(std::max<Count>(10'000, enough), horizon.low, horizon.high);
    scenario.longest_opening = longest_run;
  }
  scenarios.push_back(
      corner(few_actions, std::clamp<Count>(2, contexts.low, contexts.high), horizon.high));
  Scenario& largest = scenarios.emplace_back(corner(actions.high, contexts.high, horizon.high));
  largest.rounds = largest.longest_opening = largest.rounds_to_use_all = 100 + 2 * actions.high;
  // The fewest features come with the least sizes and with the most actions, and the most
  // elsewhere.
  for (Scenario& scenario : scenarios | std::views::take(has_features_ ? scenarios.size() : 0)) {
    const bool has_fewest = &scenario == scenarios.data() ||
                            (scenario.actions() == static_cast<std::size_t>(actions.high) &&
                             scenario.contexts() < static_cast<std::size_t>(contexts.high));
    scenario.features =
        static_cast<std::size_t>(has_fewest ? domain_.features.low : domain_.features.high);
  }
  return scenarios;
}

Scenario Planner::past_window(Scenario scenario) const {
  const Count planned = scenario.rounds;
  // The window may grow with the horizon.
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Count window = FloatRun(policy_, scenario.setup()).memory().window.length();
    if (window >= longest_run) break;
    scenario.rounds = planned + window + std::min<Count>(window, 2000);
    if (scenario.horizon > scenario.rounds + lead_in_) break;
    scenario.horizon = std::min(domain_.horizon.high, 2 * (scenario.rounds + lead_in_));
  }
  return scenario;
}

Domain narrowed_to(const RunSetup& sizes, const Domain& domain) {
  const auto only = [](auto size) {
    return Range{static_cast<Count>(size), static_cast<Count>(size)};
  };
  return {only(sizes.actions), only(sizes.contexts),
          only(sizes.horizon), domain.binary_rewards,
          sizes.rewards,       sizes.features > 0 ? only(sizes.features) : domain.features};
}

}  // namespace banditcheck
