#include <banditcheck/checks/conformance/search/drives.hpp>

#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {
namespace {

/// For a part that keeps growing. It is long enough for a count to outgrow 16 bits.
constexpr Count usual_drive = 70'000;
/// exp of this overflows a double, with some to spare.
constexpr double overflowing_exponent = 800;

/// How far one part got in one direction, and when.
struct Extreme {
  double value = -std::numeric_limits<double>::infinity();
  Count round = 0;
};

/// By part, upwards and then downwards. The exponent is the last part.
std::vector<Extreme> extremes_in(const Episode& episode, const PolicyFile& policy) {
  std::vector<Extreme> extremes(2 * (policy->starts.size() + 1));
  FloatRun run(policy, episode.setup);
  const auto note = [&](std::size_t part, double value) {
    for (const std::size_t is_down : {0U, 1U}) {
      Extreme& extreme = extremes[2 * part + is_down];
      const double height = is_down == 1 ? -value : value;
      if (extreme.round == 0 || height > extreme.value + 1e-3 * std::abs(extreme.value) + 1e-9)
        extreme = {height, run.memory().facts.rounds + 1};
    }
  };
  for (const Round& round : episode.rounds) {
    run.show(round.features);
    run.advance();
    for (std::size_t slot = 0; slot < policy->starts.size(); ++slot) {
      for (const double value : run.memory().slots[slot]) note(slot, value);
    }
    if (const auto exponent = run.phase().exponent) {
      for (Action a = 0; a < episode.setup.actions; ++a)
        note(policy->starts.size(), run.machine(Stage::rule).at(*exponent, a));
    }
    run.record(round);
  }
  return extremes;
}

Count rounds_to_reach(const Extreme& extreme, bool is_exponent) {
  const bool keeps_growing = extreme.round > usual_drive * 9 / 10;
  if (!keeps_growing || !is_exponent || extreme.value <= 0) return extreme.round;
  const double to_overflow =
      static_cast<double>(usual_drive) * overflowing_exponent / extreme.value;
  return to_overflow > 0.9 * longest_run ? usual_drive
                                         : std::max(usual_drive, static_cast<Count>(to_overflow));
}

}  // namespace

std::vector<Scenario> drives(const Terms& terms, Planner& planner) {
  const CompiledPolicy& policy = *terms.policy;
  const bool has_exponent = std::ranges::any_of(
      policy.phases, [](const CompiledPhase& phase) { return phase.exponent.has_value(); });
  if (policy.starts.empty() && !has_exponent) return {};
  std::vector<Scenario> scenarios;
  std::vector<std::vector<Extreme>> extremes;
  // What the first action pays, and what the others do. Code that breaks down tends to fall through
  // to the last.
  for (const auto& [first, others] : {std::pair{1.0, 0.0}, {1.0, 1.0}, {0.0, 0.0}}) {
    Scenario& scenario = scenarios.emplace_back(planner.small(longest_run, longest_run, 2));
    scenario.pay(first, others);
    scenario.aim = Scenario::Aim::none;
    scenario.noise = Scenario::Noise::coins;
    scenario.rounds = usual_drive / static_cast<Count>(1 + scenario.actions() / 50);
    scenario.longest_opening = usual_drive;
    extremes.push_back(extremes_in(rehearse(scenario, terms), terms.policy));
    scenario.reversal = 0;
  }
  for (std::size_t part = 0; part < extremes.front().size(); ++part) {
    std::size_t best = 0;
    for (std::size_t other = 1; other < scenarios.size(); ++other) {
      const double height = extremes[best][part].value;
      if (extremes[other][part].value > height + 0.25 * std::abs(height)) best = other;
    }
    const bool is_exponent = part / 2 == policy.starts.size();
    scenarios[best].reversal =
        std::max(scenarios[best].reversal, rounds_to_reach(extremes[best][part], is_exponent));
  }
  for (Scenario& scenario : scenarios) {
    scenario.reversal += 200;
    scenario.rounds = scenario.reversal + 300 + scenario.reversal / 20;
  }
  return scenarios;
}

}  // namespace banditcheck
