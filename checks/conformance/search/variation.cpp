#include <banditcheck/checks/conformance/search/planner.hpp>

#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {

// The part of the planner that changes a scenario a little, for searches that climb.

Count Planner::scaled(Count number, Range range) {
  const double factor = std::exp(random_.pick(std::array{0.1, 0.5, 1.5}) * random_.normal());
  return static_cast<Count>(
      std::clamp(std::floor(factor * static_cast<double>(number) + random_.uniform()),
                 static_cast<double>(range.low), static_cast<double>(range.high)));
}

void Planner::vary_sizes(Scenario& scenario) {
  const auto other_size = [this](std::size_t size, Range range, Count least, std::size_t across) {
    const Count room = std::min(range.low + 100, limits::pairs / static_cast<Count>(across));
    const Count low = std::clamp(least, range.low, range.high);
    return static_cast<std::size_t>(
        scaled(static_cast<Count>(size), {low, std::clamp(room, low, range.high)}));
  };
  const std::size_t kind = random_.below(5);
  if (kind < 2) {
    const std::size_t before = scenario.actions();
    const std::size_t actions = other_size(before, domain_.actions, 2, scenario.contexts());
    for (Grid* table : {&scenario.guess, &scenario.frequencies, &scenario.rewards})
      table->resize(actions, std::vector(table->back()));
    // Many lengths go by T/K.
    if (kind == 0)
      scenario.horizon = std::clamp(std::min(scenario.horizon / static_cast<Count>(before) + 1,
                                             domain_.horizon.high / static_cast<Count>(actions)) *
                                        static_cast<Count>(actions),
                                    domain_.horizon.low, domain_.horizon.high);
  } else if (kind == 2) {
    const std::size_t contexts =
        other_size(scenario.contexts(), domain_.contexts, 1, scenario.actions());
    for (auto& row : scenario.guess) row = uneven_law(contexts);
    for (auto& row : scenario.rewards) row.resize(contexts, double{row.back()});
    scenario.frequencies = scenario.guess;
  } else if (has_features_ && kind == 3) {
    scenario.features =
        static_cast<std::size_t>(scaled(static_cast<Count>(scenario.features), domain_.features));
  } else {
    scenario.horizon = scaled(scenario.horizon, domain_.horizon);
  }
}

void Planner::vary_outcomes(Scenario& scenario) {
  const std::size_t actions = scenario.actions();
  const Action one = random_.pick(std::array{Action{0}, actions - 1, random_.below(actions)});
  const Context context = random_.below(scenario.contexts());
  // That action, the others, or all.
  const std::size_t whose = random_.below(4);
  const std::size_t kind = random_.below(policy_->reads.contexts() ? 7 : 3);
  const double level = random_.pick(std::array{0.0, 1.0, random_.uniform()});
  const double step = random_.pick(std::array{0.02, 0.15}) * random_.normal();
  const std::vector<double> other_law = uneven_law(scenario.contexts());
  for (Action action = 0; action < actions; ++action) {
    if (whose < 3 && (action == one) != (whose < 2)) continue;
    std::vector<double>& rewards = scenario.rewards[action];
    if (kind < 2) std::ranges::fill(rewards, level);
    for (double& mean : rewards) mean = std::clamp(mean + (kind == 2 ? step : 0), 0.0, 1.0);
    if (kind == 3) rewards[context] = level;
    if (kind == 4) scenario.guess[action] = other_law;
    if (kind == 5) scenario.frequencies[action] = other_law;
    for (Context z = 0; kind == 6 && z < scenario.contexts(); ++z)
      scenario.frequencies[action][z] = z == context ? 1 : 0;
  }
}

void Planner::vary_timing(Scenario& scenario) {
  const auto other_moment = [&](Count moment) {
    if (moment > scenario.rounds) return spread_over(1, std::max<Count>(1, scenario.rounds));
    return random_.below(4) == 0 ? Scenario::never : scaled(moment, {1, longest_run});
  };
  switch (random_.below(4)) {
    case 0:
      scenario.reversal = other_moment(scenario.reversal);
      break;
    case 1:
      scenario.plays_to_reversal = other_moment(scenario.plays_to_reversal);
      break;
    case 2:
      scenario.rounds = scaled(scenario.rounds, {1, longest_run});
      break;
    default:
      scenario.noise = random_.pick(
          std::array{Scenario::Noise::none, Scenario::Noise::coins, Scenario::Noise::fractions});
  }
}

Scenario Planner::varied(Scenario scenario) {
  scenario.aim = Scenario::Aim::none;
  scenario.goal = {};
  do {
    (this->*random_.pick(std::array{&Planner::vary_sizes, &Planner::vary_outcomes,
                                    &Planner::vary_timing}))(scenario);
  } while (random_.below(2) == 0);
  return scenario;
}

}  // namespace banditcheck
