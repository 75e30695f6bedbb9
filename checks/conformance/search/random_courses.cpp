#include <banditcheck/checks/conformance/search/random_courses.hpp>

#include <banditcheck/checks/conformance/search/fast_forward.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>

namespace banditcheck {
namespace {

void draw_batch(const Scenario& scenario, bool are_coins, Action action, Count times,
                Random& random, std::vector<FloatRun::Pulls>& pulls) {
  const std::vector<double>& law = scenario.frequencies[action];
  double rest = 1;
  for (Context z = 0; times > 0; ++z) {
    const Count visits = z + 1 == law.size() ? times : random.binomial(times, law[z] / rest);
    times -= visits;
    rest -= law[z];
    if (visits == 0) continue;
    const auto count = static_cast<double>(visits);
    const double chance = scenario.rewards[action][z];
    const double mean = are_coins
                            ? static_cast<double>(random.binomial(visits, chance)) / count
                            : on_grid(chance + 0.3 * (random.uniform() - 0.5) / std::sqrt(count));
    const double width = scenario.range.high - scenario.range.low;
    pulls.push_back({action, z, scenario.in_range(mean), count,
                     are_coins && visits > 1 ? mean * (1 - mean) * width * width : 0});
  }
}

Course in_batches(const Scenario& scenario, const Terms& terms, Random& random) {
  const bool are_coins = terms.domain.binary_rewards || scenario.noise == Scenario::Noise::coins;
  Course course(scenario.setup(), terms, false);
  FloatRun run(terms.policy, scenario.setup());
  const double share = random.pick(std::array{0.0, 0.1, 0.5, 1.0, 1.0});
  FastForward forward(
      run,
      [&](Action action, Count times, auto& pulls) {
        draw_batch(scenario, are_coins, action, times, random, pulls);
      },
      terms.habits);
  // After a warm start, a batch would leave counts lower than any run of legal moves does.
  const Count warm_start = terms.leniency.warm_start;
  const Count stepped = warm_start == 0 ? 0
                                        : std::min<Count>(warm_start, 200) +
                                              8 * static_cast<Count>(scenario.actions());
  run.advance();
  // Exploration is not counted, so that every course gets past it.
  for (int stops = 0, stops_left = 100; stops_left > 0 && stops < 2000; ++stops) {
    const bool is_stepped = run.memory().facts.rounds < stepped;
    if (!is_stepped && (!only_counts_plays(*terms.policy, run.memory().phase) ||
                        run.memory().phase + 1 == terms.policy->phases.size()))
      --stops_left;
    const FloatRun::Pulls last{0, 0, scenario.range.low};
    const Count rounds = forward.stride(is_stepped ? 0 : share);
    if (rounds == 0) course.add({&last, 1}, 1);
    if (rounds == 0 || !course.add(forward.pulls(), rounds)) break;
  }
  course.close();
  return course;
}

}  // namespace

std::vector<RandomCourse> random_courses(const Terms& terms) {
  const Domain& domain = terms.domain;
  const bool is_stepped = terms.policy->minds_order();
  // Fewer where every history is large.
  const Count size =
      domain.actions.low * (terms.policy->reads.contexts() ? domain.contexts.low : 1);
  const Count count = std::clamp<Count>(20'000 / size, 20, 1000) / (is_stepped ? 2 : 1);
  Random random = terms.random(Stream::random_courses);
  Planner planner(terms, domain, Random(random.bits()));
  std::vector<RandomCourse> courses;
  for (Count stops_left = 250'000 + 40 * terms.rounds_for_lag();
       std::ssize(courses) < count && stops_left > 0;) {
    terms.require_time();
    Scenario scenario = planner.anywhere(static_cast<Count>(30 * std::pow(50, random.uniform())));
    scenario.seed = random.bits();
    scenario.longest_opening = 2000;
    if (terms.policy->window && random.below(4) == 0)
      scenario = planner.past_window(std::move(scenario));
    if (is_stepped && random.below(3) == 0) scenario.reversal = scenario.rounds / 2;
    Course course = is_stepped ? Course(rehearse(scenario, terms), terms, false)
                               : in_batches(scenario, terms, random);
    // Many never get past a long opening, and those are much alike.
    if (is_stepped && course.stops() > scenario.longest_opening + 2 * terms.rounds_for_lag() &&
        !course.has_left_play() && random.below(16) > 0)
      continue;
    stops_left -= is_stepped ? course.stops() : 0;
    courses.push_back({std::move(scenario), std::move(course)});
  }
  return courses;
}

}  // namespace banditcheck
