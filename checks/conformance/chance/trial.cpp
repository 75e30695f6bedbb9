#include <algorithm>
#include <array>
#include <banditcheck/checks/conformance/chance/trial.hpp>
#include <bit>
#include <cmath>

namespace banditcheck {

Round ChanceTrial::respond(Action action, Count round, Random& random) const {
  Context context = 0;
  for (double point = random.uniform();
       context + 1 < setup.contexts && point >= setup.marginals[action][context]; ++context)
    point -= setup.marginals[action][context];
  const double usual = std::clamp(action_parts[action] + context_parts[context], 0.0, 1.0);
  const double mean = round < reversal ? usual : 1 - usual;
  if (!has_fractions) return {action, context, random.uniform() < mean ? 1.0 : 0.0};
  // Sixty-fourths are exact in a trace, and in single precision.
  return {action, context,
          std::clamp(std::round(64 * mean + 32 * (random.uniform() - 0.5)) / 64, 0.0, 1.0)};
}

/// Binary fractions, so that they sum to exactly 1.
std::vector<double> TrialPlanner::draw_marginal(std::size_t contexts) {
  const std::size_t units = 16 * std::bit_ceil(contexts);
  const double unit = 1 / static_cast<double>(units);
  std::vector<double> marginal(contexts, unit);
  for (std::size_t left = units - contexts; left > 0;) {
    const std::size_t given = 1 + random_.below(left);
    marginal[random_.below(contexts)] += static_cast<double>(given) * unit;
    left -= given;
  }
  return marginal;
}

ChanceTrial TrialPlanner::draw(Count actions, Count length) {
  const auto within = [](Count size, Range range) {
    return std::clamp(size, range.low, range.high);
  };
  ChanceTrial trial{.length = std::min(warm_start_ + length, domain_.horizon.high)};
  RunSetup& setup = trial.setup;
  setup.actions = static_cast<std::size_t>(within(actions, domain_.actions));
  setup.contexts = static_cast<std::size_t>(
      within(random_.pick(std::array{pools_ ? 2 : 1, 2, 3, 5}), domain_.contexts));
  setup.horizon = within(trial.length * random_.pick(std::array{1, 1, 3, 1000}), domain_.horizon);
  for (Action action = 0; action < setup.actions; ++action)
    setup.marginals.push_back(draw_marginal(setup.contexts));

  const double centre = random_.pick(std::array{0.1, 0.3, 0.5, 0.5, 0.7, 0.9});
  const double spread = random_.pick(std::array{0.05, 0.3, 0.6, 1.5});
  for (Action action = 0; action < setup.actions; ++action)
    trial.action_parts.push_back(centre + (pools_ ? 0.2 : 1) * spread * (random_.uniform() - 0.5));
  for (Context context = 0; context < setup.contexts; ++context)
    trial.context_parts.push_back((pools_ ? 1 : 0.1) * spread * (random_.uniform() - 0.5));
  trial.has_fractions = !domain_.binary_rewards && random_.below(3) == 0;
  return trial;
}

std::vector<ChanceTrial> TrialPlanner::script() {
  std::vector<ChanceTrial> trials;
  const auto add = [&](Count actions, Count length, bool reverses) {
    ChanceTrial& trial = trials.emplace_back(draw(actions, length));
    if (reverses) trial.reversal = warm_start_ + length / 3;
  };
  for (const Count actions : {3, 2, 5, 2, 4, 8}) {
    for (const Count length : {12, 4, 30, 100, 300, 1000})
      add(actions, length,
          length >= 30 && trials.size() % 3 == static_cast<std::size_t>(actions % 3));
  }
  for (const Count actions : {Count{1}, Count{17}, domain_.actions.low + 63}) {
    for (const Count length : {5, 200}) add(actions, length, false);
  }
  add(3, 4000, true);
  add(2, 4000, false);
  add(4, 12'000, true);
  add(2, 12'000, true);
  add(3, longest_run, true);
  return trials;
}

ChanceTrial TrialPlanner::at_random() {
  const auto spread_up_to = [this](double top) {
    return static_cast<Count>(std::pow(top, random_.uniform()));
  };
  const Count actions = 1 + spread_up_to(random_.below(6) == 0 ? 40 : 5);
  return draw(actions, spread_up_to(random_.below(8) == 0 ? longest_run : 300));
}

}  // namespace banditcheck
